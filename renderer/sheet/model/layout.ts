/** Where cells are on the screen, in CSS pixels from the grid's top left corner. */
import { USUAL_VIEW } from '../../../electron/api/formatting.ts';
import { hull, type Area, type Axis, type Position } from '../../../electron/api/grid.ts';
import type { Lines } from './lines.ts';
import { Track, type Extent, type Part } from './track.ts';

export { DEFAULT_COLUMN_WIDTH, ROW_HEIGHT } from '../../../electron/api/formatting.ts';
export { clamp } from './lines.ts';

export const HEADER_HEIGHT = 26;
const HEADER_DIGIT_WIDTH = 8;
const HEADER_PADDING = 16;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Rect = Point & Size;

const rectOf = (across: Extent, down: Extent): Rect => ({
  x: across.start,
  y: down.start,
  width: across.length,
  height: down.length,
});

/** A part of the grid that scrolls as one. */
export class Pane {
  readonly body: Rect;
  /** From the first cell that shows to the last. */
  readonly visible: Area;
  /** The lines of `visible` that are not hidden. */
  readonly shownRows: readonly number[];
  readonly shownColumns: readonly number[];
  readonly #lines: Readonly<Record<Axis, Lines>>;
  readonly #origin: Point;

  constructor(lines: Readonly<Record<Axis, Lines>>, across: Part, down: Part) {
    this.body = rectOf(across, down);
    this.shownRows = down.shown;
    this.shownColumns = across.shown;
    this.visible = {
      top: down.shown[0] ?? 0,
      left: across.shown[0] ?? 0,
      bottom: down.shown.at(-1) ?? 0,
      right: across.shown.at(-1) ?? 0,
    };
    this.#lines = lines;
    this.#origin = { x: across.origin, y: down.origin };
  }

  x(column: number): number {
    return this.#origin.x + this.#lines.columns.start(column);
  }

  y(row: number): number {
    return this.#origin.y + this.#lines.rows.start(row);
  }

  rect({ top, left, bottom, right }: Area): Rect {
    const [x, y] = [this.x(left), this.y(top)];
    return { x, y, width: this.x(right + 1) - x, height: this.y(bottom + 1) - y };
  }
}

export class Layout {
  readonly rows: Track;
  readonly columns: Track;
  readonly scroll: Point;
  readonly size: Size;
  /** The part that holds cells: all but the headers. */
  readonly body: Rect;
  /** The last is the one that scrolls both ways. */
  readonly panes: readonly Pane[];
  /** From the first cell that shows, in whole or in part, to the last. Between them some may be hidden or scrolled away. */
  readonly visible: Area;

  constructor(
    lines: Readonly<Record<Axis, Lines>>,
    scroll: Point,
    size: Size,
    usedRows: number,
    frozen = USUAL_VIEW.frozen,
  ) {
    const down = { start: HEADER_HEIGHT, length: Math.max(1, size.height - HEADER_HEIGHT) };
    this.rows = new Track(lines.rows, down, frozen.rows, scroll.y);
    // Wide enough for the last used row, so that the grid does not shift sideways while it scrolls.
    const digits = String(Math.max(1000, usedRows, this.rows.at(size.height) + 1)).length;
    const start = digits * HEADER_DIGIT_WIDTH + HEADER_PADDING;
    const across = { start, length: Math.max(1, size.width - start) };
    this.columns = new Track(lines.columns, across, frozen.columns, scroll.x);

    this.scroll = { x: this.columns.scroll, y: this.rows.scroll };
    this.size = size;
    this.body = rectOf(across, down);
    this.panes = this.rows.parts.flatMap((rows) => this.columns.parts.map((columns) => new Pane(lines, columns, rows)));
    this.visible = this.panes.map(({ visible }) => visible).reduce(hull);
  }

  get shownLines(): Record<Axis, number[]> {
    const shownOf = ({ parts }: Track) => parts.flatMap(({ shown }) => shown);
    return { rows: shownOf(this.rows), columns: shownOf(this.columns) };
  }

  rect({ top, left, bottom, right }: Area): Rect {
    return rectOf(this.columns.extent(left, right), this.rows.extent(top, bottom));
  }

  /** The rectangle of the area, cut at the frozen lines, if any of it is in view. */
  shown({ top, left, bottom, right }: Area): Rect | undefined {
    const [across, down] = [this.columns.shown(left, right), this.rows.shown(top, bottom)];
    return across && down && rectOf(across, down);
  }

  /** The nearest cell that shows. */
  cellAt({ x, y }: Point): Position {
    return { row: this.rows.at(y), column: this.columns.at(x) };
  }
}
