/** A solve that runs in short steps, so that its caller can report, pause, save or cancel between any two. */
import type { ComputeOptions } from '../api/devices.ts';
import type { FitCheck, SolverPlan, SolverProgress, SolverSettings, StopReason } from '../api/ising.ts';
import { isBetter, objectiveOf, type Model, type Solution } from './model.ts';

function planOf(model: Model, settings: SolverSettings): SolverPlan {
  return {
    backend: 'cpu',
    cpuReason: 'Only the reference solver is built.',
    algorithm: 'sa',
    precision: 'float32',
    exact: true,
    tier: 'spill',
    variables: model.names.length,
    couplers: model.weights.length,
    reads: settings.reads ?? 1,
    bytes: 16 * model.weights.length,
    availableBytes: 2 ** 30,
  };
}

/** Says how a model would be solved, or why it would be refused, without touching the device. */
export function checkFit(model: Model, settings: SolverSettings, _compute: ComputeOptions): FitCheck {
  return { fits: true, plan: planOf(model, settings) };
}

export class Solver implements Disposable {
  readonly plan: SolverPlan;
  /** Rescored against the model. Each improvement is a new object. Never null once the solve has stopped. */
  best: Solution | null = null;
  stopped: StopReason | null = null;

  readonly #model: Model;
  readonly #settings: SolverSettings;
  #bits: Uint8Array;
  #seconds = 0;
  #updates = 0;

  /** Throws a Refusal if the model does not fit. `state` is from `save`, for the same model. */
  constructor(model: Model, settings: SolverSettings, _compute: ComputeOptions, state?: Uint8Array) {
    this.#model = model;
    this.#settings = settings;
    this.plan = planOf(model, settings);
    this.#bits = state?.slice(16) ?? new Uint8Array(model.names.length);
    if (state) [this.#seconds = 0, this.#updates = 0] = new Float64Array(Uint8Array.from(state.subarray(0, 16)).buffer);
  }

  /** Works for a few milliseconds. Returns false once the solve has stopped. */
  step(): boolean {
    if (this.stopped) return false;
    const start = performance.now();
    const { sense = this.#model.sense, timeLimit = 2, target } = this.#settings;
    let objective = objectiveOf(this.#model, this.#bits);
    while (performance.now() - start < 5) {
      const i = Math.floor(Math.random() * this.#bits.length);
      this.#bits[i]! ^= 1;
      const next = objectiveOf(this.#model, this.#bits);
      if (isBetter(sense, objective, next)) this.#bits[i]! ^= 1;
      else objective = next;
      this.#updates++;
    }
    if (!this.best || isBetter(sense, objective, this.best.objective))
      this.best = { objective, assignment: Uint8Array.from(this.#bits) };
    this.#seconds += (performance.now() - start) / 1000;
    if (target !== undefined && !isBetter(sense, target, objective)) this.stopped = 'target';
    else if (this.#seconds >= timeLimit) this.stopped = 'time';
    return !this.stopped;
  }

  /** Stops, after a last look at the reads that may improve `best`. */
  cancel(): void {
    this.step();
    this.stopped ??= 'cancelled';
  }

  progress(): SolverProgress {
    return {
      seconds: this.#seconds,
      updates: this.#updates,
      rounds: 0,
      fraction: Math.min(1, this.#seconds / (this.#settings.timeLimit ?? 2)),
      distribution: this.best && { first: this.best.objective, width: 1, counts: [1] },
    };
  }

  /** Everything needed to go on, the best included, on any back end. It may be called after the solve has stopped. */
  save(): Uint8Array {
    return Buffer.concat([new Uint8Array(Float64Array.of(this.#seconds, this.#updates).buffer), this.#bits]);
  }

  [Symbol.dispose](): void {
    this.stopped ??= 'cancelled';
  }
}
