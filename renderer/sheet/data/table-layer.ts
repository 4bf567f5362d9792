/** Draws the header, the bands and the totals of tables. They are no formats, so they follow rows as those move. */
import { overlaps } from '../../../electron/api/grid.ts';
import type { Layer } from '../grid/layers.ts';

const tint = (color: string, percent: number): string => `color-mix(in srgb, ${color} ${percent}%, transparent)`;

export const tableLayer: Layer = ({ cursor }) => {
  const { tables } = cursor.sheet;
  if (!tables) return undefined;
  const { hidden } = cursor.layout.rows.lines;
  return (pen, pane, { accent }) => {
    for (const { area, hasHeader, hasTotals, isPlain } of tables) {
      if (!overlaps(area, pane.visible)) continue;
      for (const row of isPlain ? [] : pane.shownRows) {
        if (row < area.top || row > area.bottom) continue;
        const isEdge = (hasHeader && row === area.top) || (hasTotals && row === area.bottom);
        const isBand = (row - area.top - hidden.countWithin(area.top, row)) % 2 === Number(hasHeader);
        if (isEdge || isBand) pen.fill(pane.rect({ ...area, top: row, bottom: row }), tint(accent, isEdge ? 22 : 6));
      }
      pen.outline(pane.rect(area), tint(accent, 45), 1);
    }
  };
};
