/** Any model as an energy to minimise over spins of ±1, with one coupler for each pair. */
import type { Graph } from '../addon/ising.ts';
import type { Sense } from '../api/ising.ts';
import type { Model } from './model.ts';
import { decimalScale, greatestCommonDivisor, largestSize, totalSize } from './numbers.ts';

/** The objective is `constant + step * energy`. */
export interface Conversion {
  readonly constant: number;
  readonly step: number;
}

export interface Terms extends Graph {
  readonly fields: ArrayLike<number>;
  readonly couplings: ArrayLike<number>;
}

export interface SpinForm extends Terms, Conversion {
  readonly fields: Float64Array;
  readonly couplings: Float64Array;
  /** Whether the coefficients are whole numbers, free of rounding and of any common divisor. */
  readonly whole: boolean;
}

/** Keeps every sum exact, here and in the energies of the kernels. */
const LARGEST_TOTAL = 2 ** 49;

/** In quarters: a variable is `v[0] + v[1]·s`, and a term is `t[0] + t[1]·(s + s') + t[2]·s·s'`. */
const EXPANSIONS = {
  ising: { v: [0, 4], t: [0, 0, 4] },
  qubo: { v: [2, 2], t: [1, 1, 1] },
  maxcut: { v: [2, 2], t: [2, 0, -2] },
} as const;

function divide(lists: readonly Float64Array[], divisor: number): void {
  for (const list of lists) for (let i = 0; i < list.length; i++) list[i]! /= divisor;
}

/** Rewrites the lists as multiples of a unit: whole ones if there is such a unit, and else fractions of the largest. */
function normalise(lists: readonly Float64Array[]): { unit: number; whole: boolean } {
  const scale = decimalScale(lists) ?? 1;
  if (scale > 1) for (const list of lists) for (let i = 0; i < list.length; i++) list[i] = Math.round(list[i]! * scale);
  const divisor = greatestCommonDivisor(lists) || 1;
  const whole = lists.reduce((total, list) => total + totalSize(list), 0) / divisor <= LARGEST_TOTAL;
  const unit = whole ? divisor : Math.max(...lists.map(largestSize));
  divide(lists, unit);
  return { unit: unit / scale, whole };
}

/** Adds up the terms of each pair, and drops those that come to nothing. The pairs come out by their lower variable. */
export function mergePairs(
  { names, heads, tails }: Pick<Model, 'names' | 'heads' | 'tails'>,
  weights: Float64Array,
): Graph & { couplings: Float64Array } {
  const variables = names.length;
  const ends = new Uint32Array(variables + 1);
  for (let k = 0; k < heads.length; k++) ends[Math.min(heads[k]!, tails[k]!) + 1]!++;
  for (let v = 0; v < variables; v++) ends[v + 1]! += ends[v]!;
  const terms = new Uint32Array(heads.length);
  for (let k = 0; k < heads.length; k++) terms[ends[Math.min(heads[k]!, tails[k]!)]!++] = k;

  const lows = new Uint32Array(heads.length);
  const highs = new Uint32Array(heads.length);
  const couplings = new Float64Array(heads.length);
  const sums = new Float64Array(variables);
  const highOf = (term: number): number => Math.max(heads[terms[term]!]!, tails[terms[term]!]!);
  let count = 0;
  for (let low = 0, start = 0; low < variables; start = ends[low++]!) {
    for (let term = start; term < ends[low]!; term++) sums[highOf(term)]! += weights[terms[term]!]!;
    for (let term = start; term < ends[low]!; term++) {
      const high = highOf(term);
      if (high !== low && sums[high] !== 0) {
        lows[count] = low;
        highs[count] = high;
        couplings[count++] = sums[high]!;
      }
      sums[high] = 0;
    }
  }
  return {
    variables,
    heads: lows.subarray(0, count),
    tails: highs.subarray(0, count),
    couplings: couplings.subarray(0, count),
  };
}

export function spinFormOf(model: Model, sense: Sense): SpinForm {
  const { heads, tails } = model;
  const { v, t } = EXPANSIONS[model.kind];
  const fields = model.linear.slice();
  const weights = model.weights.slice();
  const { unit, whole } = normalise([fields, weights]);

  let constant = 0;
  for (let i = 0; i < fields.length; i++) {
    constant += v[0] * fields[i]!;
    fields[i]! *= v[1];
  }
  for (let k = 0; k < weights.length; k++) {
    const weight = weights[k]!;
    constant += (heads[k] === tails[k] ? t[0] + t[2] : t[0]) * weight;
    fields[heads[k]!]! += t[1] * weight;
    fields[tails[k]!]! += t[1] * weight;
    weights[k] = t[2] * weight;
  }

  const pairs = mergePairs(model, weights);
  const divisor = (sense === 'min' ? 1 : -1) * ((whole && greatestCommonDivisor([fields, pairs.couplings])) || 1);
  divide([fields, pairs.couplings], divisor);
  return { ...pairs, fields, whole, constant: model.offset + (constant / 4) * unit, step: (divisor / 4) * unit };
}

/** For each variable, the sum of `size` over its field and its couplings. */
export function siteSums(
  { heads, tails, fields, couplings }: Terms,
  size: (coefficient: number) => number,
): Float64Array {
  const sums = new Float64Array(fields.length);
  for (let i = 0; i < sums.length; i++) sums[i] = size(fields[i]!);
  for (let k = 0; k < heads.length; k++) {
    const amount = size(couplings[k]!);
    sums[heads[k]!]! += amount;
    sums[tails[k]!]! += amount;
  }
  return sums;
}
