/** A set of words, how often they cover each point, and the latest gain or loss map. */
import { availableParallelism } from 'node:os';
import { addon } from '../../addon/addon.ts';
import type { FieldOptions, Measure, NativeFields, Space, Threshold } from '../../addon/covering.ts';
import type { Cell, Field } from '../../api/covering.ts';
import type { Work } from '../../platform/work.ts';
import type { FieldPlan } from './plan.ts';
import { describeSpace, nativeCellOf, refusing } from './space.ts';

export interface Extraction {
  /** How many points pass the threshold. If that is over the capacity, none is listed. */
  readonly found: number;
  /** In order of rank. */
  readonly points: Float64Array;
  readonly values: Float64Array;
}

/** One piece of work runs at a time. It may be dropped at any pause: a change that has begun is still completed. */
export class Fields implements Disposable {
  readonly cell: Cell;
  readonly plan: FieldPlan;
  readonly space: Space;
  /** How many whole-space transforms have been made. */
  maps = 0;
  readonly #native: NativeFields;

  constructor(cell: Cell, plan: FieldPlan, options: Partial<Pick<FieldOptions, 'threads' | 'primes'>> = {}) {
    const { backend, device, placement } = plan;
    const { goal, multiplicity } = cell;
    const { threads = availableParallelism(), primes } = options;
    this.cell = cell;
    this.plan = plan;
    this.space = describeSpace(cell);
    const native = { backend, device, threads, goal, multiplicity, placement, primes };
    this.#native = refusing(() => new (addon().CoveringFields)(nativeCellOf(cell), native));
  }

  get size(): number {
    return this.#native.size();
  }

  holds(word: number): boolean {
    return this.#native.holds(word);
  }

  /** In ascending order. */
  words(): Float64Array {
    return this.#native.words().sort();
  }

  *add(words: Float64Array): Work {
    yield* this.#answer((native) => native.add(words));
  }

  *remove(words: Float64Array): Work {
    yield* this.#answer((native) => native.remove(words));
  }

  /** Walks only the balls of the words that come or go. */
  *assign(words: Float64Array): Work {
    const wanted = new Set(words);
    yield* this.remove(this.#native.words().filter((word) => !wanted.has(word)));
    yield* this.add(words.filter((word) => !this.holds(word)));
  }

  /** The total shortfall of a covering, or the total excess of a packing, as the changes have tallied it. */
  *violation(): Work<number> {
    return (yield* this.#answer((native) => native.violation()))[0]!;
  }

  /** Walks the ball of each point, so it needs no map and is never stale. */
  gather(measure: Measure, points: Float64Array): Work<Float64Array> {
    return this.#answer((native) => native.gather(measure, points));
  }

  /** The losses of words of a single covering, from the points that each alone covers. It takes another plane. */
  ownedLosses(words: Float64Array): Work<Float64Array> {
    return this.#answer((native) => native.ownedLosses(words));
  }

  /** At how many points the counts differ from a transform of these words. It spoils the map. */
  *drift(words: Float64Array): Work<number> {
    return (yield* this.#answer((native) => native.drift(words)))[0]!;
  }

  /** Measures every point. The map then stays as it is while words come and go. */
  *map(measure: Measure): Work {
    this.maps++;
    yield* this.#answer((native) => native.map(measure));
  }

  *maximum(): Work<number> {
    return (yield* this.#answer((native) => native.maximum()))[0]!;
  }

  /** The bins are `2 ** widthBits` wide from `lowest`, and the last takes all that is higher. */
  histogram(field: Field, lowest: number, widthBits: number, bins: number): Work<Float64Array> {
    return this.#answer((native) => native.histogram(field, lowest, widthBits, bins));
  }

  /** How many points are covered exactly so many times. */
  *count(times: number): Work<number> {
    return (yield* this.histogram('counts', times, 0, 2))[0]!;
  }

  *extract(threshold: Threshold, capacity: number): Work<Extraction> {
    const answer = yield* this.#answer((native) => native.extract(threshold, capacity));
    const middle = (answer.length + 1) / 2;
    return { found: answer[0]!, points: answer.subarray(1, middle), values: answer.subarray(middle) };
  }

  read(field: Field, points: Float64Array): Work<Float64Array> {
    return this.#answer((native) => native.read(field, points));
  }

  [Symbol.dispose](): void {
    this.#native.close();
  }

  *#answer(begin: (native: NativeFields) => void): Work<Float64Array> {
    yield;
    refusing(() => begin(this.#native));
    for (;;) {
      const answer = this.#native.advance();
      if (answer) return answer;
      yield;
    }
  }
}
