/** Where edits wait in this browser or window, through a reload, a crash or a power cut. */
import { Dexie, type Table } from 'dexie';
import type { Ticket } from '../../electron/api/tickets.ts';
import type { Command } from '../../electron/api/workbook.ts';

export interface PendingEdit extends Omit<Ticket, 'settled'> {
  readonly command: Command;
  /** Of its workbook. */
  readonly title: string;
  /** Milliseconds since 1970. */
  readonly madeAt: number;
}

// By default a transaction counts as complete before it is on the disk.
const database = new Dexie('warpsheet-outbox', { chromeTransactionDurability: 'strict' }) as Dexie & {
  edits: Table<PendingEdit, [author: string, sequence: number]>;
};
database.version(1).stores({ edits: '[author+sequence]' });

export const keep = (edit: PendingEdit): Promise<unknown> => database.edits.put(edit);

export const forget = ({ author, sequence }: PendingEdit): Promise<void> => database.edits.delete([author, sequence]);

export async function authors(): Promise<Set<string>> {
  return new Set((await database.edits.toCollection().primaryKeys()).map(([author]) => author));
}

/** A page that is not served securely has no locks. Two may then send one edit, and the workbook takes it once. */
const { locks } = navigator as { locks?: LockManager };

/** Gives a page's edits, in order, once no other page has charge of them. This one then has, for as long as it lives. */
export async function takeCharge(author: string): Promise<PendingEdit[]> {
  if (locks) {
    await new Promise<void>((granted, failed) => {
      locks.request(`warpsheet-outbox ${author}`, () => new Promise(() => granted())).catch(failed);
    });
  }
  return database.edits.where('[author+sequence]').between([author, 0], [author, Infinity]).toArray();
}
