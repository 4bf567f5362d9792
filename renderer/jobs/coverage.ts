/** How often the points of a space on two axes are covered, for a picture. */
import { isBuiltIn, type Metric } from '../../electron/api/covering.ts';
import type { Drawing } from '../../electron/api/jobs.ts';

/** A longer axis is sampled at this many points. */
const MAX_SAMPLES = 400;

export interface Coverage {
  readonly rows: number;
  readonly columns: number;
  /** Row by row. */
  readonly counts: Uint32Array;
}

function distance(metric: Metric, from: number, to: number, size: number): number {
  const apart = Math.abs(from - to);
  if (metric === 'hamming') return Math.min(apart, 1);
  return metric === 'grid_linf' ? apart : Math.min(apart, size - apart);
}

/** Undefined for a plugin's metric, which the page does not know. */
export function coverageOf({ cell: { axes, radius, metric }, words }: Drawing): Coverage | undefined {
  if (!isBuiltIn(metric)) return undefined;
  const [height, width] = axes as [number, number];
  const [rows, columns] = [Math.min(height, MAX_SAMPLES), Math.min(width, MAX_SAMPLES)];
  const counts = new Uint32Array(rows * columns);
  const sharesRadius = metric === 'hamming' || metric === 'lee';
  const apart = (digit: number, sample: number, samples: number, size: number): number =>
    distance(metric, digit, Math.floor(((sample + 0.5) * size) / samples), size);
  for (const word of words) {
    for (let row = 0; row < rows; row++) {
      const down = apart(Math.floor(word / width), row, rows, height);
      if (down > radius) continue;
      const left = sharesRadius ? radius - down : radius;
      for (let column = 0; column < columns; column++) {
        if (apart(word % width, column, columns, width) <= left) counts[row * columns + column]!++;
      }
    }
  }
  return { rows, columns, counts };
}
