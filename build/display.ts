/** A display for tests and benchmarks that open a real window. */
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { BuildError } from './shell.ts';
import { requireSystemPackages } from './system-packages.ts';

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY) || Boolean(process.env.WAYLAND_DISPLAY);
}

/** Starts a virtual display when there is no real one, and sets DISPLAY. Returns the function that ends it. */
export async function ensureDisplay(): Promise<() => void> {
  if (hasDisplay()) return () => undefined;
  await requireSystemPackages('Opening a window with no display');

  // With -displayfd the server picks a free number, and prints it once it takes connections.
  const args = ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = () => void server.kill();
  process.once('exit', stop);
  for await (const number of createInterface(server.stdout)) {
    process.env.DISPLAY = `:${number}`;
    return stop;
  }
  throw new BuildError('Xvfb ended before it opened a display.');
}
