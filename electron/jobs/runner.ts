import { EventEmitter, once } from 'node:events';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { isGpuUnavailable } from '../addon/addon.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { hasEnded, type JobProgress, type Plan } from '../api/jobs.ts';
import { Refusal, clauseOf, isGpuFailure, messageOf } from '../api/refusal.ts';
import type { Yielding } from '../api/yielding.ts';
import { gpuUuid, releaseGpu } from '../devices/inventory.ts';
import { log, logFault } from '../platform/log.ts';
import { listenForControl } from './control.ts';
import { takeDevice } from './device-queue.ts';
import { computeOf, withFault } from './gpu-faults.ts';
import { Holds, type Tenant } from './holds.ts';
import type { Problem, Search, Settings, Start } from './kind.ts';
import type { Recorder } from './recorder.ts';
import type { Status, StoredJob } from './stored-job.ts';

/** After `faulted`, this process is poisoned and the job is queued for a new one. */
export type Ending = 'faulted' | null;

/** The state that each wish leads to. */
const OUTCOMES = { resume: 'queued', pause: 'paused', cancel: 'cancelled', interrupt: 'interrupted' } as const;
type Wish = keyof typeof OUTCOMES;

/** How often a job that has given up its memory tries to get it back. */
const RETRY_MS = 2000;
const NO_ROOM: Yielding = { hold: 'released', cause: 'memory', reason: 'The GPU no longer has room for this job.' };

export interface Assignment {
  readonly job: Pick<StoredJob, 'home' | 'id' | 'controlPath' | 'setStatus'>;
  /** The job's lock, which the runner lets go of when it is done. */
  readonly lock: Disposable;
  readonly problem: Problem;
  readonly settings: Settings;
  readonly plan: Plan;
  readonly status: Status;
  readonly recorder: Recorder;
  readonly from: Pick<Start, 'best' | 'state'>;
  /** Those of a guest on its device, which takes no turn there and gives way instead. */
  readonly holds?: Holds;
}

/**
 * Takes one job through its queue, searches and pauses to its end. A paused job holds neither device nor memory on it.
 * One that gives way is still running, and keeps its turn.
 */
export class Runner {
  readonly #assignment: Omit<Assignment, 'status' | 'from'>;
  readonly #changes = new EventEmitter();
  readonly #holds: Holds;
  /** Where the plan puts it, which is never `auto`. */
  readonly #device: ComputeOptions;
  #status: Status;
  #from: Assignment['from'];
  #search: Search | undefined;
  #wish: Wish = 'resume';
  /** Fires when the wish changes. */
  #wishing = new AbortController();

  constructor({ status, from, ...assignment }: Assignment) {
    this.#assignment = assignment;
    this.#holds = assignment.holds ?? new Holds();
    this.#device = { backend: assignment.plan.backend, device: status.compute.device };
    this.#status = status;
    this.#from = from;
  }

  /** Calls `onListening` once the job can be steered. A failure is stored as the job's state, and thrown as well. */
  async run(onListening: () => void): Promise<Ending> {
    using lock = this.#assignment.lock;
    using socket = await listenForControl(this.#assignment.job.controlPath, {
      status: () => this.#progress(),
      pause: () => this.#obey('pause'),
      resume: () => this.#obey('resume'),
      cancel: () => this.#obey('cancel'),
      interrupt: () => this.#obey('interrupt'),
      hold: (params) => this.#lease(params),
    });
    try {
      this.#enter({ state: 'queued', pid: process.pid, stopped: null, error: null });
      onListening();
      // The parent hears of the job before preparing holds up this process.
      await nextTurn();
      while (!this.#isOver) await this.#followWish();
      return null;
    } catch (error) {
      if (isGpuFailure(error)) return this.#loseGpu(error);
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

  #loseGpu(error: Error): Ending {
    logFault(error);
    const { job, recorder } = this.#assignment;
    const { compute, faults } = this.#status;
    if (this.#wish !== 'resume') {
      // Its last state could not be stored, but its checkpoints are as good as ever.
      this.#enter({ state: OUTCOMES[this.#wish] });
      return null;
    }
    if (compute.backend === 'auto' && this.#device.backend === 'cuda') {
      const fault = { seconds: recorder.progress().seconds, message: error.message };
      this.#enter({ state: 'queued', faults: withFault(faults, fault) });
      return 'faulted';
    }
    const reason = `${clauseOf(error)}, and job ${job.id} can be resumed from its last checkpoint.`;
    this.#enter({ state: 'failed', error: reason });
    throw new Refusal(reason);
  }

  get #isOver(): boolean {
    return hasEnded(this.#status.state) || this.#status.state === 'interrupted';
  }

  get #yielding(): Yielding | null {
    return this.#status.state === 'running' ? this.#holds.strictest : null;
  }

  #progress(): JobProgress {
    const progress = this.#assignment.recorder.progress(this.#search);
    return { state: this.#status.state, pid: process.pid, yielding: this.#yielding, ...progress };
  }

  async #obey(wish: Wish): Promise<JobProgress> {
    if (this.#want(wish) && !this.#isOver) await once(this.#changes, 'change');
    return this.#progress();
  }

  #lease(params: unknown): Tenant {
    // A campaign's slots give way, each for its own device.
    if (!this.#assignment.plan.isCampaign) this.#holds.lease(params);
    const { device } = this.#device;
    return { who: this.#assignment.job.id, device, gpu: gpuUuid(this.#device), yielding: this.#yielding };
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
    else if (this.#wish === 'pause') await this.#rest(signal);
  }

  async #rest(signal: AbortSignal): Promise<void> {
    this.#release();
    await once(signal, 'abort');
  }

  async #work(signal: AbortSignal): Promise<void> {
    const { job, plan, holds } = this.#assignment;
    using turn =
      plan.isCampaign || holds
        ? new DisposableStack()
        : await takeDevice(job.home, this.#device, job.id, { signal, onWait: () => this.#release() });
    if (!turn) return;

    for (let isReturning = false; !signal.aborted && !this.#isOver;) {
      if (this.#holds.strictest) {
        this.#enter({ state: 'running' });
        if (this.#holds.strictest.hold === 'released') this.#release();
        await this.#holds.nextChange(signal);
        continue;
      }
      await using search = this.#open(isReturning);
      if (search) await this.#pursue(search, signal);
      else await this.#awaitRoom(signal);
      isReturning ||= search?.plan.backend === 'cuda';
    }
  }

  /** A job that has given up its memory on a GPU waits to get it back, where a new one would fall back or fail. */
  #open(isReturning: boolean): Search | undefined {
    const { problem, settings, recorder } = this.#assignment;
    const { timeLimit, extended } = this.#status;
    const compute = computeOf(this.#status);
    const seconds = timeLimit === null ? null : timeLimit - recorder.progress().seconds;
    this.#enter({ state: 'running', preparing: true });
    try {
      return problem.start(settings, isReturning ? this.#device : compute, { seconds, extended, ...this.#from });
    } catch (error) {
      if (isReturning && (error instanceof Refusal || isGpuUnavailable(error))) return undefined;
      throw error;
    }
  }

  async #awaitRoom(signal: AbortSignal): Promise<void> {
    this.#enter({ state: 'running' });
    this.#release();
    this.#holds.set('room', NO_ROOM);
    await delay(RETRY_MS, null, { signal }).catch(() => {});
    this.#holds.set('room', null);
  }

  /** Until the search ends, the wish changes or the memory is wanted. Its clock runs only within a step. */
  async #pursue(search: Search, signal: AbortSignal): Promise<void> {
    const { recorder } = this.#assignment;
    using cleanup = new DisposableStack();
    this.#search = search;
    cleanup.defer(() => (this.#search = undefined));

    this.#enter({ state: 'running' });
    recorder.beginSearch();
    while (!signal.aborted && this.#holds.strictest?.hold !== 'released') {
      if (this.#holds.strictest) {
        await this.#holds.nextChange(signal);
        continue;
      }
      const stopped = search.step();
      if (stopped !== null) {
        await search.drain?.();
        recorder.endSearch(search, 'finished');
        this.#enter({ state: 'finished', stopped });
        return;
      }
      recorder.afterStep(search);
      await (search.idle?.() ?? nextTurn());
    }
    await search.drain?.();
    if (this.#wish === 'cancel') search.stop();
    recorder.endSearch(search, this.#wish !== 'resume' ? OUTCOMES[this.#wish] : signal.aborted ? 'paused' : 'yielded');
    this.#from = { best: recorder.best, state: search.save() };
  }

  #release(): void {
    releaseGpu(this.#device.device);
  }

  #enter(change: Partial<Status>, { store } = { store: true }): void {
    const { job, plan } = this.#assignment;
    if (change.state !== this.#status.state) log('info', `Job ${job.id} (${plan.backend}) is ${change.state}.`);
    this.#status = { ...this.#status, preparing: false, ...change };
    try {
      if (store) job.setStatus(this.#status);
    } finally {
      this.#changes.emit('change');
    }
  }
}
