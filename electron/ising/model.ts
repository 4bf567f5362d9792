/** A problem in its author's own terms, and the exact score of an assignment. */
import type { Sense } from '../api/ising.ts';
import { ExactSum, decimalScale } from './numbers.ts';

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

const scales = new WeakMap<Model, number | null>();

function scaleOf(model: Model): number | null {
  if (!scales.has(model)) scales.set(model, decimalScale([[model.offset], model.linear, model.weights]));
  return scales.get(model)!;
}

/** Rounds once, at the end. Coefficients that are short decimals add up as decimals, so 0.1 and 0.2 make 0.3. */
export function objectiveOf(model: Model, assignment: Assignment): number {
  const { linear, heads, tails, weights } = model;
  const scale = scaleOf(model);
  const scaled = (value: number): number => (scale === null ? value : Math.round(value * scale));
  const factors = TERM_FACTORS[model.kind];
  const sum = new ExactSum();
  sum.add(scaled(model.offset));
  for (let i = 0; i < linear.length; i++) sum.add(scaled(linear[i]!) * valueOf(model, assignment[i]!));
  for (let k = 0; k < weights.length; k++)
    sum.add(scaled(weights[k]!) * factors[2 * assignment[heads[k]!]! + assignment[tails[k]!]!]!);
  return sum.value() / (scale ?? 1);
}
