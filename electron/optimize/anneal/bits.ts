/** Bounded integers as sums of bits. */
import type { Assignment } from '../../ising/model.ts';
import { eachProduct, type Polynomial } from '../programme.ts';
import type { Point, Variable } from '../task.ts';

/** The fewest amounts whose sums are 0 to `width` and no more: powers of two, and then what is left. */
export function amountsUpTo(width: number): number[] {
  const amounts: number[] = [];
  for (let amount = 1, left = width; left > 0; left -= amount, amount *= 2) amounts.push(Math.min(amount, left));
  return amounts;
}

/** Takes a term in two bits. If they are the same, it is a linear one. */
export type AddTerm = (first: number, second: number, weight: number) => void;

/** A variable is its lower bound plus the amounts of those of its bits that are set. */
export class Bits {
  /** Of each bit. */
  readonly owners: readonly number[];
  readonly amounts: readonly number[];

  readonly #lower: Point;
  readonly #starts = [0];

  constructor(variables: readonly Variable[]) {
    const amounts = variables.map(({ lower, upper }) => amountsUpTo(upper - lower));
    this.owners = amounts.flatMap((own, variable) => own.map(() => variable));
    this.amounts = amounts.flat();
    this.#lower = Float64Array.from(variables, ({ lower }) => lower);
    for (const { length } of amounts) this.#starts.push(this.#starts.at(-1)! + length);
  }

  /** Further bits, such as those of slack, are ignored. */
  decode(assignment: Assignment): Point {
    const point = this.#lower.slice();
    this.owners.forEach((variable, bit) => (point[variable]! += assignment[bit]! * this.amounts[bit]!));
    return point;
  }

  /** No fewer than the terms in two different bits that `expand` gives. */
  pairsIn(polynomial: Polynomial): number {
    const countOf = (variable: number): number => this.#starts[variable + 1]! - this.#starts[variable]!;
    let pairs = 0;
    eachProduct(polynomial, (first, second) => (pairs += countOf(first) * countOf(second)));
    return pairs;
  }

  /** Gives the terms of a polynomial, in which a pair may come again. Returns their constant, without its own. */
  expand(polynomial: Polynomial, add: AddTerm): number {
    const [lower, starts, { amounts }] = [this.#lower, this.#starts, this];
    const addLinear = (variable: number, weight: number): void => {
      if (weight === 0) return;
      for (let bit = starts[variable]!; bit < starts[variable + 1]!; bit++) add(bit, bit, weight * amounts[bit]!);
    };
    let constant = 0;
    polynomial.linear.variables.forEach((variable, k) => {
      constant += polynomial.linear.weights[k]! * lower[variable]!;
      addLinear(variable, polynomial.linear.weights[k]!);
    });
    eachProduct(polynomial, (first, second, weight) => {
      constant += weight * lower[first]! * lower[second]!;
      addLinear(first, weight * lower[second]!);
      addLinear(second, weight * lower[first]!);
      for (let a = starts[first]!; a < starts[first + 1]!; a++)
        for (let b = starts[second]!; b < starts[second + 1]!; b++) add(a, b, weight * amounts[a]! * amounts[b]!);
    });
    return constant;
  }
}
