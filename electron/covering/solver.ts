/** A covering search that runs in short steps. Native threads do the local search, and this thread the field passes. */
import { isDeepStrictEqual } from 'node:util';
import { isGpuUnavailable } from '../addon/addon.ts';
import type { Cell, CoveringSettings } from '../api/covering.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { planFields } from './engine/plan.ts';
import { Portfolio } from './local/portfolio.ts';
import type { Scope } from './local/scope.ts';
import { Incumbent } from './solver-incumbent.ts';
import { Passes, type PassesStart } from './solver-passes.ts';
import { prepare, type Preparation } from './solver-plan.ts';
import { decodeState, encodeState } from './solver-state.ts';
import type { Found, SearchEnd, SearchPlan, SearchProgress, SearchStart, Solver } from './solver-types.ts';
import { isValid, type Check } from './verifier/verify.ts';

export { planSearch } from './solver-plan.ts';

const STEP_MS = 3;
/** After the time limit, trials have this long to show what they have. */
const GRACE_MS = 100;
/** On a CPU, passes that are behind the local search run for this share of the time. */
const TRAILING_SHARE = 0.2;

export class CoveringSolver implements Solver {
  readonly plan: SearchPlan;

  readonly #scope: Scope;
  readonly #course: string;
  readonly #incumbent: Incumbent;
  readonly #portfolio: Portfolio;
  readonly #passesStart: PassesStart;
  #passes: Passes | undefined;
  /** Until it is known whether the starting words are valid. */
  #opening: Check<void> | undefined;
  #ms = 0;
  #passesMs = 0;

  /** Throws a Refusal if the cell does not fit. */
  constructor(cell: Cell, settings: CoveringSettings, compute: ComputeOptions, start: SearchStart = {}) {
    const { seed, symmetry, target } = settings;
    const state = start.state && decodeState(start.state, cell);
    const preparation = prepare(cell, settings, compute);
    const scope = (this.#scope = preparation.scope);
    this.#course = JSON.stringify([seed, symmetry]);
    const saved = state?.course === this.#course ? state : undefined;
    this.#incumbent = new Incumbent(cell, scope.space, target);
    if (state?.best) this.#incumbent.offer(state.best.words, state.best.origin);
    if (state) this.#incumbent.bound = state.bound;

    const words = start.words?.toSorted();
    const isNew = words !== undefined && words.length > 0 && !isDeepStrictEqual(words, state?.best?.words);
    this.#passesStart = { seed, words, saved: isNew ? undefined : saved?.descent };
    this.#portfolio = new Portfolio(scope, seed, this.#incumbent, saved?.portfolio);
    if (isNew) this.#opening = this.#open(words);
    else if (!saved && state?.best) this.#portfolio.adopt(state.best.words);
    else if (!saved) this.#portfolio.fill();
    try {
      this.plan = this.#openFields(preparation, settings, compute);
    } catch (error) {
      this.#portfolio[Symbol.dispose]();
      throw error;
    }
  }

  get best(): Found | null {
    return this.#incumbent.best;
  }

  step(): SearchEnd | null {
    const [began, earlierMs] = [performance.now(), this.#ms];
    let end: SearchEnd | null;
    do {
      end = this.#turn();
      this.#ms = earlierMs + performance.now() - began;
    } while (end === null && this.#ms - earlierMs < STEP_MS);
    return end;
  }

  progress(): SearchProgress {
    const { counters, latestOrder } = this.#portfolio;
    const seconds = this.#ms / 1000;
    const tallies = Object.entries({ ...counters, groupOrder: latestOrder, ...this.#passes?.counters });
    return {
      seconds,
      fraction: this.#incumbent.end ? 1 : Math.min(1, seconds / this.plan.seconds),
      counters: Object.fromEntries(tallies.filter(([, count]) => count > 0)),
    };
  }

  save(): Uint8Array {
    const { best, bound } = this.#incumbent;
    const [portfolio, descent] = [this.#portfolio.save(), this.#passes?.save()];
    return encodeState({ cell: this.#scope.cell, best, bound, course: this.#course, portfolio, descent });
  }

  [Symbol.dispose](): void {
    this.#opening?.return();
    this.#portfolio[Symbol.dispose]();
    this.#passes?.[Symbol.dispose]();
  }

  /** Large fields take seconds to allocate, for which the threads have been given work. */
  #openFields({ plan, fields }: Preparation, settings: CoveringSettings, compute: ComputeOptions): SearchPlan {
    try {
      if (fields) this.#passes = new Passes(this.#scope, fields, this.#incumbent, this.#passesStart);
      return plan;
    } catch (error) {
      if (!isGpuUnavailable(error)) throw error;
      if (compute.backend === 'cuda') throw new Refusal(error.message, { cause: error });
      const cpu = { ...compute, backend: 'cpu' } as const;
      return { ...this.#openFields(prepare(this.#scope.cell, settings, cpu), settings, cpu), cpuReason: error.message };
    }
  }

  *#open(words: Float64Array): Check<void> {
    if (yield* isValid(this.#scope.cell, words)) this.#incumbent.offer(words, 'the starting words');
    this.#portfolio.adopt(words);
  }

  #turn(): SearchEnd | null {
    const lateMs = this.#ms - 1000 * this.plan.seconds;
    if (this.#opening) this.#opening = this.#opening.next().done ? undefined : this.#opening;
    else if (this.#incumbent.end) return this.#incumbent.end;
    else if (lateMs < 0 || !this.best) this.#advance();
    else if (!this.#portfolio.windDown(1) || lateMs > GRACE_MS) return 'time';
    return null;
  }

  /** The threads are fed first, since they would otherwise stand idle. */
  #advance(): void {
    const { isIdle } = this.#portfolio;
    if (isIdle) this.#passes ??= this.#lastResort();
    const passes = this.#passes;
    const isDue = this.plan.backend === 'cuda' || isIdle || passes?.leads || this.#passesMs < TRAILING_SHARE * this.#ms;
    if (this.#portfolio.advance(passes && isDue ? 0 : 1) || !passes || !isDue) return;
    const [began, earlier] = [performance.now(), this.#incumbent.best];
    passes.advance();
    if (this.best && this.best !== earlier) this.#portfolio.adopt(this.best.words);
    this.#passesMs += performance.now() - began;
  }

  /** For when no group has given a code. */
  #lastResort(): Passes {
    const fields = planFields(this.#scope.cell, {}, { backend: 'cpu', device: 0 });
    return new Passes(this.#scope, fields, this.#incumbent, this.#passesStart);
  }
}
