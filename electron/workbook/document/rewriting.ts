/** Changes the text of formulas all over a workbook, when something that they name is renamed or goes. */
import { WHOLE_SHEET, intersection } from '../../api/grid.ts';
import type { Formula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { rewriteModels } from '../optimizing/stored-model.ts';
import type { Document } from './document.ts';
import { piecesIn, projectName } from './reading.ts';
import type { Table } from './tables.ts';
import type { Transaction } from './transaction.ts';

/** Where a formula stands. A name stands at A1 of its sheet, or of sheet 0, which is none. */
export interface Site extends Place {
  /** Whether it is in the table concerned, where it may leave out the table's name. */
  readonly isInside: boolean;
  readonly isName?: true;
}

/** Undefined if the text around its references stays the same. */
export function withPieces(
  { templates }: Document,
  { template, references }: Formula,
  rewrite: (piece: string) => string,
): Formula | undefined {
  const pieces = template.pieces.map(rewrite);
  if (pieces.every((piece, i) => piece === template.pieces[i])) return undefined;
  return { template: templates.get(pieces, template.mode, template.saved), references };
}

/** `rewrite` gives undefined to leave a formula alone. */
export function rewriteFormulas(
  transaction: Transaction,
  table: Table | undefined,
  rewrite: (formula: Formula, site: Site) => Formula | undefined,
): void {
  const { document } = transaction;
  for (const sheet of document.sheetNames.keys()) {
    for (const piece of [...piecesIn(document, sheet, WHOLE_SHEET)]) {
      if (piece.kind !== 'formula') continue;
      const inside = sheet === table?.sheet ? intersection(piece.area, table.area) : undefined;
      for (const area of inside ? [piece.area, inside] : [piece.area]) {
        const formula = rewrite(piece.formula, { sheet, row: area.top, column: area.left, isInside: area === inside });
        if (formula) transaction.setFormula(sheet, area, formula);
      }
    }
  }
  for (const { scope, name, formula: bound } of document.definedNames) {
    const site = { sheet: scope ?? 0, row: 0, column: 0, isInside: false, isName: true } as const;
    const formula = bound && rewrite(projectName(document, bound), site);
    if (formula) transaction.defineName(scope, name, formula);
  }
  rewriteModels(transaction, (formula, sheet) =>
    rewrite(formula, { sheet, row: 0, column: 0, isInside: false, isName: true }),
  );
}
