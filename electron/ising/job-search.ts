/** The solver, as the job system drives it. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Sense, SolverPlan, SolverProgress, SolverSettings } from '../api/ising.ts';
import { MAX_SECONDS, type Plan } from '../api/jobs.ts';
import type { Candidate, Search, Start } from '../jobs/kind.ts';
import { isBetter, type Model } from './model.ts';
import { Solver } from './solver.ts';

/** A state begins with the solver's seconds and rounds, as two doubles, since its limits are set against them. */
const SPENT_BYTES = 16;
type Spent = Pick<SolverProgress, 'seconds' | 'rounds'>;

const SHORTEST_SECONDS = 0.001;
const ENDLESS_ROUNDS = 2 ** 30;

export function planOf({ backend, cpuReason, exact, availableBytes, ...facts }: SolverPlan, sense: Sense): Plan {
  return { sense, backend, cpuReason, facts: { ...facts, coefficients: exact ? 'exact' : 'rounded' } };
}

function settingsFrom(settings: SolverSettings, sense: Sense, spent: Spent, start: Start): SolverSettings {
  const { seconds, extended, best, state } = start;
  const adjusted = { ...settings };
  if (seconds !== null) adjusted.timeLimit = Math.min(MAX_SECONDS, spent.seconds + Math.max(seconds, SHORTEST_SECONDS));
  if (best && !state) adjusted.startStates = [best.solution.join('')];
  if (!extended) return adjusted;
  const { target } = settings;
  const isTargetMet =
    typeof best?.objective === 'number' && target !== undefined && !isBetter(sense, target, best.objective);
  if (isTargetMet) adjusted.target = undefined;
  if ((settings.rounds ?? 0) <= spent.rounds) adjusted.rounds = ENDLESS_ROUNDS;
  return adjusted;
}

export class IsingSearch implements Search {
  readonly plan: Plan;
  readonly #solver: Solver;
  readonly #earlierSeconds: number;

  constructor(model: Model, settings: SolverSettings, compute: ComputeOptions, start: Start) {
    const { state } = start;
    const sense = settings.sense ?? model.sense;
    const [seconds = 0, rounds = 0] = new Float64Array(Uint8Array.from(state?.subarray(0, SPENT_BYTES) ?? []).buffer);
    this.#earlierSeconds = seconds;
    const adjusted = settingsFrom(settings, sense, { seconds, rounds }, start);
    this.#solver = new Solver(model, adjusted, compute, state?.subarray(SPENT_BYTES));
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
    const { seconds, rounds } = this.#solver.progress();
    return Buffer.concat([new Uint8Array(Float64Array.of(seconds, rounds).buffer), this.#solver.save()]);
  }

  [Symbol.dispose](): void {
    this.#solver[Symbol.dispose]();
  }
}
