/** What a kind of job supplies. Solutions and states are bytes that only their kind understands. */
import type { ComputeOptions } from '../api/devices.ts';
import type { ExportFormat, Facts, Inspection, JobProgress, NewJob, Plan, Row } from '../api/jobs.ts';

export type Settings = NewJob['settings'];

export interface JobKind {
  /** Whether its results can be written as `txt`, besides `csv` and `json`. */
  readonly writesText?: boolean;
  /** For a kind whose reading poses the whole problem. It needs no file, and one that is given is only a start. */
  titleOf?(reading: NewJob['reading']): string;
  /** Reads the user's file as it is, within this kind's limits. */
  fetch(path: string): Promise<Uint8Array>;
  parse(input: Uint8Array, name: string, reading: NewJob['reading'], onProgress?: (fraction: number) => void): Problem;
  /** What else is to be said of a result, from the facts of its problem and its search. */
  appraise?(objective: number, facts: Facts): Facts;
  /** The largest problems that a device takes, in this kind's own terms. */
  capacity?(compute: ComputeOptions, measure: boolean): unknown;
}

export interface Problem {
  readonly facts: Facts;
  readonly notes: readonly string[];
  /** Checks the settings and fixes what is left to chance, for the job to store. A branch has `inherited` ones too. */
  settle(settings: Settings, inherited?: Settings): Settings;
  /** Refuses a problem that does not fit, before anything is allocated. */
  plan(settings: Settings, compute: ComputeOptions): Plan;
  start(settings: Settings, compute: ComputeOptions, start: Start): Search;

  inspect(solution: Uint8Array, maxRows: number, summary: Facts): Inspection;
  /** A sentence on how two solutions differ. */
  compare(first: Uint8Array, second: Uint8Array): string;
  write(format: ExportFormat, solution: Uint8Array, summary: Facts): Iterable<string>;
  /** The same, laid out for a sheet. */
  rows(solution: Uint8Array, summary: Facts): readonly Row[];
  /** The problem itself, as a file for other solvers. */
  writeModel?(format: string): Iterable<string>;
}

export interface Candidate {
  /** Null for the nearest miss of a search that has no solution yet. Any solution is better, and so is a later miss. */
  readonly objective: number | null;
  readonly solution: Uint8Array;
}

export interface Start {
  /** How long the search may take from here. Null leaves that to the kind. */
  readonly seconds: number | null;
  /** Whether the job has ended once and is to go on regardless of what ended it. */
  readonly extended: boolean;
  readonly best?: Candidate;
  /** From `Search.save`. It may be older than `best`. */
  readonly state?: Uint8Array;
}

export interface Search extends Disposable, Partial<AsyncDisposable> {
  readonly plan: Plan;
  readonly best: Candidate | null;
  /**
   * Works for a few milliseconds. Returns a word for what ended the search, or null while it goes on. A job gives way
   * by not calling it, so between calls the device must be idle and the search's clock must stand still.
   */
  step(): string | null;
  /** For a search that others do. It is awaited between steps, and resolves when there may be more to do. */
  idle?(): Promise<void>;
  /** For the same. It is awaited after the last step, and gathers what the others still hold. */
  drain?(): Promise<void>;
  /** The last call before a cancel, which may still improve `best`. */
  stop(): void;
  /** The seconds are those since this search began. */
  progress(): Pick<JobProgress, 'seconds' | 'fraction' | 'distribution' | 'counters' | 'campaign'>;
  save(): Uint8Array;
}
