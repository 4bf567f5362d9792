/**
 * The way to the values for writes of one constant to one cell, from a keystroke to a flood from other replicas. The
 * document settles them first. Native code then stores the winners, on the host and the GPU, many at a time.
 */
import { cellArea, overlaps } from '../../api/grid.ts';
import type { CellState } from '../../api/workbook.ts';
import type { Batch } from '../document/batch.ts';
import { clockOf, type Clocks } from '../document/causality.ts';
import { EMPTY, cellsChange, type CellEdit } from '../document/changes.ts';
import { conflictAt } from '../document/conflicts.ts';
import type { Document } from '../document/document.ts';
import { writtenAt } from '../document/reading.ts';
import type { Place } from '../formula/scanner.ts';
import type { Scalar } from '../values/scalar.ts';
import { MAX_MERGED_LAMPORT, Mark, Updates, unpackStamp } from '../values/updates.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { Model } from './model.ts';
import { ReplicaRanks } from './replica-ranks.ts';

/** Enough to be worth a launch on the GPU, and few enough that a flood needs little room of its own. */
const MOST_UPDATES = 2 ** 14;

/** Where the row keys from `start` up to `end` of a column are. A batch gives one after another of them. */
interface Located {
  readonly sheet: number;
  readonly column: number;
  readonly start: number;
  readonly end: number;
  readonly isOnGrid: boolean;
  readonly top: number;
  readonly left: number;
}

export class CellMerge {
  readonly #document: Document;
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #ranks = new ReplicaRanks();
  readonly #opened: Clocks;
  readonly #one: Updates;
  #updates: Updates;
  #isFlood = false;
  #located: Located | undefined;

  constructor(document: Document, model: Model, store: ValueStore) {
    this.#document = document;
    this.#model = model;
    this.#store = store;
    this.#opened = document.version.clocks;
    this.#updates = this.#one = new Updates(store.texts, 1);
  }

  /** Catches up with edits that have won their cells in the document, in that order. */
  merge(edits: readonly CellEdit[]): void {
    this.#prepare(new Set(edits.map(({ stamp }) => stamp.replica)), edits.length);
    for (const { stamp, changes } of edits) {
      const { sheet, row, column, content } = changes[0];
      this.offer(sheet, row, column, stamp.lamport, this.#ranks.get(stamp.replica)!, content.value);
    }
    this.end();
  }

  /** Makes ready for the writes of a batch, and returns the ranks of its replicas. */
  begin({ lineage: { replicas }, singleCells }: Batch): number[] {
    this.#prepare(replicas, Math.min(singleCells, MOST_UPDATES));
    this.#isFlood = singleCells > MOST_UPDATES;
    return replicas.map((replica) => this.#ranks.get(replica)!);
  }

  /** Takes a write that has won its cell in the document. Lines go by key. */
  offer(sheet: number, row: number, column: number, lamport: number, rank: number, value: Scalar): void {
    if (lamport > MAX_MERGED_LAMPORT) {
      this.#flush();
      this.#model.absorb([cellsChange({ sheet, row, rows: 1, column, columns: 1 }, EMPTY)]);
      return;
    }
    let at = this.#located;
    if (at?.sheet !== sheet || at.column !== column || row < at.start || row >= at.end)
      this.#located = at = this.#locate(sheet, row, column);
    if (!at.isOnGrid) return;
    this.#updates.add(sheet, at.top + row - at.start, at.left, { lamport, rank, marks: 0 }, value);
    if (this.#updates.length === this.#updates.places.length) this.#flush();
  }

  end(): void {
    this.#flush();
    this.#updates = this.#one;
    this.#isFlood = false;
  }

  /** Null for a cell that has never been written. */
  stateOf(place: Place): CellState | null {
    const { sheet, row, column } = place;
    const written = writtenAt(this.#document, place);
    if (!written) return null;
    const { stamp, content } = written;
    if (unpackStamp(this.#store.engine.stamp(sheet, column, row)).marks & Mark.Locked) return 'locked';
    const own = cellArea(row, column);
    if (this.#model.changed.some((region) => region.sheet === sheet && overlaps(region.area, own))) return 'pending';
    if (conflictAt(this.#document, place)) return 'conflict';
    if (content.kind === 'scalar' && content.value === null) return 'deleted';
    const isMerged = stamp.replica !== this.#document.replica && stamp.lamport > clockOf(this.#opened, stamp.replica);
    return isMerged ? 'merged' : 'active';
  }

  #prepare(replicas: Iterable<string>, count: number): void {
    for (const replica of replicas) if (this.#ranks.add(replica)) this.#store.engine.forgetStamps();
    if (count > 1) this.#updates = new Updates(this.#store.texts, count);
    this.#located = undefined;
  }

  #flush(): void {
    const updates = this.#updates;
    if (updates.length === 0) return;
    const { columns, places } = updates;
    const stored = this.#store.engine.merge(columns, updates.records, places);
    for (let i = 0; i < stored;) {
      const target = updates.targetOf(places[i]!);
      const [sheet, column] = [columns[2 * target]!, columns[2 * target + 1]!];
      const rows: number[] = [];
      for (; i < stored && updates.targetOf(places[i]!) === target; i++) {
        const row = updates.rowOf(places[i]!);
        if (updates.isTombstone(places[i]!)) this.#model.absorbErased({ sheet, row, column });
        else rows.push(row);
      }
      if (rows.length > 0) this.#model.absorbStored(sheet, column, rows);
    }
    // After a flood they would take as much room as its values do, and only winners are ever offered.
    if (this.#isFlood) this.#store.engine.forgetStamps();
    updates.clear();
  }

  #locate(sheet: number, row: number, column: number): Located {
    const { lines } = this.#document.sheet(sheet);
    const [down, across] = [lines.rows.locate(row), lines.columns.locate(column)];
    const isOnGrid = down.present && across.present && this.#document.sheetNames.has(sheet);
    return { sheet, column, start: row, end: row + down.count, isOnGrid, top: down.index, left: across.index };
  }
}
