/** Gathers a sheet's formulas that refer to other workbooks, each with the result that the file holds for it. */
import { translateFormulaToA1, translateFormulaToR1C1 } from '@borgar/fx/xlsx';
import { cellArea, cellName, type Area, type Position } from '../../api/grid.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Formula } from '../formula/formula.ts';
import { REF, type Scalar } from '../values/scalar.ts';
import type { FormulaText } from './exchange.ts';

/** References to other workbooks stay in the text, so each cell of a shared formula needs its own. */
export function movedTo(formula: FormulaText, row: number, column: number): FormulaText {
  if (formula.row === row && formula.column === column) return formula;
  const relative = translateFormulaToR1C1(formula.text, cellName(formula.row, formula.column));
  return { ...formula, row, column, text: translateFormulaToA1(relative, cellName(row, column)) };
}

interface External extends Position {
  readonly formula: Formula;
  /** By row and column of its array. It has holes where the file has no cell. */
  readonly saved: (Scalar[] | undefined)[];
}

export class ExternalFormulas {
  readonly #byCell = new Map<string, External>();

  get cells(): string[] {
    return [...this.#byCell.keys()];
  }

  add(row: number, column: number, formula: Formula): void {
    this.#byCell.set(cellName(row, column), { row, column, formula, saved: [] });
  }

  readonly keep = (row: number, column: number, value: Scalar, array?: Area): void => {
    const { top, left } = array ?? cellArea(row, column);
    const saved = this.#byCell.get(cellName(top, left))?.saved;
    if (saved && value !== null) (saved[row - top] ??= [])[column - left] = value;
  };

  /** A formula with no saved result gives #REF!. */
  write(transaction: Transaction, sheet: number): void {
    for (const { row, column, formula, saved } of this.#byCell.values()) {
      const length = saved.reduce((widest, values) => Math.max(widest, values?.length ?? 0), 0);
      const rows = Array.from(saved, (values) => Array.from({ length }, (_, i) => values?.[i] ?? null));
      const { pieces, mode } = formula.template;
      const template = transaction.document.templates.get(pieces, mode, length > 0 ? rows : [[REF]]);
      transaction.setFormula(sheet, cellArea(row, column), { template, references: formula.references });
    }
  }
}
