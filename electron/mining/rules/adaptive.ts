/** How hard to try, where the coordinator does not say: harder as the target nears the likely ground state. */
import { MILLI } from '../wire/coefficients.ts';
import type { Target } from './target.ts';

export interface Outline {
  readonly nodes: number;
  readonly edges: number;
  readonly fieldTable: ArrayLike<number>;
}

/** Each miner's own choice. */
export interface Bounds {
  readonly sweeps: readonly [least: number, most: number];
  readonly reads: readonly [least: number, most: number];
  /** Raises the bounds of the reads, for each solution that a proof needs. */
  readonly readsPerSolution?: readonly [least: number, most: number];
}

/** In units. `depth` is about 0.75 for the ground state. */
export function estimatedEnergy({ nodes, edges, fieldTable }: Outline, depth: number): number {
  if (nodes === 0 || edges === 0) return 0;
  const fieldShare =
    fieldTable.length === 0 ? 2 / 3 : Array.from(fieldTable).filter(Boolean).length / fieldTable.length;
  const rootDegree = Math.sqrt((2 * edges) / nodes);
  return -depth * nodes * (rootDegree + (0.88 * fieldShare) / rootDegree);
}

/** From 0 to 1. */
export function difficulty(outline: Outline, maxEnergyMilli: bigint): number {
  const target = Number(maxEnergyMilli) / MILLI;
  const hard = estimatedEnergy(outline, 0.75);
  const easy = estimatedEnergy(outline, 0.7);
  if (target <= hard) return 1;
  if (target >= easy) return 0;
  const way = (easy - target) / (easy - hard);
  const knee = (easy - estimatedEnergy(outline, 0.725)) / (easy - hard);
  return way <= knee ? 0.5 * Math.sqrt(way / knee) : 0.5 + 0.5 * ((way - knee) / (1 - knee)) ** 2;
}

export function adaptiveEffort(
  outline: Outline,
  { maxEnergyMilli, minSolutions }: Pick<Target, 'maxEnergyMilli' | 'minSolutions'>,
  { sweeps, reads, readsPerSolution = [0, 0] }: Bounds,
): { reads: number; sweeps: number } {
  const share = difficulty(outline, maxEnergyMilli);
  const between = (least: number, most: number): number => Math.max(least, Math.floor(share * most));
  const readBound = (end: 0 | 1): number => Math.max(reads[end], Math.max(1, minSolutions) * readsPerSolution[end]);
  return { reads: between(readBound(0), readBound(1)), sweeps: between(...sweeps) };
}
