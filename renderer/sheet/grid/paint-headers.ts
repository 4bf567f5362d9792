import { columnName } from '../../../electron/api/grid.ts';
import { HEADER_HEIGHT } from '../model/layout.ts';
import type { Part, Track } from '../model/track.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import type { Scene } from './scene.ts';
import { HEADER_FONT, useFont } from './text.ts';

/** From the middle of a name to its baseline. */
const BASELINE = 4;
/** A smaller line has no room for its name. */
const SMALLEST_NAMED = 10;

function linesOf({ lines }: Track, { origin, shown }: Part) {
  return shown.map((line) => ({
    line,
    start: origin + lines.start(line),
    size: lines.size(line),
    followsHidden: line > 0 && lines.hidden.has(line - 1),
  }));
}

export function paintHeaders(pen: Pen, { layout, selected }: Scene, palette: Palette): void {
  const { context } = pen;
  const { body, size, rows, columns } = layout;
  pen.fill({ x: 0, y: 0, width: size.width, height: body.y }, palette.chrome);
  pen.fill({ x: 0, y: 0, width: body.x, height: size.height }, palette.chrome);
  useFont(context, HEADER_FONT);

  for (const part of columns.parts) {
    pen.clipped({ x: part.start, y: 0, width: part.length, height: body.y }, () => {
      context.textAlign = 'center';
      for (const { line, start, size: width, followsHidden } of linesOf(columns, part)) {
        const isSelected = selected.left <= line && line <= selected.right;
        if (isSelected) pen.fill({ x: start, y: 0, width, height: body.y }, palette.accentWash);
        pen.vertical(start + width, 0, body.y, palette.border);
        if (followsHidden) pen.vertical(start + 3, 0, body.y, palette.muted);
        context.fillStyle = isSelected ? palette.accent : palette.muted;
        if (width >= SMALLEST_NAMED)
          context.fillText(columnName(line), start + width / 2, pen.snap(HEADER_HEIGHT / 2 + BASELINE), width - 3);
      }
    });
  }
  for (const part of rows.parts) {
    pen.clipped({ x: 0, y: part.start, width: body.x, height: part.length }, () => {
      context.textAlign = 'right';
      for (const { line, start, size: height, followsHidden } of linesOf(rows, part)) {
        const isSelected = selected.top <= line && line <= selected.bottom;
        if (isSelected) pen.fill({ x: 0, y: start, width: body.x, height }, palette.accentWash);
        pen.horizontal(0, start + height, body.x, palette.gridline);
        if (followsHidden) pen.horizontal(0, start + 2, body.x, palette.muted);
        context.fillStyle = isSelected ? palette.accent : palette.muted;
        if (height >= SMALLEST_NAMED)
          context.fillText(String(line + 1), body.x - 9, pen.snap(start + height / 2 + BASELINE));
      }
    });
  }

  pen.horizontal(0, body.y, size.width, palette.border);
  pen.vertical(body.x, 0, size.height, palette.border);
  context.fillStyle = palette.border;
  context.fill(new Path2D(`M${body.x - 5} ${body.y - 15}v10h-10z`));
}
