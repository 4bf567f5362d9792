/** Speed counts only if the reads are as good as those of the textbook annealer, and are not copies. */
import { addon } from '../../addon/addon.ts';
import type { Batch } from '../../addon/ising.ts';
import { problemOf } from '../generated.ts';
import type { Sampler } from '../sampler.ts';

const STANDARD_ERRORS = 4;

const meanOf = (values: Float64Array): number => values.reduce((a, b) => a + b) / values.length;

export function plainEnergies(batch: Batch, betas: Float64Array, reads: number): Float64Array {
  const energies = new Float64Array(reads);
  addon().annealPlainly(problemOf(batch, 0), betas, 1, energies);
  return energies;
}

/** Compares the measured reads of the first problem with plain ones of the same schedule. */
export function checkQuality(sampler: Sampler, batch: Batch, plain: Float64Array): string {
  const energies = sampler.energies.subarray(0, sampler.energies.length / batch.problems);
  const [mean, plainMean] = [meanOf(energies), meanOf(plain)];
  const variance = meanOf(energies.map((energy) => (energy - mean) ** 2));
  const error = Math.sqrt(variance * (1 / energies.length + 1 / plain.length));
  const comparison = `a mean energy of ${mean.toFixed(1)} against the plain annealer's ${plainMean.toFixed(1)} ± ${error.toFixed(1)}`;
  if (mean > plainMean + STANDARD_ERRORS * error) throw new Error(`the reads have ${comparison}`);

  // With no fields, a state and its mirror image are the same answer.
  const unmirrored = (read: number): string =>
    sampler
      .assignmentOf(read)
      .map((bit, _, bits) => bit ^ bits[0]!)
      .join('');
  const copies = energies.length - new Set(Array.from(energies, (_, read) => unmirrored(read))).size;
  if (copies > 0) throw new Error(`${copies} of ${energies.length} reads are copies`);
  return `${energies.length} different reads, with ${comparison}`;
}
