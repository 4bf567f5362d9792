/** Each metric by its definition. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { METRICS, isBuiltIn, type Metric } from '../../api/covering.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import { listed } from '../../platform/file-faults.ts';
import { warpsheetHome } from '../../platform/paths.ts';

export type Distance = (a: readonly number[], b: readonly number[], axes: readonly number[]) => number;

const around = (apart: number, size: number): number => Math.min(Math.abs(apart), size - Math.abs(apart));

const BUILT_IN: Record<Metric, Distance> = {
  hamming: (a, b) => a.reduce((sum, digit, axis) => sum + Number(digit !== b[axis]), 0),
  lee: (a, b, axes) => a.reduce((sum, digit, axis) => sum + around(digit - b[axis]!, axes[axis]!), 0),
  torus_linf: (a, b, axes) => a.reduce((most, digit, axis) => Math.max(most, around(digit - b[axis]!, axes[axis]!)), 0),
  grid_linf: (a, b) => a.reduce((most, digit, axis) => Math.max(most, Math.abs(digit - b[axis]!)), 0),
};

/** A plugin's definition is a module beside it, so that the plugin's own code has no say in the verdict. */
function pluginDistance(metric: string): Distance {
  const path = join(warpsheetHome(), 'plugins', `${metric}.mjs`);
  if (!existsSync(path)) {
    throw new Refusal(`There is no metric ${metric}: ${listed(METRICS)} are built in, and no ${path} defines it.`);
  }
  try {
    const { distance } = createRequire(import.meta.url)(path) as { distance?: unknown };
    if (typeof distance === 'function') return distance as Distance;
  } catch (error) {
    throw new Refusal(`Cannot load ${path}: ${messageOf(error).split('\n')[0]!.replace(/\.$/, '')}.`, { cause: error });
  }
  throw new Refusal(`Cannot load ${path}: it exports no function named distance.`);
}

export const distanceOf = (metric: string): Distance => (isBuiltIn(metric) ? BUILT_IN[metric] : pluginDistance(metric));
