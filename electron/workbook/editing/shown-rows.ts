/** As in Excel, an edit of a selection passes over the rows that a filter hides. */
import { height, type Area, type Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Document } from '../document/document.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';
import { linesArea } from './structure.ts';

/** Each is written by changes of its own. */
const MOST_PARTS = 2 ** 18;
/** Each cuts the order of the rows, and every fill that crosses it. */
const MOST_DELETED_PARTS = 2 ** 11;

export const filteredRowCount = (document: Document, { sheet, area }: Region): number =>
  hiddenLines(document, sheet, 'rows', 'filter').countWithin(area.top, area.bottom);

/** From the top. */
export function shownParts(document: Document, { sheet, area }: Region, most = MOST_PARTS): Area[] {
  const runs = hiddenLines(document, sheet, 'rows', 'filter').runs(area.top, area.bottom, false);
  const parts = Array.from(runs.take(most + 1), ([top, bottom]) => ({ ...area, top, bottom }));
  if (parts.length <= most) return parts;
  throw new Refusal(
    `The filtered rows lie in more than ${counted(most)} places. Clear the filter and sort by its column first, so that they lie together.`,
  );
}

/** Returns the area that the lines had. */
export function deleteShownLines(
  transaction: Transaction,
  sheet: number,
  { axis, index, count }: { axis: Axis; index: number; count: number },
): Area {
  const area = linesArea(axis, index, count);
  if (axis === 'columns') {
    transaction.deleteLines(sheet, axis, index, count);
    return area;
  }
  for (const part of shownParts(transaction.document, { sheet, area }, MOST_DELETED_PARTS).reverse())
    transaction.deleteLines(sheet, axis, part.top, height(part));
  return area;
}
