/** What the mouse does on the grid. */
import { contains, hull, type Area, type Position } from '../../../electron/api/grid.ts';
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
import { NARROWEST_COLUMN, WIDEST_COLUMN, fitColumns } from './column-fit.ts';
import { fillHandle, inflate } from './scene.ts';

const GRIP_REACH = 4;

export interface Target extends Position {
  readonly zone: 'cell' | 'columnHeader' | 'rowHeader' | 'corner' | 'columnEdge' | 'fillHandle';
}

export interface Drag {
  /** The ways that the grid scrolls when the pointer leaves it. */
  readonly scrolls: { readonly x: boolean; readonly y: boolean };
  move(point: Point): void;
  end?(withControl: boolean): void;
}

export function targetAt({ cursor, editor }: SheetModel, point: Point): Target {
  const { layout } = cursor;
  const cell = layout.cellAt(point);
  const { x, y } = point;
  if (x < layout.body.x) return { ...cell, zone: y < layout.body.y ? 'corner' : 'rowHeader' };
  if (y < layout.body.y) {
    const { column } = layout.cellAt({ x: x - GRIP_REACH, y });
    const onEdge = Math.abs(layout.x(column + 1) - x) <= GRIP_REACH;
    return onEdge ? { ...cell, column, zone: 'columnEdge' } : { ...cell, zone: 'columnHeader' };
  }
  const grip = inflate(fillHandle(layout, cursor.area), 2);
  const onHandle = x >= grip.x && x < grip.x + grip.width && y >= grip.y && y < grip.y + grip.height;
  return { ...cell, zone: onHandle && !editor.entry ? 'fillHandle' : 'cell' };
}

export function press(model: SheetModel, point: Point, extend: boolean): Drag | undefined {
  const { editor } = model;
  const target = targetAt(model, point);
  if (editor.canPoint && target.zone !== 'corner' && target.zone !== 'columnEdge') {
    const from = extend ? editor.entry?.pointing?.selection : undefined;
    return dragSelection(model, target, from, (selection) => editor.point(selection));
  }

  editor.commit();
  editor.focusGrid();
  switch (target.zone) {
    case 'corner':
      model.navigation.selectAll();
      return undefined;
    case 'columnEdge':
      return dragColumnEdge(model, target.column, point);
    case 'fillHandle':
      return dragFillHandle(model);
    default: {
      const from = extend ? model.cursor.selection : undefined;
      return dragSelection(model, target, from, (selection) => model.navigation.reshape(() => selection));
    }
  }
}

export function doubleClick(model: SheetModel, point: Point): void {
  const { zone, column } = targetAt(model, point);
  if (model.editor.entry) return;
  if (zone === 'cell') model.editor.open();
  else if (zone === 'fillHandle') model.operations.fillAlongNeighbour();
  else if (zone === 'columnEdge') fitColumns(model, ...resizedWith(model, column));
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

/** Resizing one of several selected columns resizes them all. */
function resizedWith({ cursor: { area } }: SheetModel, column: number): [left: number, right: number] {
  return isWholeColumns(area) && area.left <= column && column <= area.right
    ? [area.left, area.right]
    : [column, column];
}

function dragColumnEdge(model: SheetModel, column: number, start: Point): Drag {
  const { cursor, operations } = model;
  const original = cursor.layout.columns.width(column);
  let pixels = original;
  return {
    scrolls: { x: false, y: false },
    move({ x }) {
      pixels = clamp(Math.round(original + x - start.x), NARROWEST_COLUMN, WIDEST_COLUMN);
      cursor.resizing = { left: column, right: column, pixels };
    },
    end() {
      const preview = cursor.resizing;
      const saved =
        pixels === original ? Promise.resolve() : operations.setColumnWidth(...resizedWith(model, column), pixels);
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
