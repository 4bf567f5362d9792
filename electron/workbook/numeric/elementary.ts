/**
 * exp, log and power from IEEE adds, multiplies and divides alone, because no two maths libraries round alike.
 * The twin, operation for operation, is native/sheet/semantics/elementary.hpp. Out of range gives Infinity or NaN.
 */

/** The unevaluated sum of a high and a low part. */
type Wide = readonly [high: number, low: number];

/** Ends in 21 zero bits, so its product with any binary exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** Adding 1.5 * 2^52 rounds to an integer. */
const ROUNDER = 6755399441055744;
/** Past these, exp overflows or is subnormal, which Excel shows as zero. */
const EXP_LIMIT = 710;
const EXP_FLOOR = -708.39;
/** 1/13! down to 1/2!. */
const EXP_SERIES = [6227020800, 479001600, 39916800, 3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2].map(
  (n) => 1 / n,
);
const TWO_THIRDS: Wide = [2 / 3, 3.700743415417188e-17];

const bits = new DataView(new ArrayBuffer(8));

/** Zero for -1023, the exponent of zero and the subnormals. */
export function twoTo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

export function binaryExponent(x: number): number {
  bits.setFloat64(0, x);
  return ((bits.getUint32(0) >>> 20) & 0x7ff) - 1023;
}

function wideAdd([aHigh, aLow]: Wide, [bHigh, bLow]: Wide): Wide {
  const sum = aHigh + bHigh;
  const fromB = sum - aHigh;
  const error = aHigh - (sum - fromB) + (bHigh - fromB) + (aLow + bLow);
  const high = sum + error;
  return [high, error - (high - sum)];
}

/** Dekker's product: halves of 26 bits multiply exactly. */
function wideMultiply([aHigh, aLow]: Wide, [bHigh, bLow]: Wide): Wide {
  const aSpread = aHigh * 134217729;
  const bSpread = bHigh * 134217729;
  const a1 = aSpread - (aSpread - aHigh);
  const b1 = bSpread - (bSpread - bHigh);
  const a2 = aHigh - a1;
  const b2 = bHigh - b1;
  const product = aHigh * bHigh;
  const error = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
  return [product, error + (aHigh * bLow + aLow * bHigh)];
}

/** Of `high + low`. The remainder is at most ln(2)/2, where the Taylor terms past the 13th are under 2^-57. */
export function exp(high: number, low = 0): number {
  if (high > EXP_LIMIT) return Infinity;
  if (high < EXP_FLOOR) return 0;
  const k = high * Math.LOG2E + ROUNDER - ROUNDER;
  const a = high - k * LN2_HIGH;
  const b = low - k * LN2_LOW;
  const r = a + b;
  let series = 0;
  for (const coefficient of EXP_SERIES) series = series * r + coefficient;
  const head = 1 + r;
  const tail = 1 - head + r + (r * r * series + (a - r + b) * head);
  const half = k >> 1; // 2^1024 itself is no double.
  return (head + tail) * twoTo(half) * twoTo(k - half);
}

/** Good to about 66 bits. With x = m * 2^k and s = (m - 1) / (m + 1), log m = 2s + 2s^3/3 + 2s^5/5 + ... */
function wideLog(x: number): Wide {
  const tiny = x < 1e-300;
  const normal = tiny ? x * twoTo(54) : x;
  const below = binaryExponent(normal);
  const mantissa = normal / twoTo(below);
  const upper = mantissa > Math.SQRT2;
  const f = (upper ? mantissa / 2 : mantissa) - 1;
  const k = below + (upper ? 1 : 0) - (tiny ? 54 : 0);

  const divisor = 2 + f;
  const quotient = f / divisor;
  const [backHigh, backLow] = wideMultiply([quotient, 0], [divisor, 2 - divisor + f]);
  const s: Wide = [quotient, (f - backHigh - backLow) / divisor];
  const z = wideMultiply(s, s);
  let series = 0;
  for (let odd = 27; odd >= 5; odd -= 2) series = (series + 2 / odd) * z[0];
  const third = wideAdd(TWO_THIRDS, [series, 0]);
  return wideAdd([k * LN2_HIGH, k * LN2_LOW], wideMultiply(s, wideAdd([2, 0], wideMultiply(z, third))));
}

export const log = (x: number): number => (x > 0 ? wideLog(x)[0] : NaN);

const isOdd = (x: number): boolean => x - 2 * Math.floor(x / 2) === 1;

function positivePower(x: number, y: number): number {
  if (x === 1) return 1;
  if (y === 0.5) return Math.sqrt(x);
  const logarithm = wideLog(x);
  // Splitting a huge y would overflow, and the result is out of range anyway.
  if (Math.abs(y * logarithm[0]) > EXP_LIMIT) return exp(y * logarithm[0]);
  return exp(...wideMultiply([y, 0], logarithm));
}

/** A negative base takes whole powers and odd roots. Zero takes only positive powers. */
export function power(x: number, y: number): number {
  if (y === 2) return x * x;
  if (x > 0) return positivePower(x, y);
  if (x === 0) return y > 0 ? 0 : NaN;
  const whole = y === Math.floor(y);
  if (!whole && !isOdd(1 / y)) return NaN;
  return !whole || isOdd(y) ? -positivePower(-x, y) : positivePower(-x, y);
}
