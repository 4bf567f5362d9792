/** What the jobs of a home are doing, whoever started them. */
import { statSync } from 'node:fs';
import { isActive, type CheckpointEntry, type Job, type JobDetail, type JobProgress } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { Checkpoint } from './checkpoints.ts';
import { control } from './control.ts';
import { faultNotes } from './gpu-faults.ts';
import { StoredJob, type Spec, type Status } from './stored-job.ts';

/** A job that is too busy to answer this soon is described from its files. */
const STATUS_PATIENCE_MS = 250;
/** A folder that changed more lately than this could change again without its time doing so. */
const SETTLED_AFTER_MS = 2000;

interface Snapshot {
  readonly spec: Spec;
  readonly status: Status;
  readonly newest: Omit<Checkpoint, 'solution'> | undefined;
}

const mayHaveProcess = ({ status: { state } }: Snapshot): boolean => isActive(state) || state === 'paused';

export class Catalogue {
  readonly #home: string;
  readonly #settled = new Map<string, Snapshot & { readonly changedAt: number }>();

  constructor(home: string) {
    this.#home = home;
  }

  /** Newest first. A job that cannot be read is listed as failed, with the reason. */
  async list(): Promise<Job[]> {
    const jobs = StoredJob.all(this.#home).filter((job) => job.exists);
    for (const id of this.#settled.keys()) if (!jobs.some((job) => job.id === id)) this.#settled.delete(id);
    const listed = await Promise.all(jobs.map((job) => this.#entry(job)));
    return listed.filter((job) => job !== undefined).sort((a, b) => b.createdAt - a.createdAt);
  }

  async detail(id: string): Promise<JobDetail> {
    try {
      return await this.#describe(StoredJob.find(this.#home, id));
    } catch (error) {
      // If it was deleted meanwhile, that is the thing to say.
      StoredJob.find(this.#home, id);
      throw error;
    }
  }

  checkpoints(id: string): CheckpointEntry[] {
    const job = StoredJob.find(this.#home, id);
    job.checkFormat();
    return job.checkpoints.entries();
  }

  async #entry(job: StoredJob): Promise<Job | undefined> {
    try {
      const { id, kind, title, createdAt, state, pid, yielding, best, seconds, fraction, backend, error } =
        await this.#describe(job);
      return { id, kind, title, createdAt, state, pid, yielding, best, seconds, fraction, backend, error };
    } catch (error) {
      if (!job.exists) return undefined;
      if (!(error instanceof Refusal)) throw error;
      const unknown = {
        kind: 'unknown',
        title: '',
        createdAt: 0,
        pid: null,
        yielding: null,
        best: null,
        backend: null,
      };
      return { id: job.id, ...unknown, state: 'failed', seconds: 0, fraction: 0, error: error.message };
    }
  }

  async #observe(job: StoredJob): Promise<{ snapshot: Snapshot; hasProcess: boolean; live?: JobProgress }> {
    const first = this.#read(job);
    if (!mayHaveProcess(first)) return { snapshot: first, hasProcess: false };
    const live = await control(job.controlPath, 'status', STATUS_PATIENCE_MS);
    // Asked on both sides of a second reading, so that a job which ends or resumes meanwhile is not taken for killed.
    const hadProcess = live !== undefined || job.hasProcess;
    const snapshot = this.#read(job);
    const hasProcess = mayHaveProcess(snapshot) && (hadProcess || job.hasProcess);
    return hasProcess ? { snapshot, hasProcess, live } : { snapshot, hasProcess };
  }

  async #describe(job: StoredJob): Promise<JobDetail> {
    const { snapshot, hasProcess, live } = await this.#observe(job);
    const { spec, status, newest } = snapshot;
    const progress = live ?? newest;
    const plan = newest?.plan ?? spec.plan;
    return {
      id: job.id,
      kind: spec.kind,
      title: spec.title,
      createdAt: spec.createdAt,
      state: isActive(status.state) && !hasProcess ? 'interrupted' : status.state,
      pid: hasProcess ? status.pid : null,
      yielding: live?.yielding ?? null,
      best: newest?.objective ?? null,
      seconds: Math.max(progress?.seconds ?? 0, newest?.seconds ?? 0),
      fraction: status.state === 'finished' ? 1 : (progress?.fraction ?? 0),
      backend: plan.backend,
      error: status.error,
      distribution: progress?.distribution ?? null,
      counters: progress?.counters ?? {},
      campaign: progress?.campaign,
      problem: spec.problem,
      notes: [...spec.notes, ...faultNotes(status.faults)],
      settings: spec.settings,
      timeLimit: status.timeLimit,
      compute: status.compute,
      plan,
      stopped: status.stopped,
      parent: spec.parent,
      history: newest?.history ?? [],
    };
  }

  #read(job: StoredJob): Snapshot {
    const changedAt = statSync(job.folder).mtimeMs;
    const known = this.#settled.get(job.id);
    if (known?.changedAt === changedAt) return known;

    // The status comes first, so that the checkpoint is at least as new as it.
    const [spec, status, checkpoint] = [job.spec(), job.status(), job.checkpoints.newest()];
    const snapshot = { spec, status, newest: checkpoint && withoutSolution(checkpoint) };
    if (Date.now() - changedAt > SETTLED_AFTER_MS) this.#settled.set(job.id, { ...snapshot, changedAt });
    return snapshot;
  }
}

const withoutSolution = ({ solution, ...rest }: Checkpoint): Snapshot['newest'] => rest;
