/** The solver, as the job system drives it. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Sense, SolverPlan, SolverSettings } from '../api/ising.ts';
import { MAX_SECONDS, type Plan } from '../api/jobs.ts';
import type { Candidate, Search, Start } from '../jobs/kind.ts';
import { isBetter, type Model } from './model.ts';
import { Solver } from './solver.ts';

/** A state begins with the solver's clock, which its time limit is set against. */
const CLOCK_BYTES = 8;
const SHORTEST_SECONDS = 0.001;
const ENDLESS_ROUNDS = 2 ** 30;

export function planOf({ backend, cpuReason, exact, availableBytes, ...facts }: SolverPlan, sense: Sense): Plan {
  return { sense, backend, cpuReason, facts: { ...facts, coefficients: exact ? 'exact' : 'rounded' } };
}

function settingsFrom(settings: SolverSettings, sense: Sense, clock: number, start: Start): SolverSettings {
  const { seconds, extended, best, state } = start;
  const adjusted = { ...settings };
  if (seconds !== null) adjusted.timeLimit = Math.min(MAX_SECONDS, clock + Math.max(seconds, SHORTEST_SECONDS));
  if (best && !state) adjusted.startStates = [best.solution.join('')];
  if (!extended) return adjusted;
  const isTargetMet = best && settings.target !== undefined && !isBetter(sense, settings.target, best.objective);
  return { ...adjusted, rounds: ENDLESS_ROUNDS, target: isTargetMet ? undefined : settings.target };
}

export class IsingSearch implements Search {
  readonly plan: Plan;
  readonly #solver: Solver;
  readonly #earlierSeconds: number;

  constructor(model: Model, settings: SolverSettings, compute: ComputeOptions, start: Start) {
    const { state } = start;
    const sense = settings.sense ?? model.sense;
    this.#earlierSeconds = state ? Buffer.from(state.subarray(0, CLOCK_BYTES)).readDoubleLE() : 0;
    const adjusted = settingsFrom(settings, sense, this.#earlierSeconds, start);
    this.#solver = new Solver(model, adjusted, compute, state?.subarray(CLOCK_BYTES));
    this.plan = planOf(this.#solver.plan, sense);
  }

  get best(): Candidate | null {
    const { best } = this.#solver;
    return best && { objective: best.objective, solution: best.assignment };
  }

  step(): string | null {
    return this.#solver.step() ? null : this.#solver.stopped;
  }

  stop(): void {
    this.#solver.cancel();
  }

  progress(): ReturnType<Search['progress']> {
    const { seconds, fraction, distribution, ...counters } = this.#solver.progress();
    return { seconds: seconds - this.#earlierSeconds, fraction, distribution, counters };
  }

  save(): Uint8Array {
    const clock = Buffer.alloc(CLOCK_BYTES);
    clock.writeDoubleLE(this.#solver.progress().seconds);
    return Buffer.concat([clock, this.#solver.save()]);
  }

  [Symbol.dispose](): void {
    this.#solver[Symbol.dispose]();
  }
}
