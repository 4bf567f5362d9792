/** A line's place is the number of shown lines before it. */
import { MAX_COLUMNS, MAX_ROWS, intersection, type Area } from '../../../electron/api/grid.ts';
import type { LineSet } from '../../../electron/api/line-set.ts';
import type { ViewRequest } from '../../../electron/api/workbook.ts';
import type { Hidden } from './geometry.ts';

/** A sheet with its hidden lines closed up. Tiles lie on this, so a filter leaves none of them mostly empty. */
export interface Plane {
  readonly sheet: string;
  readonly hidden: Hidden;
}

export interface Screen extends Plane {
  /** One for each pane. */
  readonly areas: readonly Area[];
}

export const nameOf = ({ sheet, hidden }: Plane) => `${sheet} ${hidden.rows.id} ${hidden.columns.id}`;

export const placesOf = ({ hidden: { rows, columns }, areas }: Screen): Area[] =>
  areas.map(({ top, left, bottom, right }) => ({
    top: rows.countOutsideBefore(top),
    left: columns.countOutsideBefore(left),
    bottom: rows.countOutsideBefore(bottom),
    right: columns.countOutsideBefore(right),
  }));

export const allOf = ({ hidden: { rows, columns } }: Plane): Area => ({
  top: 0,
  left: 0,
  bottom: Math.max(MAX_ROWS - 1 - rows.size, 0),
  right: Math.max(MAX_COLUMNS - 1 - columns.size, 0),
});

export function requestFor(plane: Plane, places: Area): ViewRequest {
  const { top, left, bottom, right } = intersection(places, allOf(plane))!;
  const linesAt = (hidden: LineSet, first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, index) => hidden.nthOutside(first + index));
  const [rows, columns] = [linesAt(plane.hidden.rows, top, bottom), linesAt(plane.hidden.columns, left, right)];
  const area = { top: rows[0]!, left: columns[0]!, bottom: rows.at(-1)!, right: columns.at(-1)! };
  return { sheet: plane.sheet, area, lines: { rows, columns } };
}
