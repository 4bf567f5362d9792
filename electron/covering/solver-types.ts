/** What the covering solver offers to a job. */
import type { Backend } from '../api/devices.ts';
import type { Facts } from '../api/jobs.ts';

/** How a cell will be searched. */
export interface SearchPlan {
  readonly backend: Backend;
  /** A sentence on why the GPU is not used; null when it is. */
  readonly cpuReason: string | null;
  /** The most that the search takes of the host's memory, and of the GPU's. */
  readonly hostBytes: number;
  readonly deviceBytes: number;
  /** The points in the largest ball. */
  readonly ballSize: number;
  readonly threads: number;
  /** The time limit, or the one that is used where none is given. */
  readonly seconds: number;
}

/** A covering or packing that the search holds to be valid. */
export interface Found {
  /** The indices of the words, in ascending order. */
  readonly words: Float64Array;
  /** A phrase on what found it, such as "local search, group of order 36". */
  readonly origin: string;
}

/** `proved`: counting or exhaustive search shows that no code is better. */
export type SearchEnd = 'target' | 'proved' | 'time';

export interface SearchStart {
  /** From `Solver.save`, for the same cell. */
  readonly state?: Uint8Array;
  /** Words to go on from. They need not be valid, and may be newer than the state. */
  readonly words?: Float64Array;
}

export interface SearchProgress {
  /** Since this solver was made. */
  readonly seconds: number;
  readonly fraction: number;
  /** These count from the first start, across resumes. */
  readonly counters: Facts;
}

/** Disposing of it ends its threads and frees all that it holds. */
export interface Solver extends Disposable {
  readonly plan: SearchPlan;
  /** Each improvement is a new object. Never null once the search has ended. */
  readonly best: Found | null;
  /** Works for a few milliseconds, and leaves native threads working. Returns null while the search goes on. */
  step(): SearchEnd | null;
  progress(): SearchProgress;
  save(): Uint8Array;
}
