/** Where cells are on the screen, in CSS pixels from the grid's top left corner. */
import { MAX_COLUMNS, MAX_ROWS, height, overlaps, type Area, type Position } from '../../../electron/api/grid.ts';
import type { SheetState } from '../../../electron/api/workbook.ts';

export const ROW_HEIGHT = 24;
export const HEADER_HEIGHT = 26;
export const DEFAULT_COLUMN_WIDTH = 104;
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

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export class Columns {
  readonly #starts = new Float64Array(MAX_COLUMNS + 1);

  /** A later run overrides an earlier one. */
  constructor(runs: SheetState['columnWidths']) {
    const starts = this.#starts.fill(DEFAULT_COLUMN_WIDTH, 1);
    for (const { left, right, pixels } of runs) starts.fill(pixels, left + 1, right + 2);
    for (let column = 1; column <= MAX_COLUMNS; column++) starts[column]! += starts[column - 1]!;
  }

  /** `MAX_COLUMNS` gives the width of the whole sheet. */
  start(column: number): number {
    return this.#starts[column]!;
  }

  width(column: number): number {
    return this.start(column + 1) - this.start(column);
  }

  at(offset: number): number {
    let [low, high] = [0, MAX_COLUMNS - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

const rowAt = (offset: number): number => clamp(Math.floor(offset / ROW_HEIGHT), 0, MAX_ROWS - 1);

/** A part of the grid that scrolls as one. */
export interface Pane {
  readonly body: Rect;
  /** From the first cell that shows to the last. */
  readonly visible: Area;
  /** The rows of `visible` that are not hidden. */
  readonly shownRows: readonly number[];
  rect(area: Area): Rect;
}

export class Layout implements Pane {
  readonly columns: Columns;
  readonly scroll: Point;
  readonly size: Size;
  /** The part that holds cells: all but the headers. */
  readonly body: Rect;
  /** Every cell that shows, in whole or in part. */
  readonly visible: Area;

  constructor(columns: Columns, scroll: Point, size: Size, usedRows: number) {
    this.columns = columns;
    this.scroll = scroll;
    this.size = size;

    const height = Math.max(1, size.height - HEADER_HEIGHT);
    const bottom = rowAt(scroll.y + height - 1);
    // Wide enough for the last used row, so that the grid does not shift sideways while it scrolls.
    const digits = String(Math.max(1000, usedRows, bottom + 1)).length;
    const x = digits * HEADER_DIGIT_WIDTH + HEADER_PADDING;
    const width = Math.max(1, size.width - x);

    this.body = { x, y: HEADER_HEIGHT, width, height };
    this.visible = {
      top: rowAt(scroll.y),
      left: columns.at(scroll.x),
      bottom,
      right: columns.at(scroll.x + width - 1),
    };
  }

  x(column: number): number {
    return this.body.x + this.columns.start(column) - this.scroll.x;
  }

  y(row: number): number {
    return this.body.y + row * ROW_HEIGHT - this.scroll.y;
  }

  rect({ top, left, bottom, right }: Area): Rect {
    const [x, y] = [this.x(left), this.y(top)];
    return { x, y, width: this.x(right + 1) - x, height: this.y(bottom + 1) - y };
  }

  get shownRows(): number[] {
    return Array.from({ length: height(this.visible) }, (_, index) => this.visible.top + index);
  }

  /** The rectangle of the area, if any of it is in view. */
  shown(area: Area): Rect | undefined {
    return overlaps(area, this.visible) ? this.rect(area) : undefined;
  }

  /** The nearest cell that shows. */
  cellAt({ x, y }: Point): Position {
    const { body, scroll } = this;
    return {
      row: rowAt(scroll.y + clamp(y - body.y, 0, body.height - 1)),
      column: this.columns.at(scroll.x + clamp(x - body.x, 0, body.width - 1)),
    };
  }
}
