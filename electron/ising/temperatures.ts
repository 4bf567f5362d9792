/** Schedules, in betas per unit of the kernels' energy. A position runs from 0 at the first sweep to 1 at the last. */
import type { Batch } from '../addon/ising.ts';
import type { SolverSettings } from '../api/ising.ts';
import { largestSize } from './numbers.ts';
import { siteSums } from './spin-form.ts';

export type BetaRange = readonly [hot: number, cold: number];
export type Schedule = (position: number) => number;
type Spacing = SolverSettings['schedule'];

/** No flip that costs anything is taken. */
export const FROZEN = 1e9;

/** A survey finds the betas at which these shares of the whole fall in energy are still to come. */
const HOT_SHARE = 0.27;
const COLD_SHARE = 0.003;

/** Where a focused schedule reaches the hot and cold ends of its focus, and the cold end of the whole range. */
const [FOCUS_START, FOCUS_END, QUENCH] = [0.02, 0.94, 0.99];

/** Made of `exp` and `log` alone, which V8 computes alike on every machine. */
export const across =
  ([hot, cold]: BetaRange, spacing: Spacing): Schedule =>
  (position) =>
    spacing === 'linear' ? hot + (cold - hot) * position : hot * Math.exp(Math.log(cold / hot) * position);

const smallestSize = (values: Iterable<number>): number => {
  let smallest = Infinity;
  for (const value of values) if (value !== 0) smallest = Math.min(smallest, Math.abs(value));
  return smallest;
};

/** From where the most strongly held spin flips freely, to where the weakest term is seldom broken in any spin. */
export function wholeRange(batch: Batch): BetaRange {
  const typicalFields = siteSums(batch, (coefficient) => coefficient * coefficient).map(Math.sqrt);
  const strongest = largestSize(typicalFields);
  if (strongest === 0) return [1, 1];
  const weakest = Math.min(smallestSize(batch.fields), smallestSize(batch.couplings));
  const gap = Math.max(weakest, smallestSize(typicalFields) / 64, 1);
  return [0.5 / strongest, Math.log(100 * batch.variables) / (2 * gap)];
}

/** The betas between which the reads freeze, from their mean energies at even steps across the whole range. */
export function focusOf(range: BetaRange, means: readonly number[]): BetaRange {
  // Random spins have an energy of zero.
  const lowest = Math.min(...means);
  if (means.length < 2 || !(lowest < 0)) return range;
  const betaAt = (share: number): number => {
    const level = lowest * (1 - share);
    const after = means.findIndex((mean) => mean <= level);
    const back = after === 0 ? 0 : (level - means[after]!) / (means[after - 1]! - means[after]!);
    return across(range, 'geometric')((after + 1 - back) / means.length);
  };
  const cold = betaAt(COLD_SHARE);
  return [Math.min(betaAt(HOT_SHARE), cold / 3), cold];
}

/** Spends nearly all its sweeps within the focus. The rest serve parts of the model that freeze sooner or later. */
export function focused(range: BetaRange, focus: BetaRange, spacing: Spacing): Schedule {
  const legs = [
    { from: 0, to: FOCUS_START, schedule: across([Math.min(range[0], focus[0]), focus[0]], 'geometric') },
    { from: FOCUS_START, to: FOCUS_END, schedule: across(focus, spacing) },
    { from: FOCUS_END, to: QUENCH, schedule: across([focus[1], range[1]], 'geometric') },
  ];
  return (position) => {
    const leg = legs.find(({ to }) => position < to);
    return leg ? leg.schedule((position - leg.from) / (leg.to - leg.from)) : FROZEN;
  };
}

/** Holds each beta for several sweeps. */
export function positionOf(sweep: number, sweeps: number, sweepsPerBeta: number): number {
  const lastRung = Math.ceil(sweeps / sweepsPerBeta) - 1;
  return lastRung === 0 ? 1 : Math.min(Math.floor(sweep / sweepsPerBeta) / lastRung, 1);
}

/** One beta for each sweep. */
export const geometricBetas = (range: BetaRange, sweeps: number): Float64Array =>
  Float64Array.from({ length: sweeps }, (_, sweep) => across(range, 'geometric')(positionOf(sweep, sweeps, 1)));
