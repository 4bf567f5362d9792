import { areaNamed } from '../../electron/workbook/authoring.ts';
import { numberFormatAt } from '../../electron/workbook/document/reading.ts';
import { scanFormula } from '../../electron/workbook/formula/scanner.ts';
import type { TestSheet } from '../support/sheet.ts';

/** What the formula bar shows for each of some cells, such as `A1 B2`. */
export const inputs = (s: TestSheet, cells: string) => cells.split(' ').map((cell) => s.input(cell));

export function formatAt({ workbook: { document } }: TestSheet, cell: string) {
  const { top, left } = areaNamed(cell);
  return numberFormatAt(document, document.findSheet('Sheet1')!, top, left);
}

/** As a file may, with none of the checks that the command makes. */
export function defineName({ workbook }: TestSheet, name: string, text: string) {
  const { document } = workbook;
  const { pieces, references } = scanFormula(text, { sheet: 0, row: 0, column: 0 }, document.findSheet);
  const template = document.templates.get(pieces, 'dynamic');
  workbook.transact((transaction) => transaction.defineName(null, name, { template, references }));
}
