/** Which looks a salt gets before its full solve. */
import type { RackKind } from '../../addon/mining.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import type { BetaRange } from '../../ising/temperatures.ts';
import type { Effort, Recipe, ScreenSettings } from './driver.ts';
import { fitsInSlot } from './rack.ts';
import { largestDegreeOf, rackKindOf } from './survey.ts';

const MOST_PROBE_DEGREE = 31;
const MOST_PROBE_CHOICES = 32;

/** Our own looks. Those that cost over an eighth of the full solve are left out. */
const LOOKS = [
  { reads: 4, sweeps: 128 },
  { reads: 8, sweeps: 1024 },
  { reads: 32, sweeps: 4096 },
];
const LEAST_SAVING = 8;

/** The time that a stage gets for each second of the one before it, and that the full solves get. */
const NEXT_STAGE_TIME = 0.6;
const FULL_SOLVE_TIME = 8;

/** A scalar sweep costs about as much as this many multi-spin ones. */
const SCALAR_COST = 10;

/** Each of our own stages adds this share to the full solves, as audits. */
const AUDIT_SHARE = 0.005;

export interface Stage {
  readonly reads: number;
  readonly sweeps: number;
  /** The shares of its salts that go on, and of the others that are solved all the same. */
  readonly keep: number;
  readonly audit: number;
}

/** What the probes of one topology have in common. */
export interface Probing {
  readonly kind: RackKind;
  /** The size of a coupling, in milli. */
  readonly step: number;
  readonly table: Int32Array;
  /** Per step. */
  readonly range: BetaRange;
}

/** Undefined unless the fields are zero, the couplings differ only in sign, and the graph is of low degree. */
export function probingOf(
  { graph, fieldTable, couplingTable }: Recipe,
  algorithm: MinerAlgorithm,
): Probing | undefined {
  const step = Math.abs(couplingTable[0] ?? 0);
  const degree = largestDegreeOf(graph);
  const signsAlone = step > 0 && couplingTable.every((j) => Math.abs(j) === step) && fieldTable.every((h) => h === 0);
  if (!signsAlone || new Set(couplingTable).size < 2 || couplingTable.length > MOST_PROBE_CHOICES) return undefined;
  if (degree === 0 || degree > MOST_PROBE_DEGREE || !fitsInSlot(graph)) return undefined;
  // A spin glass freezes near the inverse root of its degree. A short anneal has no sweeps to spare far from there.
  const freezing = 1 / Math.sqrt((2 * graph.heads.length) / graph.nodes);
  return {
    kind: rackKindOf({ largestLocalField: degree, largestCoupling: 1, smallestCoupling: 1 }, algorithm)!,
    step,
    table: couplingTable.map(Math.sign),
    range: [0.9 * freezing, 6 * freezing],
  };
}

function ownStages(effort: Effort, algorithm: MinerAlgorithm): Stage[] {
  const costOf = ({ reads, sweeps }: Pick<Stage, 'reads' | 'sweeps'>): number => reads * sweeps;
  const fullCost = costOf(effort) * (algorithm === 'msa' ? 1 : SCALAR_COST);
  const looks = LOOKS.filter((look) => costOf(look) * LEAST_SAVING <= fullCost);
  const keeps = looks.map((look, index) => {
    const next = looks[index + 1];
    return Math.min(0.5, costOf(look) * (next ? NEXT_STAGE_TIME / costOf(next) : FULL_SOLVE_TIME / fullCost));
  });
  return looks.map((look, index) => ({
    ...look,
    keep: keeps[index]!,
    audit: keeps.slice(index).reduce((share, keep) => share * keep, AUDIT_SHARE),
  }));
}

/** An operator who sets any of the four numbers gets one stage, with the protocol's defaults for the others. */
export function stagesOf(settings: ScreenSettings, effort: Effort, algorithm: MinerAlgorithm): Stage[] {
  const { enabled = true, ...numbers } = settings;
  if (!enabled) return [];
  if (Object.keys(numbers).length === 0) return ownStages(effort, algorithm);
  const { keepDenominator = 16, auditDenominator = 200, probeReadsLog2 = 2, probeSweeps = 512 } = numbers;
  const audit = auditDenominator === 0 ? 0 : 1 / auditDenominator;
  return [{ reads: 2 ** probeReadsLog2, sweeps: probeSweeps, keep: 1 / keepDenominator, audit }];
}
