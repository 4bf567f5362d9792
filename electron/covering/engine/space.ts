import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { addon } from '../../addon/addon.ts';
import type { NativeCell, Space } from '../../addon/covering.ts';
import { type Cell, isBuiltIn, METRICS } from '../../api/covering.ts';
import { Refusal } from '../../api/refusal.ts';
import { warpsheetHome } from '../../platform/paths.ts';

/** Runs native code, and turns what it refuses into a `Refusal`. */
export function refusing<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'REFUSED') throw new Refusal(error.message);
    throw error;
  }
}

export function nativeCellOf({ axes, radius, metric }: Cell): NativeCell {
  if (isBuiltIn(metric)) return { axes, radius, plugin: metric };
  const plugin = join(warpsheetHome(), 'plugins', `${metric}.so`);
  if (!existsSync(plugin)) {
    throw new Refusal(`The metric "${metric}" is not one of ${METRICS.join(', ')}, and there is no ${plugin}.`);
  }
  return { axes, radius, plugin };
}

/** What the cell's plugin says of it. Nothing large is allocated. */
export const describeSpace = (cell: Cell): Space => refusing(() => addon().describeSpace(nativeCellOf(cell)));

/** Counting shows that no code is better. */
export function boundOf({ goal, multiplicity }: Cell, { axes, points, ballSize, fewestWords }: Space): number {
  const share = (multiplicity * points) / ballSize;
  if (goal === 'covering') return Math.max(fewestWords, Math.ceil(share));
  return axes.every(({ wraps }) => wraps) ? Math.min(points, Math.floor(share)) : points;
}
