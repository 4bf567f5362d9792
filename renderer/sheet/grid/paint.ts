import { subtract } from '../../../electron/api/grid.ts';
import type { Pane } from '../model/layout.ts';
import { paintCells } from './paint-cells.ts';
import { paintHeaders } from './paint-headers.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import { fillHandle, inflate, type Scene } from './scene.ts';

export function paint(pen: Pen, scene: Scene, palette: Palette): void {
  const { size, panes, rows, columns } = scene.layout;
  pen.fill({ x: 0, y: 0, ...size }, palette.surface);
  paintHeaders(pen, scene, palette);
  for (const pane of panes) {
    pen.clipped(pane.body, () => {
      paintCells(pen, scene, pane, palette);
      for (const painter of scene.marks) painter(pen, pane, palette);
    });
  }
  if (rows.frozen > 0) pen.horizontal(0, rows.scrolling.start, size.width, palette.muted);
  if (columns.frozen > 0) pen.vertical(columns.scrolling.start, 0, size.height, palette.muted);
  for (const pane of panes) {
    // One pixel more, for the outlines that lie on the edges before it.
    const { x, y, width, height } = pane.body;
    pen.clipped({ x: x - 1, y: y - 1, width: width + 1, height: height + 1 }, () =>
      paintSelection(pen, scene, pane, palette),
    );
  }
}

function paintSelection(pen: Pen, scene: Scene, pane: Pane, palette: Palette): void {
  const { selected, spill, copied, fillTarget } = scene;
  for (const part of subtract(selected, scene.geometry.around(scene.active)))
    pen.fill(pane.rect(part), palette.accentWash);
  if (spill) pen.outline(pane.rect(spill), palette.references[0]!, 1);
  for (const { area, color } of scene.references) {
    pen.fill(pane.rect(area), `color-mix(in srgb, ${palette.references[color]!} 10%, transparent)`);
    pen.outline(pane.rect(area), palette.references[color]!, 1.5);
  }
  if (fillTarget) pen.outline(pane.rect(fillTarget), palette.muted, 1, [3, 3]);
  pen.outline(pane.rect(selected), palette.accent, 2);
  if (copied) {
    pen.outline(pane.rect(copied), palette.surface, 2);
    pen.outline(pane.rect(copied), palette.accent, 2, [5, 3]);
  }
  if (!scene.editing) {
    const handle = fillHandle(pane.rect(selected));
    pen.fill(inflate(handle, 1), palette.surface);
    pen.fill(handle, palette.accent);
  }
}
