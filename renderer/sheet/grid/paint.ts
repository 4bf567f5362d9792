import { cellArea, columnName, subtract } from '../../../electron/api/grid.ts';
import type { ViewCell } from '../../../electron/api/workbook.ts';
import { HEADER_HEIGHT, ROW_HEIGHT } from '../model/layout.ts';
import { areaAt } from '../model/selection.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import { fillHandle, inflate, type Scene } from './scene.ts';
import {
  CELL_PADDING,
  FIGURE_FONT,
  HEADER_FONT,
  MOST_CONDENSED,
  TEXT_FONT,
  drawable,
  fitted,
  textWidth,
  useFont,
} from './text.ts';

const BASELINE = 16;
/** How far left of the screen a text may start and still run into view. */
const OVERFLOW_REACH = 16;

export function paint(pen: Pen, scene: Scene, palette: Palette): void {
  const { body, size } = scene.layout;
  pen.fill({ x: 0, y: 0, ...size }, palette.surface);
  paintHeaders(pen, scene, palette);
  pen.clipped(body, () => {
    for (const painter of scene.backgrounds) painter(pen, scene.layout, palette);
    paintGridlines(pen, scene, palette);
    paintValues(pen, scene, palette);
    for (const painter of scene.marks) painter(pen, scene.layout, palette);
  });
  // One pixel more, for the borders that lie on the headers' edges.
  pen.clipped(inflate(body, 1), () => paintMarks(pen, scene, palette));
}

function paintGridlines(pen: Pen, { layout }: Scene, palette: Palette): void {
  const { body, visible } = layout;
  for (let row = visible.top; row <= visible.bottom; row++) {
    pen.horizontal(body.x, layout.y(row + 1), body.width, palette.gridline);
  }
  for (let column = visible.left; column <= visible.right; column++) {
    pen.vertical(layout.x(column + 1), body.y, body.height, palette.gridline);
  }
}

function paintValues(pen: Pen, scene: Scene, palette: Palette): void {
  const { layout, cellAt } = scene;
  const { visible } = layout;
  const cells: ViewCell[] = [];
  for (let row = visible.top; row <= visible.bottom; row++) {
    let first = visible.left;
    while (first > Math.max(0, visible.left - OVERFLOW_REACH) && !cellAt(row, first)) first--;
    for (let column = first; column <= visible.right; column++) {
      const cell = cellAt(row, column);
      if (cell) cells.push(cell);
    }
  }
  paintCells(pen, scene, cells, palette);
  for (const cell of cells) if (cell.external) paintCorner(pen, scene, cell, palette.accent);

  const typed = scene.pending.map(({ row, column, text }): ViewCell => {
    const { x, y, width, height } = layout.rect(cellArea(row, column));
    pen.fill({ x, y, width: width - 1, height: height - 1 }, palette.surface);
    return { row, column, text, kind: /^-?[\d.]+%?$/.test(text) ? 'number' : 'text' };
  });
  paintCells(pen, scene, typed, { ...palette, text: palette.muted });
}

/** Marks a value that was saved from another workbook. */
function paintCorner(pen: Pen, { layout }: Scene, { row, column }: ViewCell, color: string): void {
  pen.context.fillStyle = color;
  pen.context.fill(new Path2D(`M${pen.snap(layout.x(column))} ${pen.snap(layout.y(row))}h7l-7 7z`));
}

/** Texts and then the rest, since changing fonts is slow. */
function paintCells(pen: Pen, scene: Scene, cells: readonly ViewCell[], palette: Palette): void {
  const colorOf = ({ color, kind }: ViewCell) =>
    color ? palette.adapt(color) : kind === 'error' ? palette.danger : palette.text;
  useFont(pen.context, TEXT_FONT);
  for (const cell of cells) if (cell.kind === 'text') paintText(pen, scene, cell, colorOf(cell), palette);
  useFont(pen.context, FIGURE_FONT);
  for (const cell of cells) if (cell.kind !== 'text') paintWhole(pen, scene, cell, colorOf(cell));
}

/** Numbers go to the right, and booleans and errors in the middle. */
function paintWhole(pen: Pen, { layout }: Scene, cell: ViewCell, color: string): void {
  const { context } = pen;
  const width = layout.columns.width(cell.column);
  const padding = Math.min(CELL_PADDING, width / 16);
  const room = width - 2 * padding - 1;
  const isNumber = cell.kind === 'number';
  context.fillStyle = color;
  context.textAlign = isNumber ? 'right' : 'center';
  const x = layout.x(cell.column) + padding + (isNumber ? room : room / 2);
  context.fillText(fitted(cell, room), x, pen.snap(layout.y(cell.row) + BASELINE), room);
}

/** Text runs on into the blank cells to its right, and is cut off at the first filled one. */
function paintText(pen: Pen, { layout, cellAt }: Scene, cell: ViewCell, color: string, palette: Palette): void {
  const { context } = pen;
  const { row, column } = cell;
  const text = drawable(cell.text);
  const [x, y] = [layout.x(column), layout.y(row)];
  const width = textWidth(text);
  const end = x + CELL_PADDING + width;

  let last = column;
  while (layout.x(last + 1) < end && last < layout.visible.right && !cellAt(row, last + 1)) {
    pen.vertical(layout.x(++last), y, ROW_HEIGHT - pen.hairline, palette.surface);
  }
  const draw = (maxWidth?: number) => {
    context.fillStyle = color;
    context.textAlign = 'left';
    context.fillText(text, x + CELL_PADDING, pen.snap(y + BASELINE), maxWidth);
  };
  const limit = layout.x(last + 1) - 1;
  const room = limit - x - CELL_PADDING - 2;
  if (end <= limit) draw();
  else if (cellAt(row, last + 1) && width * MOST_CONDENSED <= room) draw(room);
  else pen.clipped({ x, y, width: limit - x, height: ROW_HEIGHT }, draw);
}

function paintMarks(pen: Pen, scene: Scene, palette: Palette): void {
  const { layout, selected, spill, copied, fillTarget } = scene;
  for (const part of subtract(selected, areaAt(scene.active))) pen.fill(layout.rect(part), palette.accentWash);
  if (spill) pen.outline(layout.rect(spill), palette.references[0]!, 1);
  for (const { area, color } of scene.references) {
    pen.fill(layout.rect(area), `color-mix(in srgb, ${palette.references[color]!} 10%, transparent)`);
    pen.outline(layout.rect(area), palette.references[color]!, 1.5);
  }
  if (fillTarget) pen.outline(layout.rect(fillTarget), palette.muted, 1, [3, 3]);
  pen.outline(layout.rect(selected), palette.accent, 2);
  if (copied) {
    pen.outline(layout.rect(copied), palette.surface, 2);
    pen.outline(layout.rect(copied), palette.accent, 2, [5, 3]);
  }
  if (!scene.editing) {
    const handle = fillHandle(layout, selected);
    pen.fill(inflate(handle, 1), palette.surface);
    pen.fill(handle, palette.accent);
  }
}

function paintHeaders(pen: Pen, { layout, selected }: Scene, palette: Palette): void {
  const { context } = pen;
  const { body, visible, size } = layout;
  const marked = layout.rect(selected);
  pen.fill({ x: 0, y: 0, width: size.width, height: body.y }, palette.chrome);
  pen.fill({ x: 0, y: 0, width: body.x, height: size.height }, palette.chrome);
  useFont(context, HEADER_FONT);

  pen.clipped({ ...body, y: 0, height: body.y }, () => {
    pen.fill({ ...marked, y: 0, height: body.y }, palette.accentWash);
    context.textAlign = 'center';
    for (let column = visible.left; column <= visible.right; column++) {
      const [x, width] = [layout.x(column), layout.columns.width(column)];
      pen.vertical(x + width, 0, body.y, palette.border);
      context.fillStyle = selected.left <= column && column <= selected.right ? palette.accent : palette.muted;
      context.fillText(columnName(column), x + width / 2, pen.snap(HEADER_HEIGHT / 2 + 4), width);
    }
  });
  pen.clipped({ ...body, x: 0, width: body.x }, () => {
    pen.fill({ ...marked, x: 0, width: body.x }, palette.accentWash);
    context.textAlign = 'right';
    for (let row = visible.top; row <= visible.bottom; row++) {
      pen.horizontal(0, layout.y(row + 1), body.x, palette.gridline);
      context.fillStyle = selected.top <= row && row <= selected.bottom ? palette.accent : palette.muted;
      context.fillText(String(row + 1), body.x - 9, pen.snap(layout.y(row) + BASELINE));
    }
  });

  pen.horizontal(0, body.y, size.width, palette.border);
  pen.vertical(body.x, 0, size.height, palette.border);
  context.fillStyle = palette.border;
  context.fill(new Path2D(`M${body.x - 5} ${body.y - 15}v10h-10z`));
}
