import type { Style } from '../../../electron/api/formatting.ts';
import type { Area, Position } from '../../../electron/api/grid.ts';
import type { ViewCell } from '../../../electron/api/workbook.ts';
import type { PendingEntry } from '../model/cells.svelte.ts';
import type { Geometry } from '../model/geometry.ts';
import type { Layout, Rect } from '../model/layout.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';
import { BACKGROUND_LAYERS, MARK_LAYERS, type Painter } from './layers.ts';

const FILL_HANDLE_SIZE = 7;

/** All that one frame of the grid shows. */
export interface Scene {
  readonly layout: Layout;
  readonly cellAt: (row: number, column: number) => ViewCell | undefined;
  readonly styleAt: (row: number, column: number) => Style;
  readonly geometry: Geometry;
  readonly gridlines: boolean;
  readonly pending: readonly PendingEntry[];
  readonly selected: Area;
  readonly active: Position;
  readonly editing: boolean;
  readonly spill: Area | undefined;
  readonly copied: Area | undefined;
  readonly fillTarget: Area | undefined;
  readonly references: readonly { readonly area: Area; readonly color: number }[];
  readonly backgrounds: readonly Painter[];
  readonly marks: readonly Painter[];
}

export function sceneOf(model: SheetModel): Scene {
  const { cursor, cells, editor, clipboard, fillTarget } = model;
  const { sheet } = cursor;
  const { entry } = editor;
  const sheetOf = (name?: string) => (name === undefined ? (entry?.home ?? sheet.id) : cursor.sheetNamed(name)?.id);
  return {
    layout: cursor.layout,
    cellAt: cells.screen.at,
    styleAt: cells.screen.styleAt,
    geometry: cursor.geometry,
    gridlines: cursor.sheetView.gridlines,
    pending: cells.pending.filter((pending) => pending.sheet === sheet.id),
    selected: cursor.area,
    active: cursor.selection.active,
    editing: entry !== undefined,
    spill: cells.spill,
    copied: clipboard.marked?.sheet === sheet.id ? clipboard.marked.area : undefined,
    fillTarget,
    references: entry?.references.filter(({ sheetName }) => sheetOf(sheetName) === sheet.id) ?? [],
    backgrounds: BACKGROUND_LAYERS.flatMap((layer) => layer(model) ?? []),
    marks: MARK_LAYERS.flatMap((layer) => layer(model) ?? []),
  };
}

export function fillHandle(selected: Rect): Rect {
  const offset = (FILL_HANDLE_SIZE + 1) / 2;
  const [x, y] = [selected.x + selected.width - offset, selected.y + selected.height - offset];
  return { x, y, width: FILL_HANDLE_SIZE, height: FILL_HANDLE_SIZE };
}

export const inflate = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});
