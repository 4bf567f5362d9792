/** The gamma function, and the terms of Poisson's and the binomial distribution. Out of range gives Infinity or NaN. */
import { sin } from './circular.ts';
import { exp, log, power } from './elementary.ts';
import { log1p } from './near-one.ts';

export const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);
const LARGEST_FACTORIAL = 170;
/** From here on, six terms of Stirling's series leave under 1e-17. */
const STIRLING_FROM = 15;
const STIRLING_SERIES = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360];
/** Of log gamma(1 + x) / x: less Euler's constant, then zeta(k) / k with alternating signs. */
const SERIES_AT_ONE = [
  -0.5772156649015329, 0.8224670334241132, -0.4006856343865314, 0.2705808084277845, -0.207385551028674,
  0.1695571769974082, -0.1440498967688461,
];
const NEAR = 0.01;

/** The coefficients begin with the constant. */
export const polynomial = (coefficients: readonly number[], x: number): number =>
  coefficients.reduceRight((higher, coefficient) => higher * x + coefficient, 0);

const EXACT_FACTORIALS = [1n];
for (let n = 1; n <= LARGEST_FACTORIAL; n++) EXACT_FACTORIALS.push(EXACT_FACTORIALS[n - 1]! * BigInt(n));
const FACTORIALS = EXACT_FACTORIALS.map(Number);

export const factorial = (n: number): number => FACTORIALS[n] ?? NaN;

/** The logarithm of x! over Stirling's approximation to it. */
function stirlingError(x: number): number {
  if (x >= STIRLING_FROM) return polynomial(STIRLING_SERIES, 1 / (x * x)) / x;
  return log(gamma(x + 1) / (ROOT_TWO_PI * Math.sqrt(x) * power(x, x) * exp(-x)));
}

export function gamma(x: number): number {
  if (Number.isInteger(x)) return factorial(x - 1);
  if (x < 0) {
    const nearest = Math.round(x);
    return (nearest % 2 === 0 ? Math.PI : -Math.PI) / (sin(Math.PI * (x - nearest)) * gamma(1 - x));
  }
  let divisor = 1;
  for (; x < STIRLING_FROM; x++) divisor *= x;
  // The whole power would overflow before the result does.
  const half = power(x, (x - 0.5) / 2);
  return (ROOT_TWO_PI * half * exp(-x) * exp(stirlingError(x)) * half) / divisor;
}

export function logGamma(x: number): number {
  if (x <= 0) return NaN;
  if (Math.abs(x - 1) < NEAR) return (x - 1) * polynomial(SERIES_AT_ONE, x - 1);
  if (Math.abs(x - 2) < NEAR) return logGamma(x - 1) + log1p(x - 2);
  return x < STIRLING_FROM ? log(gamma(x)) : (x - 0.5) * log(x) - x + log(ROOT_TWO_PI) + stirlingError(x);
}

/** x log(x / mean) + mean - x, without the cancellation that this has near the mean. */
function deviance(x: number, mean: number): number {
  const v = (x - mean) / (x + mean);
  if (Math.abs(v) > 0.1) return x * (x / mean < Infinity ? log(x / mean) : log(x) - log(mean)) + mean - x;
  let series = 0;
  for (let odd = 19; odd >= 3; odd -= 2) series = (series + 1 / odd) * v * v;
  return (x - mean) * v + 2 * x * v * series;
}

/** mean^k exp(-mean) / k!, for any real k from 0, in Catherine Loader's saddle-point form, which holds for large k. */
export function poissonTerm(k: number, mean: number): number {
  if (k === 0) return exp(-mean);
  return mean === 0 ? 0 : exp(-stirlingError(k) - deviance(k, mean)) / (ROOT_TWO_PI * Math.sqrt(k));
}

/** The chance of real numbers of hits and misses, in the same form. `q` is 1 - p, which may be known more exactly. */
export function binomialTerm(hits: number, misses: number, p: number, q: number): number {
  if (p === 0 || q === 0) return (p === 0 ? hits : misses) === 0 ? 1 : 0;
  if (hits === 0) return p < 0.1 ? exp(misses * log1p(-p)) : power(q, misses);
  if (misses === 0) return binomialTerm(misses, hits, q, p);
  const n = hits + misses;
  const error = stirlingError(n) - stirlingError(hits) - stirlingError(misses);
  return (exp(error - deviance(hits, n * p) - deviance(misses, n * q)) * Math.sqrt(n / hits / misses)) / ROOT_TWO_PI;
}
