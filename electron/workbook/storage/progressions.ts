/** Numbers that step evenly, as a filled series does, take three numbers in a batch however many they are. */

/** The term at `i` is `(first + step * i) / scale`. All three are integers, so every replica works out the same bits. */
export interface Progression {
  readonly first: number;
  readonly step: number;
  readonly scale: number;
}

const SHORTEST = 16;
const LARGEST_SCALE = 1e9;
/** A few bytes must not be able to ask for more memory than a full column takes. */
const MAX_TERMS_IN_BATCH = 2 ** 24;

export const termOf = ({ first, step, scale }: Progression, i: number): number => (first + step * i) / scale + 0;

export function findProgression(numbers: Float64Array): Progression | undefined {
  if (numbers.length < SHORTEST) return undefined;
  for (let scale = 1; scale <= LARGEST_SCALE; scale *= 10) {
    const first = Math.round(numbers[0]! * scale);
    const step = Math.round(numbers[1]! * scale) - first;
    const found = { first, step, scale };
    const isExact = [first, step, step * numbers.length, first + step * numbers.length].every(Number.isSafeInteger);
    if (isExact && numbers.every((number, i) => number === termOf(found, i))) return found;
  }
  return undefined;
}

/** Whether `next` goes on where the first `count` terms of `before` end. */
export const carriesOn = (before: Progression, count: number, next: Progression): boolean =>
  next.step === before.step &&
  next.scale === before.scale &&
  next.first === before.first + before.step * count &&
  Number.isSafeInteger(before.step * MAX_TERMS_IN_BATCH);

/** The writer of a batch and its reader each count its terms. */
export class TermAllowance {
  #left = MAX_TERMS_IN_BATCH;

  take(terms: number): boolean {
    if (terms > this.#left) return false;
    this.#left -= terms;
    return true;
  }
}
