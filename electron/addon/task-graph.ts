/** The scheduler that recalculation runs on, by itself, for its tests. native/scheduler/task_graph.hpp has the rules. */

export interface NativeEdge {
  readonly producer: number;
  readonly waits: boolean;
  readonly retains: boolean;
}

export interface NativeTaskGraph {
  /** Returns the task's id. The caller holds one pin on it, until `release`. */
  submit(ring: number, edges: readonly NativeEdge[]): number;
  release(task: number): void;
  complete(task: number): void;
  /** The edges are those left by reduction. Throws for a task that has been reclaimed. */
  inspect(task: number): { ready: boolean; pins: number; edges: NativeEdge[] };
  /** The tasks reclaimed since the last call. */
  takeReclaimed(): number[];
}

export type TaskGraphClass = new (
  rings: number,
  slotsPerRing: number,
  reduces: boolean,
  firstSequence: bigint,
) => NativeTaskGraph;
