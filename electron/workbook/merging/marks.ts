import type { Area } from '../../api/grid.ts';
import type { ViewCell } from '../../api/workbook.ts';
import { conflictsIn } from '../document/conflicts.ts';
import type { Document } from '../document/document.ts';

/** Marks the area's conflicts among its cells. A blank one joins them, so that its mark has a cell to be on. */
export function markConflicts(document: Document, sheet: number, area: Area, cells: ViewCell[]): ViewCell[] {
  const runs = [...conflictsIn(document, sheet, area)];
  if (runs.length === 0) return cells;
  const byPlace = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]));
  for (const { top, bottom, left: column } of runs) {
    for (let row = top; row <= bottom; row++) {
      const place = `${row} ${column}`;
      byPlace.set(place, { row, column, kind: 'text', text: '', ...byPlace.get(place), conflict: true });
    }
  }
  return [...byPlace.values()];
}
