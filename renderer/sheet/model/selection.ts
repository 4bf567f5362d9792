import { MAX_COLUMNS, MAX_ROWS, cellArea, hull, type Area, type Position } from '../../../electron/api/grid.ts';
import { clamp } from './layout.ts';

export interface Selection {
  /** The corner that stays put when the selection is extended. */
  readonly anchor: Position;
  readonly head: Position;
  /** The cell that typing goes to. */
  readonly active: Position;
}

export type Direction = 'up' | 'down' | 'left' | 'right';

export const ORIGIN: Position = { row: 0, column: 0 };

export const isVertical = (direction: Direction): boolean => direction === 'up' || direction === 'down';
export const signOf = (direction: Direction): number => (direction === 'up' || direction === 'left' ? -1 : 1);

export const areaAt = ({ row, column }: Position): Area => cellArea(row, column);
export const areaOf = ({ anchor, head }: Selection): Area => hull(areaAt(anchor), areaAt(head));
export const samePosition = (a: Position, b: Position): boolean => a.row === b.row && a.column === b.column;

export const isWholeColumns = (area: Area): boolean => area.top === 0 && area.bottom === MAX_ROWS - 1;
export const isWholeRows = (area: Area): boolean => area.left === 0 && area.right === MAX_COLUMNS - 1;

export const selectCell = (cell: Position): Selection => ({ anchor: cell, head: cell, active: cell });

export function selectArea(area: Area, active?: Position): Selection {
  const anchor = { row: area.top, column: area.left };
  return { anchor, head: { row: area.bottom, column: area.right }, active: active ?? anchor };
}

export function extendTo({ anchor, active }: Selection, head: Position): Selection {
  const between = (value: number, a: number, b: number) => clamp(value, Math.min(a, b), Math.max(a, b));
  const inside = {
    row: between(active.row, anchor.row, head.row),
    column: between(active.column, anchor.column, head.column),
  };
  return { anchor, head, active: inside };
}

export const toWholeColumns = ({ anchor, head, active }: Selection): Selection => ({
  anchor: { ...anchor, row: 0 },
  head: { ...head, row: MAX_ROWS - 1 },
  active,
});

export const toWholeRows = ({ anchor, head, active }: Selection): Selection => ({
  anchor: { ...anchor, column: 0 },
  head: { ...head, column: MAX_COLUMNS - 1 },
  active,
});
