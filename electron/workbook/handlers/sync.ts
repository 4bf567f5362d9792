/** What the app asks of its engine to keep it level with other replicas. No client can ask these. */
import type { Clocks } from '../document/causality.ts';
import { BatchFault, encodeSince, readBatch } from '../storage/batch.ts';
import { settlePlaces, type Place } from '../sync/anchors.ts';
import type { Hello, Missing, Taken } from '../sync/session.ts';
import type { Handlers } from './handlers.ts';

export interface SyncProtocol {
  'sync.hello': { params: object; result: Hello };
  'sync.missing': { params: { clocks: Clocks }; result: Missing };
  /** The batch may hold nothing new under a `reserved` replica id, nor under one that is written with here. */
  'sync.take': { params: { parts: readonly Uint8Array[]; reserved: readonly string[] }; result: Taken };
  'sync.settle': { params: { places: readonly Place[] }; result: Place[] };
  /** Refuses every edit with this sentence from now on. */
  'sync.restrict': { params: { reason: string | null }; result: null };
}

export const syncHandlers = {
  'sync.hello': (_, { workbook: { document } }) => ({
    workbook: document.id,
    replica: document.replica,
    clocks: document.version.clocks,
  }),
  'sync.missing': ({ clocks }, { workbook: { document } }) => ({
    parts: encodeSince(document, clocks),
    clocks: document.version.clocks,
  }),
  async 'sync.take'({ parts, reserved }, book) {
    const { document } = book.workbook;
    const forgetNames = document.identities.mark();
    try {
      const batch = readBatch(document, parts);
      if (batch.authors.some((author) => reserved.includes(author) || book.writesAs(author))) {
        forgetNames();
        return { fault: 'it writes under the replica id of somebody else' };
      }
      await book.takeIn(parts, batch);
      return { clocks: batch.clocks };
    } catch (error) {
      if (error instanceof BatchFault) return { fault: error.message };
      throw error;
    }
  },
  'sync.settle': ({ places }, { workbook }) => settlePlaces(workbook.document, places),
  'sync.restrict'({ reason }, book) {
    book.readOnlyReason = reason;
    return null;
  },
} satisfies Partial<Handlers>;
