/** A programme as a QUBO to minimise: its objective in bits, plus a penalty for each row that is zero where it holds. */
import type { Model } from '../../ising/model.ts';
import { mergePairs } from '../../ising/spin-form.ts';
import type { Polynomial, Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { Bits, amountsUpTo, type AddTerm } from './bits.ts';
import { limitsOf, signOf } from './terms.ts';
import { wholeRow, type WholeRow } from './whole-row.ts';

export interface PenalisedRow extends WholeRow {
  /** Among the task's rows. */
  readonly index: number;
  /** One for each weight. */
  readonly bits: readonly number[];
  /** The amounts of its slack bits, and the first of those. */
  readonly slack: readonly number[];
  readonly firstSlack: number;
}

/** A bit that stands for the product of two others, which makes a quadratic row linear. */
interface Product {
  readonly bit: number;
  readonly factors: readonly [number, number];
}

export interface QuboOptions {
  /** The largest whole weight in a row. A row that needs more is rounded. */
  readonly resolution: number;
  /** Without it they are left out. */
  readonly withQuadraticRows: boolean;
}

/** With t the row's sum less its slack and its least value, the penalty is t², or t(t - 1)/2 if it has room to spare. */
function addPenalty(
  { bits, weights, slack, firstSlack, least, most }: PenalisedRow,
  weight: number,
  add: AddTerm,
): number {
  const all = [...bits, ...slack.map((_, k) => firstSlack + k)];
  const amounts = [...weights, ...slack.map((amount) => -amount)];
  const [scale, otherRoot] = most > least ? [weight / 2, least + 1] : [weight, least];
  amounts.forEach((amount, k) => {
    add(all[k]!, all[k]!, scale * amount * (amount - least - otherRoot));
    for (let other = k + 1; other < all.length; other++)
      add(all[k]!, all[other]!, 2 * scale * amount * amounts[other]!);
  });
  return scale * least * otherRoot;
}

/** Zero if the bit is the product, and at least the weight if not (Rosenberg's reduction). */
function addProduct({ bit, factors: [first, second] }: Product, weight: number, add: AddTerm): void {
  add(first, second, weight);
  add(first, bit, -2 * weight);
  add(second, bit, -2 * weight);
  add(bit, bit, 3 * weight);
}

/** Making one lays out the bits. The terms, which can be very many, wait for `model`. */
export class Qubo {
  /** Those of the variables, which come first. */
  readonly bits: Bits;
  /** Without those that always hold. */
  readonly rows: PenalisedRow[] = [];
  readonly products = new Map<number, Product>();
  /** How many bits there are in all. */
  size: number;
  /** How many terms in two bits it takes to build a model. */
  pairs: number;

  readonly #objective: Polynomial;
  readonly #sign: number;

  constructor(task: Task, { objective, rows }: Programme<Polynomial>, { resolution, withQuadraticRows }: QuboOptions) {
    this.bits = new Bits(task.variables);
    this.size = this.bits.owners.length;
    this.pairs = this.bits.pairsIn(objective);
    this.#objective = objective;
    this.#sign = signOf(task);
    rows.forEach((row, index) => {
      if (row.products && !withQuadraticRows) return;
      const terms = new Map<number, number>();
      const base = this.bits.expand(row, (first, second, weight) => {
        const bit = first === second ? first : this.#productOf(Math.min(first, second), Math.max(first, second));
        terms.set(bit, (terms.get(bit) ?? 0) + weight);
      });
      const [least, most] = limitsOf(task.rows[index]!.relation, row.constant, 1);
      const whole = wholeRow([...terms.values()], [least - base, most - base], resolution);
      if (!whole) return;
      const slack = amountsUpTo(whole.most - whole.least - 1);
      this.rows.push({ ...whole, index, bits: [...terms.keys()], slack, firstSlack: this.size });
      this.size += slack.length;
      this.pairs += ((terms.size + slack.length) * (terms.size + slack.length - 1)) / 2;
    });
  }

  /** For each of the variables' bits, the sum of `size` over its terms in the objective. */
  objectiveSums(size: (weight: number) => number): Float64Array {
    const sums = new Float64Array(this.bits.owners.length);
    this.bits.expand(this.#objective, (first, second, weight) => {
      sums[first]! += size(weight);
      if (second !== first) sums[second]! += size(weight);
    });
    return sums;
  }

  /** `penalties` has the least that breaking each row costs, and `productPenalty` that of a wrong product. */
  model(penalties: readonly number[], productPenalty = 0): Model {
    const linear = new Float64Array(this.size);
    const [heads, tails] = [new Uint32Array(this.pairs), new Uint32Array(this.pairs)];
    const weights = new Float64Array(this.pairs);
    let count = 0;
    const add: AddTerm = (first, second, weight) => {
      if (first === second) {
        linear[first]! += weight;
      } else {
        heads[count] = first;
        tails[count] = second;
        weights[count++] = weight;
      }
    };
    const sign = this.#sign;
    const base = this.bits.expand(this.#objective, (first, second, weight) => add(first, second, sign * weight));
    let offset = sign * (base + this.#objective.constant);
    this.rows.forEach((row, k) => (offset += addPenalty(row, penalties[k]!, add)));
    for (const product of this.products.values()) addProduct(product, productPenalty, add);

    const names = Array.from(linear.keys(), String);
    const merged = mergePairs({ names, heads, tails }, weights);
    const { couplings } = merged;
    return {
      kind: 'qubo',
      sense: 'min',
      names,
      offset,
      linear,
      heads: merged.heads,
      tails: merged.tails,
      weights: couplings,
    };
  }

  #productOf(first: number, second: number): number {
    const key = first * this.bits.owners.length + second;
    if (!this.products.has(key)) {
      this.products.set(key, { bit: this.size++, factors: [first, second] });
      this.pairs += 3;
    }
    return this.products.get(key)!.bit;
  }
}
