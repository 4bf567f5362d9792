/** Takes how a sheet looks from a file into the document, and from the document for a file. */
import { WHOLE_SHEET } from '../../api/grid.ts';
import { LineSet } from '../../api/line-set.ts';
import type { Document } from '../document/document.ts';
import { formatsIn, lineSizes } from '../document/formats.ts';
import { hiddenLines, writeFilteredRows } from '../document/hidden-lines.ts';
import { addMerge, allMerges } from '../document/merges.ts';
import { setSheetView, sheetView } from '../document/sheet-view.ts';
import type { Transaction } from '../document/transaction.ts';
import type { SheetFormatting } from './exchange.ts';

export function importFormatting(transaction: Transaction, sheet: number, formatting: SheetFormatting): void {
  const { formats, rowHeights, hidden, filteredRows = LineSet.EMPTY, merges, view } = formatting;
  for (const { area, aspect, value } of formats) transaction.setFormat(sheet, area, aspect, value);
  for (const { first, last, pixels } of rowHeights) transaction.sizeLines(sheet, 'rows', first, last, pixels);
  for (const axis of ['rows', 'columns'] as const) {
    const filtered = axis === 'rows' ? filteredRows : LineSet.EMPTY;
    for (const run of hidden[axis].runs(0, WHOLE_SHEET.bottom, true))
      for (const [first, last] of filtered.runs(...run, false))
        transaction.hideLines(sheet, axis, first, last, 'hand', true);
  }
  const filtered = [...filteredRows.runs(0, WHOLE_SHEET.bottom, true)];
  const hides = new Uint8Array((filtered.at(-1)?.[1] ?? -1) + 1);
  for (const [first, last] of filtered) hides.fill(1, first, last + 1);
  writeFilteredRows(transaction, sheet, 0, hides);
  for (const area of merges) addMerge(transaction, sheet, area);
  setSheetView(transaction, sheet, view);
}

export const exportFormatting = (document: Document, sheet: number): SheetFormatting => ({
  formats: formatsIn(document, sheet, WHOLE_SHEET),
  rowHeights: lineSizes(document, sheet, 'rows'),
  hidden: { rows: hiddenLines(document, sheet, 'rows'), columns: hiddenLines(document, sheet, 'columns') },
  merges: allMerges(document, sheet),
  view: sheetView(document, sheet),
});
