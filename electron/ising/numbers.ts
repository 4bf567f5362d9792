/** Arithmetic on coefficients that loses nothing. */

const LARGEST_EXACT_POWER_OF_TEN = 1e22;

/** Below this, a decimal times a power of ten lands nearest to the whole number that it should. */
const LARGEST_SCALED = 2 ** 50;

/** The least power of ten that makes every value whole, reading each as its shortest decimal. Null if none does. */
export function decimalScale(lists: readonly ArrayLike<number>[]): number | null {
  let scale = 1;
  let largest = 0;
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const size = Math.abs(list[i]!);
      if (size > largest) largest = size;
      while (Math.round(size * scale) / scale !== size) {
        scale *= 10;
        if (scale > LARGEST_EXACT_POWER_OF_TEN) return null;
      }
    }
  }
  return scale === 1 || largest * scale < LARGEST_SCALED ? scale : null;
}

/** What `sum`, the rounded total of the two, leaves out (Knuth's two-sum). */
function lostFrom(sum: number, a: number, b: number): number {
  const ofB = sum - a;
  return a - (sum - ofB) + (b - ofB);
}

/** A sum held as doubles whose bits do not overlap, smallest first (Shewchuk's expansions). */
export class ExactSum {
  readonly #parts = new Float64Array(64);
  #length = 0;

  /** Two running doubles hold nearly all of it, which is quicker. */
  addAll(values: Float64Array): void {
    let [high, low] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      const nextHigh = high + values[i]!;
      const lost = lostFrom(nextHigh, high, values[i]!);
      const nextLow = low + lost;
      const rest = lostFrom(nextLow, low, lost);
      if (rest !== 0) this.add(rest);
      high = nextHigh;
      low = nextLow;
    }
    this.add(low);
    this.add(high);
  }

  add(value: number): void {
    const parts = this.#parts;
    let kept = 0;
    for (let i = 0; i < this.#length; i++) {
      const sum = value + parts[i]!;
      const lost = lostFrom(sum, value, parts[i]!);
      if (lost !== 0) parts[kept++] = lost;
      value = sum;
    }
    parts[kept] = value;
    this.#length = kept + 1;
  }

  /** The nearest double. */
  value(): number {
    const parts = this.#parts;
    let total = 0;
    for (let i = this.#length - 1; i >= 0; i--) {
      const sum = total + parts[i]!;
      const lost = lostFrom(sum, total, parts[i]!);
      total = sum;
      if (lost === 0) continue;
      // If that was a tie, the parts below it decide which way it falls.
      const beyond = total + 2 * lost;
      return i > 0 && Math.sign(parts[i - 1]!) === Math.sign(lost) && beyond - total === 2 * lost ? beyond : total;
    }
    return total;
  }
}

/** The remainder of two doubles is exact, so this holds for fractions too. Zero if every value is. */
export function greatestCommonDivisor(lists: readonly ArrayLike<number>[]): number {
  let divisor = 0;
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      let larger = Math.abs(list[i]!);
      while (divisor !== 0) {
        const rest = larger % divisor;
        larger = divisor;
        divisor = rest;
      }
      divisor = larger;
    }
  }
  return divisor;
}

export function largestSize(values: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]!));
  return largest;
}

export function totalSize(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.abs(values[i]!);
  return total;
}

export { clamp } from '../api/numbers.ts';

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;
