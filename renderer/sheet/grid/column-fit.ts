import { DEFAULT_COLUMN_WIDTH, clamp } from '../model/layout.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';
import { CELL_PADDING, drawable, figureWidth, textWidth } from './text.ts';

export const NARROWEST_COLUMN = 16;
export const WIDEST_COLUMN = 2000;

/** Fits columns to the cells of theirs that are on the screen, since the page holds no others. */
export function fitColumns({ cursor, cells, operations }: SheetModel, left: number, right: number): void {
  const { visible } = cursor.layout;
  for (let column = Math.max(left, visible.left); column <= Math.min(right, visible.right); column++) {
    let widest = 0;
    for (let row = visible.top; row <= visible.bottom; row++) {
      const cell = cells.screen.at(row, column);
      if (cell) widest = Math.max(widest, (cell.kind === 'text' ? textWidth : figureWidth)(drawable(cell.text)));
    }
    const pixels = widest
      ? clamp(Math.ceil(widest) + 2 * CELL_PADDING + 2, NARROWEST_COLUMN, WIDEST_COLUMN)
      : DEFAULT_COLUMN_WIDTH;
    if (pixels !== cursor.layout.columns.width(column)) void operations.setColumnWidth(column, column, pixels);
  }
}
