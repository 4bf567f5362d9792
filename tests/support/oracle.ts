/**
 * Evaluates a document the slowest, plainest way: each cell by recursion, with no groups, graph, caches or native
 * code. It shares only the meaning of formulas with the engine, and knows nothing of spills.
 */
import { WHOLE_SHEET } from '../../electron/api/grid.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { piecesIn } from '../../electron/workbook/document/reading.ts';
import type { Formula } from '../../electron/workbook/formula/formula.ts';
import { Book } from '../../electron/workbook/model/book.ts';
import { prepare } from '../../electron/workbook/model/calculation.ts';
import { Evaluator } from '../../electron/workbook/reference/evaluator.ts';
import { isGrid } from '../../electron/workbook/reference/grid.ts';
import type { Cells } from '../../electron/workbook/reference/scope.ts';
import { CIRC, type Scalar } from '../../electron/workbook/values/scalar.ts';

export interface OracleCell {
  sheet: number;
  row: number;
  column: number;
  formula?: Formula;
  value?: Scalar;
}

const CYCLE = Symbol('cycle');
const ARRAY = Symbol('array');

/** Every filled cell with its value; undefined if any formula gives an array. */
export function evaluatePlainly(document: Document): OracleCell[] | undefined {
  const columns = new Map<string, OracleCell[]>();
  const columnOf = (sheet: number, column: number) => columns.get(`${sheet} ${column}`) ?? [];
  for (const sheet of document.sheetNames.keys()) {
    for (const piece of piecesIn(document, sheet, WHOLE_SHEET)) {
      const { top, bottom, left: column } = piece.area;
      const cells = columnOf(sheet, column);
      columns.set(`${sheet} ${column}`, cells);
      for (let row = top; row <= bottom; row++) {
        if (piece.kind === 'formula') cells[row] = { sheet, row, column, formula: piece.formula };
        else
          cells[row] = {
            sheet,
            row,
            column,
            value: piece.kind === 'scalar' ? piece.value : piece.values.get(row - top),
          };
      }
    }
  }

  const path: OracleCell[] = [];
  const settle = (cell: OracleCell) => {
    if (path.includes(cell)) {
      for (const member of path.slice(path.indexOf(cell))) member.value = CIRC;
      throw CYCLE;
    }
    if (cell.value !== undefined) return;
    path.push(cell);
    const result = new Evaluator(cells, prepare(document, cell, cell.formula!), cell).result();
    if (isGrid(result)) throw ARRAY;
    cell.value = result;
    path.pop();
  };
  const cells: Cells = {
    require(sheet, { top, left, bottom, right }) {
      for (let column = left; column <= right; column++)
        columnOf(sheet, column)
          .slice(top, bottom + 1)
          .forEach(settle);
    },
    get: (sheet, row, column) => columnOf(sheet, column)[row]?.value ?? null,
    filledEnd: () => filledEnd,
    observe() {},
    formulasIn: () => [],
    spillFrom: () => undefined,
    book: new Book(document),
    dates1904: document.dates1904,
  };

  const all = [...columns.values()].flat();
  const filledEnd = Math.max(0, ...[...columns.values()].map((column) => column.length));
  for (const cell of all) {
    while (cell.value === undefined) {
      path.length = 0;
      try {
        settle(cell);
      } catch (signal) {
        if (signal === ARRAY) return undefined;
        if (signal !== CYCLE) throw signal;
      }
    }
  }
  return all;
}
