import { areaNamed } from '../../electron/workbook/authoring.ts';
import type { Iteration } from '../../electron/workbook/files/exchange.ts';
import type { TestSheet } from '../support/sheet.ts';
import { sheet } from '../support/sheet.ts';

/** As a file does, leaving its cells alone. */
export function defineTable({ workbook }: TestSheet, name: string, area: string, columns: string[], hasTotals = false) {
  const table = { name, area: areaNamed(area), columns, hasHeader: true, hasTotals, style: null };
  workbook.transact((transaction) =>
    transaction.defineTable({ ...table, sheet: workbook.document.findSheet('Sheet1')! }),
  );
  workbook.recalculate();
}

export function iterate({ workbook }: TestSheet, iteration: Iteration | null) {
  workbook.transact((transaction) => transaction.apply({ kind: 'setIteration', iteration }));
  workbook.recalculate();
}

export function addSheets(s: TestSheet, ...names: string[]) {
  s.workbook.transact((transaction) => names.forEach((name) => transaction.addSheet(name)));
  s.workbook.recalculate();
}

/** Of a formula in H8, beside the numbers 1 to 6 in A1:B3, column after column. */
export function resultOf(formula: string, cells = 'H8') {
  using s = sheet({ 'A1:A3': '=ROW()', 'B1:B3': '=ROW()+3', H8: formula });
  return cells === 'H8' ? s.value(cells) : s.values(cells);
}
