/** The gamma and beta distributions, of which the other common ones are special cases. NaN where a sum does not settle. */
import { exp, log } from './elementary.ts';
import { binomialTerm, poissonTerm } from './gamma.ts';

/** The chances below and above a point. Both are kept, because 1 minus the larger has lost the smaller's digits. */
export type Tails = readonly [lower: number, upper: number];

export const below = (p: number): Tails => [p, 1 - p];
export const above = (p: number): Tails => [1 - p, p];

/** Of a positive variable. */
export interface Distribution {
  /** A point well inside it. */
  readonly centre: number;
  /** The density of the variable's logarithm: x times its own. */
  weight(x: number): number;
  tails(x: number): Tails;
}

/** The terms that are needed grow as the root of the shape, and these serve past 1e10. */
const MAX_TERMS = 2_000_000;
const MAX_STEPS = 200;
const SETTLED_STEP = 1e-11;
const TINY = 1e-300;
const LARGEST_LOGARITHM = 708;

/** first + a(1) / (b(1) + a(2) / (b(2) + ...)), by Lentz's method. */
function continuedFraction(first: number, a: (n: number) => number, b: (n: number) => number): number {
  let value = first || TINY;
  let [c, d] = [value, 0];
  for (let n = 1; n < MAX_TERMS; n++) {
    const [numerator, denominator] = [a(n), b(n)];
    c = denominator + numerator / c || TINY;
    d = 1 / (denominator + numerator * d || TINY);
    value *= c * d;
    if (Math.abs(c * d - 1) <= Number.EPSILON) return value;
  }
  return NaN;
}

/** The regularised incomplete gamma functions, P and Q. */
export function gammaTails(shape: number, x: number): Tails {
  const front = x < Infinity ? poissonTerm(shape, x) : 0;
  if (front === 0) return below(x < shape ? 0 : 1);
  if (x >= shape + 1) {
    const first = x - shape + 1;
    return above(
      (shape * front) /
        continuedFraction(
          first,
          (n) => n * (shape - n),
          (n) => first + 2 * n,
        ),
    );
  }
  for (let n = 1, term = 1, sum = 1; n < MAX_TERMS; n++) {
    term *= x / (shape + n);
    if (sum + term === sum) return below(Math.min(front * sum, 1));
    sum += term;
  }
  return below(NaN);
}

/** x^a y^b / B(a, b), where y is 1 - x. */
export const betaWeight = (a: number, b: number, x: number, y: number): number =>
  binomialTerm(a, b, x, y) * ((a * b) / (a + b));

/** DiDonato and Morris's continued fraction, which does not cancel when one shape is huge. */
function lowerBetaTail(a: number, b: number, x: number, y: number): number {
  const weight = betaWeight(a, b, x, y);
  if (weight === 0) return 0;
  const lead = a * y - b * x + 1;
  const fraction = continuedFraction(
    (a * lead) / (a + 1),
    (n) => ((a + (n - 1)) * (a + b + (n - 1)) * n * (b - n) * x * x) / (a + (2 * n - 1)) / (a + (2 * n - 1)),
    (n) => n + (n * (b - n) * x) / (a + (2 * n - 1)) + ((a + n) * (lead + n * (1 + y))) / (a + 2 * n + 1),
  );
  return Math.min(weight / fraction, 1);
}

/** The regularised incomplete beta function and its complement, where y is 1 - x. */
export const betaTails = (a: number, b: number, x: number, y: number): Tails =>
  x * (b + 1) < y * (a + 1) ? below(lowerBetaTail(a, b, x, y)) : above(lowerBetaTail(b, a, y, x));

export const gammaDistribution = (shape: number): Distribution => ({
  centre: shape,
  weight: (x) => shape * poissonTerm(shape, x),
  tails: (x) => gammaTails(shape, x),
});

/** The x and 1 - x whose ratio is `odds`. */
export const sharesOf = (odds: number): [number, number] => [odds < Infinity ? odds / (1 + odds) : 1, 1 / (1 + odds)];

/** Of x / (1 - x), where x has a beta distribution. F and the square of Student's t are multiples of it. */
export const oddsDistribution = (a: number, b: number): Distribution => ({
  centre: a / b,
  weight: (odds) => betaWeight(a, b, ...sharesOf(odds)),
  tails: (odds) => betaTails(a, b, ...sharesOf(odds)),
});

/**
 * The point with these tails, by Newton's method. The logarithm of a tail is concave in that of the variable, so the
 * steps close in from one side. Bisection takes over where a tail underflows.
 */
export function quantile(distribution: Distribution, wanted: Tails): number {
  const side = wanted[0] <= wanted[1] ? 0 : 1;
  if (wanted[side] === 0) return side === 0 ? 0 : Infinity;
  const target = log(wanted[side]);
  let [low, high] = [-LARGEST_LOGARITHM, LARGEST_LOGARITHM];
  let at = log(distribution.centre);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const x = exp(at);
    const tail = distribution.tails(x)[side];
    if (Number.isNaN(tail)) break;
    const step = ((side === 0 ? tail : -tail) * (target - log(tail))) / distribution.weight(x);
    if (Math.abs(step) < SETTLED_STEP) return x + x * step;
    if (tail < wanted[side] === (side === 0)) low = at;
    else high = at;
    if (high - low < SETTLED_STEP) return low === -LARGEST_LOGARITHM ? 0 : high === LARGEST_LOGARITHM ? Infinity : x;
    at = at + step > low && at + step < high ? at + step : (low + high) / 2;
  }
  return NaN;
}
