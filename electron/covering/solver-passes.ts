/** Runs the field passes beside the local search. They follow their own code until it stalls or falls far behind. */
import type { Work } from '../platform/work.ts';
import { Fields } from './engine/fields.ts';
import type { FieldPlan } from './engine/plan.ts';
import type { Scope } from './local/scope.ts';
import { Descent, type DescentState } from './passes/descent.ts';
import type { Incumbent } from './solver-incumbent.ts';
import { orbitFinder } from './symmetry/isometries.ts';

const ORIGIN = 'greedy and neighbourhood search';
/** A greedy code shrinks by about this share, where a symmetric one has little to give. */
const FAR_BEHIND = 0.05;

export interface PassesStart {
  readonly seed: number;
  /** They need not be valid. */
  readonly words: Float64Array | undefined;
  readonly saved: DescentState | undefined;
}

export class Passes implements Disposable {
  readonly #fields: Fields;
  readonly #incumbent: Incumbent;
  readonly #seed: number;
  readonly #orbitOf: ((word: number) => Float64Array) | undefined;
  #descent!: Descent;
  #work!: Work;
  /** Of the best code of this descent. */
  #size: number | null = null;

  constructor(scope: Scope, plan: FieldPlan, incumbent: Incumbent, start: PassesStart) {
    const { cell, space, given, threads } = scope;
    this.#fields = new Fields(cell, plan, { threads });
    this.#incumbent = incumbent;
    this.#seed = start.seed;
    this.#orbitOf = typeof given === 'string' ? undefined : orbitFinder(space, given.generators);
    this.#begin(start.words, start.saved);
  }

  /** Whether they have yet to show what they can do, or nothing else has done as well. */
  get leads(): boolean {
    return this.#size === null || this.#incumbent.best?.origin === ORIGIN;
  }

  get counters(): Descent['counters'] {
    return this.#descent.counters;
  }

  advance(): void {
    const { best } = this.#incumbent;
    const lag = best && this.#size !== null ? Math.abs(this.#size / best.words.length - 1) : 0;
    if (lag > (this.#descent.counters.restarts > 0 ? 0 : FAR_BEHIND)) this.#begin(best?.words);
    this.#work.next();
  }

  save(): DescentState {
    return this.#descent.save();
  }

  [Symbol.dispose](): void {
    this.#fields[Symbol.dispose]();
  }

  #begin(words: Float64Array | undefined, saved?: DescentState): void {
    const orbitOf = this.#orbitOf;
    const whole = new Set<number>();
    if (orbitOf) for (const word of words ?? []) if (!whole.has(word)) orbitOf(word).forEach((mate) => whole.add(mate));
    const onSolved = (solved: Float64Array): void => {
      this.#incumbent.offer(solved, ORIGIN);
      this.#size = solved.length;
    };
    this.#size = saved?.bestSize ?? null;
    const start = orbitOf ? Float64Array.from(whole) : words;
    this.#descent = new Descent(this.#fields, { seed: this.#seed, orbitOf, start, onSolved }, saved);
    this.#work = this.#descent.run();
  }
}
