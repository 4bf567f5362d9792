/** The gate that every code passes before it is stored or shown. Nothing in this folder comes from the engine. */
import { availableParallelism } from 'node:os';
import { addon } from '../../addon/addon.ts';
import {
  MAX_DILATED_RADIUS,
  MAX_EXAMPLES,
  SLABS_PER_GROUP,
  type NativeVerifier,
  type Tally,
} from '../../addon/verifier.ts';
import { isBuiltIn, pointsOf, type Cell, type Metric } from '../../api/covering.ts';
import { distanceOf } from './distances.ts';
import { digitsOf, indexOf } from './points.ts';

export interface Verdict {
  /** Whether the code is the covering or packing that the cell asks for. */
  readonly valid: boolean;
  readonly words: number;
  /** Points with fewer words near them than a covering asks for. Of a packing, those with none. */
  readonly uncovered: number;
  /** Points with more words near them than a packing allows. */
  readonly overcovered: number;
  readonly coveredOnce: number;
  readonly maxMultiplicity: number;
  /** Some of the points that make it invalid. */
  readonly examples: readonly (readonly number[])[];
}

/** Yields how far it is, from 0 to 1, every few hundredths of a second. `return` cancels it. */
export type Check<T> = Generator<number, T, undefined>;

const SLICE_MS = 20;
const NO_LIMIT = 2 ** 31 - 1;
const NOTHING: Tally = { bare: 0, once: 0, faults: 0, largest: 0, examples: [] };

const allowedIn = ({ goal, multiplicity }: Cell): [least: number, most: number] =>
  goal === 'covering' ? [multiplicity, NO_LIMIT] : [0, multiplicity];

/** Calls `work` on each range of a cut of 0..`count` into multiples of `unit`, until it returns false. */
function* inSlices(count: number, unit: number, work: (first: number, end: number) => boolean): Check<boolean> {
  for (let first = 0, length = unit; first < count;) {
    if (first > 0) yield first / count;
    const [began, end] = [performance.now(), Math.min(count, first + length)];
    if (!work(first, end)) return false;
    length = performance.now() - began < SLICE_MS ? 2 * length : unit * Math.ceil(length / unit / 2);
    first = end;
  }
  return true;
}

function* tallied(count: number, unit: number, tallyOf: (first: number, end: number) => Tally): Check<Tally> {
  let sum = NOTHING;
  yield* inSlices(count, unit, (first, end) => {
    const { bare, once, faults, largest, examples } = tallyOf(first, end);
    sum = {
      bare: sum.bare + bare,
      once: sum.once + once,
      faults: sum.faults + faults,
      largest: Math.max(sum.largest, largest),
      examples: [...sum.examples, ...examples].slice(0, MAX_EXAMPLES),
    };
    return true;
  });
  return sum;
}

function verdictOf({ goal }: Cell, words: number, tally: Tally, pointOf: (index: number) => number[]): Verdict {
  return {
    valid: tally.faults === 0,
    words,
    uncovered: goal === 'covering' ? tally.faults : tally.bare,
    overcovered: goal === 'covering' ? 0 : tally.faults,
    coveredOnce: tally.once,
    maxMultiplicity: tally.largest,
    examples: tally.examples.map(pointOf),
  };
}

function checkWords({ axes }: Cell, words: Float64Array): void {
  const points = pointsOf(axes);
  const isSound = (word: number, at: number, sorted: Float64Array): boolean =>
    Number.isInteger(word) && word >= 0 && word < points && word !== sorted[at - 1];
  if (!words.toSorted().every(isSound)) throw new RangeError('The words must be different points of the space.');
}

/** Measures from every point to every word. It is how a plugin's codes are checked, and the reference for the rest. */
export function* verifyByDefinition(cell: Cell, words: Float64Array): Check<Verdict> {
  checkWords(cell, words);
  const { axes, radius } = cell;
  const [distance, [least, most]] = [distanceOf(cell.metric), allowedIn(cell)];
  const code = Array.from(words, (word) => digitsOf(word, axes));
  const tally = yield* tallied(pointsOf(axes), 1, (first, end) => {
    const part = { ...NOTHING, examples: [] as number[] };
    for (let index = first; index < end; index++) {
      const point = digitsOf(index, axes);
      const count = code.reduce((near, word) => near + Number(distance(word, point, axes) <= radius), 0);
      if (count === 0) part.bare++;
      if (count === 1) part.once++;
      if ((count < least || count > most) && part.faults++ < MAX_EXAMPLES) part.examples.push(index);
      part.largest = Math.max(part.largest, count);
    }
    return part;
  });
  return verdictOf(cell, words.length, tally, (index) => digitsOf(index, axes));
}

/** The native verifier, with the axes in rising order: no built-in metric minds, and it makes for large slabs. */
class Slabs implements Disposable {
  readonly native: NativeVerifier;
  /** For each of its axes, that of the cell. */
  readonly #order: readonly number[];
  readonly #axes: readonly number[];

  constructor(cell: Cell, metric: Metric, words: Float64Array) {
    checkWords(cell, words);
    const { axes, radius } = cell;
    this.#order = [...axes.keys()].sort((a, b) => axes[a]! - axes[b]!);
    this.#axes = this.#reordered(axes);
    const moved = this.#order.every((axis, at) => axis === at)
      ? words
      : words.map((word) => indexOf(this.#reordered(digitsOf(word, axes)), this.#axes));
    this.native = new (addon().Verifier)(metric, this.#axes, radius, moved.toSorted());
  }

  readonly pointOf = (index: number): number[] =>
    digitsOf(index, this.#axes).map((_, axis, digits) => digits[this.#order.indexOf(axis)]!);

  [Symbol.dispose](): void {
    this.native.close();
  }

  #reordered(values: readonly number[]): number[] {
    return this.#order.map((axis) => values[axis]!);
  }
}

/** The words are indices of different points, in any order. */
export function* verify(cell: Cell, words: Float64Array): Check<Verdict> {
  if (!isBuiltIn(cell.metric)) return yield* verifyByDefinition(cell, words);
  using slabs = new Slabs(cell, cell.metric, words);
  const threads = availableParallelism();
  const tally = yield* tallied(slabs.native.slabs, threads, (first, end) =>
    slabs.native.count(first, end, threads, ...allowedIn(cell)),
  );
  return verdictOf(cell, words.length, tally, slabs.pointOf);
}

/** The verdict's `valid` alone, which for a plain covering comes many times sooner. */
export function* isValid(cell: Cell, words: Float64Array): Check<boolean> {
  const { metric, goal, multiplicity, radius } = cell;
  const canDilate = isBuiltIn(metric) && goal === 'covering' && multiplicity === 1 && radius <= MAX_DILATED_RADIUS;
  if (!canDilate) return (yield* verify(cell, words)).valid;
  using slabs = new Slabs(cell, metric, words);
  const threads = availableParallelism();
  return yield* inSlices(slabs.native.slabs, threads * SLABS_PER_GROUP, (first, end) =>
    slabs.native.covers(first, end, threads),
  );
}
