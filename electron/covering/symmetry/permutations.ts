/** Permutations of 0 to n - 1, as lists of images, and the arithmetic of their orders. */
import type { Random } from '../../workbook/numeric/random.ts';

export type Permutation = readonly number[];

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The first is applied first. */
export const composed = (first: Permutation, second: Permutation): number[] => first.map((image) => second[image]!);

export const isPermutation = (images: readonly number[], size: number): boolean =>
  images.length === size && new Set(images).size === size && images.every((image) => image < size);

/** One cycle through all of them. */
export const rotation = (size: number): number[] => range(size).map((value) => (value + 1) % size);

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const mixed = [...items];
  for (let last = mixed.length - 1; last > 0; last--) {
    const other = random.between(0, last);
    [mixed[last], mixed[other]] = [mixed[other]!, mixed[last]!];
  }
  return mixed;
}

export function cyclesOf(permutation: Permutation): number[][] {
  const seen = new Uint8Array(permutation.length);
  const cycles: number[][] = [];
  for (let first = 0; first < permutation.length; first++) {
    const cycle: number[] = [];
    for (let value = first; !seen[value]; value = permutation[value]!) {
      seen[value] = 1;
      cycle.push(value);
    }
    if (cycle.length > 0) cycles.push(cycle);
  }
  return cycles;
}

export function raised(permutation: Permutation, exponent: number): number[] {
  const images = [...permutation];
  for (const cycle of cyclesOf(permutation)) {
    cycle.forEach((value, place) => (images[value] = cycle[(place + exponent) % cycle.length]!));
  }
  return images;
}

export const gcd = (first: number, second: number): number => (second === 0 ? first : gcd(second, first % second));

export const orderOf = (permutation: Permutation): number =>
  cyclesOf(permutation).reduce((order, { length }) => (order / gcd(order, length)) * length, 1);

export const divisorsOf = (number: number, highest = number): number[] =>
  range(Math.min(number, Math.floor(highest)) + 1).filter((divisor) => number % divisor === 0);

export function primePowersOf(number: number): { prime: number; exponent: number }[] {
  const powers = [];
  for (let prime = 2; number > 1; prime++) {
    let exponent = 0;
    for (; number % prime === 0; number /= prime) exponent++;
    if (exponent > 0) powers.push({ prime, exponent });
  }
  return powers;
}
