/** Makes the content of batches, from operations or from what a document holds now. */
import { FORMAT_ASPECTS } from './aspects.ts';
import { MAX_STRIP_CELLS, Strip, type BatchContent } from './batch.ts';
import { ALL_KEYS } from './block-registers.ts';
import { clockOf, type Clocks, type Span } from './causality.ts';
import { cellsChange, isCellEdit, type Operation, type StampedChange } from './changes.ts';
import type { Document } from './document.ts';
import { RUN_LENGTH } from './identities.ts';

/** Whether a cell can be added to a strip that has some. */
const continues = (strip: Strip, sheet: number, column: number, row: number): boolean =>
  strip.length < strip.rows.length &&
  strip.sheet === sheet &&
  strip.column === column &&
  Math.floor(strip.rows[0]! / RUN_LENGTH) === Math.floor(row / RUN_LENGTH);

/** Returns the cell's place, where its value is still to be put. */
function append(strip: Strip, sheet: number, column: number, row: number, author: number, time: number): number {
  strip.sheet = sheet;
  strip.column = column;
  strip.rows[strip.length] = row;
  strip.authors[strip.length] = author;
  strip.times[strip.length] = time;
  return strip.length++;
}

/** Those of each replica must be consecutive, and in order. */
export function deltaOf(document: Document, operations: readonly Operation[]): BatchContent {
  const places = new Map<string, number>();
  const placeOf = (replica: string): number => places.get(replica) ?? places.set(replica, places.size).size - 1;
  const spans = new Map<string, Span & { last: number; links: number[] }>();
  for (const { stamp, parents } of operations) {
    const { lamport, replica } = stamp;
    let span = spans.get(replica);
    if (!span) {
      const after = parents.find((parent) => parent.replica === replica)?.lamport ?? 0;
      spans.set(replica, (span = { author: placeOf(replica), after, first: lamport, last: lamport, links: [] }));
    }
    span.last = lamport;
    for (const parent of parents)
      if (parent.replica !== replica) span.links.push(lamport, placeOf(parent.replica), parent.lamport);
  }

  function* strips(): Generator<Strip> {
    const edits = operations
      .filter(isCellEdit)
      .sort(({ changes: [a] }, { changes: [b] }) => a.sheet - b.sheet || a.column - b.column || a.row - b.row);
    const strip = new Strip(document.texts, Math.min(edits.length, MAX_STRIP_CELLS));
    for (const { stamp, changes } of edits) {
      const [{ sheet, column, row, content }] = changes;
      if (strip.length > 0 && !continues(strip, sheet, column, row)) {
        yield strip;
        strip.length = 0;
      }
      strip.values.set(append(strip, sheet, column, row, placeOf(stamp.replica), stamp.lamport), content.value);
    }
    if (strip.length > 0) yield strip;
  }

  const changes = operations
    .filter((operation) => !isCellEdit(operation))
    .flatMap(({ stamp, changes }) => changes.map((change) => ({ stamp, change })));
  return { lineage: { replicas: [...places.keys()], spans: [...spans.values()] }, changes, strips };
}

function* allButSingleCells(document: Document): Generator<StampedChange> {
  yield* document.structure;
  for (const [sheet, { cells, formats }] of document.allSheets) {
    for (const column of cells.columns(0, Infinity)) {
      const { winners, rivals } = cells.column(column);
      for (const { start, end, value } of [...winners.within(0, Infinity), ...rivals.within(0, Infinity)]) {
        for (const { stamp, content } of 'stamp' in value ? [value] : value)
          yield { stamp, change: cellsChange({ sheet, row: start, rows: end - start, column, columns: 1 }, content) };
      }
    }
    for (const aspect of FORMAT_ASPECTS) {
      for (const [block, { stamp, content }] of formats[aspect].within(ALL_KEYS))
        yield { stamp, change: { kind: 'format', sheet, ...block, aspect, value: content } };
    }
  }
}

/** All that a replica with these clocks lacks. If that is little, it may have writes that have been superseded. */
export function deltaSince(document: Document, clocks: Clocks): BatchContent {
  if (Object.keys(clocks).length === 0) return leanDeltaSince(document, clocks);
  const lineage = document.causality.since(clocks);
  const earliest = lineage.spans.reduce((time, { first }) => Math.min(time, first), Infinity);
  const recent = document.recentWrites.since(clocks, earliest);
  return recent ? { lineage, changes: recent, strips: () => [] } : leanDeltaSince(document, clocks);
}

/** The same without any superseded write, which takes a search of the whole document. */
export function leanDeltaSince(document: Document, clocks: Clocks): BatchContent {
  const { causality } = document;
  const lineage = causality.since(clocks);
  const places = new Uint32Array(causality.authorCount);
  const known = new Float64Array(causality.authorCount).fill(Infinity);
  for (const { author: place, after } of lineage.spans) {
    const author = causality.authorOf(lineage.replicas[place]!);
    places[author] = place;
    known[author] = after;
  }

  function* strips(): Generator<Strip> {
    const strip = new Strip(document.texts, MAX_STRIP_CELLS);
    for (const [sheet, { cells }] of document.allSheets) {
      for (const column of cells.columns(0, Infinity)) {
        for (const page of cells.column(column).singles.pagesIn(0, Infinity)) {
          for (let entry = 0; entry < page.length; entry++) {
            const [row, author, time] = [page.row(entry), page.author(entry), page.time(entry)];
            if (time <= known[author]!) continue;
            if (strip.length > 0 && !continues(strip, sheet, column, row)) {
              yield strip;
              strip.length = 0;
            }
            page.copyValue(entry, strip.valueWords, append(strip, sheet, column, row, places[author]!, time));
          }
        }
      }
    }
    if (strip.length > 0) yield strip;
  }

  const changes = allButSingleCells(document).filter(({ stamp }) => stamp.lamport > clockOf(clocks, stamp.replica));
  return { lineage, changes, strips };
}
