/** Which looks a salt gets before its full solve, and how many salts go on from each. */
import type { MinerAlgorithm } from '../../api/mining.ts';
import type { Effort, ScreenSettings } from './driver.ts';

/**
 * Our own looks, as fitted to Aglais. The share of all salts that is solved in full is made of a share at each stage,
 * and `weight` is that stage's part of its logarithm.
 */
const LOOKS = [
  { reads: 4, sweeps: 64, weight: 0.45 },
  { reads: 8, sweeps: 256, weight: 0.3 },
  { reads: 32, sweeps: 1024, weight: 0.25 },
];

/** Costs are in multi-spin sweeps of one read. A probe also has to draw its couplings, and to stream them. */
const SCALAR_SWEEP_COST = 10;
const probeCost = ({ reads, sweeps }: Depth): number => 200 + 1.2 * reads * sweeps;

/** A look is left out unless the full solve costs so many times as much. */
const LEAST_SAVING = 6;
const MOST_SOLVED = 1 / 4;

/** Each of our own stages adds this share to the full solves, as audits. */
const AUDIT_SHARE = 0.005;

export interface Depth {
  readonly reads: number;
  readonly sweeps: number;
}

export interface Stage extends Depth {
  /** The shares of its salts that go on, and of the others that are solved all the same. */
  readonly keep: number;
  readonly audit: number;
}

function ownStages(effort: Effort, algorithm: MinerAlgorithm, balance: number): Stage[] {
  const fullCost = effort.reads * effort.sweeps * (algorithm === 'msa' ? 1 : SCALAR_SWEEP_COST);
  const looks = LOOKS.filter((look) => probeCost(look) * LEAST_SAVING <= fullCost);
  const weights = looks.reduce((sum, { weight }) => sum + weight, 0);
  const keepOf = ({ weight }: (typeof LOOKS)[number], solved: number): number => solved ** (weight / weights);

  // What screening costs depends on how much is kept, and a few rounds settle both.
  let solved = 0;
  for (let round = 0; round < 4; round++) {
    const screenCost = looks.reduceRight((later, look) => probeCost(look) + keepOf(look, solved) * later, 0);
    solved = Math.min((balance * screenCost) / fullCost, MOST_SOLVED);
  }
  return looks.map((look, index) => ({
    reads: look.reads,
    sweeps: look.sweeps,
    keep: keepOf(look, solved),
    audit: looks.slice(index).reduce((share, later) => share * keepOf(later, solved), AUDIT_SHARE),
  }));
}

/**
 * An operator who sets any of the four numbers gets one stage, with the protocol's defaults for the others. Otherwise
 * the full solves get `balance` seconds for each second of screening.
 */
export function stagesOf(
  settings: ScreenSettings,
  effort: Effort,
  algorithm: MinerAlgorithm,
  balance: number,
): Stage[] {
  const { enabled = true, ...numbers } = settings;
  if (!enabled) return [];
  if (Object.keys(numbers).length === 0) return ownStages(effort, algorithm, balance);
  const { keepDenominator = 16, auditDenominator = 200, probeReadsLog2 = 2, probeSweeps = 512 } = numbers;
  const audit = auditDenominator === 0 ? 0 : 1 / auditDenominator;
  return [{ reads: 2 ** probeReadsLog2, sweeps: probeSweeps, keep: 1 / keepDenominator, audit }];
}
