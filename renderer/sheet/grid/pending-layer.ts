import { cellArea, intersection, type Area } from '../../../electron/api/grid.ts';
import type { Command } from '../../../electron/api/workbook.ts';
import type { Layer } from './layers.ts';

function areaOn(sheet: string, command: Command): Area | undefined {
  if (!('sheet' in command) || command.sheet !== sheet) return undefined;
  if ('row' in command) return cellArea(command.row, command.column);
  return 'area' in command ? command.area : undefined;
}

/** Outlines the cells whose edits are waiting to be sent. */
export const pendingLayer: Layer = ({ session, cursor }) => {
  const areas = session.waitingHere.flatMap(({ command }) => areaOn(cursor.sheet.id, command) ?? []);
  if (areas.length === 0) return undefined;
  return (pen, pane, palette) => {
    for (const area of areas) {
      const shown = intersection(area, pane.visible);
      if (shown) pen.outline(pane.rect(shown), palette.warning, 1, [3, 2]);
    }
  };
};
