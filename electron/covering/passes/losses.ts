/** There are three ways to the same losses. Which is fastest depends on the cell and the device, so each is timed. */
import { MAX_OWNERS } from '../../addon/covering.ts';
import type { Work } from '../../platform/work.ts';
import type { Fields } from '../engine/fields.ts';

export const LOSS_WAYS = {
  *map(fields: Fields, words: Float64Array) {
    yield* fields.map('loss');
    return yield* fields.read('map', words);
  },
  gather: (fields: Fields, words: Float64Array) => fields.gather('loss', words),
  owners: (fields: Fields, words: Float64Array) => fields.ownedLosses(words),
} satisfies Record<string, (fields: Fields, words: Float64Array) => Work<Float64Array>>;
export type LossWay = keyof typeof LOSS_WAYS;

/** The first run of a way sets it up, and one of the others may be disturbed. */
const TRIALS = 3;

export class Losses {
  readonly #fields: Fields;
  readonly #timings: { readonly way: LossWay; runs: number; ms: number }[];

  constructor(fields: Fields) {
    this.#fields = fields;
    const ways: LossWay[] = fields.plan.owners ? ['map', 'gather', 'owners'] : ['map', 'gather'];
    this.#timings = ways.map((way) => ({ way, runs: 0, ms: Infinity }));
  }

  *of(words: Float64Array): Work<Float64Array> {
    const open = this.#timings.filter(({ way }) => way !== 'owners' || this.#fields.size <= MAX_OWNERS);
    const timing = open.find(({ runs }) => runs < TRIALS) ?? open.reduce((a, b) => (b.ms < a.ms ? b : a));
    const work = LOSS_WAYS[timing.way](this.#fields, words);
    // The clock stops during pauses.
    for (let ms = 0; ; yield) {
      const start = performance.now();
      const { done, value } = work.next();
      ms += performance.now() - start;
      if (!done) continue;
      timing.runs++;
      timing.ms = Math.min(timing.ms, ms);
      return value;
    }
  }
}
