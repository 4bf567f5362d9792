/** The `hold` request of the control socket, by which a governor tells a job or a miner to give way. */
import { EventEmitter, once } from 'node:events';
import { z } from 'zod';
import { minerStatus } from '../api/mining.ts';
import { Refusal } from '../api/refusal.ts';
import { MINER_WISHES, yielding, type Miner, type Yielding } from '../api/yielding.ts';

/** A hold that is not renewed lapses after this long, so that none outlives its governor. */
export const LEASE_MS = 3000;
/** The end of a lease is timed apart, so that a process which was busy first reads the renewal that waits for it. */
const LAST_CALL_MS = 500;

const lease = z.object({ governor: z.int(), yielding: yielding.nullable() });
export type Lease = z.infer<typeof lease>;

/** The answer, in which a job or a miner says what a governor needs to know of it. */
export const tenant = z.object({
  /** The job's id, or the miner's label. */
  who: z.string(),
  device: z.int(),
  /** The UUID, or null on the CPU. */
  gpu: z.string().nullable(),
  yielding: yielding.nullable(),
  miner: z.object({ pid: z.int(), wish: z.enum(MINER_WISHES), status: minerStatus }).optional(),
});
export type Tenant = z.infer<typeof tenant>;

/** None for a job, or for what did not answer. */
export const minerOf = (id: string, tenant: Tenant | undefined): Miner[] =>
  tenant?.miner ? [{ id, ...tenant.miner, yielding: tenant.yielding }] : [];

export const isSameHold = (a: Yielding | null, b: Yielding | null): boolean =>
  a?.hold === b?.hold && a?.cause === b?.cause;

/** Of equals, the first. */
export const strictestOf = (holds: readonly (Yielding | null)[]): Yielding | null =>
  holds.find((asked) => asked?.hold === 'released') ?? holds.find((asked) => asked !== null) ?? null;

/** What each of several authorities asks of one process. */
export class Holds {
  readonly #asked = new Map<string | number, Yielding>();
  readonly #lapses = new Map<number, NodeJS.Timeout>();
  readonly #events = new EventEmitter();

  get strictest(): Yielding | null {
    return strictestOf([...this.#asked.values()]);
  }

  set(authority: string | number, asked: Yielding | null): void {
    const before = this.strictest;
    if (asked) this.#asked.set(authority, asked);
    else this.#asked.delete(authority);
    if (!isSameHold(before, this.strictest)) this.#events.emit('change');
  }

  /** Takes the parameters of a `hold` request. */
  lease(params: unknown): void {
    const { data } = lease.safeParse(params);
    if (!data) throw new Refusal('The request hold needs a governor, and what to give way to or null.');
    const { governor } = data;
    const after = (ms: number, action: () => void) => this.#lapses.set(governor, setTimeout(action, ms).unref());
    const lapse = (): void => {
      this.#lapses.delete(governor);
      this.set(governor, null);
    };
    clearTimeout(this.#lapses.get(governor));
    after(LEASE_MS - LAST_CALL_MS, () => after(LAST_CALL_MS, lapse));
    this.set(governor, data.yielding);
  }

  /** A change is one of the hold or its cause, and not of the figures in its reason. */
  onChange(listener: () => void): void {
    this.#events.on('change', listener);
  }

  /** Resolves at the signal too. */
  async nextChange(signal: AbortSignal): Promise<void> {
    await once(this.#events, 'change', { signal }).catch(() => {});
  }
}
