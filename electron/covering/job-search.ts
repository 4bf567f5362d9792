/** The solver, as the job system drives it, with the verifier between them. */
import type { Cell } from '../api/covering.ts';
import type { Plan } from '../api/jobs.ts';
import type { Candidate, Search } from '../jobs/kind.ts';
import type { Found, SearchEnd, SearchPlan, Solver } from './solver-types.ts';
import { isValid, type Check } from './verifier/verify.ts';

/** While improvements come faster than this allows, only the newest is checked. */
const SEARCHING_PER_CHECKING = 4;
/** How long a cancel waits for the check of the last code. */
const STOP_PATIENCE_MS = 2000;

/** A solution is stored as the indices of its words, as doubles. */
export const wordsIn = (solution: Uint8Array): Float64Array => new Float64Array(Uint8Array.from(solution).buffer);

const candidateOf = (words: Float64Array): Candidate => ({
  objective: words.length,
  solution: new Uint8Array(words.slice().buffer),
});

export function planOf({ goal }: Cell, { backend, cpuReason, seconds, deviceBytes, ...facts }: SearchPlan): Plan {
  const sense = goal === 'covering' ? 'min' : 'max';
  return { sense, backend, cpuReason, facts: { ...facts, ...(backend === 'cuda' && { deviceBytes }) } };
}

/** Its `best` is never a code that the verifier has not passed. */
export class GatedSearch implements Search {
  readonly plan: Plan;
  best: Candidate | null = null;
  readonly #cell: Cell;
  readonly #solver: Solver;
  readonly #lowerBound: number | undefined;
  #passed: Found | null = null;
  #checking: { readonly found: Found; readonly check: Check<boolean> } | undefined;
  /** The searching that is due before the next check. */
  #owedMs = 0;
  #end: SearchEnd | null = null;

  /** It takes the solver over. */
  constructor(cell: Cell, solver: Solver, lowerBound?: number) {
    this.plan = planOf(cell, solver.plan);
    this.#cell = cell;
    this.#solver = solver;
    this.#lowerBound = lowerBound;
  }

  step(): string | null {
    const began = performance.now();
    if (!this.#checking && this.#end === null) {
      this.#end = this.#solver.step();
      this.#owedMs = Math.max(0, this.#owedMs - (performance.now() - began));
    }
    if (this.#checking || this.#owedMs === 0 || this.#end !== null) this.#check();
    if (this.#end === null || !this.#isUpToDate) return null;
    return this.#end === 'target' && this.best?.objective === this.#lowerBound ? 'bound' : this.#end;
  }

  stop(): void {
    const deadline = performance.now() + STOP_PATIENCE_MS;
    while (!this.#isUpToDate && performance.now() < deadline) this.#check();
  }

  progress(): ReturnType<Search['progress']> {
    const { counters, ...progress } = this.#solver.progress();
    const origin = this.#passed && { foundBy: this.#passed.origin };
    const proof = this.#end === 'proved' && this.#isUpToDate && { proof: 'no code is better' };
    return { ...progress, distribution: null, counters: { ...counters, ...origin, ...proof } };
  }

  save(): Uint8Array {
    return this.#solver.save();
  }

  [Symbol.dispose](): void {
    this.#checking?.check.return(false);
    this.#solver[Symbol.dispose]();
  }

  get #isUpToDate(): boolean {
    return this.#solver.best === this.#passed;
  }

  /** Does one slice of the check of the solver's best. */
  #check(): void {
    const newest = this.#solver.best;
    if (!newest || this.#isUpToDate) return;
    const began = performance.now();
    const { found, check } = (this.#checking ??= { found: newest, check: isValid(this.#cell, newest.words) });
    const { done, value: isPassed } = check.next();
    this.#owedMs += SEARCHING_PER_CHECKING * (performance.now() - began);
    if (!done) return;
    this.#checking = undefined;
    if (!isPassed) throw new Error(`the verifier rejected a ${this.#cell.goal} of ${found.words.length} words.`);
    this.#passed = found;
    this.best = candidateOf(found.words);
  }
}
