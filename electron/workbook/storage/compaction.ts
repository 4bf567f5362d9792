/**
 * Shortens the log. A stretch of it becomes one batch, which has the same causal history but only the writes that still
 * count at its end. No stretch crosses a checkpoint, so each checkpoint is still a place in the log.
 */
import { basename } from 'node:path';
import { Refusal } from '../../api/refusal.ts';
import { clockOf, type Clocks } from '../document/causality.ts';
import { leanDeltaSince } from '../document/deltas.ts';
import { Document } from '../document/document.ts';
import { LAYOUT_KINDS } from '../document/layout-kinds.ts';
import type { Steps } from '../slices.ts';
import { BatchFault, encodeBatch, readBatch } from './batch.ts';
import type { Checkpoints } from './checkpoints.ts';
import { asDamage, dropSnapshot, type Loaded } from './history.ts';
import { logBatch, replay } from './log.ts';
import { guarded, isSqliteError } from './sqlite.ts';
import type { Tables } from './tables.ts';

/** A place in the log, and the operations up to it. */
export interface Mark {
  readonly records: number;
  readonly clocks: Clocks;
}

/**
 * The batch is to be the only record of its edits, and batches have limits that operations lack. So it is read back, by
 * a document with the sheets and lines that there were at `start`, and throws a `BatchFault` if it would not open.
 */
function encodeFrom({ clocks }: Mark, document: Document): Uint8Array[] {
  const parts = encodeBatch(document, leanDeltaSince(document, clocks));
  const reader = new Document(document.id, document);
  for (const { stamp, change } of document.structure)
    if (LAYOUT_KINDS.has(change.kind) && stamp.lamport <= clockOf(clocks, stamp.replica)) reader.apply(change, stamp);
  reader.restoreVersion({ clocks, heads: [] });
  if (parts.length > 0) readBatch(reader, parts);
  return parts;
}

/** Batches to stand for the log, each by the length of the old log at its end. */
type Stretches = Map<number, Uint8Array[]>;

/** The document holds the whole log, so only the rows before the last checkpoint need be read. */
function* encodeStretches(tables: Tables, { document, records }: Loaded, places: readonly number[]): Steps<Stretches> {
  const stretches: Stretches = new Map();
  const past = new Document(document.id);
  let start: Mark = { records: 0, clocks: {} };
  for (const end of places.filter((place) => place < records)) {
    for (const fraction of replay(tables, past, start.records, end))
      yield (start.records + fraction * (end - start.records)) / records;
    stretches.set(end, encodeFrom(start, past));
    start = { records: end, clocks: past.version.clocks };
  }
  return stretches.set(records, encodeFrom(start, document));
}

/** Rewrites all of the log in one transaction. What is left is too short to need a snapshot. */
export function* compactLog(path: string, tables: Tables, loaded: Loaded, checkpoints: Checkpoints): Steps<Loaded> {
  const { places } = checkpoints;
  let stretches: Stretches;
  try {
    stretches = yield* encodeStretches(tables, loaded, places);
  } catch (error) {
    const { message } = error instanceof BatchFault ? error : asDamage(error);
    throw new Refusal(`Cannot compact ${basename(path)}: ${message}.`, { cause: error });
  }
  return guarded('save', path, () =>
    tables.atomically(() => {
      dropSnapshot(tables);
      tables.removeNumbered('log');
      const lengths = new Map<number, number>();
      let records = 0;
      for (const [end, parts] of stretches) lengths.set(end, (records = logBatch(tables, records, parts)));
      checkpoints.move(lengths);
      return { document: loaded.document, records, covered: 0 };
    }),
  );
}

/** Replaces the rows after `start` without reading them, and returns the log's new length. Undefined if it cannot. */
export function foldTail(tables: Tables, document: Document, start: Mark): number | undefined {
  try {
    const parts = encodeFrom(start, document);
    return tables.atomically(() => {
      tables.removeNumbered('log', start.records + 1);
      return logBatch(tables, start.records, parts);
    });
  } catch (error) {
    if (error instanceof BatchFault || isSqliteError(error)) return undefined;
    throw error;
  }
}
