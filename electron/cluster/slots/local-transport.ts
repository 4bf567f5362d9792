/** A campaign's own slots, on this machine. */
import type { Board, News, Transport } from '../protocol.ts';
import type { Place } from './places.ts';
import { Slot } from './slot.ts';

export class LocalTransport implements Transport {
  readonly place = 'this machine';
  readonly isLocal = true;
  readonly #slots: readonly Slot[];
  readonly #input: Uint8Array;
  /** Tickets rise, and each is handed out once. */
  #lastTicket = 0;

  constructor(places: readonly Place[], input: Uint8Array) {
    this.#slots = places.map((place, index) => new Slot(`local-${index + 1}`, place));
    this.#input = input;
  }

  exchange(board: Board): Promise<News> {
    for (const [ticket, { order }] of board) {
      const slot = this.#slots.find(({ isFree }) => isFree);
      if (slot && ticket > this.#lastTicket) slot.begin((this.#lastTicket = ticket), order, this.#input);
    }
    const reports = this.#slots.flatMap((slot) => {
      const report = slot.takeReport();
      if (report && !board.has(report.ticket)) slot.recall();
      return report ?? [];
    });
    return Promise.resolve({ slots: this.#slots.map(({ info }) => info), reports });
  }

  [Symbol.asyncDispose](): Promise<void> {
    for (const slot of this.#slots) slot[Symbol.dispose]();
    return Promise.resolve();
  }
}
