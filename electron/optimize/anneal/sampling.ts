/** Rounds of the Ising solver on the penalised QUBO, and the tuning of its penalties between them. */
import type { ComputeOptions } from '../../api/devices.ts';
import { solverSettings } from '../../api/ising.ts';
import type { Assignment } from '../../ising/model.ts';
import { clamp } from '../../api/numbers.ts';
import { Solver } from '../../ising/solver.ts';
import type { Work } from '../../platform/work.ts';
import type { Point } from '../task.ts';
import type { PenalisedRow, Qubo, QuboOptions } from './qubo.ts';

/** Repair makes up for rounded and missing rows, and finer weights would be lost in the kernels' floats. */
export const FOR_SAMPLING: QuboOptions = { resolution: 2 ** 10, withQuadraticRows: false };

/** How many of a round's lowest reads are looked at. */
const READS = 16;

/** Penalties rise while a smaller share of those is feasible than the first, and fall while it is above the second. */
const FEASIBLE_SHARES = [0.25, 0.75] as const;
const LARGEST_EXPONENT = 40;

export interface Round {
  /** Each row's penalty is its first one times two to this power. */
  readonly exponents: readonly number[];
  readonly sweeps: number;
  readonly seed: number;
  readonly timeLimit: number;
}

export interface Sample {
  /** The lowest reads, and how many of them break no penalised row. */
  readonly points: readonly Point[];
  readonly feasible: number;
  /** For the next round. */
  readonly exponents: number[];
  readonly updates: number;
}

/** A typical flip that breaks a row then costs about what it could gain. Powers of two keep whole weights whole. */
function penaltiesOf(qubo: Qubo, exponents: readonly number[]): number[] {
  const gains = qubo.objectiveSums((weight) => weight * weight).map(Math.sqrt);
  const meanGain = gains.reduce((sum, gain) => sum + gain, 0) / gains.length || 1;
  return qubo.rows.map(({ bits, weights }, row) => {
    const gain = bits.reduce((sum, bit) => sum + gains[bit]!, 0) || meanGain;
    const cost = weights.reduce((sum, weight) => sum + weight * weight, 0) || 1;
    return 2 ** (Math.round(Math.log2(gain / cost)) + exponents[row]!);
  });
}

function breaks(read: Assignment, { bits, weights, least, most }: PenalisedRow): boolean {
  const sum = weights.reduce((total, weight, k) => total + weight * read[bits[k]!]!, 0);
  return sum < least || sum > most;
}

/** The lowest penalties that work are the best, since higher ones wall the feasible points off from each other. */
function tune(
  rows: readonly PenalisedRow[],
  exponents: readonly number[],
  reads: readonly Assignment[],
): Pick<Sample, 'feasible' | 'exponents'> {
  const feasible = reads.filter((read) => !rows.some((row) => breaks(read, row))).length;
  const changeOf = (row: PenalisedRow): number => {
    if (feasible > FEASIBLE_SHARES[1] * reads.length) return -1;
    if (feasible >= FEASIBLE_SHARES[0] * reads.length) return 0;
    if (!reads.some((read) => breaks(read, row))) return 0;
    return feasible === 0 ? 2 : 1;
  };
  return {
    feasible,
    exponents: rows.map((row, k) => clamp(exponents[k]! + changeOf(row), -LARGEST_EXPONENT, LARGEST_EXPONENT)),
  };
}

/** It holds the device until it ends, or its `return` is called. */
export function* sample(qubo: Qubo, { exponents, ...settings }: Round, compute: ComputeOptions): Work<Sample> {
  const model = qubo.model(penaltiesOf(qubo, exponents));
  yield;
  using solver = new Solver(model, solverSettings.parse(settings), compute);
  do yield;
  while (solver.step());
  const reads: Assignment[] = [];
  for (const read of solver.lowestReads(READS)) reads.push(yield* read);
  const points = reads.map((read) => qubo.bits.decode(read));
  return { points, ...tune(qubo.rows, exponents, reads), updates: solver.progress().updates };
}
