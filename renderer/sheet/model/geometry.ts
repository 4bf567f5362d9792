/** A sheet's layout, and how hidden lines and merged areas bend selecting and moving. */
import { USUAL_LAYOUT, type SheetLayout } from '../../../electron/api/formatting.ts';
import { contains, hull, overlaps, type Area, type Axis, type Position } from '../../../electron/api/grid.ts';
import { LineSet } from '../../../electron/api/line-set.ts';
import { clamp, type Lines } from './lines.ts';
import { areaAt, isVertical, isWholeColumns, isWholeRows, samePosition, signOf, type Direction } from './selection.ts';

/** How far Enter and Tab look for a cell that no merged area covers. */
const MOST_COVERED_CELLS = 4096;

export type Hidden = Readonly<Record<Axis, LineSet>>;

export class Geometry {
  static readonly USUAL = new Geometry(USUAL_LAYOUT);

  readonly layout: SheetLayout;
  readonly hidden: Hidden;

  /** The sets of the one before are kept if they are still true, and with them the cells that were read. */
  constructor(layout: SheetLayout, before?: Geometry) {
    this.layout = layout;
    const isSame =
      before?.layout.hiddenRows === layout.hiddenRows && before.layout.hiddenColumns === layout.hiddenColumns;
    this.hidden = isSame
      ? before.hidden
      : { rows: LineSet.parse(layout.hiddenRows), columns: LineSet.parse(layout.hiddenColumns) };
  }

  mergesIn(area: Area): Area[] {
    return this.layout.merges.filter((merge) => overlaps(merge, area));
  }

  /** The merged area that the cell is part of, or else the cell. */
  around(cell: Position): Area {
    return this.mergesIn(areaAt(cell))[0] ?? areaAt(cell);
  }

  /** The cell that holds what this one shows. */
  holder(cell: Position): Position {
    const { top, left } = this.around(cell);
    return { row: top, column: left };
  }

  /** Grown until it cuts no merged area. Whole lines are left as they are. */
  widened(area: Area): Area {
    if (isWholeColumns(area) || isWholeRows(area)) return area;
    for (;;) {
      const grown = this.mergesIn(area).reduce(hull, area);
      if (contains(area, grown)) return area;
      area = grown;
    }
  }

  /** One shown cell on, from the far edge of a merged area. */
  step(lines: Readonly<Record<Axis, Lines>>, from: Position, direction: Direction): Position {
    const { top, left, bottom, right } = this.around(from);
    const by = signOf(direction);
    return isVertical(direction)
      ? { ...from, row: lines.rows.step(by > 0 ? bottom : top, by) }
      : { ...from, column: lines.columns.step(by > 0 ? right : left, by) };
  }

  /** Where Enter and Tab lead inside an area: along the line, then on to the next line, then round again. */
  stepWithin(lines: Readonly<Record<Axis, Lines>>, area: Area, from: Position, direction: Direction): Position {
    const by = signOf(direction);
    const next = (axis: Axis, line: number, first: number, last: number): [line: number, wrapped: boolean] => {
      const to = lines[axis].step(line, by);
      if (to * by > line * by && first <= to && to <= last) return [to, false];
      return [clamp(lines[axis].step(by > 0 ? first - 1 : last + 1, by), first, last), true];
    };
    for (let at = from, tries = MOST_COVERED_CELLS; ; tries--) {
      const [row, rowsWrapped] = next('rows', at.row, area.top, area.bottom);
      const [column, columnsWrapped] = next('columns', at.column, area.left, area.right);
      at = isVertical(direction)
        ? { row, column: rowsWrapped ? column : at.column }
        : { row: columnsWrapped ? row : at.row, column };
      if (tries === 0 || samePosition(at, this.holder(at))) return at;
    }
  }
}
