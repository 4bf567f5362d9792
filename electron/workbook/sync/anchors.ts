/** Selections that follow their cells, on every replica. */
import type { Axis } from '../../api/grid.ts';
import type { SheetArea } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { remaining } from '../document/regions.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import type { Anchor } from './protocol.ts';

/** A selection as it was made, and once it is bound, as it is remembered. */
export interface Place {
  readonly selection: SheetArea | null;
  readonly anchor: Anchor | null;
}

function bind({ identities, findLines }: Document, { sheet, area }: SheetArea): Anchor | null {
  const span = (axis: Axis, first: number, last: number): Anchor[Axis] => {
    const lines = findLines(identities.sheets.numberOf(sheet), axis);
    if (!lines || last - first + 1 === LINE_LIMITS[axis]) return null;
    return [identities.idOf(lines.at(first).index), identities.idOf(lines.at(last).index)];
  };
  return { sheet, rows: span('rows', area.top, area.bottom), columns: span('columns', area.left, area.right) };
}

/** Null if its sheet or lines are unknown. If they have been deleted, it is where they were. */
function locate({ identities, findLines }: Document, anchor: Anchor): SheetArea | null {
  const span = (axis: Axis): [number, number] | undefined => {
    const [lines, ends] = [findLines(identities.sheets.numberOf(anchor.sheet), axis), anchor[axis]];
    if (!lines || !ends) return lines && [0, LINE_LIMITS[axis] - 1];
    const [first, last] = remaining(lines, identities.keyOf(ends[0]), identities.keyOf(ends[1]));
    return first < LINE_LIMITS[axis] ? [first, Math.max(first, last)] : undefined;
  };
  const [rows, columns] = [span('rows'), span('columns')];
  if (!rows || !columns) return null;
  return { sheet: anchor.sheet, area: { top: rows[0], left: columns[0], bottom: rows[1], right: columns[1] } };
}

/** Gives each place its anchor if it has none, and otherwise finds where that is now. */
export function settlePlaces(document: Document, places: readonly Place[]): Place[] {
  // A peer may name anything, and the document must not come to remember it.
  const forgetNames = document.identities.mark();
  const settled = places.map(({ selection, anchor }) =>
    anchor
      ? { selection: locate(document, anchor), anchor }
      : { selection, anchor: selection && bind(document, selection) },
  );
  forgetNames();
  return settled;
}
