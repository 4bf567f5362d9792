/** Where Ctrl and an arrow key lead. */
import { MAX_COLUMNS, MAX_ROWS, type Position } from '../../api/grid.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import type { Place } from '../formula/scanner.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Workbook } from '../workbook.ts';

/** How many cells are fetched at a time while looking for the edge of the data. */
const EDGE_STRIDE = 65_536;

/** The last of a run of filled cells, or else the next filled cell, or else the edge of the sheet. Hidden lines do not count. */
export function findEdge(
  { document, values }: Workbook,
  { sheet, row, column }: Place,
  direction: 'up' | 'down' | 'left' | 'right',
): Position {
  const vertical = direction === 'up' || direction === 'down';
  const step = direction === 'down' || direction === 'right' ? 1 : -1;
  const hidden = hiddenLines(document, sheet, vertical ? 'rows' : 'columns');
  const length = hidden.countOutsideBefore(vertical ? MAX_ROWS : MAX_COLUMNS);
  const filledEnd = vertical ? hidden.countOutsideBefore(values.filledEnd(sheet, column, column)) : length;

  let loaded: { first: number; cells: Boxes } | undefined;
  const isFilled = (place: number): boolean => {
    if (place < 0 || place >= filledEnd) return false;
    const line = hidden.nthOutside(place);
    const first = line - (line % EDGE_STRIDE);
    if (loaded?.first !== first) {
      const area = vertical
        ? { top: first, left: column, bottom: first + EDGE_STRIDE - 1, right: column }
        : { top: row, left: 0, bottom: row, right: MAX_COLUMNS - 1 };
      loaded = { first, cells: values.read(sheet, area) };
    }
    return !loaded.cells.isBlank(line - first);
  };

  let place = hidden.countOutsideBefore(vertical ? row : column);
  if (isFilled(place) && isFilled(place + step)) {
    while (isFilled(place + step)) place += step;
  } else {
    place = step < 0 ? Math.min(place, filledEnd) - 1 : place + 1;
    while (place >= 0 && place < filledEnd && !isFilled(place)) place += step;
    place = place < 0 ? 0 : place >= filledEnd ? length - 1 : place;
  }
  const line = hidden.nthOutside(place);
  return vertical ? { row: line, column } : { row, column: line };
}
