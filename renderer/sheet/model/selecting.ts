/** The keys that select by what the cells hold. */
import { WHOLE_SHEET, sameArea } from '../../../electron/api/grid.ts';
import { findReferences } from './references.ts';
import { areaOf, samePosition, selectArea, type Selection } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

/** The data around the selection. Where that is no more than is selected, `orAll` takes the whole sheet. */
export function selectRegion({ cursor, queue, session }: SheetModel, orAll: boolean): void {
  queue.run(async () => {
    const { area, selection, sheet } = cursor;
    const region = await session.request('sheet.region', { sheet: sheet.id, area });
    cursor.select(selectArea(orAll && sameArea(region, area) ? WHOLE_SHEET : region, selection.active));
  });
}

/** The first cells that the active cell's formula names. */
export function goToPrecedent({ cells, cursor, queue }: SheetModel): void {
  queue.run(async () => {
    const [reference] = findReferences((await cells.readDetail()).input);
    const sheet = reference?.sheetName === undefined ? cursor.sheet : cursor.sheetNamed(reference.sheetName);
    if (!reference || !sheet) return;
    cursor.showSheet(sheet.id);
    cursor.goTo(selectArea(reference.area));
  });
}

/** Clockwise. */
export function toNextCorner(selection: Selection): Selection {
  const { top, left, bottom, right } = areaOf(selection);
  const corners = [
    { row: top, column: left },
    { row: top, column: right },
    { row: bottom, column: right },
    { row: bottom, column: left },
  ];
  const at = corners.findIndex((corner) => samePosition(corner, selection.active));
  const next = [...corners.slice(at + 1), ...corners].find((corner) => !samePosition(corner, selection.active));
  return { ...selection, active: next ?? selection.active };
}
