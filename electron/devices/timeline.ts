import type { Yield } from '../api/yielding.ts';
import type { Tenant } from '../jobs/holds.ts';

const MAX_YIELDS = 500;
/** Yields to one cause that lie closer than this are one, so that typing does not push out all the rest. */
const GAP_MS = 2000;

type Entry = { -readonly [Key in keyof Yield]: Yield[Key] };

/** Who gave way to what, and when. */
export class Timeline {
  readonly #entries: Entry[] = [];
  /** The newest entry of each job or miner. */
  readonly #newest = new Map<string, Entry>();

  /** Oldest first. */
  get yields(): readonly Yield[] {
    return this.#entries.map((entry) => ({ ...entry }));
  }

  /** Takes what a job or miner says of itself, or undefined once it is gone. */
  note(id: string, tenant: Tenant | undefined, now: number): void {
    const last = this.#newest.get(id);
    if (last && last.cause === tenant?.yielding?.cause && now - (last.until ?? now) < GAP_MS) {
      last.until = null;
      if (tenant.yielding.hold === 'released') last.hold = 'released';
      return;
    }
    if (last) last.until ??= now;
    if (!tenant) this.#newest.delete(id);
    if (!tenant?.yielding) return;
    const kind = tenant.miner ? 'miner' : 'job';
    const entry: Entry = { ...tenant.yielding, kind, who: tenant.who, from: now, until: null };
    this.#newest.set(id, entry);
    if (this.#entries.push(entry) > MAX_YIELDS) this.#entries.shift();
  }
}
