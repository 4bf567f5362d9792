/** The last few writes that a document took, so that a replica which is nearly up to date costs no search of it. */
import { clockOf, type Clocks } from './causality.ts';
import type { StampedChange } from './changes.ts';
import { firstIndex } from './run-map.ts';

export const MOST_RECENT_WRITES = 2 ** 11;

/** A long block of values counts as many, since it is kept alive here after it has been overwritten. */
const weightOf = ({ change }: StampedChange): number =>
  change.kind === 'cells' && change.content.kind === 'values' ? Math.ceil(change.rows / 256) : 1;

export class RecentWrites {
  #weight = 0;
  #writes: StampedChange[] = [];
  /** For each, the latest time of any write up to it. Unlike their own times, these are in order. */
  #peaks: number[] = [];
  /** For each replica, a time after which none of its writes has been forgotten. */
  #forgotten = new Map<string, number>();

  add(write: StampedChange): void {
    this.#writes.push(write);
    this.#peaks.push(Math.max(write.stamp.lamport, this.#peaks.at(-1) ?? 0));
    this.#weight += weightOf(write);
    if (this.#weight < 2 * MOST_RECENT_WRITES) return;
    let dropped = 0;
    while (this.#weight > MOST_RECENT_WRITES) {
      const oldest = this.#writes[dropped++]!;
      const { lamport, replica } = oldest.stamp;
      this.#weight -= weightOf(oldest);
      this.#forgotten.set(replica, Math.max(lamport, this.#forgotten.get(replica) ?? 0));
    }
    this.#writes.splice(0, dropped);
    this.#peaks.splice(0, dropped);
  }

  /** Call with the document's clocks once it has taken writes that were not added. */
  forget(clocks: Clocks): void {
    this.#writes = [];
    this.#peaks = [];
    this.#weight = 0;
    this.#forgotten = new Map(Object.entries(clocks));
  }

  /** None of them is before the time `earliest`. Undefined if some may have been forgotten. */
  since(clocks: Clocks, earliest: number): StampedChange[] | undefined {
    if (this.#forgotten.entries().some(([replica, time]) => time > clockOf(clocks, replica))) return undefined;
    const start = firstIndex(this.#peaks.length, (index) => this.#peaks[index]! >= earliest);
    return this.#writes.slice(start).filter(({ stamp }) => stamp.lamport > clockOf(clocks, stamp.replica));
  }
}
