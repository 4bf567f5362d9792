/** Jobs of every kind, and their checkpoints. docs/jobs.md explains them. */
import { z } from 'zod';
import type { CampaignView } from './cluster.ts';
import type { Cell } from './covering.ts';
import { computeOptions, type Backend, type ComputeOptions } from './devices.ts';
import { path } from './path.ts';
import type { Yielding } from './yielding.ts';

export const JOB_STATES = ['queued', 'running', 'paused', 'interrupted', 'finished', 'cancelled', 'failed'] as const;
export type JobState = (typeof JOB_STATES)[number];

/** Whether the job is working, or will without anyone's doing. */
export const isActive = (state: JobState): boolean => state === 'queued' || state === 'running';

export const hasEnded = (state: JobState): boolean => ['finished', 'cancelled', 'failed'].includes(state);

export const EXPORT_FORMATS = ['csv', 'json', 'txt'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const MAX_SECONDS = 1e9;
export const MAX_UPLOAD_BYTES = 2 ** 30;
export const UPLOAD_CHUNK_BYTES = 3 * 2 ** 20;

export const jobId = z.string().regex(/^[\da-f]{8}$/);
const seconds = z.number().positive().max(MAX_SECONDS);
/** Each kind of job checks its own. */
const options = z.record(z.string(), z.unknown());

const newJob = z.object({
  kind: z.string().max(32),
  /** The problem's file, which is copied into the job. A covering search needs none, and starts from the code in it. */
  path: path.optional(),
  /** How the file is to be read. For a covering search this is the cell. */
  reading: options,
  settings: options,
  compute: computeOptions,
  timeLimit: seconds.optional(),
});
export type NewJob = z.infer<typeof newJob>;

/** With no checkpoint, it means the newest that is intact. */
const checkpointRef = z.object({ id: jobId, checkpoint: z.int().min(1).optional() });
export type CheckpointRef = z.infer<typeof checkpointRef>;

const continuation = checkpointRef.extend({ seconds: seconds.optional(), compute: computeOptions.optional() });
export type Continuation = z.infer<typeof continuation>;

/** The settings are laid over those of the job that is branched from. */
const branch = continuation.extend({ settings: options });
export type Branch = z.infer<typeof branch>;

export const jobRequests = {
  'jobs.list': z.object({}),
  'jobs.detail': z.object({ id: jobId }),
  'jobs.checkpoints': z.object({ id: jobId }),
  /** Reads the file and checks that it fits, without starting anything. */
  'jobs.preview': newJob,
  'jobs.cancelPreview': z.object({}),
  /** Sends a file that has no path, piece by piece. Each piece but the first names the path that the first was given. */
  'jobs.upload': z.object({
    name: z.string().min(1).max(255),
    path: path.optional(),
    base64: z.base64().max((UPLOAD_CHUNK_BYTES * 4) / 3),
  }),
  'jobs.start': newJob,
  'jobs.branch': branch,
  'jobs.resume': continuation,
  'jobs.pause': z.object({ id: jobId }),
  'jobs.cancel': z.object({ id: jobId }),
  'jobs.delete': z.object({ id: jobId }),
  'jobs.inspect': checkpointRef,
  'jobs.compare': z.object({ first: checkpointRef, second: checkpointRef }),
  /** Without `replace`, a file that exists is left alone. */
  'jobs.export': checkpointRef.extend({ path, format: z.enum(EXPORT_FORMATS), replace: z.boolean() }),
  /** Adds a sheet to the open workbook. */
  'jobs.exportToSheet': checkpointRef,
};

export interface JobResults {
  /** Newest first. */
  'jobs.list': readonly Job[];
  'jobs.detail': JobDetail;
  /** Newest first. */
  'jobs.checkpoints': readonly CheckpointEntry[];
  /** Null when cancelled. */
  'jobs.preview': Preview | null;
  'jobs.cancelPreview': null;
  'jobs.upload': { path: string };
  'jobs.start': Started;
  'jobs.branch': Started;
  'jobs.resume': Started;
  'jobs.pause': null;
  'jobs.cancel': null;
  'jobs.delete': null;
  'jobs.inspect': Inspection;
  /** A sentence on how the two solutions differ. */
  'jobs.compare': { difference: string };
  'jobs.export': { outcome: 'saved' | 'exists'; path: string };
  'jobs.exportToSheet': { sheet: string };
}

export type Sense = 'min' | 'max';

/** Objectives in equal bins. Bin i is centred on `first + i * width`. */
export interface Distribution {
  readonly first: number;
  readonly width: number;
  readonly counts: readonly number[];
}

export interface Started {
  readonly id: string;
  /** Sentences on how the file was read, or on the damaged checkpoints that were passed over. */
  readonly notes: readonly string[];
}

/** Whatever a kind of job has to say, under camel-cased names. */
export type Facts = Readonly<Record<string, string | number>>;

/** How a problem will be, or was, solved. */
export interface Plan {
  readonly sense: Sense;
  readonly backend: Backend;
  /** A sentence on why the GPU is not used; null when it is. */
  readonly cpuReason: string | null;
  readonly facts: Facts;
  /** Its tasks run in slots, and the job itself holds no device. */
  readonly isCampaign?: true;
}

export interface Preview {
  readonly facts: Facts;
  /** Sentences on how the file was read. */
  readonly notes: readonly string[];
  /** Or the sentence that a start would be refused with. */
  readonly plan: Plan | { readonly refusal: string };
}

/** What a running job answers on its control socket. */
export interface JobProgress {
  readonly state: JobState;
  readonly pid: number;
  /** Null unless it is running and giving way. */
  readonly yielding: Yielding | null;
  /** Already on disk. */
  readonly best: number | null;
  /** Of searching, across resumes. Time in the queue, paused or giving way does not count. */
  readonly seconds: number;
  /** From 0 to 1. */
  readonly fraction: number;
  /** Of the objectives of the candidates in hand. */
  readonly distribution: Distribution | null;
  /** Counts of the work done. */
  readonly counters: Facts;
  readonly campaign?: CampaignView | undefined;
}

export interface Job {
  readonly id: string;
  readonly kind: string;
  readonly title: string;
  /** Milliseconds since 1970. */
  readonly createdAt: number;
  readonly state: JobState;
  /** Null unless it has a process. */
  readonly pid: number | null;
  readonly yielding: JobProgress['yielding'];
  readonly best: number | null;
  readonly seconds: number;
  readonly fraction: number;
  readonly backend: Backend | null;
  /** Why it failed, as a sentence. */
  readonly error: string | null;
}

/** When each improvement came, in the job's seconds, and its objective. */
export type History = readonly (readonly [seconds: number, objective: number])[];

export interface JobDetail extends Job, Pick<JobProgress, 'distribution' | 'counters' | 'campaign'> {
  readonly problem: Facts;
  readonly notes: readonly string[];
  readonly settings: Readonly<Record<string, unknown>>;
  readonly timeLimit: number | null;
  /** As it was asked for. A queue is given without its password. */
  readonly compute?: ComputeOptions;
  readonly plan: Plan;
  /** What ended a finished job, such as `time` or `target`. */
  readonly stopped: string | null;
  readonly parent: Required<CheckpointRef> | null;
  readonly history: History;
}

export type CheckpointReason =
  'improvement' | 'periodic' | 'branch' | 'yielded' | Exclude<JobState, 'queued' | 'running'>;

export interface CheckpointSummary extends Pick<
  JobProgress,
  'seconds' | 'fraction' | 'distribution' | 'counters' | 'campaign'
> {
  readonly reason: CheckpointReason;
  readonly savedAt: number;
  /** Null if the search had no solution yet. */
  readonly objective: number | null;
  readonly plan: Plan;
}

export interface CheckpointEntry {
  readonly number: number;
  /** Null if it is damaged. */
  readonly summary: CheckpointSummary | null;
  /** Whether the search's own state was stored with the solution, and is still kept. */
  readonly hasState: boolean;
}

/** Null is an empty cell. */
export type Row = readonly (string | number | null)[];

/** A code on two axes, with the indices of all its words. */
export interface Drawing {
  readonly cell: Cell;
  readonly words: readonly number[];
}

export interface Inspection {
  /** Worked out afresh from the stored solution and problem. */
  readonly objective: number | null;
  readonly heading: readonly string[];
  /** The first of `count`. */
  readonly rows: readonly Row[];
  readonly count: number;
  /** Sentences on what a check of the solution found, where that is more than its objective. */
  readonly verdict?: string;
  readonly drawing?: Drawing;
}
