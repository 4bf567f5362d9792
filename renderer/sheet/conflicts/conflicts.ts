/** The marks on cells in conflict, and the way from one to the next. */
import { cellArea, type Position } from '../../../electron/api/grid.ts';
import type { Layer } from '../grid/layers.ts';
import { selectArea } from '../model/selection.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

const CORNER = 8;

export const keyOfCell = ({ sheet, row, column }: Position & { sheet: string }): string => `${sheet} ${row} ${column}`;

export const conflictMarks: Layer = ({ session, cells }) => {
  if (!session.workbook?.conflicts) return undefined;
  const { screen } = cells;
  return (pen, pane, palette) => {
    const { context } = pen;
    for (const row of pane.shownRows) {
      for (let column = pane.visible.left; column <= pane.visible.right; column++) {
        const rect = screen.at(row, column)?.conflict && pane.rect(cellArea(row, column));
        if (!rect || rect.width === 0) continue;
        pen.fill(rect, `color-mix(in srgb, ${palette.warning} 14%, transparent)`);
        const [right, top] = [pen.snap(rect.x + rect.width) - pen.hairline, pen.snap(rect.y)];
        context.fillStyle = palette.warning;
        context.fill(new Path2D(`M${right} ${top}v${CORNER}l${-CORNER} ${-CORNER}z`));
      }
    }
  };
};

export function visitNextConflict(model: SheetModel): void {
  const { session, cursor, queue } = model;
  queue.run(async () => {
    const next = await session.request('sheet.nextConflict', { sheet: cursor.sheet.id, ...cursor.selection.active });
    if (!next) {
      session.notices.show({ text: 'No cell is in conflict.', tone: 'info' });
      return;
    }
    cursor.showSheet(next.sheet);
    cursor.goTo(selectArea(cellArea(next.row, next.column)));
    model.visitedConflict = keyOfCell(next);
  });
}
