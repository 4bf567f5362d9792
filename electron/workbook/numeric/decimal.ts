/** The places where Excel treats a double as 15 decimal digits. The twin is native/sheet/semantics/decimal.hpp. */
import { binaryExponent, twoTo } from './elementary.ts';

const EXACT_POWERS = 22;
const POWERS_OF_TEN = Array.from({ length: EXACT_POWERS + 1 }, (_, k) => Number(`1e${k}`));
/** Numbers further apart than this share cannot agree to 15 digits. */
const NEAR = 1e-14;
const EIGHT_ULPS = twoTo(-49);

/** x * 10^k, rounded once while |k| <= 22. */
function scaleByTen(x: number, k: number): number {
  for (; k > EXACT_POWERS; k -= EXACT_POWERS) x *= 1e22;
  for (; k < -EXACT_POWERS; k += EXACT_POWERS) x /= 1e22;
  return k < 0 ? x / POWERS_OF_TEN[-k]! : x * POWERS_OF_TEN[k]!;
}

/** The decimal places that leave a positive x with 15 significant digits. */
function significantPlaces(x: number): number {
  const estimate = Math.floor(binaryExponent(x) * 0.3010299956639812);
  return 14 - (scaleByTen(x, -estimate - 1) >= 1 ? estimate + 1 : estimate);
}

const digitsAt = (x: number, places: number): number => Math.floor(scaleByTen(x, places) + 0.5);

export function compareNumbers(a: number, b: number): number {
  if (a === b) return 0;
  const larger = Math.max(Math.abs(a), Math.abs(b));
  if (Math.abs(a - b) <= larger * NEAR) {
    const places = significantPlaces(larger);
    if (digitsAt(Math.abs(a), places) === digitsAt(Math.abs(b), places)) return 0;
  }
  return a < b ? -1 : 1;
}

/** A formula's last addition gives zero when it leaves under 8 units in the last place of its left operand. */
export function snapToZero(result: number, left: number): number {
  return Math.abs(result) < twoTo(binaryExponent(left)) * EIGHT_ULPS ? 0 : result;
}

/** Rounds the 15 digits that people see, so 2.675 goes to 2.68. Halves go away from zero. */
export function roundDecimal(x: number, requestedPlaces: number, toward: 'nearest' | 'zero' | 'away'): number {
  if (x === 0) return 0;
  const places = Math.trunc(Math.min(Math.max(requestedPlaces, -400), 400));
  const significant = significantPlaces(Math.abs(x));
  if (places > significant) return x;
  const unit = scaleByTen(1, Math.min(significant - places, 16));
  const digits = digitsAt(Math.abs(x), significant);
  const units =
    toward === 'away' ? Math.ceil(digits / unit) : Math.floor((digits + (toward === 'zero' ? 0 : unit / 2)) / unit);
  return Math.sign(x) * scaleByTen(units, -places);
}

/** Exact, with the sign of the divisor. */
export function modulo(x: number, y: number): number {
  const remainder = x % y;
  return remainder !== 0 && remainder < 0 !== y < 0 ? remainder + y : remainder;
}
