/** What an engine supplies. It only proposes points: the sheet has the last word on each. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Facts, Plan } from '../api/jobs.ts';
import type { Polynomial, Programme } from './programme.ts';
import type { Point, Task } from './task.ts';

export interface EngineStart {
  readonly compute: ComputeOptions;
  readonly seed: number;
  /** How long it will be stepped at most. */
  readonly seconds: number;
  /** Whether the user chose that time. If so, a search that cannot prove anything should make use of it. */
  readonly isPatient: boolean;
  /** The best point so far. It may be infeasible. */
  readonly best?: Point;
  /** From `Engine.save` of the same kind of engine, on either back end. It may be older than `best`. */
  readonly state?: Uint8Array;
}

/** The first three are proofs, and `optimal` speaks of the last point proposed. */
export type Ending = 'optimal' | 'infeasible' | 'unbounded' | 'converged';

export interface Engine extends Disposable {
  /**
   * The best point so far, within its bounds: a new array for each improvement, which is never changed afterwards.
   * While the engine knows no feasible point, it is the one that breaks the rows least.
   */
  readonly best: Point | null;
  /** It has proved that no objective is better than this. */
  readonly bound: number | null;
  /** Works for a few milliseconds. Returns null while it goes on. */
  step(): Ending | null;
  /** The last call when time is up or the job is cancelled. It may still improve `best`, within a second or so. */
  stop(): void;
  /** Counts of the work done, and what it has tuned. */
  counters(): Facts;
  save(): Uint8Array;
}

/** Where an engine will run. Its facts are shown with the job. */
export type Placement = Omit<Plan, 'sense'>;

/** An engine that works on the derived programme. */
export interface ProgrammeEngine {
  /** Why it cannot take these, as a clause such as `Sheet1!B2 is continuous`. */
  objection(task: Task, programme: Programme<Polynomial>): string | undefined;
  /** Quick. It refuses what does not fit, before anything is allocated. */
  place(task: Task, programme: Programme<Polynomial>, compute: ComputeOptions): Placement;
  start(task: Task, programme: Programme<Polynomial>, start: EngineStart): Engine;
}
