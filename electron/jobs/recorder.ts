import type { CheckpointReason, History, JobProgress } from '../api/jobs.ts';
import type { Checkpoint, Checkpoints } from './checkpoints.ts';
import type { Candidate, Search } from './kind.ts';
import { thin } from './thinning.ts';

const STATE_EVERY_MS = 2000;
/** Storing states takes at most about one part in this many of a job's time. */
const WORK_PER_SAVE = 20;
const MAX_HISTORY = 200;

/** Follows a job through its searches, and stores each improvement before anyone hears of it. */
export class Recorder {
  readonly #checkpoints: Pick<Checkpoints, 'add'>;
  #best: Candidate | undefined;
  #history: History;
  #progress: ReturnType<Search['progress']>;
  /** The job's seconds when the present search began. */
  #earlierSeconds = 0;
  #savedAt = 0;
  #saveCostMs = 0;

  constructor(checkpoints: Pick<Checkpoints, 'add'>, newest: Checkpoint | undefined) {
    this.#checkpoints = checkpoints;
    this.#best = newest;
    this.#history = newest?.history ?? [];
    const { seconds = 0, fraction = 0, distribution = null, counters = {} } = newest ?? {};
    this.#progress = { seconds, fraction, distribution, counters };
  }

  get best(): Candidate | undefined {
    return this.#best;
  }

  /** Brings the figures up to date with `search`, if there is one. */
  progress(search?: Search): Omit<JobProgress, 'state' | 'pid' | 'yielding'> {
    const progress = search?.progress();
    if (progress) {
      const distribution = progress.distribution ?? this.#progress.distribution;
      this.#progress = { ...progress, distribution, seconds: this.#earlierSeconds + progress.seconds };
    }
    return { ...this.#progress, best: this.#best?.objective ?? null };
  }

  beginSearch(): void {
    this.#earlierSeconds = this.#progress.seconds;
    this.#savedAt = performance.now();
  }

  afterStep(search: Search): void {
    const waited = performance.now() - this.#savedAt;
    const canAffordState = waited >= WORK_PER_SAVE * this.#saveCostMs;
    const improvement = this.#improvementIn(search);
    if (improvement) this.#store(search, improvement, 'improvement', canAffordState);
    else if (this.#best && canAffordState && waited >= STATE_EVERY_MS)
      this.#store(search, this.#best, 'periodic', true);
  }

  endSearch(search: Search, reason: CheckpointReason): void {
    const best = this.#improvementIn(search) ?? this.#best;
    if (best) this.#store(search, best, reason, true);
  }

  #improvementIn({ best, plan }: Search): Candidate | undefined {
    if (!best || !this.#best) return best ?? undefined;
    if (this.#best.objective === null) return best === this.#best ? undefined : best;
    if (best.objective === null) return undefined;
    const gain = best.objective - this.#best.objective;
    return (plan.sense === 'min' ? gain < 0 : gain > 0) ? best : undefined;
  }

  #store(search: Search, best: Candidate, reason: CheckpointReason, withState: boolean): void {
    const began = performance.now();
    const { objective, solution } = best;
    const { best: _, ...progress } = this.progress(search);
    const history =
      best === this.#best || objective === null
        ? this.#history
        : thin([...this.#history, [progress.seconds, objective] as const], MAX_HISTORY, ([seconds]) =>
            Math.sqrt(seconds),
          );
    this.#checkpoints.add(
      { ...progress, reason, savedAt: Date.now(), plan: search.plan, history, objective, solution },
      withState ? () => search.save() : undefined,
    );
    this.#best = best;
    this.#history = history;
    if (!withState) return;
    this.#savedAt = performance.now();
    this.#saveCostMs = this.#savedAt - began;
  }
}
