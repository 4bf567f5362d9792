/** Small abstract groups, drawn at random and held as multiplication tables. Element 0 is the identity. */
import type { Random } from '../../workbook/numeric/random.ts';
import {
  divisorsOf,
  gcd,
  orderOf,
  type Permutation,
  raised,
  range,
  rotation,
  shuffled,
  composed,
} from './permutations.ts';

export const MAX_GROUP_ORDER = 800;

export class SmallGroup {
  readonly order: number;
  readonly generators: readonly number[];
  /** The product of a and b is at b * order + a. */
  readonly #table: Uint16Array;

  /** `steps[g][a]` is the product of a and generator g. Each element but the first is such a step from an earlier one. */
  private constructor(steps: readonly (readonly number[])[]) {
    const order = (this.order = steps[0]!.length);
    this.generators = steps.map((step) => step[0]!);
    const table = (this.#table = new Uint16Array(order * order));
    table.set(range(order));
    for (let parent = 0, known = 1; known < order; parent++) {
      for (const step of steps) {
        if (step[parent] !== known) continue;
        for (let left = 0; left < order; left++) table[known * order + left] = step[table[parent * order + left]!]!;
        known++;
      }
    }
  }

  /** Null unless its order is within the limits. */
  static generatedBy(generators: readonly Permutation[], lowest: number, highest: number): SmallGroup | null {
    const elements = [range(generators[0]!.length)];
    const numbers = new Map([[String.fromCharCode(...elements[0]!), 0]]);
    const steps = generators.map((): number[] => []);
    for (const element of elements) {
      generators.forEach((generator, index) => {
        const product = composed(element, generator);
        const key = String.fromCharCode(...product);
        if (!numbers.has(key)) numbers.set(key, elements.push(product) - 1);
        steps[index]!.push(numbers.get(key)!);
      });
      if (elements.length > highest) return null;
    }
    return elements.length < lowest ? null : new SmallGroup(steps);
  }

  product(left: number, right: number): number {
    return this.#table[right * this.order + left]!;
  }

  /** The elements of the subgroup that these generate. */
  span(generators: readonly number[]): number[] {
    const isMember = new Uint8Array(this.order).fill(1, 0, 1);
    const members = [0];
    for (const member of members) {
      for (const generator of generators) {
        const product = this.product(member, generator);
        if (!isMember[product]) members.push(product);
        isMember[product] = 1;
      }
    }
    return members;
  }
}

const withSmallerOrder = (permutation: Permutation, random: Random): number[] =>
  raised(permutation, random.pick(divisorsOf(orderOf(permutation)).slice(0, -1).concat(1)));

/** The translations of a ring or of a small vector space, and one or two linear maps of it. */
function affineGenerators(degree: number, random: Random): Permutation[] {
  const modulus = random.between(2, degree);
  const dimensions = random.between(1, Math.max(1, Math.floor(Math.log(32) / Math.log(modulus))));
  const points = range(modulus ** dimensions);
  const digitsOf = (point: number): number[] =>
    range(dimensions).map((place) => Math.floor(point / modulus ** place) % modulus);
  const pointOf = (digits: number[]): number =>
    digits.reduceRight((point, digit) => point * modulus + (digit % modulus), 0);
  const shifts = range(dimensions).map((place) =>
    points.map((point) => pointOf(digitsOf(point).map((digit, other) => digit + Number(other === place)))),
  );
  // A companion matrix is invertible if its first coefficient is.
  const linear = (): number[] => {
    const units = range(modulus).filter((value) => gcd(value, modulus) === 1);
    const column = range(dimensions).map((row) => (row === 0 ? random.pick(units) : random.between(0, modulus - 1)));
    const companion = points.map((point) => {
      const digits = digitsOf(point);
      return pointOf(column.map((entry, row) => entry * digits.at(-1)! + (digits[row - 1] ?? 0)));
    });
    return withSmallerOrder(companion, random);
  };
  return [...shifts, ...range(random.between(0, 2)).map(linear)];
}

function pieceGenerators(degree: number, random: Random): Permutation[] {
  const kind = random.next();
  if (kind < 0.3) return [rotation(random.between(2, degree))];
  if (kind < 0.8) return affineGenerators(degree, random);
  const points = range(random.between(3, Math.max(3, Math.min(degree, 9))));
  return range(2).map(() => withSmallerOrder(shuffled(points, random), random));
}

/** A product of pieces that act on at most `degree` things, in which some generators are tied together. */
export function drawSmallGroup(lowest: number, highest: number, degree: number, random: Random): SmallGroup | null {
  const pieces = range(random.between(1, 3)).map(() => pieceGenerators(degree, random));
  const points = pieces.reduce((sum, [first]) => sum + first!.length, 0);
  const generators: number[][] = [];
  let offset = 0;
  for (const piece of pieces) {
    for (const images of piece) {
      const spread = range(points).map((point) => (images[point - offset] ?? point - offset) + offset);
      const tied = offset > 0 && random.chance(0.3) ? random.between(0, generators.length - 1) : generators.length;
      generators[tied] = composed(generators[tied] ?? range(points), spread);
    }
    offset += piece[0]!.length;
  }
  return SmallGroup.generatedBy(generators, lowest, Math.min(highest, MAX_GROUP_ORDER));
}
