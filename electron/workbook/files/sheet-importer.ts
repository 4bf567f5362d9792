/** Gathers a sheet's cells into runs of values, formulas and formats, each of which is one change. */
import { WHOLE_SHEET, type Area } from '../../api/grid.ts';
import type { Transaction } from '../document/transaction.ts';
import { distinctNames } from '../document/tables.ts';
import { refitRows } from '../formatting/row-fit.ts';
import { formulaOfTable, type DataTable } from '../formula/data-table.ts';
import { sameFormula, type Formula } from '../formula/formula.ts';
import { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import type { FilterDefinition, FormulaText, SheetFormatting, SheetSink, TableDefinition } from './exchange.ts';
import { ExternalFormulas, movedTo } from './external-formulas.ts';
import { FilledTexts } from './filled-texts.ts';
import { importFilter } from './filters.ts';
import { importFormatting } from './formatting.ts';

const FIRST_BLOCK = 8;
const LARGEST_BLOCK = 2 ** 16;
/** Storing this many blanks costs less than starting another run. */
const BRIDGED_GAP = 16;

interface Run<T> {
  readonly area: Omit<Area, 'bottom'> & { bottom: number };
  readonly value: T;
}

/** Runs of equal things down each column. */
class Runs<T> {
  readonly #open: (Run<T> | undefined)[] = [];
  readonly all: Run<T>[] = [];
  readonly #same: (a: T, b: T) => boolean;

  constructor(same: (a: T, b: T) => boolean) {
    this.#same = same;
  }

  add(row: number, column: number, value: T, top = row): void {
    const run = this.#open[column];
    if (run?.area.bottom === top - 1 && this.#same(run.value, value)) run.area.bottom = row;
    else this.all.push((this.#open[column] = { area: { top, left: column, bottom: row, right: column }, value }));
  }
}

interface ValueRun {
  readonly top: number;
  length: number;
  values: Boxes;
}

export type ReadFormula = (text: FormulaText, sheet: number) => { formula: Formula; isExternal: boolean };

export class SheetImporter implements SheetSink {
  /** Reading saved results takes time, so it starts with the first formula that needs its own. */
  savedValue: SheetSink['savedValue'];
  readonly external = new ExternalFormulas();
  readonly #transaction: Transaction;
  readonly #sheet: number;
  readonly #read: ReadFormula;
  readonly #values: (ValueRun | undefined)[] = [];
  readonly #formulas = new Runs(sameFormula);
  readonly #formats = new Runs<string>(Object.is);
  readonly #shared = new WeakMap<FormulaText, ReturnType<ReadFormula>>();
  readonly #filled = new FilledTexts();
  /** Bridged gaps would erase cells that come out of order. */
  readonly #lowestRows: number[] = [];

  constructor(transaction: Transaction, sheet: number, read: ReadFormula) {
    this.#transaction = transaction;
    this.#sheet = sheet;
    this.#read = read;
  }

  value(row: number, column: number, value: Scalar): void {
    if (value === null) return;
    let run = this.#values[column];
    const gap = run ? row - run.top - run.length : -1;
    const mayBridge = run !== undefined && run.top + run.length > (this.#lowestRows[column] ?? 0);
    if (!run || gap < 0 || gap > (mayBridge ? BRIDGED_GAP : 0) || run.length + gap >= LARGEST_BLOCK) {
      this.#closeValues(column);
      run = this.#values[column] = {
        top: row,
        length: 0,
        values: new Boxes(this.#transaction.document.texts, FIRST_BLOCK),
      };
    }
    if (row - run.top >= run.values.length)
      run.values = run.values.resized(Math.min(4 * (row - run.top), LARGEST_BLOCK));
    while (run.top + run.length < row) run.values.set(run.length++, null);
    run.values.set(run.length++, value);
    this.#lowestRows[column] = Math.max(this.#lowestRows[column] ?? 0, row);
  }

  formula(row: number, column: number, text: FormulaText): void {
    const isShared = text.row !== row || text.column !== column;
    const filled = isShared ? undefined : this.#filled.recognise(text);
    if (filled) {
      this.#formulas.add(row, column, filled);
      return;
    }
    const read = this.#shared.get(text) ?? this.#read(text, this.#sheet);
    if (isShared) this.#shared.set(text, read);
    if (!read.isExternal) {
      // Each formula that cannot be read is counted as it is scanned.
      if (!isShared && read.formula.template.fault === undefined) this.#filled.learn(text, read.formula);
      this.#formulas.add(row, column, read.formula);
      return;
    }
    this.external.add(row, column, this.#read(movedTo(text, row, column), this.#sheet).formula);
    this.savedValue = this.external.keep;
  }

  defineTable(table: TableDefinition): void {
    this.#transaction.defineTable({ ...table, sheet: this.#sheet, columns: distinctNames(table.columns) });
  }

  defineDataTable(table: DataTable): void {
    const value = formulaOfTable(this.#transaction.document.templates, this.#sheet, table);
    this.#formulas.all.push({ area: { ...table.area }, value });
  }

  defineFilter(filter: FilterDefinition, table?: TableDefinition): void {
    importFilter(this.#transaction, this.#sheet, filter, table);
  }

  numberFormat(row: number, column: number, code: string, top?: number): void {
    this.#formats.add(row, column, code, top);
  }

  columnWidth(left: number, right: number, pixels: number): void {
    this.#transaction.setColumnWidth(this.#sheet, left, right, pixels);
  }

  format(formatting: SheetFormatting): void {
    importFormatting(this.#transaction, this.#sheet, formatting);
  }

  /** Formulas go last, as they may lie in bridged gaps. */
  finish(): void {
    this.#values.forEach((_, column) => {
      this.#closeValues(column);
    });
    for (const { area, value } of this.#formulas.all) this.#transaction.setFormula(this.#sheet, area, value);
    this.external.write(this.#transaction, this.#sheet);
    for (const { area, value } of this.#formats.all) this.#transaction.setNumberFormat(this.#sheet, area, value);
    refitRows(this.#transaction, { sheet: this.#sheet, area: WHOLE_SHEET });
  }

  #closeValues(column: number): void {
    const run = this.#values[column];
    if (run) this.#transaction.setValues(this.#sheet, run.top, column, run.values.resized(run.length));
  }
}
