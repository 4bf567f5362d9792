/** Collects what a reader finds into one operation, with runs of values, formulas and formats each as one change. */
import type { Area } from '../../api/grid.ts';
import type { Transaction } from '../document/transaction.ts';
import { freeSheetName } from '../editing/structure.ts';
import { someNode } from '../formula/expression.ts';
import { sameFormula, type Formula } from '../formula/formula.ts';
import { scanFormula } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { Boxes } from '../values/boxes.ts';
import { foldCase } from '../values/coercion.ts';
import type { Scalar } from '../values/scalar.ts';
import type { FormulaText, SheetSink, WorkbookSink } from './exchange.ts';
import { counted, listed, quoted } from './faults.ts';

const FIRST_BLOCK = 8;
const LARGEST_BLOCK = 2 ** 16;
/** Storing this many blanks costs less than starting another run. */
const BRIDGED_GAP = 16;

/** Runs of equal things down each column. */
class Runs<T> {
  readonly #open: ({ area: Area; value: T } | undefined)[] = [];
  readonly closed: { area: Area; value: T }[] = [];
  readonly #same: (a: T, b: T) => boolean;

  constructor(same: (a: T, b: T) => boolean) {
    this.#same = same;
  }

  add(row: number, column: number, value: T): void {
    const run = this.#open[column];
    if (run?.area.bottom === row - 1 && this.#same(run.value, value)) (run.area as { bottom: number }).bottom = row;
    else
      this.closed.push((this.#open[column] = { area: { top: row, left: column, bottom: row, right: column }, value }));
  }
}

interface ValueRun {
  readonly top: number;
  length: number;
  values: Boxes;
}

class SheetImporter implements SheetSink {
  readonly #transaction: Transaction;
  readonly #sheet: number;
  readonly #read: (formula: FormulaText, sheet: number) => Formula;
  readonly #values: (ValueRun | undefined)[] = [];
  readonly #formulas = new Runs(sameFormula);
  readonly #formats = new Runs<string>(Object.is);
  readonly #shared = new WeakMap<FormulaText, Formula>();
  /** Bridged gaps would erase cells that come out of order. */
  readonly #lowestRows: number[] = [];

  constructor(transaction: Transaction, sheet: number, read: (formula: FormulaText, sheet: number) => Formula) {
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
    const formula = this.#shared.get(text) ?? this.#read(text, this.#sheet);
    if (text.row !== row || text.column !== column) this.#shared.set(text, formula);
    this.#formulas.add(row, column, formula);
  }

  numberFormat(row: number, column: number, code: string): void {
    this.#formats.add(row, column, code);
  }

  columnWidth(left: number, right: number, pixels: number): void {
    this.#transaction.setColumnWidth(this.#sheet, left, right, pixels);
  }

  /** Formulas go last, as they may lie in bridged gaps. */
  finish(): void {
    this.#values.forEach((_, column) => {
      this.#closeValues(column);
    });
    for (const { area, value } of this.#formulas.closed) this.#transaction.setFormula(this.#sheet, area, value);
    for (const { area, value } of this.#formats.closed) this.#transaction.setNumberFormat(this.#sheet, area, value);
  }

  #closeValues(column: number): void {
    const run = this.#values[column];
    if (run) this.#transaction.setValues(this.#sheet, run.top, column, run.values.resized(run.length));
  }
}

export class Importer implements WorkbookSink {
  readonly notes: string[] = [];
  readonly #transaction: Transaction;
  readonly #sheets: { sheet: number; importer: SheetImporter }[] = [];
  /** By the names in the file, which may have had to change. */
  readonly #sheetsByName = new Map<string, number>();
  readonly #unknownFunctions = new Set<string>();
  readonly #foreignSheets = new Set<string>();
  readonly #checked = new Set<Formula['template']>();
  #unreadable = 0;

  constructor(transaction: Transaction) {
    this.#transaction = transaction;
  }

  addSheet(wanted: string): SheetSink {
    const name = freeSheetName(this.#transaction.document, wanted);
    if (name !== wanted) this.note(`The sheet ${quoted(wanted)} is named ${quoted(name)} here.`);
    const sheet = this.#transaction.addSheet(name);
    if (!this.#sheetsByName.has(foldCase(wanted))) this.#sheetsByName.set(foldCase(wanted), sheet);
    const importer = new SheetImporter(this.#transaction, sheet, (text, own) => this.#read(text, own));
    this.#sheets.push({ sheet, importer });
    return importer;
  }

  defineName(name: string, text: string, place?: number): void {
    const scope = place === undefined ? undefined : this.#sheets[place]?.sheet;
    const { template, references } = this.#scan(
      { text, row: 0, column: 0, mode: 'dynamic' },
      scope ?? this.#sheets[0]!.sheet,
    ).formula;
    // A name stands on no sheet, so each of its references says which it means.
    this.#transaction.defineName(scope ?? null, name, {
      template,
      references: references.map((reference) => reference && { ...reference, qualified: true }),
    });
  }

  useDates1904(): void {
    this.#transaction.apply({ kind: 'setDates1904', enabled: true });
  }

  note(sentence: string): void {
    this.notes.push(sentence);
  }

  finish(): void {
    for (const { importer } of this.#sheets) importer.finish();
    if (this.#unknownFunctions.size > 0)
      this.note(`These functions are not known and give #NAME?: ${some(this.#unknownFunctions)}.`);
    if (this.#foreignSheets.size > 0)
      this.note(`References to other workbooks or to runs of sheets give #REF!: ${some(this.#foreignSheets)}.`);
    if (this.#unreadable > 0)
      this.note(
        `${counted(this.#unreadable)} of the formulas could not be read. They keep their text and give #NAME?.`,
      );
  }

  #scan({ text, row, column, mode }: FormulaText, sheet: number): { formula: Formula; foreignSheets: string[] } {
    const { pieces, references, foreignSheets } = scanFormula(text, { sheet, row, column }, (name) =>
      this.#sheetsByName.get(foldCase(name)),
    );
    return { formula: { template: this.#transaction.document.templates.get(pieces, mode), references }, foreignSheets };
  }

  #read(text: FormulaText, sheet: number): Formula {
    const { formula, foreignSheets } = this.#scan(text, sheet);
    for (const name of foreignSheets) this.#foreignSheets.add(name);
    if (formula.template.fault !== undefined) this.#unreadable++;
    if (!this.#checked.has(formula.template)) {
      this.#checked.add(formula.template);
      someNode(formula.template.expression, (node) => {
        if (node.type === 'call' && !FUNCTIONS.has(node.name)) this.#unknownFunctions.add(node.name);
        return false;
      });
    }
    return formula;
  }
}

const MAX_NAMED = 12;

const some = (names: ReadonlySet<string>): string =>
  listed(
    names.size <= MAX_NAMED
      ? [...names].sort()
      : [...[...names].sort().slice(0, MAX_NAMED), `${names.size - MAX_NAMED} more`],
  );
