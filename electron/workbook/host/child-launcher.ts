import { fork } from 'node:child_process';
import type { EngineLauncher } from './protocol.ts';

/** Runs `script` as a Node child process. */
export function childLauncher(script: string): EngineLauncher {
  return (listener) => {
    // Both of the child's streams go to stderr, since stdout may be promised to one JSON value.
    const child = fork(script, { stdio: ['ignore', 2, 2, 'ipc'], execArgv: [], serialization: 'advanced' });
    child.on('message', listener.onMessage);
    child.on('exit', (code, signal) => listener.onExit(signal ? `was ended by ${signal}` : `exited with code ${code}`));
    child.on('error', (error) => {
      // Any later error is a write to a dying process, which 'exit' reports.
      if (child.pid === undefined) listener.onExit(`could not start: ${error.message}`);
    });
    return { send: (call) => child.send(call), kill: () => child.kill('SIGKILL') };
  };
}
