/** Running other programs from build scripts. */
import { spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { ROOT } from './layout.ts';

/** A failure that its message explains in full, so that no stack trace is printed. */
export class BuildError extends Error {
  override readonly name = 'BuildError';
}

/** Progress goes to stderr, which leaves stdout to a script's result. */
export function announce(message: string): void {
  console.error(`warpsheet: ${message}`);
}

export function isOnPath(command: string): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => existsSync(join(folder, command)));
}

/** The executable of an installed npm package. */
export const packageBin = (name: string): string => join(ROOT, 'node_modules', '.bin', name);

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs a program in the project's root with our terminal. Stopping us stops it. */
export async function run(command: string, args: readonly string[], options: SpawnOptions = {}): Promise<void> {
  const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  const forward = (signal: NodeJS.Signals) => child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    await once(child, 'exit');
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
  if (child.exitCode !== 0) {
    throw new BuildError(`${basename(command)} ended with ${child.signalCode ?? `status ${String(child.exitCode)}`}.`);
  }
}

/** What a program prints, or undefined when it is missing or fails. */
export function outputOf(command: string, args: readonly string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 26 });
  return status === 0 ? stdout : undefined;
}

export async function runScript(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    announce(error.message);
    process.exitCode = 1;
  }
}
