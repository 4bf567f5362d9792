/** How a document comes out of the tables: from the log, or from a snapshot that spares replaying the start of it. */
import { messageOf } from '../../api/refusal.ts';
import { Document } from '../document/document.ts';
import { FileFault } from '../../platform/file-faults.ts';
import type { Steps } from '../slices.ts';
import { BatchFault, encodeSince, readBatch } from './batch.ts';
import { decodeChanges } from './decoder.ts';
import { checkVersion } from './header.ts';
import { lengthOfLog, replay, restoreStamp } from './log.ts';
import { snapshotNote } from './schema.ts';
import { faultOf, isSqliteError } from './sqlite.ts';
import type { NumberedTable, Tables } from './tables.ts';

export type OnProgress = (fraction: number) => void;

/** A document, and how it stands to the log that it came from. */
export interface Loaded {
  readonly document: Document;
  /** The number of rows of the log that it holds. */
  readonly records: number;
  /** How many of those the snapshot holds. */
  readonly covered: number;
}

/** A snapshot that notes no version is a batch, which has its own. */
const eitherNote = snapshotNote.partial({ clocks: true, heads: true });

export function dropSnapshot(tables: Tables): void {
  tables.removeNumbered('snapshot');
  tables.remove('meta', 'snapshot');
}

/** The document must hold exactly the operations in the log. */
export function replaceSnapshot(tables: Tables, records: number, document: Document): void {
  dropSnapshot(tables);
  let parts = 0;
  for (const part of encodeSince(document)) tables.put('snapshot', [++parts, part]);
  tables.put('meta', ['snapshot', JSON.stringify({ records, parts })]);
}

export const readParts = (tables: Tables, table: Exclude<NumberedTable, 'log'>, first: number, count: number) =>
  Array.from(tables.numbered(table, first, first + count - 1), ([, part]) => part);

/** Undefined if there is none within `limit` rows, or it is damaged: it only saves time, and the log has everything. */
function readSnapshot(tables: Tables, document: Document, limit: number): Loaded | undefined {
  try {
    const text = tables.get('meta', 'snapshot');
    const note = text === undefined ? undefined : eitherNote.parse(JSON.parse(text));
    if (!note || note.records > limit) return undefined;
    if (note.clocks && note.heads) {
      for (const [, part] of tables.numbered('snapshot', 1, note.parts))
        for (const { change, stamp } of decodeChanges(part, document)) document.apply(change, stamp);
      document.restoreVersion({ clocks: note.clocks, heads: note.heads.map(restoreStamp) });
    } else {
      document.take(readBatch(document, readParts(tables, 'snapshot', 1, note.parts)));
    }
    return { document, records: note.records, covered: note.records };
  } catch {
    return undefined;
  }
}

/** The document as it was when the log had `records` rows. `begin` makes an empty one. */
export function* readUpTo(tables: Tables, records: number, begin: () => Document): Steps<Loaded> {
  const { document, covered } = readSnapshot(tables, begin(), records) ?? { document: begin(), covered: 0 };
  yield* replay(tables, document, covered, records);
  return { document, records, covered };
}

/** What went wrong in reading the tables, as a fault of the file. */
export function asDamage(error: unknown): FileFault {
  if (isSqliteError(error)) return faultOf(error);
  const isOurs = error instanceof BatchFault || (error instanceof Error && error.name === 'Error');
  const cause = isOurs ? messageOf(error).replace(/^./, (first) => first.toLowerCase()) : 'a record is malformed';
  return new FileFault(`it is damaged (${cause})`, { cause: error });
}

export function loadDocument(tables: Tables, onProgress?: OnProgress): Loaded {
  checkVersion(Number(tables.database.prepare('PRAGMA user_version').get()?.user_version));
  try {
    tables.checkDefinitions();
    const [id, records] = [tables.get('meta', 'workbook'), lengthOfLog(tables)];
    if (id === undefined || !(records > 0)) throw new Error('its description is missing');
    if (tables.lastNumber('log') > records) throw new Error(`row ${records + 1} of the log is out of place`);
    for (const steps = readUpTo(tables, records, () => new Document(id)); ;) {
      const step = steps.next();
      if (step.done) return step.value;
      onProgress?.(step.value);
    }
  } catch (error) {
    throw asDamage(error);
  }
}
