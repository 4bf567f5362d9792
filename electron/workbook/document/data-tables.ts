/** Finds data tables among the formulas of a document. */
import { sameFormula, type Formula } from '../formula/formula.ts';
import { printTable, tableShapeOf } from '../formula/data-table.ts';
import type { Document } from './document.ts';
import { formulaAt } from './reading.ts';

/** `{=TABLE(B4,B9)}` if the formula is that of a data table, and its first result is in place. */
export function tableText(document: Document, sheet: number, formula: Formula): string | undefined {
  const shape = tableShapeOf(formula, sheet);
  const first = shape && formulaAt(document, { sheet, ...shape.first });
  return first && sameFormula(first, formula) ? printTable(shape) : undefined;
}
