/** Finding a sheet by its id, and what a sheet may be called. */
import { Refusal } from '../api/refusal.ts';
import type { SheetArea } from '../api/workbook.ts';
import type { Document } from './document/document.ts';
import { MAX_SHEET_NAME, numberedSheetName } from './document/sheets.ts';
import type { Region } from './model/area-index.ts';

/** Excel's rule, so that every workbook can be exported. */
const FORBIDDEN_IN_SHEET_NAME = /[\\/?*:[\]\p{Cc}]|^'|'$/gu;

export function sheetById(document: Document, id: string): number {
  for (const sheet of document.sheetNames.keys()) if (document.identities.sheets.nameOf(sheet) === id) return sheet;
  throw new Refusal('That sheet is no longer in the workbook.');
}

export const sheetAreaOf = ({ identities }: Document, { sheet, area }: Region): SheetArea => ({
  sheet: identities.sheets.nameOf(sheet),
  area,
});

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
    const name = !stem.trim() ? `Sheet${number}` : number > 1 ? numberedSheetName(stem, number) : stem;
    if (document.findSheet(name) === undefined) return name;
  }
}
