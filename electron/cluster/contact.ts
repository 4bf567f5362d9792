/** Keeps exchanging with a transport, rides out its outages, and gives up when there is nobody to work with. */
import { setTimeout as delay } from 'node:timers/promises';
import { Refusal, messageOf } from '../api/refusal.ts';
import type { Board, Transport } from './protocol.ts';
import type { Roster } from './roster.ts';

const EXCHANGE_EVERY_MS = 100;
/** A longer gap between exchanges was ours or the server's, and is not held against a slot. */
const LONGEST_GAP_MS = 1000;
const FIRST_WORKER_MS = 10_000;
/** Long enough to restart a server or a worker. */
const OUTAGE_MS = 60_000;
/** A worker that is starting, or coming back, is not yet worth a word. */
const QUIET_MS = 1500;

export class Contact {
  readonly #transport: Transport;
  readonly #roster: Roster;
  #isExchanging = false;
  #failure: Error | undefined;
  #reachedAt: number | undefined;
  #isDown = false;
  #hadSlots = false;
  #aloneMs = 0;
  #crowdedOutMs = 0;

  constructor(transport: Transport, roster: Roster) {
    this.#transport = transport;
    this.#roster = roster;
  }

  /** Starts an exchange if one is due. Throws once there is no point in going on. */
  keep(board: () => Board, onNews: (reports: readonly unknown[], elapsedMs: number) => void): void {
    if (this.#failure) throw this.#failure;
    if (this.#isExchanging) return;
    this.#isExchanging = true;
    void this.#exchangeOnce(board(), onNews)
      .catch((error: unknown) => void (this.#failure = error as Error))
      .then(() => delay(EXCHANGE_EVERY_MS))
      .finally(() => (this.#isExchanging = false));
  }

  async #exchangeOnce(board: Board, onNews: Parameters<Contact['keep']>[1]): Promise<void> {
    const news = await this.#transport.exchange(board).catch((error: unknown) => this.#miss(error));
    if (!news) return;
    const now = performance.now();
    const elapsedMs = this.#isDown ? 0 : Math.min(LONGEST_GAP_MS, now - (this.#reachedAt ?? now));
    if (this.#isDown) this.#roster.note(`Contact with ${this.#transport.place} is back.`);
    [this.#reachedAt, this.#isDown] = [now, false];
    this.#roster.update(news.slots);
    onNews(news.reports, elapsedMs);
    this.#checkCompany(elapsedMs);
  }

  #miss(error: unknown): undefined {
    if (this.#reachedAt === undefined || performance.now() - this.#reachedAt > OUTAGE_MS) throw error;
    if (!this.#isDown) this.#roster.note(`${messageOf(error)} The campaign waits for up to ${OUTAGE_MS / 1000} s.`);
    this.#isDown = true;
    return undefined;
  }

  #checkCompany(elapsedMs: number): void {
    const { usable, available, objections } = this.#roster;
    const { place, isLocal } = this.#transport;
    this.#hadSlots ||= usable.length > 0;
    this.#aloneMs = usable.length > 0 ? 0 : this.#aloneMs + elapsedMs;
    const patienceMs = isLocal ? 0 : this.#hadSlots && objections.length === 0 ? OUTAGE_MS : FIRST_WORKER_MS;
    if (this.#aloneMs > patienceMs) {
      const advice = objections[0] ?? '"warpsheet worker --queue URL" starts one.';
      throw new Refusal(`There is no worker to use on ${place}. ${advice}`);
    }
    if (this.#aloneMs > QUIET_MS) this.#roster.note(`Waiting up to ${patienceMs / 1000} s for a worker on ${place}.`);
    this.#crowdedOutMs = usable.length > 0 && available.length === 0 ? this.#crowdedOutMs + elapsedMs : 0;
    if (this.#crowdedOutMs > QUIET_MS) this.#roster.note('Every worker is in another campaign, so this one waits.');
  }
}
