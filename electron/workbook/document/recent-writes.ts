/** The last few writes that a document took, so that a replica which is nearly up to date costs no search of it. */
import { clockOf, type Clocks } from './causality.ts';
import type { StampedChange } from './changes.ts';

export const MOST_RECENT_WRITES = 2 ** 11;

export class RecentWrites {
  #writes: StampedChange[] = [];
  /** For each replica, a time after which none of its writes has been forgotten. */
  #forgotten = new Map<string, number>();

  add(write: StampedChange): void {
    if (this.#writes.push(write) < 2 * MOST_RECENT_WRITES) return;
    for (const { stamp } of this.#writes.splice(0, MOST_RECENT_WRITES))
      this.#forgotten.set(stamp.replica, Math.max(stamp.lamport, this.#forgotten.get(stamp.replica) ?? 0));
  }

  /** Call with the document's clocks once it has taken writes that were not added. */
  forget(clocks: Clocks): void {
    this.#writes = [];
    this.#forgotten = new Map(Object.entries(clocks));
  }

  /** Undefined if some may have been forgotten. */
  since(clocks: Clocks): StampedChange[] | undefined {
    if (this.#forgotten.entries().some(([replica, time]) => time > clockOf(clocks, replica))) return undefined;
    return this.#writes.filter(({ stamp }) => stamp.lamport > clockOf(clocks, stamp.replica));
  }
}
