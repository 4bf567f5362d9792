/** Ranges outside formulas. They are bound to the lines at their edges, so they grow and shrink as references do. */
import type { Region } from '../model/area-index.ts';
import type { FindLines } from './binding.ts';
import type { Sequence } from './sequence.ts';

/** Its lines go by key. */
export interface BoundRegion {
  readonly sheet: number;
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export function bindRegion({ sheet, area }: Region, find: FindLines): BoundRegion {
  const [down, across] = [find(sheet, 'rows')!, find(sheet, 'columns')!];
  return {
    sheet,
    top: down.at(area.top).index,
    left: across.at(area.left).index,
    bottom: down.at(area.bottom).index,
    right: across.at(area.right).index,
  };
}

/** The first and last positions of the lines that are left from one key to another. */
export function remaining(lines: Sequence, first: number, last: number): [number, number] {
  const end = lines.locate(last);
  return [lines.locate(first).index, end.present ? end.index : end.index - 1];
}

/** Null once its sheet, or all its rows or columns, are deleted. */
export function projectRegion(bound: BoundRegion, find: FindLines): Region | null {
  const { sheet } = bound;
  const [down, across] = [find(sheet, 'rows'), find(sheet, 'columns')];
  if (!down || !across) return null;
  const [top, bottom] = remaining(down, bound.top, bound.bottom);
  const [left, right] = remaining(across, bound.left, bound.right);
  return top > bottom || left > right ? null : { sheet, area: { top, left, bottom, right } };
}
