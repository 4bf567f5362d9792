/** What both ends of the kill test do to a document. */
import type { WebSocket } from 'ws';
import { cellArea } from '../../electron/api/grid.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { Transaction } from '../../electron/workbook/document/transaction.ts';
import { encodeSince, readBatch } from '../../electron/workbook/storage/batch.ts';
import { Session } from '../../electron/workbook/sync/session.ts';

export const Column = { Own: 0, Remote: 2 } as const;

/** Edit N puts N in row N of the column, and in the first row of the next, so that half an edit would show. */
export function write(document: Document, column: number, edit: number) {
  const transaction = new Transaction(document, { undoable: false });
  const sheet = document.findSheet('Sheet1')!;
  transaction.setScalar(sheet, cellArea(edit - 1, column), edit);
  transaction.setScalar(sheet, cellArea(0, column + 1), edit);
  return transaction.commit();
}

export const exchange = (socket: WebSocket, document: Document, onParts: (parts: readonly Uint8Array[]) => void) =>
  new Session(socket, {
    workbook: document.id,
    sends: true,
    takes: true,
    replica: {
      hello: async () => ({ workbook: document.id, replica: document.replica, clocks: document.version.clocks }),
      missing: async (clocks) => ({ parts: encodeSince(document, clocks), clocks: document.version.clocks }),
      take: async (parts) => {
        const batch = readBatch(document, parts);
        onParts(parts);
        document.take(batch);
        return { clocks: batch.clocks };
      },
    },
    onTrouble: (text) => {
      throw new Error(text);
    },
  });
