import { onTestFinished } from 'vitest';
import { Governor, type GovernorOptions } from '../../../electron/devices/governor.ts';

export const PATIENTLY = { timeout: 60_000, interval: 20 };

export function governorOf(home: string, more: Partial<GovernorOptions> = {}): Governor {
  const governor = new Governor({ home, compute: { backend: 'auto', device: 0 }, ...more });
  onTestFinished(() => governor.close());
  return governor;
}

/** An edit that lasts until it is finished. */
export function editing(governor: Governor) {
  const { promise, resolve } = Promise.withResolvers<null>();
  const done = governor.favour(promise);
  return { finish: () => (resolve(null), done) };
}
