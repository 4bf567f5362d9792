/**
 * The way in for operations that set one cell to a constant, from one keystroke to a flood from other replicas. Native
 * code settles them among themselves and stores the values, so the document and the model see only each cell's winner.
 */
import { cellArea, overlaps } from '../../api/grid.ts';
import type { CellState } from '../../api/workbook.ts';
import type { Block, Content, Operation } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { writtenAt } from '../document/reading.ts';
import { isLater } from '../document/registers.ts';
import type { Place } from '../formula/scanner.ts';
import { MAX_MERGED_LAMPORT, Mark, Updates, unpackStamp } from '../values/updates.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { Model } from './model.ts';
import { ReplicaRanks } from './replica-ranks.ts';

export interface CellEdit extends Operation {
  readonly changes: readonly [Block & { readonly kind: 'cells'; readonly content: Content & { kind: 'scalar' } }];
}

export function isCellEdit(operation: Operation): operation is CellEdit {
  const change = operation.changes[0];
  return (
    operation.changes.length === 1 &&
    change?.kind === 'cells' &&
    change.content.kind === 'scalar' &&
    change.rows * change.columns === 1 &&
    operation.stamp.lamport <= MAX_MERGED_LAMPORT
  );
}

export class CellMerge {
  readonly #document: Document;
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #ranks = new ReplicaRanks();
  readonly #one: Updates;

  constructor(document: Document, model: Model, store: ValueStore) {
    this.#document = document;
    this.#model = model;
    this.#store = store;
    this.#one = new Updates(store.texts, 1);
  }

  /** The model must be up to date. The document may have applied the edits already, or only recorded them. */
  merge(edits: readonly CellEdit[]): void {
    for (const { stamp } of edits) if (this.#ranks.add(stamp.replica)) this.#store.engine.forgetStamps();
    const updates = edits.length === 1 ? this.#one : new Updates(this.#store.texts, edits.length);
    updates.clear();
    const offered = edits.filter((edit) => this.#offer(edit, updates));

    const kept: Place[] = [];
    const overruled: Place[] = [];
    const stored = this.#store.engine.merge(updates.columns, updates.records, updates.places);
    for (let i = 0; i < stored; i++) {
      const index = updates.places[i]!;
      const { stamp, changes } = offered[index]!;
      const [change] = changes;
      const held = this.#document.sheet(change.sheet).cells.writtenAt(change.column, change.row);
      // Native code knows nothing of fills, pastes and formulas, which may be later.
      const wins = !held || !isLater(held.stamp, stamp);
      if (wins && held?.stamp !== stamp) this.#document.apply(change, stamp);
      // A tombstone is read from the document again too, so that it does not widen the sheet's extent.
      (wins && change.content.value !== null ? kept : overruled).push(updates.placeOf(index));
    }
    this.#model.absorbStored(kept, overruled);
  }

  /** Null for a cell that has never been written. */
  stateOf(place: Place): CellState | null {
    const { sheet, row, column } = place;
    const written = writtenAt(this.#document, place);
    if (!written) return null;
    const { stamp, content } = written;
    const held = unpackStamp(this.#store.engine.stamp(sheet, column, row));
    const marks = held.lamport === stamp.lamport && held.rank === this.#ranks.get(stamp.replica) ? held.marks : 0;
    if (marks & Mark.Locked) return 'locked';
    const own = cellArea(row, column);
    if (this.#model.changed.some((region) => region.sheet === sheet && overlaps(region.area, own))) return 'pending';
    if (marks & Mark.Conflict) return 'conflict';
    if (content.kind === 'scalar' && content.value === null) return 'deleted';
    return marks & Mark.Foreign ? 'merged' : 'active';
  }

  /** A cell that is not on the grid now is the document's affair alone. */
  #offer({ stamp, changes: [change] }: CellEdit, updates: Updates): boolean {
    const { lines } = this.#document.sheet(change.sheet);
    const row = lines.rows.locate(change.row);
    const column = lines.columns.locate(change.column);
    if (!row.present || !column.present || !this.#document.sheetNames.has(change.sheet)) {
      this.#document.apply(change, stamp);
      return false;
    }
    const marks = stamp.replica === this.#document.replica ? 0 : Mark.Foreign;
    const ranked = { lamport: stamp.lamport, rank: this.#ranks.get(stamp.replica)!, marks };
    updates.add(change.sheet, row.index, column.index, ranked, change.content.value);
    return true;
  }
}
