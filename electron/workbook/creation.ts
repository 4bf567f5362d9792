/** Makes the document of a new workbook. */
import { randomUUID } from 'node:crypto';
import type { Operation } from './document/changes.ts';
import { Document } from './document/document.ts';
import { Transaction } from './document/transaction.ts';

/** A document and the one operation that made it. */
export interface Created {
  readonly document: Document;
  readonly operation: Operation;
  /** Sentences on what an import assumed or left out. */
  readonly notes: readonly string[];
}

export const beginDocument = (): Transaction => new Transaction(new Document(randomUUID()), { undoable: false });

export const finishDocument = (transaction: Transaction, notes: readonly string[] = []): Created => ({
  document: transaction.document,
  operation: transaction.commit(),
  notes,
});

/** A workbook of one sheet, which `fill` may write to. */
export function createDocument(name = 'Sheet1', fill?: (transaction: Transaction, sheet: number) => void): Created {
  const transaction = beginDocument();
  const sheet = transaction.addSheet(name);
  fill?.(transaction, sheet);
  return finishDocument(transaction);
}
