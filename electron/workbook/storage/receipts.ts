/** Which of a page's edits have been made. Each is noted in the transaction that saves it, so none is made twice. */
import { z } from 'zod';
import type { Ticket } from '../../api/tickets.ts';
import type { Stamp } from '../document/registers.ts';
import { asDamage } from './history.ts';
import { guarded } from './sqlite.ts';
import type { Tables } from './tables.ts';

/** Of the settled edits that a page has not seen yet, so many are remembered. */
const MAX_UNSEEN = 4096;

const receipt = z.object({ sequence: z.int(), lamport: z.int(), replica: z.string() });
export type Receipt = z.infer<typeof receipt>;

/** The page has heard what became of all its edits before `settled`. Of the later ones, those in `made` are saved. */
const note = z.object({ settled: z.int(), made: z.array(receipt) });
type Note = z.infer<typeof note>;

export class Receipts {
  readonly #path: string;
  readonly #tables: Tables;
  #onAppend: ((stamp: Stamp) => void) | undefined;

  constructor(path: string, tables: Tables) {
    this.#path = path;
    this.#tables = tables;
  }

  /** The page's earlier edits that it may not have seen yet, or undefined if this one has been dealt with. */
  before({ author, sequence }: Ticket): Receipt[] | undefined {
    const { settled, made } = this.#read(author);
    return sequence < settled || made.some((other) => other.sequence === sequence) ? undefined : made;
  }

  /** Gives the ticket's receipt to the operation that `edit` appends. Receipts that the page `hasSeen` are dropped. */
  issue<T>(ticket: Ticket, hasSeen: (stamp: Stamp) => boolean, edit: () => T): T {
    const { author, sequence } = ticket;
    const before = this.#read(author);
    const settled = Math.max(before.settled, ticket.settled);
    const kept = before.made.filter(
      (other, index) => other.sequence >= settled || (!hasSeen(other) && before.made.length - index < MAX_UNSEEN),
    );
    const write = (made: Receipt[]): void => this.#tables.put('receipt', [author, JSON.stringify({ settled, made })]);
    this.#onAppend = ({ lamport, replica }) => write([...kept, { sequence, lamport, replica }]);
    try {
      return edit();
    } catch (error) {
      // An edit that is refused halfway is saved together with its inverse, and has not been made.
      if (!this.before(ticket)) guarded('save', this.#path, () => write(kept));
      throw error;
    } finally {
      this.#onAppend = undefined;
    }
  }

  /** Call in the transaction that appends an operation. */
  noteAppended(stamp: Stamp): void {
    this.#onAppend?.(stamp);
  }

  #read(author: string): Note {
    return guarded('save', this.#path, () => {
      try {
        const text = this.#tables.get('receipt', author);
        return text === undefined ? { settled: 0, made: [] } : note.parse(JSON.parse(text));
      } catch (error) {
        throw asDamage(error);
      }
    });
  }
}
