/** The tables of a .warp, and how a document goes into and out of them. */
import type { DatabaseSync } from 'node:sqlite';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { messageOf } from '../../api/refusal.ts';
import type { Operation } from '../document/changes.ts';
import { Document } from '../document/document.ts';
import type { Stamp } from '../document/registers.ts';
import { FileFault } from '../files/faults.ts';
import { decodeChanges } from './decoder.ts';
import { encodeChanges } from './encoder.ts';
import { APPLICATION_ID, FORMAT_VERSION, checkVersion } from './header.ts';
import { stamp, version } from './schema.ts';

const TABLES = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE log (
    id INTEGER PRIMARY KEY, lamport INTEGER NOT NULL, replica TEXT NOT NULL, parents TEXT NOT NULL,
    time INTEGER NOT NULL, checksum INTEGER NOT NULL, part BLOB NOT NULL
  ) STRICT;
  CREATE TABLE snapshot (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, part BLOB NOT NULL) STRICT;
  CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, name TEXT NOT NULL, time INTEGER NOT NULL, version TEXT NOT NULL) STRICT;`;

const snapshotNote = z.object({ lastLogId: z.int(), parts: z.int(), version });

interface PartRow {
  id: number;
  checksum: number;
  part: Uint8Array;
}
type LogRow = PartRow & Stamp & { parents: string };

export interface Loaded {
  readonly document: Document;
  /** How many operations had to be replayed after the snapshot. */
  readonly replayed: number;
}

export function atomically(database: DatabaseSync, work: () => void): void {
  database.exec('BEGIN IMMEDIATE');
  try {
    work();
    database.exec('COMMIT');
  } finally {
    if (database.isTransaction) database.exec('ROLLBACK');
  }
}

const getMeta = (database: DatabaseSync, key: string): string | undefined =>
  database.prepare('SELECT value FROM meta WHERE key = ?').get(key)?.value as string | undefined;

function setMeta(database: DatabaseSync, key: string, value: string): void {
  database.prepare('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, value);
}

export function createTables(database: DatabaseSync, document: Document): void {
  database.exec(TABLES);
  setMeta(database, 'workbook', document.id);
}

/** A large operation takes several rows, one after another. */
export function insertOperation(
  database: DatabaseSync,
  document: Document,
  { stamp: own, parents, changes }: Operation,
): void {
  const insert = database.prepare(
    'INSERT INTO log (lamport, replica, parents, time, checksum, part) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const parentsText = JSON.stringify(parents.map(({ lamport, replica }) => [lamport, replica]));
  for (const part of encodeChanges(
    changes.values().map((change) => ({ stamp: own, change })),
    document.identities,
  )) {
    insert.run(own.lamport, own.replica, parentsText, Date.now(), crc32(part), part);
  }
}

/** The document must hold exactly the operations in the log. */
export function replaceSnapshot(database: DatabaseSync, document: Document): void {
  database.exec('DELETE FROM snapshot');
  const insert = database.prepare('INSERT INTO snapshot (checksum, part) VALUES (?, ?)');
  let parts = 0;
  for (const part of encodeChanges(document.snapshot(), document.identities)) {
    insert.run(crc32(part), part);
    parts++;
  }
  const lastLogId = Number(database.prepare('SELECT max(id) AS id FROM log').get()?.id);
  setMeta(database, 'snapshot', JSON.stringify({ lastLogId, parts, version: document.version }));
}

/** Whatever goes wrong in `read` is damage at that place. */
function atPlace<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const cause = error instanceof z.ZodError || error instanceof SyntaxError ? 'it is malformed' : messageOf(error);
    throw new FileFault(`${place} is damaged (${cause.replace(/^./, (first) => first.toLowerCase())})`, {
      cause: error,
    });
  }
}

function readPart({ checksum, part }: PartRow, document: Document): ReturnType<typeof decodeChanges> {
  if (crc32(part) !== checksum) throw new Error('its checksum is wrong');
  return decodeChanges(part, document);
}

/** Returns the last row of the log that the snapshot covers. */
function loadSnapshot(database: DatabaseSync, document: Document): number {
  const text = getMeta(database, 'snapshot');
  if (text === undefined) return 0;
  return atPlace('its snapshot', () => {
    const note = snapshotNote.parse(JSON.parse(text));
    let parts = 0;
    for (const row of database
      .prepare('SELECT * FROM snapshot ORDER BY id')
      .iterate() as Iterable<unknown> as Iterable<PartRow>) {
      for (const written of readPart(row, document)) document.apply(written.change, written.stamp);
      parts++;
    }
    if (parts !== note.parts) throw new Error('parts are missing');
    document.restoreVersion(note.version);
    return note.lastLogId;
  });
}

function replayLog(
  database: DatabaseSync,
  document: Document,
  afterId: number,
  onProgress?: (fraction: number) => void,
): number {
  const lastId = Number(database.prepare('SELECT max(id) AS id FROM log').get()?.id);
  const rows = database
    .prepare('SELECT * FROM log WHERE id > ? ORDER BY id')
    .iterate(afterId) as Iterable<unknown> as Iterable<LogRow>;
  let replayed = 0;
  let previous: LogRow | undefined;
  for (const row of rows) {
    atPlace(`record ${row.id} of its log`, () => {
      if (row.id !== (previous?.id ?? afterId) + 1) throw new Error('the record before it is missing');
      const own = { lamport: row.lamport, replica: row.replica };
      if (previous?.lamport !== own.lamport || previous.replica !== own.replica) {
        const parents = z
          .array(stamp)
          .parse(JSON.parse(row.parents))
          .map(([lamport, replica]) => ({ lamport, replica }));
        if (!parents.every((parent) => document.has(parent))) throw new Error('it follows an edit that is missing');
        document.record({ stamp: own, parents });
        replayed++;
      }
      for (const { stamp: written, change } of readPart(row, document)) {
        if (written.lamport !== own.lamport || written.replica !== own.replica) throw new Error('its stamps disagree');
        document.apply(change, own);
      }
    });
    previous = row;
    onProgress?.((row.id - afterId) / (lastId - afterId));
  }
  return replayed;
}

export function loadDocument(database: DatabaseSync, onProgress?: (fraction: number) => void): Loaded {
  checkVersion(Number(database.prepare('PRAGMA user_version').get()?.user_version));
  const id = getMeta(database, 'workbook');
  if (id === undefined) throw new FileFault('it is damaged (its identity is missing)');
  let document = new Document(id);
  let covered = 0;
  try {
    covered = loadSnapshot(database, document);
  } catch (error) {
    // A snapshot only saves time: the log has everything.
    if (!(error instanceof FileFault)) throw error;
    document = new Document(id);
  }
  const replayed = replayLog(database, document, covered, onProgress);
  if (document.heads.length === 0) throw new FileFault('it is damaged (its log is empty)');
  return { document, replayed };
}
