/**
 * The logs in a home. They are made to be sent to strangers, so they hold only sentences of our own and the places of
 * errors. The message of an error may quote a cell, a link or a password, and is left out.
 */
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal, isGpuFailure } from '../api/refusal.ts';

const SOURCES = ['main', 'engine', 'jobs'] as const;
type Source = (typeof SOURCES)[number];

export const MAX_LOG_BYTES = 2 ** 19;
/** Newest first. */
const GENERATIONS = ['', '.1', '.2'];
const MAX_FRAMES = 8;

export const logFolder = (home: string): string => join(home, 'logs');
const filesOf = (home: string, source: Source): string[] =>
  GENERATIONS.map((generation) => join(logFolder(home), `${source}${generation}.log`));

/** Of this process. There are none until it starts its log. */
let files: string[] = [];

/** Begins this process's log. Every fault that it prints, or dies of, is noted from then on. */
export function startLog(home: string, source: Source): void {
  try {
    mkdirSync(logFolder(home), { recursive: true, mode: 0o700 });
  } catch {
    // Whatever needs the home more than a log does will say what is wrong with it.
    return;
  }
  if (files.length === 0) {
    const print = console.error;
    console.error = (...values: unknown[]) => {
      values.forEach(logFault);
      print(...values);
    };
    process.on('uncaughtExceptionMonitor', logFault);
  }
  files = filesOf(home, source);
}

/** `text` must hold nothing that came from the user. Several processes may share a log, so each line is one append. */
export function log(level: 'info' | 'error', text: string): void {
  const [newest] = files;
  if (newest === undefined) return;
  const line = `${new Date().toISOString()} ${level} [${process.pid}] ${text.replace(/\s+/g, ' ')}\n`;
  try {
    const size = statSync(newest, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(line) > MAX_LOG_BYTES) rotate();
    appendFileSync(newest, line, { mode: 0o600 });
  } catch {
    // A full disk must not turn a note into a failure.
  }
}

function rotate(): void {
  for (let older = files.length - 1; older > 0; older--) {
    if (existsSync(files[older - 1]!)) renameSync(files[older - 1]!, files[older]!);
  }
}

export function logFault(error: unknown): void {
  if (isGpuFailure(error)) log('error', error.message);
  else if (error instanceof Error && !(error instanceof Refusal)) log('error', placeOf(error));
}

function placeOf({ name, message, stack = '', code }: NodeJS.ErrnoException): string {
  // A message of many lines could pass for frames, so they are looked for only past its end.
  const start = stack.indexOf(message);
  const frames = start < 0 ? [] : (stack.slice(start + message.length).match(/(?<=^ {4})at .*/gm) ?? []);
  const places = frames.slice(0, MAX_FRAMES).map((frame) => frame.replace(/(file:)?\/[^()]*\//, ''));
  return [name, code, ...places].filter((part) => part !== undefined).join(' ');
}

/** The last `count` of all the logs together, oldest first. */
export function recentErrors(home: string, count: number): string[] {
  const errorsIn = (source: Source): string[] =>
    filesOf(home, source)
      .flatMap(linesOf)
      .filter((line) => /^\S+ error /.test(line))
      .map((line) => line.replace(' error ', ` ${source} `));
  return SOURCES.flatMap(errorsIn).sort().slice(-count);
}

function linesOf(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split('\n');
  } catch {
    return [];
  }
}
