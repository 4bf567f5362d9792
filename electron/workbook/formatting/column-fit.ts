/** Fits columns to what they show. */
import { DEFAULT_COLUMN_WIDTH, LARGEST_LINE } from '../../api/formatting.ts';
import { WHOLE_SHEET, cellArea, intersection, width } from '../../api/grid.ts';
import { lineSizes } from '../document/formats.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { mergesIn } from '../document/merges.ts';
import type { Transaction } from '../document/transaction.ts';
import { viewCells } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';
import { styleGrid } from './screen.ts';
import { cellSize } from './text-size.ts';

/** How many cells are measured in all. A column gets its share, but at least a screen or two. */
const MOST_CELLS = 2 ** 17;
const FEWEST_ROWS = 128;

/** Hidden rows and areas merged over several columns do not count, as in Excel. */
export function fitColumns(transaction: Transaction, workbook: Workbook, { sheet, area }: Region, near: number): void {
  const { document, model } = workbook;
  const extent = model.extent(sheet);
  const used = extent && intersection({ ...WHOLE_SHEET, left: area.left, right: area.right }, extent);
  const before = lineSizes(document, sheet, 'columns');
  transaction.sizeLines(sheet, 'columns', area.left, area.right, null);
  if (!used) return;

  const count = Math.max(Math.floor(MOST_CELLS / width(used)), FEWEST_ROWS);
  const top = Math.max(used.top, Math.min(near - (count >> 2), used.bottom + 1 - count));
  const bottom = Math.min(used.bottom, top + count - 1);
  const hidden = hiddenLines(document, sheet, 'rows');
  for (let column = used.left; column <= used.right; column++) {
    const strip = { top, left: column, bottom, right: column };
    const styles = styleGrid(document, sheet, strip);
    const held = before.find(({ first, last }) => first <= column && column <= last)?.pixels ?? DEFAULT_COLUMN_WIDTH;
    let widest = 0;
    for (const { row, text, kind } of viewCells(workbook, sheet, strip)) {
      if (hidden.has(row) || mergesIn(document, sheet, cellArea(row, column)).some((merge) => width(merge) > 1))
        continue;
      widest = Math.max(widest, cellSize(text, styles[row - top]!, kind === 'text' ? held : Infinity).width);
    }
    if (widest > 0) transaction.sizeLines(sheet, 'columns', column, column, Math.min(widest, LARGEST_LINE));
  }
}
