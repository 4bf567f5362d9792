/** How a document goes into the tables and out again: as a log of its operations, and a snapshot to spare replaying it. */
import { z } from 'zod';
import { messageOf } from '../../api/refusal.ts';
import type { Operation } from '../document/changes.ts';
import { Document } from '../document/document.ts';
import type { Stamp } from '../document/registers.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { decodeChanges } from './decoder.ts';
import { encodeChanges, formatOf } from './encoder.ts';
import { checkVersion } from './header.ts';
import { snapshotNote, stamp as storedStamp, type SnapshotNote, type StoredStamp } from './schema.ts';
import { isSqliteError } from './sqlite.ts';
import type { Tables } from './tables.ts';

export type OnProgress = (fraction: number) => void;

/** A document, and how it stands to the log that it came from. */
export interface Loaded {
  readonly document: Document;
  /** The number of rows in the log. */
  readonly records: number;
  /** How many operations the snapshot lacks. */
  readonly sinceSnapshot: number;
}

const storedStamps = z.array(storedStamp);
const store = ({ lamport, replica }: Stamp): StoredStamp => [lamport, replica];
const restore = ([lamport, replica]: StoredStamp): Stamp => ({ lamport, replica });
const sameStamp = (a: Stamp, b: Stamp | undefined): boolean => a.lamport === b?.lamport && a.replica === b.replica;

/** Adds to a log of `records` rows, and returns its new length. A large operation takes several rows. */
export function appendToLog(tables: Tables, records: number, document: Document, operation: Operation): number {
  const { stamp, parents, changes } = operation;
  const heading = [stamp.lamport, stamp.replica, JSON.stringify(parents.map(store)), Date.now()] as const;
  const stamped = changes.values().map((change) => ({ stamp, change }));
  for (const part of encodeChanges(stamped, document.identities)) tables.put('log', [++records, ...heading, part]);
  tables.requireFormat(changes.reduce((newest, change) => Math.max(newest, formatOf(change)), 1));
  // Without this, a log that had lost its end would pass for a whole one.
  tables.put('meta', ['records', String(records)]);
  return records;
}

/** The document must hold exactly the operations in the log. */
export function replaceSnapshot(tables: Tables, records: number, document: Document): void {
  tables.database.exec('DELETE FROM snapshot');
  let parts = 0;
  for (const part of encodeChanges(document.snapshot(), document.identities)) tables.put('snapshot', [++parts, part]);
  const { clocks, heads } = document.version;
  const note: SnapshotNote = { records, parts, clocks, heads: heads.map(store) };
  tables.put('meta', ['snapshot', JSON.stringify(note)]);
}

/** Undefined if there is none or it is damaged: a snapshot only saves time, and the log has everything. */
function readSnapshot(tables: Tables, id: string): { document: Document; records: number } | undefined {
  try {
    const text = tables.meta('snapshot');
    if (text === undefined) return undefined;
    const { records, parts, clocks, heads } = snapshotNote.parse(JSON.parse(text));
    const document = new Document(id);
    for (const [, part] of tables.numbered('snapshot', 1, parts)) {
      for (const { change, stamp } of decodeChanges(part, document)) document.apply(change, stamp);
    }
    document.restoreVersion({ clocks, heads: heads.map(restore) });
    return { document, records };
  } catch {
    return undefined;
  }
}

function readDocument(tables: Tables, onProgress?: OnProgress): Loaded {
  tables.checkDefinitions();
  const [id, records] = [tables.meta('workbook'), Number(tables.meta('records'))];
  if (id === undefined || !(records > 0)) throw new Error('its description is missing');
  const { document, records: covered } = readSnapshot(tables, id) ?? { document: new Document(id), records: 0 };

  let sinceSnapshot = 0;
  let previous: Stamp | undefined;
  for (const [record, lamport, replica, parentsText, , part] of tables.numbered('log', covered + 1, records)) {
    const stamp = { lamport, replica };
    if (!sameStamp(stamp, previous)) {
      const parents = storedStamps.parse(JSON.parse(parentsText)).map(restore);
      if (!parents.every((parent) => document.has(parent))) throw new Error('an edit follows one that is missing');
      document.record({ stamp, parents });
      sinceSnapshot++;
    }
    for (const written of decodeChanges(part, document)) {
      if (!sameStamp(stamp, written.stamp)) throw new Error('an edit has two stamps');
      document.apply(written.change, stamp);
    }
    previous = stamp;
    onProgress?.((record - covered) / (records - covered));
  }
  return { document, records, sinceSnapshot };
}

export function loadDocument(tables: Tables, onProgress?: OnProgress): Loaded {
  checkVersion(Number(tables.database.prepare('PRAGMA user_version').get()?.user_version));
  try {
    return readDocument(tables, onProgress);
  } catch (error) {
    if (isSqliteError(error)) throw error;
    const isOurs = error instanceof Error && error.name === 'Error';
    const cause = isOurs ? messageOf(error).replace(/^./, (first) => first.toLowerCase()) : 'a record is malformed';
    throw new FileFault(`it is damaged (${cause})`, { cause: error });
  }
}
