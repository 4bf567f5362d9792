import type { Distribution } from '../api/ising.ts';
import { greatestCommonDivisor } from './numbers.ts';
import type { Conversion } from './spin-form.ts';

const MOST_BINS = 48;

/** Energies come in steps, so each bin spans a whole number of them: else the counts would alternate. */
export function distributionOf(energies: Float64Array, { constant, step }: Conversion): Distribution {
  const signed = step < 0 ? energies.map((energy) => -energy) : energies;
  const lowest = signed.reduce((a, b) => Math.min(a, b));
  const rises = signed.map((energy) => Math.round(energy - lowest));
  const spacing = greatestCommonDivisor([rises]) || 1;
  const levels = rises.reduce((a, b) => Math.max(a, b)) / spacing + 1;
  const width = spacing * Math.ceil(levels / MOST_BINS);
  const counts = new Array<number>(Math.ceil((levels * spacing) / width)).fill(0);
  for (const rise of rises) counts[Math.floor(rise / width)]!++;
  return { first: constant + Math.abs(step) * (lowest + (width - spacing) / 2), width: Math.abs(step) * width, counts };
}
