/** One job's folder. Anyone may read it, and only the holder of its lock may write. */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import { jobId, type CheckpointRef, type Facts, type JobState, type NewJob, type Plan } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { quoted, refusalFor } from '../platform/file-faults.ts';
import { isLocked, tryLock } from '../platform/file-lock.ts';
import { isTemporary } from '../platform/replace-file.ts';
import { makeHome } from '../platform/home.ts';
import { Checkpoints, type Checkpoint } from './checkpoints.ts';
import { controlPath } from './control.ts';
import type { GpuFaults } from './gpu-faults.ts';
import { readSealed, writeSealed } from './sealed-file.ts';

const FORMAT = 1;
/** Long enough for a job whose parent was just killed to store its state and leave. */
const LOCK_PATIENCE_MS = 2000;

/** What a job was asked to do. It never changes. */
export interface Spec extends Omit<NewJob, 'path'> {
  readonly title: string;
  readonly createdAt: number;
  /** The SHA-256 of the input. */
  readonly digest: string;
  readonly problem: Facts;
  readonly notes: readonly string[];
  readonly plan: Plan;
  readonly parent: Required<CheckpointRef> | null;
}

export interface Status {
  readonly state: JobState;
  readonly pid: number | null;
  /** Whether its process is setting up a search, during which it cannot answer. */
  readonly preparing?: boolean;
  readonly compute: ComputeOptions;
  /** Those that it has recovered from since someone last started or resumed it. */
  readonly faults?: GpuFaults;
  /** In the job's seconds. */
  readonly timeLimit: number | null;
  /** See `Start`. */
  readonly extended: boolean;
  readonly stopped: string | null;
  readonly error: string | null;
}

const jobsFolder = (home: string): string => join(home, 'jobs');

export class StoredJob {
  readonly home: string;
  readonly id: string;
  readonly folder: string;
  readonly checkpoints: Checkpoints;

  private constructor(home: string, id: string) {
    this.home = home;
    this.id = id;
    this.folder = join(jobsFolder(home), id);
    this.checkpoints = new Checkpoints(this.folder);
  }

  /** Those that are still being made, or were never finished, are among them. */
  static all(home: string): StoredJob[] {
    const names = existsSync(jobsFolder(home)) ? readdirSync(jobsFolder(home)) : [];
    return names.filter((name) => jobId.safeParse(name).success).map((id) => new StoredJob(home, id));
  }

  static find(home: string, id: string): StoredJob {
    const job = jobId.safeParse(id).success && new StoredJob(home, id);
    if (job && job.exists) return job;
    throw new Refusal(`There is no job ${quoted(id)}.`);
  }

  /** An empty folder, which becomes a job once it has a spec. */
  static reserve(home: string): StoredJob {
    const job = new StoredJob(home, randomBytes(4).toString('hex'));
    makeHome(home);
    try {
      mkdirSync(jobsFolder(home), { recursive: true, mode: 0o700 });
      mkdirSync(job.folder);
    } catch (error) {
      throw refusalFor('save', `a job in ${basename(home)}`, error);
    }
    return job;
  }

  get exists(): boolean {
    return existsSync(this.#path('spec'));
  }

  get hasProcess(): boolean {
    return isLocked(this.#path('lock'));
  }

  get isListening(): boolean {
    return existsSync(this.controlPath) && this.hasProcess;
  }

  get controlPath(): string {
    return controlPath(this.home, this.id);
  }

  /** Also clears away what a killed holder left half written. */
  lock(objection = 'is already running'): Disposable {
    const lock = tryLock(this.#path('lock'), LOCK_PATIENCE_MS);
    if (!lock) throw new Refusal(`Job ${this.id} ${objection}.`);
    for (const name of readdirSync(this.folder).filter(isTemporary)) rmSync(this.#path(name));
    return lock;
  }

  spec(): Spec {
    const spec = this.checkFormat();
    if (!spec) throw new Refusal(`The description of job ${this.id} is damaged.`);
    return spec;
  }

  /** Refuses a job that is a newer version's. Gives the spec unless it is damaged. */
  checkFormat(): Spec | undefined {
    const spec = readSealed<Spec & { format: number }>(this.#path('spec'))?.header;
    if (spec && spec.format > FORMAT) throw new Refusal(`Job ${this.id} was made by a newer version of Warpsheet.`);
    return spec;
  }

  input(): Uint8Array {
    const input = readSealed(this.#path('input'));
    if (!input) throw new Refusal(`The copy of the problem in job ${this.id} is damaged.`);
    return input.body;
  }

  /** As last written. With that damaged, the job is taken to have been cut short in its first run. */
  status(): Status {
    return readSealed<Status>(this.#path('status'))?.header ?? firstStatus(this.spec(), 'interrupted');
  }

  /** The one asked for, or else the newest that is intact. */
  checkpoint(number?: number, onDamaged?: (number: number) => void): Checkpoint {
    const checkpoint = number === undefined ? this.checkpoints.newest(onDamaged) : this.checkpoints.read(number);
    if (checkpoint) return checkpoint;
    if (number === undefined) throw new Refusal(`Job ${this.id} has no solution stored.`);
    if (this.checkpoints.numbers().includes(number)) {
      throw new Refusal(`Checkpoint ${number} of job ${this.id} is damaged.`);
    }
    throw new Refusal(`Job ${this.id} has no checkpoint ${number}.`);
  }

  /** The spec goes last, so that a job which exists is whole. */
  create(spec: Spec, input: Uint8Array, status: Status): void {
    writeSealed(this.#path('input'), {}, input);
    this.setStatus(status);
    writeSealed(this.#path('spec'), { ...spec, format: FORMAT });
  }

  setStatus(status: Status): void {
    writeSealed(this.#path('status'), status);
  }

  /** The spec goes first, so that a kill leaves no job with parts missing. */
  delete(): void {
    for (const path of [this.#path('spec'), this.controlPath, this.folder]) {
      rmSync(path, { recursive: true, force: true });
    }
  }

  #path(name: string): string {
    return join(this.folder, name);
  }
}

export const firstStatus = ({ compute, timeLimit }: Spec, state: JobState): Status => ({
  state,
  pid: null,
  compute,
  timeLimit: timeLimit ?? null,
  extended: false,
  stopped: null,
  error: null,
});
