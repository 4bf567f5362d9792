/** Where Ctrl and an arrow key lead. */
import { MAX_COLUMNS, MAX_ROWS, type Position } from '../../api/grid.ts';
import type { Place } from '../formula/scanner.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Workbook } from '../workbook.ts';

/** How many cells are fetched at a time while looking for the edge of the data. */
const EDGE_STRIDE = 65_536;

/** The last of a run of filled cells, or else the next filled cell, or else the edge of the sheet. */
export function findEdge(
  { values }: Workbook,
  { sheet, row, column }: Place,
  direction: 'up' | 'down' | 'left' | 'right',
): Position {
  const vertical = direction === 'up' || direction === 'down';
  const step = direction === 'down' || direction === 'right' ? 1 : -1;
  const length = vertical ? MAX_ROWS : MAX_COLUMNS;
  const filledEnd = vertical ? values.filledEnd(sheet, column, column) : MAX_COLUMNS;

  let loaded: { first: number; cells: Boxes } | undefined;
  const isFilled = (line: number): boolean => {
    if (line < 0 || line >= filledEnd) return false;
    const first = line - (line % EDGE_STRIDE);
    if (loaded?.first !== first) {
      const area = vertical
        ? { top: first, left: column, bottom: first + EDGE_STRIDE - 1, right: column }
        : { top: row, left: 0, bottom: row, right: length - 1 };
      loaded = { first, cells: values.read(sheet, area) };
    }
    return !loaded.cells.isBlank(line - first);
  };

  let line = vertical ? row : column;
  if (isFilled(line) && isFilled(line + step)) {
    while (isFilled(line + step)) line += step;
  } else {
    line = step < 0 ? Math.min(line, filledEnd) - 1 : line + 1;
    while (line >= 0 && line < filledEnd && !isFilled(line)) line += step;
    line = line < 0 ? 0 : line >= filledEnd ? length - 1 : line;
  }
  return vertical ? { row: line, column } : { row, column: line };
}
