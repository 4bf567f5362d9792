import { firstWhere } from '../document/run-map.ts';
import { MAX_RANK } from '../values/updates.ts';

/** Gives replicas small numbers in the order of their ids, with gaps for those still to come. */
export class ReplicaRanks {
  readonly #ordered: string[] = [];
  readonly #ranks = new Map<string, number>();

  get(replica: string): number | undefined {
    return this.#ranks.get(replica);
  }

  /** Returns whether the ranks of others had to change. */
  add(replica: string): boolean {
    if (this.#ranks.has(replica)) return false;
    const place = firstWhere(this.#ordered, (other) => other > replica);
    const below = place > 0 ? this.#ranks.get(this.#ordered[place - 1]!)! : -1;
    const above = place < this.#ordered.length ? this.#ranks.get(this.#ordered[place]!)! : MAX_RANK + 1;
    this.#ordered.splice(place, 0, replica);
    if (above - below > 1) {
      this.#ranks.set(replica, (below + above) >> 1);
      return false;
    }
    const gap = MAX_RANK / (this.#ordered.length + 1);
    this.#ordered.forEach((other, index) => this.#ranks.set(other, Math.floor(gap * (index + 1))));
    return true;
  }
}
