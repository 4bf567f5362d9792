/** Grid geometry. Rows and columns count from zero everywhere except in text that people read. */

export const MAX_ROWS = 16_777_216;
export const MAX_COLUMNS = 16_384;

export type Axis = 'rows' | 'columns';

export interface Position {
  readonly row: number;
  readonly column: number;
}

/** A rectangle of cells. All four edges are inclusive. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: MAX_ROWS - 1, right: MAX_COLUMNS - 1 };

export const cellArea = (row: number, column: number): Area => ({ top: row, left: column, bottom: row, right: column });
export const height = (area: Area): number => area.bottom - area.top + 1;
export const width = (area: Area): number => area.right - area.left + 1;
export const cellCount = (area: Area): number => height(area) * width(area);

export function overlaps(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

export function contains(outer: Area, inner: Area): boolean {
  return (
    outer.top <= inner.top && inner.bottom <= outer.bottom && outer.left <= inner.left && inner.right <= outer.right
  );
}

export const sameArea = (a: Area, b: Area): boolean => contains(a, b) && contains(b, a);

export function intersection(a: Area, b: Area): Area | undefined {
  if (!overlaps(a, b)) return undefined;
  return {
    top: Math.max(a.top, b.top),
    left: Math.max(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
  };
}

/** The smallest area that holds both. */
export function hull(a: Area, b: Area): Area {
  return {
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  };
}

/** What remains of `area` outside `hole`: up to four disjoint areas, with columns kept as tall as possible. */
export function subtract(area: Area, hole: Area): Area[] {
  const cut = intersection(area, hole);
  if (!cut) return [area];
  const { top, left, bottom, right } = area;
  const rest: Area[] = [];
  if (left < cut.left) rest.push({ top, left, bottom, right: cut.left - 1 });
  if (top < cut.top) rest.push({ top, left: cut.left, bottom: cut.top - 1, right: cut.right });
  if (cut.bottom < bottom) rest.push({ top: cut.bottom + 1, left: cut.left, bottom, right: cut.right });
  if (cut.right < right) rest.push({ top, left: cut.right + 1, bottom, right });
  return rest;
}

export function columnName(column: number): string {
  let name = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    name = String.fromCharCode(65 + ((rest - 1) % 26)) + name;
  }
  return name;
}

/** The index of a column written in letters of either case. It may lie past the grid. */
export function columnIndex(letters: string): number {
  let index = 0;
  for (let i = 0; i < letters.length; i++) index = index * 26 + (letters.charCodeAt(i) & 31);
  return index - 1;
}

export const cellName = (row: number, column: number): string => `${columnName(column)}${row + 1}`;

export function areaName(area: Area): string {
  const first = cellName(area.top, area.left);
  return cellCount(area) === 1 ? first : `${first}:${cellName(area.bottom, area.right)}`;
}

export function parseCellName(text: string): Position | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,8})$/i.exec(text) ?? [];
  if (letters === undefined) return undefined;
  const row = Number(digits) - 1;
  const column = columnIndex(letters);
  return row >= 0 && row < MAX_ROWS && column < MAX_COLUMNS ? { row, column } : undefined;
}

/** Reads `B2` or `B2:D9`. */
export function parseAreaName(text: string): Area | undefined {
  const corners = text.split(':').map(parseCellName);
  const [first, last] = [corners[0], corners.at(-1)];
  if (!first || !last || corners.length > 2) return undefined;
  return hull(cellArea(first.row, first.column), cellArea(last.row, last.column));
}
