/**
 * Shortens the log. A stretch of it becomes one batch, which has the same causal history but only the writes that still
 * count at its end. No stretch crosses a checkpoint, so each checkpoint is still a place in the log.
 */
import { refusalFor } from '../../platform/file-faults.ts';
import { leanDeltaSince } from '../document/deltas.ts';
import { Document, type Version } from '../document/document.ts';
import type { Steps } from '../slices.ts';
import { encodeBatch } from './batch.ts';
import type { Checkpoints } from './checkpoints.ts';
import { asDamage, dropSnapshot, type Loaded } from './history.ts';
import { logBatch, replay } from './log.ts';
import { guarded } from './sqlite.ts';
import type { Tables } from './tables.ts';

/** A place in the log, and the operations up to it. */
export interface Mark {
  readonly records: number;
  readonly clocks: Version['clocks'];
}

const encodeFrom = ({ clocks }: Mark, document: Document): Uint8Array[] =>
  encodeBatch(document, leanDeltaSince(document, clocks));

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
    throw refusalFor('save', path, asDamage(error));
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

/** Replaces the rows after `start` without reading them, and returns the log's new length. */
export function foldTail(tables: Tables, document: Document, start: Mark): number {
  tables.removeNumbered('log', start.records + 1);
  return logBatch(tables, start.records, encodeFrom(start, document));
}
