/** Whether a document can take writes that came from elsewhere. Each fault is thrown as a clause. */
import { MAX_ROWS, type Axis } from '../../api/grid.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import type { Strip } from './batch.ts';
import type { Lineage } from './causality.ts';
import type { Block, BoundFormula, Change, StampedChange } from './changes.ts';
import type { Document } from './document.ts';
import { RUN_LENGTH, nameOfStamp, stampOfName } from './identities.ts';
import type { BoundRegion } from './regions.ts';
import { isLater, type Stamp } from './registers.ts';

/** Native code has room for 2^16 sheets, and keys for 2^21 runs. Half is left for those that are made here. */
const MAX_SHEETS = 2 ** 15;
const MAX_RUNS = 2 ** 20;
/** Twice what one command may fill. A few bytes must not be able to ask for more memory than that. */
const MAX_FILLED_BY_OPERATION = 2 ** 29;
/** JSON that is much deeper can be read but not written again. */
const MAX_ITEM_DEPTH = 32;

function demand(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault);
}

const isShallow = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  !value ||
  (depth > 0 && Object.values(value).every((part) => isShallow(part, depth - 1)));

/** Takes the writes of one batch in their order. Those that the document has are passed over, as it will do. */
export class WriteChecker {
  readonly #document: Document;
  readonly #places: Map<string, number>;
  /** By each replica's place, its first and last times in the batch. */
  readonly #firsts: Float64Array;
  readonly #lasts: Float64Array;
  readonly #newSheets = new Set<number>();
  /** By their first keys. */
  readonly #newRuns = new Map<number, { sheet: number; axis: Axis; count: number }>();
  readonly #filled = new Map<string, number>();

  constructor(document: Document, { replicas, spans }: Lineage) {
    this.#document = document;
    this.#places = new Map(replicas.map((replica, place) => [replica, place]));
    this.#firsts = new Float64Array(replicas.length).fill(Infinity);
    this.#lasts = new Float64Array(replicas.length);
    for (const { author, first, last } of spans) [this.#firsts[author], this.#lasts[author]] = [first, last];
  }

  checkStrip({ sheet, column, length, rows, authors, times }: Strip): void {
    this.#lines(sheet, 'columns', column);
    this.#lines(sheet, 'rows', rows[length - 1]!);
    for (let i = 0; i < length; i++) this.#stamp(authors[i]!, times[i]!);
  }

  checkChange({ stamp, change }: StampedChange): void {
    this.#stamp(this.#places.get(stamp.replica) ?? -1, stamp.lamport);
    if (!this.#document.has(stamp)) this.#change(change, stamp);
  }

  checkOutcome(): void {
    const { identities, allSheets } = this.#document;
    demand(allSheets.size + this.#newSheets.size > 0, 'it has no sheet');
    demand(this.#newSheets.size === 0 || identities.sheets.size <= MAX_SHEETS, 'it has too many sheets');
    demand(identities.runCount <= MAX_RUNS, 'it inserts lines too many times');
  }

  #change(change: Change, stamp: Stamp): void {
    const { identities } = this.#document;
    switch (change.kind) {
      case 'cells':
        this.#block(change);
        if (change.content.kind === 'formula') this.#formula(change.content.formula);
        if (change.content.kind !== 'scalar' || change.content.value !== null) this.#fill(change, stamp);
        return;
      case 'format':
        this.#block(change);
        return;
      case 'insertLines': {
        const { sheet, axis, after, first, count } = change;
        this.#sheet(sheet);
        if (after !== null) this.#lines(sheet, axis, after);
        this.#insertion(identities.runOf(first), after === null ? '' : identities.runOf(after), stamp);
        demand(first % RUN_LENGTH === 0 && !this.#newRuns.has(first), 'it inserts the same lines twice');
        demand(count <= LINE_LIMITS[axis], 'it inserts more lines than a sheet has');
        this.#newRuns.set(first, { sheet, axis, count });
        return;
      }
      case 'showLines':
      case 'sortLines':
      case 'sizeLines':
      case 'hideLines':
        this.#lines(change.sheet, change.axis, change.first, change.count);
        return;
      case 'insertSheet':
        if (change.after !== null) this.#sheet(change.after);
        this.#insertion(identities.sheets.nameOf(change.sheet), identities.sheets.nameOf(change.after ?? 0), stamp);
        demand(!this.#newSheets.has(change.sheet), 'it inserts the same sheet twice');
        this.#newSheets.add(change.sheet);
        return;
      case 'showSheet':
      case 'nameSheet':
        this.#sheet(change.sheet);
        return;
      case 'defineName':
        if (change.scope !== null) this.#sheet(change.scope);
        if (change.formula) this.#formula(change.formula);
        return;
      case 'defineTable': {
        const { table } = change;
        if (table) for (const { key } of table.columns) this.#region({ ...table, left: key, right: key });
        return;
      }
      case 'setItem':
        this.#sheet(change.sheet);
        demand(isShallow(change.item?.data, MAX_ITEM_DEPTH), 'an item nests too deeply');
        for (const region of change.item?.regions ?? []) if (region) this.#region(region);
        return;
      case 'label':
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904':
    }
  }

  #stamp(place: number, time: number): void {
    demand(time >= this.#firsts[place]! && time <= this.#lasts[place]!, 'an edit is not in its history');
  }

  /** Replicas agree on an order only if each insert has a name of its own, and is no earlier than what it follows. */
  #insertion(name: string, after: string, stamp: Stamp): void {
    demand(name.startsWith(`${nameOfStamp(stamp)}.`), 'an insert is named after another edit');
    demand(after === '' || !isLater(stampOfName(after), stamp), 'an insert follows a later one');
  }

  #sheet(sheet: number): void {
    demand(this.#document.allSheets.has(sheet) || this.#newSheets.has(sheet), 'it names a sheet that does not exist');
  }

  #lines(sheet: number, axis: Axis, first: number, count = 1): void {
    this.#sheet(sheet);
    const offset = first % RUN_LENGTH;
    const added = this.#newRuns.get(first - offset);
    const exists = added
      ? added.sheet === sheet && added.axis === axis && offset + count <= added.count
      : offset + count <= RUN_LENGTH &&
        (first === offset || this.#document.allSheets.get(sheet)?.lines[axis].has(first + count - 1) === true);
    demand(exists, 'it names a line that does not exist');
  }

  #block({ sheet, row, rows, column, columns }: Block): void {
    this.#lines(sheet, 'rows', row, rows);
    this.#lines(sheet, 'columns', column, columns);
  }

  #region({ sheet, top, left, bottom, right }: BoundRegion): void {
    for (const row of [top, bottom]) this.#lines(sheet, 'rows', row);
    for (const column of [left, right]) this.#lines(sheet, 'columns', column);
  }

  #formula({ references }: BoundFormula): void {
    for (const reference of references) {
      if (reference?.qualified) this.#sheet(reference.sheet);
      if (reference?.through !== undefined) this.#sheet(reference.through);
    }
  }

  #fill({ rows, columns }: Block, stamp: Stamp): void {
    const filled = (this.#filled.get(nameOfStamp(stamp)) ?? 0) + rows * columns;
    demand(rows <= MAX_ROWS && filled <= MAX_FILLED_BY_OPERATION, 'an edit fills too many cells');
    this.#filled.set(nameOfStamp(stamp), filled);
  }
}
