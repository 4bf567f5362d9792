/** The jobs and miners of a home, as a governor knows them through their control sockets. */
import { Refusal } from '../api/refusal.ts';
import type { Yielding } from '../api/yielding.ts';
import { ask, controlIds, controlPath } from '../jobs/control.ts';
import { LEASE_MS, isSameHold, tenant, type Lease, type Tenant } from '../jobs/holds.ts';
import { Timeline } from './timeline.ts';

/** How often each is asked when there is nothing new to tell it. */
const RENEW_MS = LEASE_MS / 6;
/** A job that is preparing, or a process that is suspended, answers late. Both are still there. */
const PATIENCE_MS = 10_000;

interface Contact {
  tenant?: Tenant | undefined;
  told: { readonly at: number; readonly yielding: Yielding | null };
  isAsking: boolean;
}

export class Tenants {
  readonly timeline = new Timeline();
  readonly #home: string;
  readonly #decide: (tenant: Tenant) => Yielding | null;
  readonly #contacts = new Map<string, Contact>();

  constructor(home: string, decide: (tenant: Tenant) => Yielding | null) {
    this.#home = home;
    this.#decide = decide;
  }

  /** By id, as each last described itself. */
  get known(): [string, Tenant][] {
    return [...this.#contacts].flatMap(([id, { tenant }]) => (tenant ? [[id, tenant]] : []));
  }

  /** Finds who has come and gone. */
  survey(): void {
    const ids = controlIds(this.#home);
    for (const id of this.#contacts.keys()) {
      if (ids.includes(id)) continue;
      this.#hear(id, undefined);
      this.#contacts.delete(id);
    }
    for (const id of ids) {
      if (!this.#contacts.has(id)) this.#contacts.set(id, { told: { at: -Infinity, yielding: null }, isAsking: false });
    }
  }

  /** Tells each what has been decided for it, if that is news or its lease is due. */
  async instruct(): Promise<void> {
    await Promise.all([...this.#contacts].map(([id, contact]) => this.#instruct(id, contact)));
  }

  /** Whether it answered. */
  async command(id: string, method: string): Promise<boolean> {
    const answer = await ask(controlPath(this.#home, id), { method }, PATIENCE_MS);
    if (answer !== undefined) this.#hear(id, answer);
    return answer !== undefined;
  }

  async #instruct(id: string, contact: Contact): Promise<void> {
    while (!contact.isAsking) {
      const yielding = contact.tenant ? this.#decide(contact.tenant) : null;
      const now = performance.now();
      if (isSameHold(yielding, contact.told.yielding) && now - contact.told.at < RENEW_MS) return;
      contact.isAsking = true;
      const params: Lease = { governor: process.pid, yielding };
      // A job of an older version refuses the request, and is left alone.
      const answer = await ask(controlPath(this.#home, id), { method: 'hold', params }, PATIENCE_MS).catch(
        ignoreRefusal,
      );
      contact.isAsking = false;
      contact.told = { at: performance.now(), yielding };
      this.#hear(id, answer);
    }
  }

  #hear(id: string, answer: unknown): void {
    const contact = this.#contacts.get(id);
    if (!contact) return;
    contact.tenant = tenant.safeParse(answer).data;
    this.timeline.note(id, contact.tenant, Date.now());
  }
}

function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}
