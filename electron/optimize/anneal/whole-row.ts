/** A row restated in whole numbers, so that slack can close it exactly and any breach is at least 1. */
import { largestSize, totalSize } from '../../ising/numbers.ts';

/** The weights of the bits that are set must add up to between `least` and `most`. */
export interface WholeRow {
  readonly weights: readonly number[];
  readonly least: number;
  readonly most: number;
  /** False if the weights had to be rounded. */
  readonly isExact: boolean;
  /** If not, its limits are as near as the weights can come. */
  readonly canHold: boolean;
}

/** Leaves room for the rounding of a few operations in the sheet. */
const RELATIVE_NOISE = 1e-14;

/** The least whole number that makes a ratio whole, by its continued fraction. Past `most` it gives up. */
function denominatorOf(ratio: number, most: number): number {
  let [previous, denominator, rest] = [0, 1, ratio % 1];
  const misses = (product: number): boolean => Math.abs(product - Math.round(product)) > RELATIVE_NOISE * product;
  while (denominator <= most && misses(ratio * denominator)) {
    [previous, denominator] = [denominator, Math.floor(1 / rest) * denominator + previous];
    rest = (1 / rest) % 1;
  }
  return denominator;
}

/** Into how few equal parts the largest weight must be cut for all to be whole. Null if it is more than `most`. */
function partsOf(weights: readonly number[], largest: number, most: number): number | null {
  let parts = 1;
  for (const weight of weights) {
    parts *= denominatorOf((Math.abs(weight) / largest) * parts, most);
    if (parts > most) return null;
  }
  return parts;
}

/** No weight becomes larger than `resolution`. Null if the row holds whatever the bits are. */
export function wholeRow(
  given: readonly number[],
  [low, high]: readonly [number, number],
  resolution: number,
): WholeRow | null {
  const largest = largestSize(given) || 1;
  const parts = partsOf(given, largest, resolution);
  const unit = largest / (parts ?? resolution);
  const weights = given.map((weight) => Math.round(weight / unit));
  // Rounding must not shut out the few points that meet an equation.
  const isEquation = Number.isFinite(high - low);
  const blur = parts === null && isEquation ? totalSize(given.map((weight, k) => weight / unit - weights[k]!)) : 0;

  const lowest = weights.reduce((sum, weight) => sum + Math.min(weight, 0), 0);
  const highest = lowest + totalSize(weights);
  const least = Math.max(lowest, Math.ceil(low / unit - blur));
  const most = Math.min(highest, Math.floor(high / unit + blur));
  if (least === lowest && most === highest) return null;
  const canHold = least <= most;
  const nearest = Math.min(least, highest);
  return { weights, least: nearest, most: canHold ? most : nearest, isExact: parts !== null, canHold };
}
