import { setTimeout as delay } from 'node:timers/promises';
import { hasEnded, isActive, type Branch, type Continuation, type NewJob, type Started } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { Catalogue } from './catalogue.ts';
import { control, type ControlMethod } from './control.ts';
import { StoredJob } from './stored-job.ts';
import { WorkerLost, WorkerProcess, type WorkerLauncher, type WorkerProtocol } from './worker-process.ts';

const COMMAND_PATIENCE_MS = 10_000;
/** Every improvement is on disk, so a job that is slow to stop can be killed with little loss. */
const CLOSE_PATIENCE_MS = 3000;

const NO_ANSWER = 'has a process that does not answer';

export interface Launched extends Started {
  /** Resolves once the process has let go of the job, with the reason if it failed or was lost. Null for another's process. */
  readonly ended: Promise<Error | undefined> | null;
}

export interface JobsOptions {
  /** The process of a job that has ended stays until `close`, for `write`. */
  readonly keepsProcesses?: boolean;
  /** Sentences for the user on faults and what was done about them. */
  readonly onNotice?: (text: string) => void;
}

/** Starts jobs as children of this process, and steers those of any process in the same home. */
export class Jobs {
  readonly catalogue: Catalogue;
  readonly #home: string;
  readonly #launch: WorkerLauncher;
  readonly #options: JobsOptions;
  /** With its job, once it has one. */
  readonly #children = new Map<WorkerProcess, string | undefined>();

  constructor(home: string, launch: WorkerLauncher, options: JobsOptions = {}) {
    this.#options = options;
    this.catalogue = new Catalogue(home);
    this.#home = home;
    this.#launch = launch;
  }

  /** How many of the jobs that `close` would interrupt are running or queued. */
  get activeCount(): number {
    const own = new Set(this.#children.values());
    return StoredJob.all(this.#home).filter((job) => own.has(job.id) && job.exists && isActive(job.status().state))
      .length;
  }

  start(request: NewJob): Promise<Launched> {
    return this.#spawn((child) => child.request('start', request));
  }

  branch(request: Branch): Promise<Launched> {
    return this.#spawn((child) => child.request('branch', request));
  }

  /** A paused job goes on in the process that it has, unless it is to go on differently. */
  async resume(request: Continuation): Promise<Launched> {
    const { id, checkpoint, seconds, compute } = request;
    const job = StoredJob.find(this.#home, id);
    if (job.hasProcess && job.status().state === 'paused') {
      if ((checkpoint ?? seconds ?? compute) === undefined && (await this.#tell(job, 'resume'))) {
        return { id, notes: [], ended: null };
      }
      await this.#tell(job, 'interrupt');
    }
    return this.#spawn((child) => child.request('resume', request));
  }

  /** Resolves once it has taken effect. A job with no process is marked so, and no longer counts as interrupted. */
  async stop(id: string, command: 'pause' | 'cancel'): Promise<void> {
    const job = StoredJob.find(this.#home, id);
    job.checkFormat();
    // Only its parent may kill a job. One that is preparing has nothing to store, and one that does not answer is hung.
    const killable = command === 'cancel' ? this.#childOf(id) : undefined;
    const needsNoWarning = killable && job.status().preparing;
    if (!needsNoWarning && (await this.#tell(job, command))) return;
    await killable?.kill();

    using lock = job.lock(NO_ANSWER);
    const status = job.status();
    const state = command === 'pause' ? 'paused' : 'cancelled';
    if (!hasEnded(status.state)) job.setStatus({ ...status, state });
    else if (status.state !== state) throw new Refusal(`Job ${id} has already ended.`);
  }

  /** Ends the job's process, if it has one, and leaves the job to be resumed. */
  async interrupt(id: string): Promise<void> {
    await this.#tell(StoredJob.find(this.#home, id), 'interrupt');
  }

  /** Cancels the job first, if it has a process. */
  async delete(id: string): Promise<void> {
    const job = StoredJob.find(this.#home, id);
    job.checkFormat();
    await this.#tell(job, 'cancel');
    using lock = job.lock(NO_ANSWER);
    job.delete();
  }

  /** Interrupts the jobs that this process started, so that they can be resumed. */
  async close(): Promise<void> {
    const stop = async ([child, id]: [WorkerProcess, string | undefined]): Promise<void> => {
      const stopping = id === undefined ? null : child.request('interrupt', null).catch(() => null);
      await Promise.race([stopping, delay(CLOSE_PATIENCE_MS, null, { ref: false })]);
      await child.kill();
    };
    await Promise.all([...this.#children].map(stop));
  }

  /** A result from the process that ran the job, which still holds the problem. Undefined if that is gone. */
  async write(request: WorkerProtocol['write']['params']): Promise<readonly string[] | undefined> {
    try {
      return await this.#childOf(request.id)?.request('write', request);
    } catch (error) {
      if (error instanceof WorkerLost) return undefined;
      throw error;
    }
  }

  #childOf(id: string): WorkerProcess | undefined {
    return [...this.#children].findLast(([child, own]) => own === id && !child.isGone)?.[0];
  }

  /** Whether a process answered. */
  async #tell(job: StoredJob, command: ControlMethod): Promise<boolean> {
    return (await control(job.controlPath, command, COMMAND_PATIENCE_MS)) !== undefined;
  }

  /** A CUDA fault poisons its process, so the job moves to a new one. Resolves as `ended` does. */
  async #recover(id: string, retire: () => Promise<void>): Promise<Error | undefined> {
    try {
      const { notes, ended } = await this.#spawn(async (child) => {
        await retire();
        return child.request('recover', { id });
      });
      for (const note of notes) this.#options.onNotice?.(`Job ${id}: ${note}`);
      return (await ended) ?? undefined;
    } catch (error) {
      return error as Error;
    }
  }

  async #spawn(assign: (child: WorkerProcess) => Promise<Started>): Promise<Launched> {
    const child = new WorkerProcess(this.#launch);
    const retire = async (): Promise<void> => {
      await child.kill();
      this.#children.delete(child);
    };
    this.#children.set(child, undefined);
    try {
      const started = await assign(child);
      this.#children.set(child, started.id);
      const outcome = child.request('awaitEnd', null).then(
        (ending) => (ending === 'faulted' ? this.#recover(started.id, retire) : undefined),
        (error: unknown) => error as Error,
      );
      return { ...started, ended: this.#options.keepsProcesses ? outcome : outcome.finally(retire) };
    } catch (error) {
      await retire();
      throw error;
    }
  }
}
