/** A solve that runs in short steps, so that its caller can report, pause, save or cancel between any two. */
import { isGpuUnavailable } from '../addon/addon.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { SolverPlan, SolverProgress, SolverSettings, StopReason } from '../api/ising.ts';
import { Refusal } from '../api/refusal.ts';
import { distributionOf } from './distribution.ts';
import { withFreeMemory } from './footprint.ts';
import { Incumbent } from './incumbent.ts';
import type { Assignment, Model, Solution } from './model.ts';
import { onBestBackend, prepareOn, type Preparation } from './plan.ts';
import { Sampler } from './sampler.ts';
import { finish, type Work } from '../platform/work.ts';
import { Search } from './search.ts';
import type { Conversion } from './spin-form.ts';
import { decodeState, encodeState } from './state.ts';

export { checkFit } from './plan.ts';

const STEP_MS = 2;
const LAST_LOOK_MS = 6;

/** Many spins are not saved for a round that is this young: it is cheaper to run it again. */
const REPLAY = { bytes: 2 ** 20, seconds: 5 };

export const defaultSeconds = (variables: number): number => (variables <= 2000 ? 10 : 30);

function open(model: Model, settings: SolverSettings, compute: ComputeOptions): [Preparation, Sampler] {
  return onBestBackend(compute, (resources, cpuReason) => {
    try {
      const preparation = prepareOn(withFreeMemory(resources), model, settings, cpuReason);
      return [preparation, new Sampler(preparation.encoding.batch, preparation.options)];
    } catch (error) {
      throw isGpuUnavailable(error) ? new Refusal(error.message, { cause: error }) : error;
    }
  });
}

export class Solver implements Disposable {
  readonly plan: SolverPlan;
  stopped: StopReason | null = null;

  readonly #conversion: Conversion;
  readonly #sampler: Sampler;
  readonly #incumbent: Incumbent;
  readonly #search: Search;
  readonly #work: Work<StopReason>;
  readonly #target: number | undefined;
  readonly #timeLimit: number;
  readonly #earlierUpdates: number;
  #seconds: number;
  #stepStart: number | null = null;

  /** Throws a Refusal if the model does not fit. `bytes` are from `save`, for the same model. */
  constructor(model: Model, settings: SolverSettings, compute: ComputeOptions, bytes?: Uint8Array) {
    const state = bytes && decodeState(bytes);
    if (state && state.variables !== model.names.length) throw new Refusal('The saved state is of another model.');
    const [preparation, sampler] = open(model, settings, compute);
    this.plan = preparation.plan;
    this.#conversion = preparation.encoding;
    this.#sampler = sampler;
    this.#target = settings.target;
    this.#timeLimit = settings.timeLimit ?? (settings.sweeps ? Infinity : defaultSeconds(this.plan.variables));
    this.#earlierUpdates = state?.updates ?? 0;
    this.#seconds = state?.seconds ?? 0;

    this.#incumbent = new Incumbent(model, settings.sense ?? model.sense);
    if (state?.best.length) finish(this.#incumbent.offer(state.best));
    for (const start of settings.startStates ?? []) finish(this.#incumbent.offer(Uint8Array.from(start, Number)));

    const clock = { seconds: () => this.#now(), secondsLeft: () => this.#timeLimit - this.#now() };
    this.#search = new Search(preparation, settings, sampler, this.#incumbent, clock, state?.course);
    const sameReads = state?.course === this.#search.course && state.reads === this.plan.reads;
    if (!sameReads) this.#search.course.round = null;
    this.#work = this.#search.run(sameReads ? state : undefined);
  }

  /** Rescored against the model. Each improvement is a new object. Never null once the solve has stopped. */
  get best(): Solution | null {
    return this.#incumbent.best;
  }

  /** Works for a few milliseconds. Returns false once the solve has stopped. */
  step(): boolean {
    const start = (this.#stepStart = performance.now());
    while (!this.stopped && performance.now() - start < STEP_MS) {
      if (this.#incumbent.reaches(this.#target)) this.stopped = 'target';
      else if (this.#now() >= this.#timeLimit) this.#interrupt('time');
      else this.stopped = this.#work.next().value ?? null;
    }
    if (this.stopped === 'rounds' && this.#incumbent.reaches(this.#target)) this.stopped = 'target';
    this.#seconds = this.#now();
    this.#stepStart = null;
    return !this.stopped;
  }

  /** Stops, after a last look at the reads that may improve `best`. */
  cancel(): void {
    if (!this.stopped) this.#interrupt('cancelled');
  }

  /** The reads that were lowest when last measured. Once the solve has stopped, those are the ones it ended with. */
  *lowestReads(count: number): Generator<Work<Assignment>> {
    if (this.#sampler.started) yield* this.#sampler.lowestReads(count);
  }

  progress(): SolverProgress {
    const { course, roundLimit, surveying, looks } = this.#search;
    const { rounds, round } = course;
    const ofRounds = (rounds + (round && !surveying ? round.done / round.sweeps : 0)) / roundLimit;
    const ended = this.stopped !== null && this.stopped !== 'cancelled';
    return {
      seconds: this.#seconds,
      updates: this.#updates(),
      rounds,
      fraction: ended ? 1 : Math.min(1, Math.max(ofRounds, this.#seconds / this.#timeLimit)),
      distribution: looks === 0 ? null : distributionOf(this.#sampler.energies, this.#conversion),
    };
  }

  /** Everything needed to go on, the best included, on any back end. It may be called after the solve has stopped. */
  save(): Uint8Array {
    const { variables, reads } = this.plan;
    const { course, ladders } = this.#search;
    const withReads =
      course.round !== null &&
      this.#sampler.started &&
      ((variables * reads) / 8 <= REPLAY.bytes || this.#seconds - course.round.firstSecond > REPLAY.seconds);
    return encodeState({
      variables,
      reads,
      seconds: this.#seconds,
      updates: this.#updates(),
      sweptSpins: this.#sampler.sweptSpins,
      course,
      best: this.best?.assignment ?? new Uint8Array(),
      spins: withReads ? this.#sampler.spins() : new Uint32Array(),
      holders: (withReads && ladders?.holders) || new Uint32Array(),
    });
  }

  [Symbol.dispose](): void {
    this.stopped ??= 'cancelled';
    this.#sampler[Symbol.dispose]();
  }

  #now(): number {
    return this.#seconds + (this.#stepStart === null ? 0 : (performance.now() - this.#stepStart) / 1000);
  }

  #updates(): number {
    return this.#earlierUpdates + this.#search.sweeps * this.plan.reads * this.plan.variables;
  }

  /** The last look is given up where it would delay a cancel. */
  #interrupt(reason: StopReason): void {
    this.stopped = reason;
    const deadline = reason === 'cancelled' ? performance.now() + LAST_LOOK_MS : Infinity;
    const look = this.#search.look();
    while (this.#sampler.started && performance.now() < deadline && !look.next().done);
    this.#incumbent.settle();
  }
}
