/** Builds one operation from edits given by position. Each takes effect at once, so later ones can build on it. */
import type { Area, Axis } from '../../api/grid.ts';
import { LINE_LIMITS, withTemplate, type Formula } from '../formula/formula.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import { FORMAT_ASPECTS, type FormatAspect, type HidingCause } from './aspects.ts';
import { bind, bindName } from './binding.ts';
import { EMPTY, cellsChange, type Block, type Change, type Operation } from './changes.ts';
import { idOfTable, keyAfter } from './definitions.ts';
import type { Document } from './document.ts';
import { nameAfter } from './identities.ts';
import { inverseOf } from './inverse.ts';
import { bindItem, type ItemContent, type ItemKind } from './items.ts';
import type { CellRegisters, Stamp } from './registers.ts';
import type { Stretch } from './sequence.ts';
import { bindTable, keyOfTable, type Table } from './tables.ts';
import type { Reversal } from './undo.ts';

/** Long columns of values are cut up, so that storage can take them a part at a time. */
const MAX_BLOCK_VALUES = 2 ** 16;

const blockOf = (sheet: number, rows: Stretch, columns: Stretch): Block => ({
  sheet,
  row: rows.key,
  rows: rows.count,
  column: columns.key,
  columns: columns.count,
});

/** A replica's operations descend from each other, and from nothing that is not here. */
function withOwnLatest(document: Document, replica: string, parents: readonly Stamp[]): Stamp[] {
  const others = parents.filter((parent) => parent.replica !== replica && parent.lamport > 0 && document.has(parent));
  const lamport = document.causality.clockOf(replica);
  return lamport > 0 ? [...others, { lamport, replica }] : others;
}

export interface Authorship {
  /** Whose edit it is. The default is the document's own replica. */
  readonly replica?: string;
  /** For an edit that was typed earlier: the heads as they were then. It is concurrent with all that has come since. */
  readonly parents?: readonly Stamp[];
}

export class Transaction {
  readonly document: Document;
  readonly #parents: readonly Stamp[];
  readonly #isLate: boolean;
  readonly #stamp: Stamp;
  readonly #changes: Change[] = [];
  /** Last first. */
  readonly #undoing: Reversal[] | undefined;

  constructor(document: Document, { undoable, replica, parents }: { undoable: boolean } & Authorship) {
    this.document = document;
    this.#stamp = document.nextStamp(replica);
    this.#isLate = parents !== undefined;
    this.#parents = parents ? withOwnLatest(document, this.#stamp.replica, parents) : document.heads;
    this.#undoing = undoable ? [] : undefined;
  }

  get isEmpty(): boolean {
    return this.#changes.length === 0;
  }

  get changes(): readonly Change[] {
    return this.#changes;
  }

  /** What undoes the changes so far. */
  get inverse(): Reversal[] {
    return this.#undoing?.toReversed() ?? [];
  }

  commit(): Operation {
    const operation = { stamp: this.#stamp, parents: this.#parents, changes: this.#changes };
    if (!this.document.has(this.#stamp)) this.document.record(operation);
    return operation;
  }

  apply(wanted: Change): void {
    const change = wanted.kind === 'defineTable' ? this.#markingRenames(wanted) : wanted;
    if (this.#isLate && this.isEmpty) this.document.record({ stamp: this.#stamp, parents: this.#parents });
    if (this.#undoing) {
      for (const part of inverseOf(this.document, change).reverse())
        this.#undoing.push({ change: part, undone: change, stamp: this.#stamp });
    }
    this.document.apply(change, this.#stamp);
    this.#changes.push(change);
  }

  setScalar(sheet: number, area: Area, value: Scalar): void {
    if (value === null) {
      for (const block of this.#writtenBlocks(sheet, area, this.document.sheet(sheet).cells))
        this.apply(cellsChange(block, EMPTY));
      return;
    }
    for (const [rows, columns] of this.#stretches(sheet, area)) {
      this.apply(cellsChange(blockOf(sheet, rows, columns), { kind: 'scalar', value }));
    }
  }

  /** The document keeps `values`, which must not change afterwards. */
  setValues(sheet: number, top: number, column: number, values: Boxes): void {
    for (let first = top; first < top + values.length; first += MAX_BLOCK_VALUES) {
      const bottom = Math.min(first + MAX_BLOCK_VALUES, top + values.length) - 1;
      for (const [rows, columns] of this.#stretches(sheet, { top: first, left: column, bottom, right: column })) {
        const content = { kind: 'values', values, origin: rows.key - (rows.position - top) } as const;
        this.apply(cellsChange(blockOf(sheet, rows, columns), content));
      }
    }
  }

  setFormula(sheet: number, area: Area, shown: Formula): void {
    const formula = this.#stored(shown, sheet);
    for (const stretches of this.#stretches(sheet, area)) {
      for (const part of bind(formula, ...stretches, this.document.findLines)) {
        this.apply(cellsChange(blockOf(sheet, part.rows, part.columns), { kind: 'formula', formula: part.formula }));
      }
    }
  }

  setNumberFormat(sheet: number, area: Area, value: string | null): void {
    this.setFormat(sheet, area, 'number', value);
  }

  setFormat(sheet: number, area: Area, aspect: FormatAspect, value: string | null): void {
    const registers = this.document.sheet(sheet).formats[aspect];
    for (const stretches of this.#stretches(sheet, area)) {
      const block = blockOf(sheet, ...stretches);
      // The default needs writing only over what is not the default.
      if (value !== null || registers.within(block).some(([, { content }]) => content !== null))
        this.apply({ kind: 'format', ...block, aspect, value });
    }
  }

  clearFormats(sheet: number, area: Area): void {
    for (const aspect of FORMAT_ASPECTS) this.setFormat(sheet, area, aspect, null);
  }

  /** Null is the default size. */
  sizeLines(sheet: number, axis: Axis, first: number, last: number, pixels: number | null): void {
    for (const { key, count } of this.document.sheet(sheet).lines[axis].stretchesAt(first, last))
      this.apply({ kind: 'sizeLines', sheet, axis, first: key, count, pixels });
  }

  setColumnWidth(sheet: number, left: number, right: number, pixels: number): void {
    this.sizeLines(sheet, 'columns', left, right, pixels);
  }

  hideLines(sheet: number, axis: Axis, first: number, last: number, cause: HidingCause, hidden: boolean): void {
    for (const { key, count } of this.document.sheet(sheet).lines[axis].stretchesAt(first, last))
      this.apply({ kind: 'hideLines', sheet, axis, first: key, count, cause, hidden });
  }

  insertLines(sheet: number, axis: Axis, index: number, count: number): void {
    const after = index === 0 ? null : this.document.sheet(sheet).lines[axis].at(index - 1).index;
    const first = this.document.identities.keyOf([this.#newName(), 0]);
    this.apply({ kind: 'insertLines', sheet, axis, after, first, count });
  }

  deleteLines(sheet: number, axis: Axis, index: number, count: number): void {
    const lines = this.document.sheet(sheet).lines[axis];
    const limit = LINE_LIMITS[axis];
    // The lines that a sheet starts with can run out, after the whole grid has been deleted some hundreds of times.
    if (lines.length - count < limit) this.insertLines(sheet, axis, limit, limit);
    for (const stretch of lines.stretchesAt(index, index + count - 1)) {
      this.apply({ kind: 'showLines', sheet, axis, first: stretch.key, count: stretch.count, visible: false });
    }
  }

  noteSortedRows(sheet: number, top: number, bottom: number): void {
    for (const { key, count } of this.document.sheet(sheet).lines.rows.stretchesAt(top, bottom))
      this.apply({ kind: 'sortLines', sheet, axis: 'rows', first: key, count });
  }

  /** Adds it after the others, and returns its number. */
  addSheet(name: string): number {
    const sheet = this.document.identities.sheets.numberOf(this.#newName());
    this.apply({ kind: 'insertSheet', sheet, after: [...this.document.sheetNames.keys()].at(-1) ?? null });
    this.apply({ kind: 'nameSheet', sheet, name });
    return sheet;
  }

  /** For a new table or defined name: a key that no other replica will choose. */
  newKey(name: string): string {
    return keyAfter(name, this.#newName());
  }

  /** Null removes it. */
  defineName(
    scope: number | null,
    name: string,
    shown: Formula | null,
    key = this.document.keyOfName(scope, name),
  ): void {
    const formula = shown && bindName(this.#stored(shown, scope ?? 0), this.document.findLines);
    this.apply({ kind: 'defineName', scope, name: key, formula });
  }

  defineTable(table: Table): void {
    this.apply({ kind: 'defineTable', name: keyOfTable(table), table: bindTable(table, this.document.findLines) });
  }

  removeTable(table: Table): void {
    this.apply({ kind: 'defineTable', name: keyOfTable(table), table: null });
  }

  /** Null removes it. */
  setItem<T>({ type }: ItemKind<T>, sheet: number, key: string, content: ItemContent<T> | null): void {
    this.apply({ kind: 'setItem', sheet, type, key, item: content && bindItem(content, this.document.findLines) });
  }

  /** Sets it under a key that no other replica will choose, and returns that. */
  addItem<T>(kind: ItemKind<T>, sheet: number, content: ItemContent<T>): string {
    const key = this.#newName();
    this.setItem(kind, sheet, key, content);
    return key;
  }

  #markingRenames(change: Extract<Change, { kind: 'defineTable' }>): Change {
    const registers = this.document.definitions.tables.get(idOfTable(change.name));
    return registers && change.table ? { ...change, table: registers.markingRenames(change.table) } : change;
  }

  #stored(formula: Formula, sheet: number): Formula {
    return withTemplate(formula, this.document.storedTemplate(formula.template, sheet));
  }

  #newName(): string {
    return nameAfter(this.#stamp, this.#changes.length);
  }

  #stretches(sheet: number, area: Area): [rows: Stretch, columns: Stretch][] {
    const { rows, columns } = this.document.sheet(sheet).lines;
    const across = columns.stretchesAt(area.left, area.right);
    const pairs: [Stretch, Stretch][] = [];
    for (const down of rows.stretchesAt(area.top, area.bottom)) for (const part of across) pairs.push([down, part]);
    return pairs;
  }

  /** Erasing needs tombstones only from the first to the last thing written in each column. */
  #writtenBlocks(sheet: number, area: Area, registers: CellRegisters<unknown>): Block[] {
    const blocks: Block[] = [];
    for (const [rows, columns] of this.#stretches(sheet, area)) {
      for (const column of registers.columns(columns.key, columns.count)) {
        const runs = registers.within(column, rows.key, rows.key + rows.count);
        if (runs[0])
          blocks.push({ sheet, row: runs[0].start, rows: runs.at(-1)!.end - runs[0].start, column, columns: 1 });
      }
    }
    return blocks;
  }
}
