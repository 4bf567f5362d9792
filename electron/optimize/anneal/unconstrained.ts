/** A model of bits with no rows is a QUBO as it stands, and is solved just as a model file is. */
import { solverSettings } from '../../api/ising.ts';
import type { Facts } from '../../api/jobs.ts';
import { IsingSearch } from '../../ising/job-search.ts';
import { defaultSeconds } from '../../ising/solver.ts';
import type { Candidate } from '../../jobs/kind.ts';
import type { Ending, Engine, EngineStart } from '../engine.ts';
import type { Point } from '../task.ts';
import type { Qubo } from './qubo.ts';

export class UnconstrainedSearch implements Engine {
  readonly bound = null;
  best: Point | null = null;

  readonly #qubo: Qubo;
  readonly #search: IsingSearch;
  #energy = Infinity;

  constructor(qubo: Qubo, { compute, seed, seconds, isPatient, state }: EngineStart) {
    this.#qubo = qubo;
    // Only a solve with no limit of its own ends when it has converged.
    const isLimited = isPatient || Math.ceil(seconds) < defaultSeconds(qubo.size);
    const start = { seconds: isLimited ? seconds : null, extended: false, state };
    this.#search = new IsingSearch(qubo.model([]), solverSettings.parse({ seed: seed >>> 0 }), compute, start);
  }

  step(): Ending | null {
    const stopped = this.#search.step();
    this.#note(this.#search.best);
    return stopped === null ? null : 'converged';
  }

  stop(): void {
    this.#search.stop();
    this.#note(this.#search.best);
  }

  counters(): Facts {
    return this.#search.progress().counters;
  }

  save(): Uint8Array {
    return this.#search.save();
  }

  [Symbol.dispose](): void {
    this.#search[Symbol.dispose]();
  }

  #note(found: Candidate | null): void {
    if (typeof found?.objective !== 'number' || found.objective >= this.#energy) return;
    this.#energy = found.objective;
    this.best = this.#qubo.bits.decode(found.solution);
  }
}
