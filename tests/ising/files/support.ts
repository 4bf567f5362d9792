import { readModel, type ReadOptions } from '../../../electron/ising/files/read-model.ts';
import type { Model } from '../../../electron/ising/model.ts';

export const read = (content: string | Uint8Array, options: ReadOptions & { name?: string } = {}) =>
  readModel(Buffer.from(content), options.name ?? 'model.txt', options);

/** The terms that are not zero, as `{ a: 1, 'a b': -2 }`, with repeated pairs added up. */
export function termsOf({ names, linear, heads, tails, weights }: Model) {
  const terms = new Map(names.map((name, index) => [name, linear[index]!]));
  weights.forEach((weight, term) => {
    const pair = [...new Set([names[heads[term]!], names[tails[term]!]])].sort().join(' ');
    terms.set(pair, (terms.get(pair) ?? 0) + weight);
  });
  return Object.fromEntries(terms.entries().filter(([, weight]) => weight !== 0));
}

export const bqm = (changes: Record<string, unknown> = {}) =>
  JSON.stringify(
    {
      type: 'BinaryQuadraticModel',
      version: { bqm_schema: '3.0.0' },
      use_bytes: false,
      num_variables: 3,
      num_interactions: 2,
      variable_labels: ['x10', 7, [0, 1]],
      variable_type: 'SPIN',
      offset: 1.5,
      linear_biases: [0, 1, 2],
      quadratic_biases: [0.5, -2],
      quadratic_head: [0, 1],
      quadratic_tail: [1, 2],
      ...changes,
    },
    null,
    1,
  );
