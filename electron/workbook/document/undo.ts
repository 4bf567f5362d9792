/** Undo takes back only its own replica's edits: what others have written since, or meanwhile, is spared. */
import { isDeepStrictEqual } from 'node:util';
import type { Axis } from '../../api/grid.ts';
import { cellsChange, type Block, type Change, type Content, type Lines } from './changes.ts';
import { agreeAt } from './conflicts.ts';
import { idOfTable } from './definitions.ts';
import type { Document } from './document.ts';
import { inverseOf } from './inverse.ts';
import type { Stamp, Written } from './registers.ts';
import { RunMap, type Run } from './run-map.ts';
import { blockOfLines } from './sheet.ts';

/** A `change` that puts back part of what `undone` replaced. That was made with the stamp. */
export interface Reversal {
  readonly change: Change;
  readonly undone: Change;
  readonly stamp: Stamp;
}

type Of<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

const isSame = (a: Content, b: Content): boolean =>
  a === b || (a.kind !== 'values' && b.kind !== 'values' && agreeAt(a, b, 0));

class Sparing {
  readonly #document: Document;
  readonly #stamp: Stamp;
  readonly #othersWroteSince: boolean;

  constructor(document: Document, stamp: Stamp) {
    this.#document = document;
    this.#stamp = stamp;
    this.#othersWroteSince = document.causality.hasOthersAfter(stamp);
  }

  partsOf(change: Change, undone: Change): Change[] {
    const document = this.#document;
    switch (change.kind) {
      case 'cells':
        return this.#cells(change, (undone as typeof change).content);
      case 'format': {
        const all = [...document.sheet(change.sheet).formats[change.aspect].within(change)];
        const own = all.filter(([, held]) => this.#isOwn(held, (undone as typeof change).value));
        return own.length === all.length ? [change] : own.map(([block]) => ({ ...change, ...block }));
      }
      case 'sizeLines':
      case 'hideLines': {
        const { sizes, hidden } = document.sheet(change.sheet);
        const { column, row, rows } = blockOfLines(change);
        const held = (change.kind === 'sizeLines' ? sizes : hidden[change.cause]).within(column, row, row + rows);
        const written = undone.kind === 'sizeLines' ? undone.pixels : (undone as Of<'hideLines'>).hidden;
        return linesBut(
          change,
          held.filter(({ value }) => !this.#isOwn<unknown>(value, written)),
        );
      }
      case 'showLines': {
        const { sheet, axis, first, count, visible } = change;
        const held = document.sheet(sheet).lines[axis].visibilityWithin(first, first + count);
        const theirs = held.filter(({ value }) => !this.#isOwn(value, !visible));
        return linesBut(change, [...theirs, ...(visible ? [] : this.#filledByOthers(sheet, axis, first, count))]);
      }
      case 'defineTable':
        return this.#table(change, undone as typeof change);
      case 'insertLines':
      case 'sortLines':
      case 'insertSheet':
        return [change];
      case 'showSheet':
      case 'nameSheet':
      case 'defineName':
      case 'label':
      case 'setItem':
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904': {
        const deletesSheet = change.kind === 'showSheet' && !change.visible;
        if (deletesSheet && this.#filledByOthers(change.sheet, 'columns', 0, Infinity).length > 0) return [];
        const stamp = document.stampUnder(change);
        const content = change.kind === 'showSheet' ? undone : inverseOf(document, undone)[0];
        return stamp && this.#isOwn({ stamp, content }, undone, isDeepStrictEqual) ? [change] : [];
      }
    }
  }

  /** The stamp cannot tell alone, since an undo puts another's value back under its own. */
  #isOwn<T>({ stamp, content }: Written<T>, written: T, same: (a: T, b: T) => boolean = Object.is): boolean {
    return stamp.replica === this.#stamp.replica && (!this.#othersWroteSince || same(content, written));
  }

  /** A value that had lost to this one comes back. Where several had, the conflict is left to be settled. */
  #cells(change: Of<'cells'>, written: Content): Change[] {
    const { cells } = this.#document.sheet(change.sheet);
    const [start, end] = [change.row, change.row + change.rows];
    const parts: Change[] = [];
    let isWhole = true as boolean;
    for (let column = change.column; column < change.column + change.columns; column++) {
      const block = (run: Run<unknown>): Block => ({
        ...change,
        row: run.start,
        rows: run.end - run.start,
        column,
        columns: 1,
      });
      const contents = new RunMap<Content>();
      const replace = (run: Run<unknown>, content?: Content): void => {
        contents.set(run.start, run.end, content);
        isWhole = false;
      };
      contents.set(start, end, change.content);
      for (const run of cells.contested(column, start, end))
        replace(run, run.value.length === 2 ? run.value[1]!.content : undefined);
      for (const run of cells.within(column, start, end)) if (!this.#isOwn(run.value, written, isSame)) replace(run);
      for (const run of contents.within(start, end)) parts.push(cellsChange(block(run), run.value));
    }
    return isWhole ? [change] : parts;
  }

  /** The lines in which others have since written something. */
  #filledByOthers(sheet: number, axis: Axis, first: number, count: number): { start: number; end: number }[] {
    if (!this.#othersWroteSince) return [];
    const { cells } = this.#document.sheet(sheet);
    const isTheirs = ({ value: { stamp, content } }: Run<Written<Content>>): boolean =>
      stamp.replica !== this.#stamp.replica &&
      stamp.lamport > this.#stamp.lamport &&
      (content.kind !== 'scalar' || content.value !== null);
    return axis === 'rows'
      ? cells.columns(0, Infinity).flatMap((column) => cells.within(column, first, first + count).filter(isTheirs))
      : cells
          .columns(first, count)
          .filter((column) => cells.within(column, 0, Infinity).some(isTheirs))
          .map((column) => ({ start: column, end: column + 1 }));
  }

  /** The definition and each column's name are taken back apart. */
  #table(change: Of<'defineTable'>, undone: Of<'defineTable'>): Change[] {
    const registers = this.#document.definitions.tables.get(idOfTable(change.name))!;
    const isOwn = registers.stamp?.replica === this.#stamp.replica;
    const base = isOwn ? change.table : registers.table;
    if (!base || !change.table) return isOwn ? [change] : [];
    const [before, written, now] = [change.table, undone.table, registers.table].map(
      (table) => new Map(table?.columns.map(({ key, name }) => [key, name])),
    );
    const columns = base.columns.map(({ key, name }) => {
      const held = now!.get(key) ?? name;
      return { key, name: held === written!.get(key) ? (before!.get(key) ?? held) : held };
    });
    return isOwn || !isDeepStrictEqual(columns, base.columns) ? [{ ...change, table: { ...base, columns } }] : [];
  }
}

function linesBut(change: Change & Lines, spared: readonly { start: number; end: number }[]): Change[] {
  if (spared.length === 0) return [change];
  const lines = new RunMap<true>();
  lines.set(change.first, change.first + change.count, true);
  for (const { start, end } of spared) lines.set(start, end, undefined);
  return lines.within(0, Infinity).map(({ start, end }) => ({ ...change, first: start, count: end - start }));
}

/** The parts of a reversal that spare others' edits. A change to cells that is needed whole comes back as it is. */
export const sparingOthers = (document: Document, { change, undone, stamp }: Reversal): Change[] =>
  new Sparing(document, stamp).partsOf(change, undone);
