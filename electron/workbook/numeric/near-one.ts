/** Kahan's forms of log(1 + x) and exp(x) - 1, in which the rounding of the number near one cancels. */
import { exp, log } from './elementary.ts';

export function log1p(x: number): number {
  const rounded = 1 + x;
  return rounded === 1 ? x : log(rounded) * (x / (rounded - 1));
}

export function expm1(x: number): number {
  const rounded = exp(x);
  if (Math.abs(x) > 1) return rounded - 1;
  return rounded === 1 ? x : (rounded - 1) * (x / log(rounded));
}
