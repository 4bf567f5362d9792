/** Reads the texts of a model as formulas are read, so that names, tables and quoted sheets mean the same in both. */
import { MAX_COLUMNS, MAX_ROWS, cellArea, cellName } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import { counted, quoted } from '../platform/file-faults.ts';
import { readFormula } from '../workbook/editing/entry.ts';
import type { Expression } from '../workbook/formula/expression.ts';
import type { Formula } from '../workbook/formula/formula.ts';
import { quoteSheet } from '../workbook/formula/printer.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { prepare } from '../workbook/model/calculation.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import { Evaluator } from '../workbook/reference/evaluator.ts';
import { Matrix, Range } from '../workbook/reference/grid.ts';
import { Union, type Term } from '../workbook/reference/terms.ts';
import { NAME, REF } from '../workbook/values/scalar.ts';
import type { Workbook } from '../workbook/workbook.ts';
import type { Operand } from './task.ts';

/** Of decision cells, and of pairs of values to compare. */
export const MAX_CELLS = 1_000_000;

/** Row by row. Several areas make one long row. */
export interface Side<T extends Operand = Operand> {
  readonly items: readonly T[];
  readonly columns: number;
}

const partsOf = (expression: Expression): Expression[] =>
  expression.type === 'binary' && expression.operator === ',' ? expression.operands.flatMap(partsOf) : [expression];

const rangesIn = (terms: readonly Term[]): Range[] | undefined =>
  terms.every((term) => term instanceof Range || term instanceof Union)
    ? terms.flatMap((term) => (term instanceof Union ? term.ranges : term))
    : undefined;

function sideOf(text: string, ranges: readonly Range[]): Side<Place> {
  const count = ranges.reduce((sum, { rows, columns }) => sum + rows * columns, 0);
  if (count > MAX_CELLS)
    throw new Refusal(`${quoted(text)} has ${counted(count)} cells, and the limit is ${counted(MAX_CELLS)}.`);
  const items: Place[] = [];
  for (const { sheet, area } of ranges) {
    for (let row = area.top; row <= area.bottom; row++)
      for (let column = area.left; column <= area.right; column++) items.push({ sheet, row, column });
  }
  return { items, columns: ranges.length === 1 ? ranges[0]!.columns : count };
}

export class References {
  readonly #workbook: Workbook;
  readonly #sheet: number;
  /** The texts of the formulas that have been given a cell. */
  readonly #housed = new Map<number, string>();

  constructor(workbook: Workbook, sheetName: string | undefined) {
    const { document } = workbook;
    const sheet = sheetName === undefined ? document.sheetNames.keys().next().value : document.findSheet(sheetName);
    if (sheet === undefined) throw new Refusal(`There is no sheet named ${quoted(sheetName ?? '')}.`);
    this.#workbook = workbook;
    this.#sheet = sheet;
  }

  readonly nameOf = (place: Place): string =>
    this.#housed.get(keyOf(place)) ??
    `${quoteSheet(this.#workbook.document.sheetNames.get(place.sheet)!)}!${cellName(place.row, place.column)}`;

  /** Undefined for a number or a formula. */
  ranges(text: string): Range[] | undefined {
    return rangesIn(this.#read(text).terms);
  }

  cells(text: string): readonly Place[] {
    const ranges = this.ranges(text);
    if (!ranges) throw new Refusal(`${quoted(text)} is not a cell or a range.`);
    return sideOf(text, ranges).items;
  }

  /** A formula that reads cells is entered in the far corner of the sheet, which then needs recalculating. */
  side(text: string): Side {
    const { terms, readsCells } = this.#read(text);
    const ranges = rangesIn(terms);
    if (ranges) return sideOf(text, ranges);
    const [term] = terms;
    if (terms.length === 1 && readsCells && !(term instanceof Matrix && term.rows * term.columns > 1))
      return { items: [this.#house(text)], columns: 1 };

    const { rows, columns } = term instanceof Matrix ? term : { rows: 1, columns: 1 };
    const values = Array.from({ length: rows * columns }, (_, i) =>
      term instanceof Matrix ? term.at(Math.floor(i / columns), i % columns) : term,
    );
    if (
      terms.length > 1 ||
      readsCells ||
      values.some((value) => typeof value !== 'number' && typeof value !== 'boolean')
    )
      throw new Refusal(`${quoted(text)} is not a number, a range or a formula with one result.`);
    return { items: values.map(Number), columns };
  }

  #parse(text: string, own: Place): Formula {
    if (text.trim() === '') throw new Refusal('A reference is missing.');
    const { document } = this.#workbook;
    // A shell strips the quotes from a sheet's name.
    const body = text
      .trim()
      .replace(/^=/, '')
      .replace(/^[^!]+(?=!)/, (name) => (document.findSheet(name) === undefined ? name : quoteSheet(name)));
    const formula = readFormula(document, own, `=(${body})`);
    if ('fault' in formula) throw new Refusal(`${quoted(text)} cannot be read: ${formula.fault}.`);
    return formula;
  }

  #read(text: string): { terms: Term[]; readsCells: boolean } {
    const { document, recalculator } = this.#workbook;
    const own = { sheet: this.#sheet, row: 0, column: 0 };
    const calculation = prepare(document, own, this.#parse(text, own));
    const evaluator = new Evaluator(recalculator.cells, calculation, own);
    const terms = partsOf(calculation.expression).map((part) => evaluator.term(part));
    if (terms.includes(NAME)) {
      const fault = text.includes('(')
        ? 'has a function or a name that is not known'
        : 'is not a cell, a range or a defined name';
      throw new Refusal(`${quoted(text)} ${fault}.`);
    }
    if (terms.includes(REF)) throw new Refusal(`${quoted(text)} refers to cells that have been deleted.`);
    const { references, findsPrecedents, isVolatile } = calculation;
    return { terms, readsCells: references.length > 0 || findsPrecedents || isVolatile };
  }

  #house(text: string): Place {
    const own = { sheet: this.#sheet, row: MAX_ROWS - 1 - this.#housed.size, column: MAX_COLUMNS - 1 };
    const formula = this.#parse(text, own);
    this.#workbook.transact((transaction) => transaction.setFormula(own.sheet, cellArea(own.row, own.column), formula));
    this.#housed.set(keyOf(own), text.trim());
    return own;
  }
}
