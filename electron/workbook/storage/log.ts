/** The log: all of a document's history, as operations made here and batches that came from elsewhere or were compacted. */
import { z } from 'zod';
import type { Operation, StampedChange } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import type { Stamp } from '../document/registers.ts';
import type { Steps } from '../slices.ts';
import { isLastPart, readBatch } from './batch.ts';
import { decodeChanges } from './decoder.ts';
import { encodeChanges, formatOf } from './encoder.ts';
import { stamp as storedStamp, type StoredStamp } from './schema.ts';
import type { Tables } from './tables.ts';

/** The rows of a batch have this in place of a Lamport time. */
const BATCH = 0;
/** Before it, each replica followed the one before, and the snapshots of older releases rely on that. */
const MERGING_FORMAT = 3;

const storedStamps = z.array(storedStamp);
export const storeStamp = ({ lamport, replica }: Stamp): StoredStamp => [lamport, replica];
export const restoreStamp = ([lamport, replica]: StoredStamp): Stamp => ({ lamport, replica });
export const sameStamp = (a: Stamp, b: Stamp | undefined): boolean =>
  a.lamport === b?.lamport && a.replica === b.replica;

/** The number of rows. It is noted apart, or a log that had lost its end would pass for a whole one. */
export const lengthOfLog = (tables: Tables): number => Number(tables.get('meta', 'records'));

function noteLength(tables: Tables, records: number): number {
  tables.put('meta', ['records', String(records)]);
  return records;
}

/** Adds to a log of `records` rows, and returns its new length. A large operation takes several rows. */
export function logOperation(
  tables: Tables,
  records: number,
  document: Document,
  operation: Operation,
  onProgress?: (fraction: number) => void,
): number {
  const { stamp, parents, changes } = operation;
  const heading = [stamp.lamport, stamp.replica, JSON.stringify(parents.map(storeStamp)), Date.now()] as const;
  const stamped = changes.values().map((change, index) => {
    onProgress?.(index / changes.length);
    return { stamp, change };
  });
  for (const part of encodeChanges(stamped, document.identities)) tables.put('log', [++records, ...heading, part]);
  const oldest = stamp.replica === document.replica ? 1 : MERGING_FORMAT;
  tables.requireFormat(changes.reduce((newest, change) => Math.max(newest, formatOf(change)), oldest));
  return noteLength(tables, records);
}

/** The same for a batch. Its `changes` need be given only if they are new to the file. */
export function logBatch(
  tables: Tables,
  records: number,
  parts: readonly Uint8Array[],
  changes: readonly StampedChange[] = [],
): number {
  for (const part of parts) tables.put('log', [++records, BATCH, '', '[]', Date.now(), part]);
  tables.requireFormat(changes.reduce((newest, { change }) => Math.max(newest, formatOf(change)), MERGING_FORMAT));
  return noteLength(tables, records);
}

/** Takes a document that holds the first `from` rows on to hold the first `to`. */
export function* replay(tables: Tables, document: Document, from: number, to: number): Steps<void> {
  let previous: Stamp | undefined;
  const batch: Uint8Array[] = [];
  for (const [record, lamport, replica, parentsText, , part] of tables.numbered('log', from + 1, to)) {
    if (lamport === BATCH) {
      batch.push(part);
      if (isLastPart(part)) document.take(readBatch(document, batch.splice(0)));
    } else {
      const stamp = { lamport, replica };
      if (!sameStamp(stamp, previous)) {
        const parents = storedStamps.parse(JSON.parse(parentsText)).map(restoreStamp);
        if (!parents.every((parent) => document.has(parent))) throw new Error('an edit follows one that is missing');
        document.record({ stamp, parents });
      }
      for (const written of decodeChanges(part, document)) {
        if (!sameStamp(stamp, written.stamp)) throw new Error('an edit has two stamps');
        document.apply(written.change, stamp);
      }
      previous = stamp;
    }
    yield (record - from) / (to - from);
  }
  if (batch.length > 0) throw new Error('a batch of edits is cut short');
}
