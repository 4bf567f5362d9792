/** Rows, columns and sheets. */
import { WHOLE_SHEET, type Area, type Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Document } from '../document/document.ts';
import { holdsAnything, numberFormatsIn } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { LINE_LIMITS } from '../formula/formula.ts';

/** Excel's rules, so that every workbook can be exported. */
const MAX_SHEET_NAME = 31;
const FORBIDDEN_IN_SHEET_NAME = /[\\/?*:[\]\p{Cc}]|^'|'$/gu;

export function linesArea(axis: Axis, index: number, count: number): Area {
  if (index + count > LINE_LIMITS[axis])
    throw new Refusal(`A sheet has ${LINE_LIMITS[axis].toLocaleString('en')} ${axis}.`);
  const last = index + count - 1;
  return axis === 'rows' ? { ...WHOLE_SHEET, top: index, bottom: last } : { ...WHOLE_SHEET, left: index, right: last };
}

/** The new lines take their formats from the line before. */
export function insertLines(transaction: Transaction, sheet: number, axis: Axis, index: number, count: number): void {
  const { document } = transaction;
  const inserted = linesArea(axis, index, count);
  if (holdsAnything(document, sheet, linesArea(axis, LINE_LIMITS[axis] - count, count))) {
    throw new Refusal(`Inserting ${axis} would push filled cells off the end of the sheet.`);
  }
  const formats = index === 0 ? [] : [...numberFormatsIn(document, sheet, linesArea(axis, index - 1, 1))];
  transaction.insertLines(sheet, axis, index, count);
  for (const { area, format } of formats) {
    const beside =
      axis === 'rows' ? { top: inserted.top, bottom: inserted.bottom } : { left: inserted.left, right: inserted.right };
    transaction.setNumberFormat(sheet, { ...area, ...beside }, format);
  }
}

/** `sheet` is the one being renamed, if any. */
export function checkSheetName(document: Document, name: string, sheet?: number): void {
  if (name.trim() === '' || name.length > MAX_SHEET_NAME)
    throw new Refusal(`A sheet's name needs 1 to ${MAX_SHEET_NAME} characters.`);
  if (name.search(FORBIDDEN_IN_SHEET_NAME) >= 0) {
    throw new Refusal("A sheet's name cannot contain \\ / ? * : [ or ], or begin or end with an apostrophe.");
  }
  if ((document.findSheet(name) ?? sheet) !== sheet) throw new Refusal(`There is already a sheet named "${name}".`);
}

/** The nearest name that is allowed and free; with nothing wanted, Sheet2 and so on. */
export function freeSheetName(document: Document, wanted = ''): string {
  const stem = wanted.slice(0, MAX_SHEET_NAME).replace(FORBIDDEN_IN_SHEET_NAME, '_');
  for (let number = stem.trim() ? 1 : document.sheetNames.size + 1; ; number++) {
    const suffix = number > 1 ? ` (${number})` : '';
    const name = stem.trim() ? stem.slice(0, MAX_SHEET_NAME - suffix.length) + suffix : `Sheet${number}`;
    if (document.findSheet(name) === undefined) return name;
  }
}
