import { utilityProcess } from 'electron';
import { exitedWith, noticingDeaths, type Launcher } from '../platform/processes.ts';

/** Runs `script` as an Electron utility process. */
export function utilityLauncher<Message>(script: string, serviceName: string): Launcher<Message> {
  return noticingDeaths(script, (listener) => {
    const child = utilityProcess.fork(script, [], { serviceName });
    child.on('message', listener.onMessage);
    child.on('exit', (code) => listener.onExit(exitedWith(code)));

    // `child.kill()` only asks, and a process deep in a calculation or a hung driver would not answer.
    const kill = () => {
      if (child.pid === undefined) return void child.once('spawn', kill);
      try {
        process.kill(child.pid, 'SIGKILL');
      } catch {
        // It has just ended, and 'exit' is on its way.
      }
    };
    return { send: (call) => child.postMessage(call), kill };
  });
}
