/** What the mouse does on the grid. */
import { LARGEST_LINE } from '../../../electron/api/formatting.ts';
import { contains, hull, type Area, type Axis, type Position } from '../../../electron/api/grid.ts';
import { clamp, type Point } from '../model/layout.ts';
import {
  areaAt,
  extendTo,
  isWholeColumns,
  isWholeRows,
  selectCell,
  toWholeColumns,
  toWholeRows,
  type Selection,
} from '../model/selection.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';
import type { Track } from '../model/track.ts';
import { fillHandle, inflate } from './scene.ts';

const GRIP_REACH = 4;
/** A smaller line would be all edge. */
const SMALLEST_DRAGGED = 12;

export interface Target extends Position {
  readonly zone: 'cell' | 'columnHeader' | 'rowHeader' | 'corner' | 'rowEdge' | 'columnEdge' | 'fillHandle';
}

export interface Drag {
  /** The ways that the grid scrolls when the pointer leaves it. */
  readonly scrolls: { readonly x: boolean; readonly y: boolean };
  move(point: Point): void;
  end?(withControl: boolean): void;
}

/** The line whose far edge is at the pixel, if there is one. */
function edgeAt(track: Track, pixel: number): number | undefined {
  const line = track.at(pixel - GRIP_REACH);
  const { start, length } = track.extent(line, line);
  return Math.abs(start + length - pixel) <= GRIP_REACH ? line : undefined;
}

export function targetAt({ cursor, editor }: SheetModel, point: Point): Target {
  const { layout } = cursor;
  const cell = layout.cellAt(point);
  const { x, y } = point;
  if (x < layout.body.x && y < layout.body.y) return { ...cell, zone: 'corner' };
  if (x < layout.body.x) {
    const row = edgeAt(layout.rows, y);
    return row === undefined ? { ...cell, zone: 'rowHeader' } : { ...cell, row, zone: 'rowEdge' };
  }
  if (y < layout.body.y) {
    const column = edgeAt(layout.columns, x);
    return column === undefined ? { ...cell, zone: 'columnHeader' } : { ...cell, column, zone: 'columnEdge' };
  }
  const selected = layout.shown(cursor.area);
  const grip = selected && inflate(fillHandle(selected), 2);
  const onHandle = grip && x >= grip.x && x < grip.x + grip.width && y >= grip.y && y < grip.y + grip.height;
  return { ...cursor.geometry.holder(cell), zone: onHandle && !editor.entry ? 'fillHandle' : 'cell' };
}

export function press(model: SheetModel, point: Point, extend: boolean): Drag | undefined {
  const { editor } = model;
  const target = targetAt(model, point);
  if (editor.canPoint && target.zone !== 'corner' && !EDGE_AXES[target.zone]) {
    const from = extend ? editor.entry?.pointing?.selection : undefined;
    return dragSelection(model, target, from, (selection) => editor.point(selection));
  }

  editor.commit();
  editor.focusGrid();
  switch (target.zone) {
    case 'corner':
      model.navigation.selectAll();
      return undefined;
    case 'rowEdge':
      return dragEdge(model, 'rows', target, point);
    case 'columnEdge':
      return dragEdge(model, 'columns', target, point);
    case 'fillHandle':
      return dragFillHandle(model);
    default: {
      const from = extend ? model.cursor.selection : undefined;
      return dragSelection(model, target, from, (selection) => model.navigation.reshape(() => selection));
    }
  }
}

export function doubleClick(model: SheetModel, point: Point): void {
  const target = targetAt(model, point);
  const { zone } = target;
  const axis = EDGE_AXES[zone];
  if (model.editor.entry) return;
  if (zone === 'cell') model.editor.open();
  else if (zone === 'fillHandle') model.operations.fillAlongNeighbour();
  else if (axis) model.formatting.fit(axis, resizedWith(model, axis, target));
}

/** A context menu is for the selection, unless it was asked for somewhere else. */
export function selectForMenu(model: SheetModel, point: Point): void {
  const target = targetAt(model, point);
  const { area } = model.cursor;
  const isSelected =
    target.zone === 'rowHeader'
      ? isWholeRows(area) && contains(area, areaAt(target))
      : target.zone === 'columnHeader'
        ? isWholeColumns(area) && contains(area, areaAt(target))
        : target.zone !== 'cell' || contains(area, areaAt(target));
  model.editor.commit();
  if (!isSelected) press(model, point, false);
}

function dragSelection(
  { cursor }: SheetModel,
  { zone, row, column }: Target,
  extended: Selection | undefined,
  select: (selection: Selection) => void,
): Drag {
  const widen = zone === 'columnHeader' ? toWholeColumns : zone === 'rowHeader' ? toWholeRows : undefined;
  const start = extended ?? selectCell({ row, column });
  const reach = (head: Position) => {
    const selection = extendTo(start, head);
    select(widen?.(selection) ?? selection);
  };
  reach({ row, column });
  return {
    scrolls: { x: zone !== 'rowHeader', y: zone !== 'columnHeader' },
    move: (point) => reach(cursor.layout.cellAt(point)),
  };
}

const EDGE_AXES: Partial<Record<Target['zone'], Axis>> = { rowEdge: 'rows', columnEdge: 'columns' };

/** Resizing one of several selected lines resizes them all. */
function resizedWith({ cursor: { area } }: SheetModel, axis: Axis, target: Target): Area {
  const isWhole = axis === 'rows' ? isWholeRows(area) : isWholeColumns(area);
  return isWhole && contains(area, areaAt(target)) ? area : areaAt(target);
}

function dragEdge(model: SheetModel, axis: Axis, target: Target, start: Point): Drag {
  const { cursor, formatting } = model;
  const [line, along] = axis === 'rows' ? [target.row, 'y' as const] : [target.column, 'x' as const];
  const original = cursor.lines[axis].size(line);
  let pixels = original;
  return {
    scrolls: { x: false, y: false },
    move(point) {
      pixels = clamp(Math.round(original + point[along] - start[along]), SMALLEST_DRAGGED, LARGEST_LINE);
      cursor.resizing = { axis, first: line, last: line, pixels };
    },
    end() {
      const preview = cursor.resizing;
      const saved =
        pixels === original ? Promise.resolve() : formatting.resize(axis, resizedWith(model, axis, target), pixels);
      void saved.then(() => {
        if (cursor.resizing === preview) cursor.resizing = null;
      });
    },
  };
}

function dragFillHandle(model: SheetModel): Drag {
  const source = model.cursor.area;
  return {
    scrolls: { x: true, y: true },
    move(point) {
      model.fillTarget = extendedTo(source, model.cursor.layout.cellAt(point));
    },
    end(withControl) {
      if (model.fillTarget) model.operations.extendOver(model.fillTarget, withControl);
      model.fillTarget = undefined;
    },
  };
}

/** `source` and the lines along one axis that reach `cell`. */
function extendedTo(source: Area, { row, column }: Position): Area | undefined {
  const { top, left, bottom, right } = source;
  const [down, across] = [Math.abs(row - clamp(row, top, bottom)), Math.abs(column - clamp(column, left, right))];
  if (down === 0 && across === 0) return undefined;
  return hull(source, areaAt(down >= across ? { row, column: left } : { row: top, column }));
}
