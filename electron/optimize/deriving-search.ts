/** A model that is slow to derive is derived within its job, which can then show progress, be paused and be cancelled. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Plan } from '../api/jobs.ts';
import type { OptimizeSettings } from '../api/optimize-job.ts';
import { settleBackend } from '../devices/inventory.ts';
import type { Candidate, Search, Start } from '../jobs/kind.ts';
import { candidateOf } from './incumbent.ts';
import type { Posed } from './posed.ts';
import { ModelSearch } from './search.ts';

const STEP_MS = 10;
const REASON = 'No engine is chosen until the formulas have been read.';

/** The job must queue for a device before its engine is known, so it takes the GPU if any engine might want that. */
export function provisionalPlan({ task, resolved }: Posed, compute: ComputeOptions): Plan {
  const { backend, cpuReason } = settleBackend(compute);
  const mayAnneal = task.variables.every(({ isInteger, lower, upper }) => isInteger || lower === upper);
  const takesGpu = backend === 'cuda' || (backend === 'auto' && mayAnneal);
  return { sense: resolved.sense, backend: takesGpu ? 'cuda' : 'cpu', cpuReason, facts: { reason: REASON } };
}

/** Derives what is left to derive, with the clock standing still, and is a `ModelSearch` from then on. */
export class DerivingSearch implements Search {
  readonly #posed: Posed;
  readonly #open: () => ModelSearch;
  readonly #meanwhile: { readonly plan: Plan; readonly best: Candidate; readonly state: Uint8Array };
  #search: ModelSearch | undefined;

  constructor(posed: Posed, settings: OptimizeSettings, compute: ComputeOptions, start: Start) {
    this.#posed = posed;
    this.#open = () => new ModelSearch(posed, settings, compute, start);
    this.#meanwhile = {
      plan: { ...provisionalPlan(posed, compute), backend: 'cpu' },
      best: start.best ?? candidateOf(posed.start),
      state: start.state ?? new Uint8Array(),
    };
  }

  get plan(): Plan {
    return (this.#search ?? this.#meanwhile).plan;
  }

  get best(): Candidate {
    return (this.#search ?? this.#meanwhile).best;
  }

  step(): string | null {
    if (this.#search) return this.#search.step();
    if (this.#posed.deriveFor(STEP_MS)) this.#search = this.#open();
    return null;
  }

  stop(): void {
    this.#search?.stop();
  }

  progress(): ReturnType<Search['progress']> {
    if (this.#search) return this.#search.progress();
    const counters = { status: this.best.objective === null ? 'unknown' : 'feasible', stage: 'deriving' };
    return { seconds: 0, fraction: this.#posed.derivedShare, distribution: null, counters };
  }

  save(): Uint8Array {
    return this.#search?.save() ?? this.#meanwhile.state;
  }

  [Symbol.dispose](): void {
    this.#search?.[Symbol.dispose]();
  }
}
