/**
 * Runs the LAMBDA calls of one cell, nested deeper than JavaScript's stack allows. A call that would go too deep is
 * made from the top of the stack instead, and its caller then starts again and finds the result waiting. Evaluation is
 * repeatable, so such calls are known again by their order.
 */
import { NUM } from '../values/scalar.ts';
import type { Term } from './terms.ts';

const MAX_NESTED_CALLS = 4096;
/** One cell cannot be cancelled, so it may take only some seconds. */
const MAX_CALLS = 2 ** 23;
/** Expression levels that may be on the stack at once. */
export const SEGMENT_DEPTH = 192;

interface Segment {
  readonly work: () => Term;
  readonly nesting: number;
  readonly draws: number;
  /** Of the calls that it put off, each with the count of draws after it. */
  readonly results: [Term, number][];
}

/** Made once, for speed. */
const SUSPEND = new Error('A call continues from the top of the stack');
const GIVE_UP = new Error('A formula makes too many calls');

export class Calls {
  /** How many random numbers the cell has drawn. A fresh start must draw the same again. */
  draws = 0;
  readonly #segments: Segment[] = [];
  #calls = 0;
  #nesting = 0;
  #depth = 0;
  #resultsUsed = 0;

  /** Gives #NUM! past either limit. */
  run(work: () => Term, depth: number): Term {
    this.#segments.push({ work, nesting: 0, draws: 0, results: [] });
    for (;;) {
      const segment = this.#segments.at(-1)!;
      [this.#nesting, this.draws, this.#resultsUsed] = [segment.nesting, segment.draws, 0];
      this.#depth = this.#segments.length === 1 ? depth : 0;
      try {
        const result = segment.work();
        this.#segments.pop();
        if (this.#segments.length === 0) return result;
        this.#segments.at(-1)!.results.push([result, this.draws]);
      } catch (error) {
        if (error === GIVE_UP) return NUM;
        if (error !== SUSPEND) throw error;
      }
    }
  }

  /** `depth` is that of the expression which `work` evaluates. */
  call(work: () => Term, depth: number): Term {
    if (++this.#calls > MAX_CALLS) throw GIVE_UP;
    if (this.#depth > SEGMENT_DEPTH) return this.#putOff(() => this.call(work, depth));
    if (++this.#nesting > MAX_NESTED_CALLS) throw GIVE_UP;
    this.#depth += depth;
    const result = work();
    this.#depth -= depth;
    this.#nesting--;
    return result;
  }

  /** For work that makes many calls. Were each of them put off, it would start again for each. */
  withHeadroom(work: () => Term): Term {
    return this.#depth > SEGMENT_DEPTH / 2 ? this.#putOff(work) : work();
  }

  #putOff(work: () => Term): Term {
    const known = this.#segments.at(-1)!.results[this.#resultsUsed++];
    if (!known) {
      this.#segments.push({ work, nesting: this.#nesting, draws: this.draws, results: [] });
      throw SUSPEND;
    }
    this.draws = known[1];
    return known[0];
  }
}
