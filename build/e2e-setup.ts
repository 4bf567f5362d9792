/** Vitest's global set-up for the end-to-end tests, so that no test's time limit has to cover a download. */
import { ensureDisplay } from './display.ts';
import { ensureElectron } from './electron-runtime.ts';

export async function setup(): Promise<() => void> {
  await ensureElectron();
  return ensureDisplay();
}
