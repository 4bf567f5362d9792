import { onTestFinished } from 'vitest';
import type { Yielding } from '../../../electron/api/yielding.ts';
import { Governor, type GovernorOptions } from '../../../electron/devices/governor.ts';
import { ask, controlPath } from '../../../electron/jobs/control.ts';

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

/** Renews its hold as a governor does, until it is disposed of. Then it falls silent. */
export function holding(home: string, id: string, yielding: Yielding | null, governor = 1): Disposable {
  const renew = () => void ask(controlPath(home, id), { method: 'hold', params: { governor, yielding } }, 60_000);
  renew();
  return setInterval(renew, 100);
}
