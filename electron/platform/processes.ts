/** A process that answers its parent's calls: a `utilityProcess` in the app, a child process elsewhere. */
import { fork } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Call } from '../api/calls.ts';
import { log } from './log.ts';

export interface ChildProcess {
  send(call: Call): void;
  /** Ends the process at once, whatever it is doing. */
  kill(): void;
}

export type Launcher<Message> = (listener: {
  onMessage: (message: Message) => void;
  /** `how` completes the sentence "Its process …". */
  onExit: (how: string) => void;
}) => ChildProcess;

/** Left to itself, Node grows the young heap with the machine's memory, which makes our work no quicker. */
export const NODE_FLAGS = ['--disable-warning=ExperimentalWarning', '--max-semi-space-size=16'];

/** Logs the end of each process that dies, and so can log nothing itself. */
export function noticingDeaths<Message>(script: string, launch: Launcher<Message>): Launcher<Message> {
  return ({ onMessage, onExit }) => {
    let isKilled = false;
    const child = launch({
      onMessage,
      onExit(how) {
        if (!isKilled && how !== exitedWith(0)) log('error', `The process of ${basename(script)} ${how}.`);
        onExit(how);
      },
    });
    return {
      send: (call) => child.send(call),
      kill() {
        isKilled = true;
        child.kill();
      },
    };
  };
}

export const exitedWith = (code: number | null): string => `exited with code ${code}`;

/** Runs `script` as a Node child process, with these `variables` besides our own. */
export function childLauncher<Message>(script: string, variables?: NodeJS.ProcessEnv): Launcher<Message> {
  return noticingDeaths(script, (listener) => {
    const child = fork(script, {
      env: { ...process.env, ...variables },
      // Both of the child's streams go to stderr, since stdout may be promised to one JSON value.
      stdio: ['ignore', 2, 2, 'ipc'],
      execArgv: NODE_FLAGS,
      serialization: 'advanced',
    });
    child.on('message', listener.onMessage);
    child.on('exit', (code, signal) => listener.onExit(signal ? `was ended by ${signal}` : exitedWith(code)));
    child.on('error', (error) => {
      // Any later error is a write to a dying process, which 'exit' reports.
      if (child.pid === undefined) listener.onExit(`could not start: ${error.message}`);
    });
    return { send: (call) => child.send(call), kill: () => child.kill('SIGKILL') };
  });
}

/** The part of Electron's `process.parentPort` that is used here. */
interface ParentPort {
  on(event: 'message', listener: (event: { data: Call }) => void): void;
  postMessage(message: unknown): void;
}

/**
 * The child's end of the channel. Returns the way to send to the parent. Electron ends a utility process along with
 * its parent, so only a Node child can be orphaned.
 */
export function attendParent(onCall: (call: Call) => void, onOrphaned: () => void): (message: object) => void {
  // Ctrl+C and a closed terminal reach the whole process group, but it is the parent that decides what follows.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  // A utility process only warns about these, and would carry on in an unknown state.
  process.on('unhandledRejection', (reason) => {
    console.error(reason);
    process.exit(1);
  });

  const { parentPort } = process as { parentPort?: ParentPort };
  if (parentPort) {
    parentPort.on('message', ({ data }) => onCall(data));
    return (message) => parentPort.postMessage(message);
  }
  process.on('message', onCall);
  process.on('disconnect', onOrphaned);
  // Without a callback, a message to a parent that has died would be an uncaught error.
  return (message) => void process.send?.(message, () => {});
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Undefined for a process that is gone or hidden from us, and 0 for the first of all. */
export function parentOf(pid: number): number | undefined {
  try {
    // The name comes in brackets and may hold anything. The state and the parent follow it.
    const status = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return Number(status.slice(status.lastIndexOf(')')).split(' ')[2]);
  } catch {
    return undefined;
  }
}

/** Undefined for a process that is gone or hidden from us. */
export function residentBytesOf(pid: number): number | undefined {
  try {
    return 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** Linux gives its first namespace of process ids this number. */
const HOST_NAMESPACE = 0xeffffffc;

/** Whether there may be processes on this machine that we cannot see. */
export const isContained = (): boolean =>
  (statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? HOST_NAMESPACE) !== HOST_NAMESPACE;
