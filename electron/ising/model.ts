/** A problem in its author's own terms, and the exact score of an assignment. */
import type { Sense } from '../api/ising.ts';
import { ExactSum, decimalScale } from './numbers.ts';
import { finish, type Work } from '../platform/work.ts';

/**
 * The objective is `offset + Σ linear[i]·v[i] + Σ weights[k]·t(heads[k], tails[k])`, where
 * - for `ising`, v is -1 or +1 and t is the product of the two;
 * - for `qubo`, v is 0 or 1 and t is the product of the two;
 * - for `maxcut`, v is 0 or 1 and t is 1 if the two differ.
 *
 * Each term counts once. A pair may come more than once and in either order, and a head may equal its tail.
 */
export interface Model {
  readonly kind: 'ising' | 'qubo' | 'maxcut';
  readonly sense: Sense;
  readonly names: readonly string[];
  readonly offset: number;
  readonly linear: Float64Array;
  readonly heads: Uint32Array;
  readonly tails: Uint32Array;
  readonly weights: Float64Array;
}

/** A 0 or 1 for each variable, with 0 for a spin of -1. */
export type Assignment = Uint8Array;

export interface Solution {
  readonly objective: number;
  readonly assignment: Assignment;
}

/** What a variable's bit stands for. */
export const valueOf = ({ kind }: Pick<Model, 'kind'>, bit: number): number => (kind === 'ising' ? 2 * bit - 1 : bit);

export const isBetter = (sense: Sense, objective: number, than: number): boolean =>
  sense === 'min' ? objective < than : objective > than;

/** A term's factor, by twice the head's bit plus the tail's. */
const TERM_FACTORS = { ising: [1, -1, -1, 1], qubo: [0, 0, 0, 1], maxcut: [0, 1, 1, 0] } as const;

const TERMS_AT_ONCE = 4096;

/** Scores assignments, rounding once at the end. Short decimals add up as decimals, so 0.1 and 0.2 make 0.3. */
export class Scorer {
  readonly #model: Model;
  readonly #scale: number;

  constructor(model: Model) {
    const scale = (this.#scale = decimalScale([[model.offset], model.linear, model.weights]) ?? 1);
    const scaled = (value: number): number => Math.round(value * scale);
    this.#model =
      scale === 1
        ? model
        : {
            ...model,
            offset: scaled(model.offset),
            linear: model.linear.map(scaled),
            weights: model.weights.map(scaled),
          };
  }

  objectiveOf(assignment: Assignment): number {
    return finish(this.score(assignment));
  }

  *score(assignment: Assignment): Work<number> {
    const { offset, linear, weights } = this.#model;
    const sum = new ExactSum();
    sum.add(offset);
    const terms = new Float64Array(TERMS_AT_ONCE);
    for (let first = 0; first < linear.length + weights.length; first += TERMS_AT_ONCE) {
      if (first > 0) yield;
      sum.addAll(this.#evaluate(assignment, first, terms));
    }
    return sum.value() / this.#scale;
  }

  /** The values of successive terms, of which the linear ones come first. */
  #evaluate(bits: Assignment, first: number, terms: Float64Array): Float64Array {
    const { kind, linear, heads, tails, weights } = this.#model;
    const [factors, low] = [TERM_FACTORS[kind], valueOf({ kind }, 0)];
    let count = 0;
    for (let i = first; i < linear.length && count < terms.length; i++)
      terms[count++] = linear[i]! * (low + (1 - low) * bits[i]!);
    for (let k = first + count - linear.length; k < weights.length && count < terms.length; k++)
      terms[count++] = weights[k]! * factors[2 * bits[heads[k]!]! + bits[tails[k]!]!]!;
    return terms.subarray(0, count);
  }
}

export const objectiveOf = (model: Model, assignment: Assignment): number => new Scorer(model).objectiveOf(assignment);
