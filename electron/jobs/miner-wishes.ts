/** What the user has asked of each miner, by its label, so that one which is started again stays as it was left. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MINER_WISHES, type MinerWish } from '../api/yielding.ts';
import { refusalFor } from '../platform/file-faults.ts';

/** A label may hold any characters. */
const pathOf = (home: string, label: string): string =>
  join(home, 'miners', createHash('sha256').update(label).digest('hex').slice(0, 16));

/** A file that cannot be understood was still put there to stop the miner. */
export function storedWish(home: string, label: string): MinerWish {
  try {
    const text = readFileSync(pathOf(home, label), 'utf8');
    return MINER_WISHES.find((wish) => text.startsWith(wish)) ?? 'parked';
  } catch {
    return 'running';
  }
}

export function storeWish(home: string, label: string, wish: MinerWish): void {
  const path = pathOf(home, label);
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (wish === 'running') rmSync(path, { force: true });
    else writeFileSync(path, `${wish} ${label}\n`, { flush: true });
  } catch (error) {
    throw refusalFor('save', 'the miner’s state', error);
  }
}
