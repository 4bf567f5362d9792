/** Whether reads meet the chain's target. */
import type { Read } from '../driver/driver.ts';
import { MILLI } from '../wire/coefficients.ts';
import type { SetTarget } from '../wire/miner_pb.ts';

export type Target = Pick<SetTarget, 'maxEnergyMilli' | 'minSolutions' | 'minDiversityMilli' | 'maxProofSolutions'>;

export type Verdict =
  | { readonly outcome: 'ok'; readonly best: bigint; readonly diversityMilli: number; readonly qualifying: number }
  | { readonly outcome: 'TooManySolutions' | 'InsufficientEnergy' | 'InsufficientSolutions' | 'InsufficientDiversity' };

/** A read and its mirror image are the same. */
export function distance(a: Uint8Array, b: Uint8Array, nodes: number): number {
  let differing = 0;
  for (let i = 0; i < a.length; i++) for (let bits = a[i]! ^ b[i]!; bits !== 0; bits &= bits - 1) differing++;
  return Math.min(differing, nodes - differing);
}

function pairsOf(reads: readonly Uint8Array[], nodes: number): { pair: number[]; apart: number }[] {
  return reads.flatMap((a, i) =>
    reads.slice(i + 1).map((b, after) => ({ pair: [i, i + 1 + after], apart: distance(a, b, nodes) })),
  );
}

/** The mean distance, as a share of the nodes. */
export function diversityMilli(reads: readonly Uint8Array[], nodes: number): number {
  const pairs = pairsOf(reads, nodes);
  const total = pairs.reduce((sum, { apart }) => sum + apart, 0);
  const most = pairs.length * nodes;
  return most === 0 ? 0 : Math.floor((MILLI * total + Math.floor(most / 2)) / most);
}

/** The indices of the farthest pair, and then of each read that is farthest from those before it. */
export function chooseDiverse(reads: readonly Uint8Array[], nodes: number, count: number): number[] {
  if (count < 2 || reads.length <= count) return [...reads.keys()].slice(0, count);
  const chosen = pairsOf(reads, nodes).reduce((best, next) => (next.apart > best.apart ? next : best)).pair;
  while (chosen.length < count) {
    const gaps = reads.map((read, i) =>
      chosen.includes(i) ? -1 : Math.min(...chosen.map((other) => distance(read, reads[other]!, nodes))),
    );
    chosen.push(gaps.indexOf(Math.max(...gaps)));
  }
  return chosen;
}

export const lowestEnergy = (reads: readonly Read[]): bigint =>
  reads.reduce((lowest, read) => (read.energy < lowest.energy ? read : lowest)).energy;

/** Judges the reads as they stand. */
export function judgeProof(reads: readonly Read[], nodes: number, target: Target): Verdict {
  if (reads.length > target.maxProofSolutions) return { outcome: 'TooManySolutions' };
  const qualifying = reads.filter(({ energy }) => energy < target.maxEnergyMilli);
  if (qualifying.length === 0) return { outcome: 'InsufficientEnergy' };
  if (qualifying.length < target.minSolutions) return { outcome: 'InsufficientSolutions' };
  const spins = qualifying.map((read) => read.spins);
  const chosen = chooseDiverse(spins, nodes, Math.max(1, target.minSolutions)).map((i) => spins[i]!);
  const diversity = diversityMilli(chosen, nodes);
  if (diversity < target.minDiversityMilli) return { outcome: 'InsufficientDiversity' };
  return { outcome: 'ok', best: lowestEnergy(qualifying), diversityMilli: diversity, qualifying: qualifying.length };
}

/** Judges the best proof that can be made of all the reads of one problem. */
export function judgeReads(reads: readonly Read[], nodes: number, target: Target): Verdict {
  const ranked = reads.toSorted((a, b) => Number(a.energy - b.energy));
  return judgeProof(ranked.slice(0, target.maxProofSolutions), nodes, target);
}
