/** How candidates are ranked, and how the parts of the search ask for theirs to be scored. */
import type { Point } from '../task.ts';

export interface Scored {
  readonly point: Point;
  /** The objective, negated if it is to be maximised. It is infinite if it is no number. */
  readonly cost: number;
  /** The sum of the amounts by which rows fail. */
  readonly shortfall: number;
  /** Each row's left side less its right, if that was asked for. */
  readonly differences?: Float64Array;
}

export interface Request {
  /** They are drawn one at a time, with pauses between. */
  readonly points: Iterable<Point>;
  readonly withDifferences?: boolean;
}

/** A piece of search. It evaluates nothing itself, so the requests of many can share one batch. */
export type Probe<T = Scored> = Generator<Request, T, readonly Scored[]>;

/** Feasibility comes first. */
export const byRank = (a: Scored, b: Scored): number =>
  a.shortfall - b.shortfall || (a.cost === b.cost ? 0 : a.cost - b.cost);

export const isBetter = (a: Scored, b: Scored): boolean => byRank(a, b) < 0;

export const betterOf = (a: Scored, b: Scored): Scored => (isBetter(b, a) ? b : a);

const SIGNIFICANT = 1e-7;
const NEGLIGIBLE = 1e-12;

const isClearlyBelow = (a: number, b: number): boolean => b - a > SIGNIFICANT * Math.abs(a) + NEGLIGIBLE;

/** By more than the last digits, in which a search can go on gaining for ever. */
export const isClearlyBetter = (a: Scored, b: Scored): boolean =>
  b.shortfall > 0
    ? a.shortfall === 0 || isClearlyBelow(a.shortfall, b.shortfall)
    : a.shortfall === 0 && isClearlyBelow(a.cost, b.cost);

export function* repeatedly<T>(count: number, make: (index: number) => T): Generator<T> {
  for (let index = 0; index < count; index++) yield make(index);
}
