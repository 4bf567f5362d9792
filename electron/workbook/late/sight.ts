/** How the sheets, lines and names that an edit's author saw stand to those that the workbook has now. */
import type { Area, Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { LAYOUT_KINDS } from '../document/layout-kinds.ts';
import { isDefining } from '../document/definitions.ts';
import { Document } from '../document/document.ts';
import type { Lines } from '../document/changes.ts';
import type { Stamp } from '../document/registers.ts';
import type { Stretch } from '../document/sequence.ts';
import { sharedLines } from '../document/sorted-lines.ts';
import { sheetById } from '../sheet-names.ts';
import { sameStamp } from '../storage/log.ts';

/** Lines that are still consecutive, and how far from the first that was asked for they were seen. */
export interface Moved extends Stretch {
  readonly offset: number;
}

interface Sort {
  readonly lines: Lines;
  readonly stamp: Stamp;
}

const sortedSince = (axis: Axis): Refusal =>
  new Refusal(`Those ${axis} have been sorted since, and hold other records now.`);

const latestOf = (stamps: readonly Stamp[]): number => Math.max(0, ...stamps.map(({ lamport }) => lamport));

const observed = new WeakMap<Document, { readonly revision: number; readonly time: number }>();

/** A Lamport time at which the document had its present structure. It spares most edits a walk of the causal graph. */
function unchangedSince(document: Document): number {
  const revision = document.structureRevision;
  if (observed.get(document)?.revision !== revision)
    observed.set(document, { revision, time: latestOf(document.heads) });
  return observed.get(document)!.time;
}

export class Sight {
  readonly now: Document;
  /** It has no cells. */
  readonly seen: Document;
  readonly #sortsUnseen: readonly Sort[];

  private constructor(now: Document, seen: Document, sortsUnseen: readonly Sort[]) {
    this.#sortsUnseen = sortsUnseen;
    this.now = now;
    this.seen = seen;
  }

  /** For one who has seen the heads `basis`, and the edits `own` besides. Undefined if nothing has moved since. */
  static of(now: Document, basis: readonly Stamp[], own: readonly Stamp[]): Sight | undefined {
    if (latestOf(basis) > unchangedSince(now)) return undefined;
    const wasShown = now.causality.seenBy(basis);
    const hasSeen = (stamp: Stamp): boolean => wasShown(stamp) || own.some((other) => sameStamp(other, stamp));
    const layout = now.structure.filter(({ change }) => LAYOUT_KINDS.has(change.kind) || isDefining(change));
    // One can tell where an insert of one's own will put things, but not a sort.
    const sorts = layout.flatMap(({ stamp, change }) =>
      change.kind === 'sortLines' && !wasShown(stamp) ? { lines: change, stamp } : [],
    );
    if (sorts.length === 0 && layout.every(({ stamp }) => hasSeen(stamp))) return undefined;
    const seen = new Document(now.id, now);
    for (const { stamp, change } of layout) {
      // What was inserted unseen stays as if deleted, since the author's own inserts may have been placed by it.
      if (hasSeen(stamp) || change.kind === 'insertLines' || change.kind === 'insertSheet') seen.apply(change, stamp);
      if (hasSeen(stamp)) continue;
      if (change.kind === 'insertLines') {
        const { sheet, axis, first, count } = change;
        seen.apply({ kind: 'showLines', sheet, axis, first, count, visible: false }, stamp);
      } else if (change.kind === 'insertSheet') {
        seen.apply({ kind: 'showSheet', sheet: change.sheet, visible: false }, stamp);
      }
    }
    return new Sight(now, seen, sorts);
  }

  sheet(id: string): number {
    return sheetById(this.now, id);
  }

  /** Where the lines that were seen from `first` to `last` are now, in order. Refuses if none is left. */
  lines(sheet: number, axis: Axis, first: number, last: number): Moved[] {
    const lines = this.now.sheet(sheet).lines[axis];
    const moved = this.seen
      .sheet(sheet)
      .lines[axis].stretchesAt(first, last)
      .flatMap(({ key, position, count }) =>
        lines.stretchesOf(key, count).map((part) => ({ ...part, offset: position - first + part.key - key })),
      );
    if (moved.length > 0) return moved;
    throw new Refusal(`Someone else has deleted ${first === last ? `that ${axis.slice(0, -1)}` : `those ${axis}`}.`);
  }

  /** For an edit that would destroy what the lines hold now, and leave no conflict to tell of it. */
  checkUnsorted(sheet: number, axis: Axis, lines: readonly Stretch[]): void {
    if (lines.some((stretch) => this.#sortsOf(sheet, axis, stretch).length > 0)) throw sortedSince(axis);
  }

  /** For a write that follows `parents`. Where they take in the sort, it would replace another record's cell unmarked. */
  checkWritable(sheet: number, [rows, columns]: readonly [Stretch, Stretch], parents: readonly Stamp[]): void {
    const { cells } = this.now.sheet(sheet);
    const tookInColumns = ({ lines: { first, count }, stamp }: Sort): boolean =>
      cells
        .columns(columns.key, columns.count)
        .some((column) =>
          cells.within(column, first, first + count).some(({ value }) => sameStamp(value.stamp, stamp)),
        );
    const follows = ({ stamp }: Sort): boolean => this.now.causality.seenBy(parents)(stamp);
    if (this.#sortsOf(sheet, 'rows', rows).some((sort) => follows(sort) && tookInColumns(sort)))
      throw sortedSince('rows');
  }

  #sortsOf(sheet: number, axis: Axis, { key: first, count }: Stretch): Sort[] {
    return this.#sortsUnseen.filter(({ lines }) => sharedLines(lines, { sheet, axis, first, count }));
  }

  /** The parts that an area has come apart into. */
  parts(sheet: number, { top, left, bottom, right }: Area): [rows: Moved, columns: Moved][] {
    const across = this.lines(sheet, 'columns', left, right);
    return this.lines(sheet, 'rows', top, bottom).flatMap((rows) =>
      across.map((columns): [Moved, Moved] => [rows, columns]),
    );
  }
}
