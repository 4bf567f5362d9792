import { EventEmitter, once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasEnded, type JobProgress, type Plan } from '../api/jobs.ts';
import { Refusal, messageOf } from '../api/refusal.ts';
import { listenForControl, type ControlMethod } from './control.ts';
import { takeDevice } from './device-queue.ts';
import type { Problem, Search, Settings, Start } from './kind.ts';
import type { Recorder } from './recorder.ts';
import type { Status, StoredJob } from './stored-job.ts';

/** The state that each wish leads to. */
const OUTCOMES = { resume: 'queued', pause: 'paused', cancel: 'cancelled', interrupt: 'interrupted' } as const;
type Wish = keyof typeof OUTCOMES;

export interface Assignment {
  readonly job: StoredJob;
  /** The job's lock, which the runner lets go of when it is done. */
  readonly lock: Disposable;
  readonly problem: Problem;
  readonly settings: Settings;
  readonly plan: Plan;
  readonly status: Status;
  readonly recorder: Recorder;
  readonly from: Pick<Start, 'best' | 'state'>;
}

/** Takes one job through its queue, searches and pauses to its end. A paused job holds neither device nor memory on it. */
export class Runner {
  readonly #assignment: Omit<Assignment, 'status' | 'from'>;
  readonly #changes = new EventEmitter();
  #status: Status;
  #from: Assignment['from'];
  #search: Search | undefined;
  #wish: Wish = 'resume';
  /** Fires when the wish changes. */
  #wishing = new AbortController();

  constructor({ status, from, ...assignment }: Assignment) {
    this.#assignment = assignment;
    this.#status = status;
    this.#from = from;
  }

  /** Calls `onListening` once the job can be steered. A failure is stored as the job's state, and thrown as well. */
  async run(onListening: () => void): Promise<void> {
    using lock = this.#assignment.lock;
    using socket = await listenForControl(this.#assignment.job.controlPath, (method) => this.#answer(method));
    try {
      this.#enter({ state: 'queued', pid: process.pid, stopped: null, error: null });
      onListening();
      // The parent hears of the job before preparing holds up this process.
      await nextTurn();
      while (!this.#isOver) await this.#followWish();
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : `The search failed: ${messageOf(error)}`;
      this.#enter({ state: 'failed', error: reason });
      throw error;
    } finally {
      // The replies to a last command go out before the process does.
      await nextTurn();
    }
  }

  /** Stops as a kill would, but with the newest state stored. */
  interrupt(): void {
    this.#want('interrupt');
  }

  get #isOver(): boolean {
    return hasEnded(this.#status.state) || this.#status.state === 'interrupted';
  }

  async #answer(method: ControlMethod): Promise<JobProgress> {
    if (method !== 'status' && this.#want(method) && !this.#isOver) await once(this.#changes, 'change');
    const { recorder } = this.#assignment;
    return { state: this.#status.state, pid: process.pid, ...recorder.progress(this.#search) };
  }

  /** An ending cannot be taken back. */
  #want(wish: Wish): boolean {
    if (wish === this.#wish || this.#wish === 'cancel' || this.#wish === 'interrupt') return false;
    this.#wish = wish;
    this.#wishing.abort();
    return true;
  }

  async #followWish(): Promise<void> {
    const { signal } = (this.#wishing = new AbortController());
    // A paused job stays so on disk when its process leaves, so that nobody is asked to resume it.
    const staysPaused = this.#wish === 'interrupt' && this.#status.state === 'paused';
    this.#enter({ state: OUTCOMES[this.#wish] }, { store: !staysPaused });
    if (this.#wish === 'resume') await this.#work(signal);
    else if (this.#wish === 'pause') await once(signal, 'abort');
  }

  async #work(signal: AbortSignal): Promise<void> {
    const { job, problem, settings, plan, recorder } = this.#assignment;
    const { compute, timeLimit, extended } = this.#status;
    using turn = await takeDevice(job.home, plan.backend === 'cpu' ? 'cpu' : `gpu${compute.device}`, job.id, signal);
    if (!turn) return;

    this.#enter({ state: 'running', preparing: true });
    const seconds = timeLimit === null ? null : timeLimit - recorder.progress().seconds;
    using search = problem.start(settings, compute, { seconds, extended, ...this.#from });
    using cleanup = new DisposableStack();
    this.#search = search;
    cleanup.defer(() => (this.#search = undefined));

    this.#enter({ state: 'running' });
    recorder.beginSearch();
    let stopped: string | null = null;
    while (!signal.aborted && (stopped = search.step()) === null) {
      recorder.afterStep(search);
      await nextTurn();
    }
    if (stopped !== null) {
      recorder.endSearch(search, 'finished');
      this.#enter({ state: 'finished', stopped });
      return;
    }
    if (this.#wish === 'cancel') search.stop();
    recorder.endSearch(search, this.#wish === 'resume' ? 'paused' : OUTCOMES[this.#wish]);
    this.#from = { best: recorder.best, state: search.save() };
  }

  #enter(change: Partial<Status>, { store } = { store: true }): void {
    this.#status = { ...this.#status, preparing: false, ...change };
    try {
      if (store) this.#assignment.job.setStatus(this.#status);
    } finally {
      this.#changes.emit('change');
    }
  }
}
