/** How a sheet is shown. Each setting is an item of its own, so that edits of different ones all hold. */
import { z } from 'zod';
import { USUAL_VIEW, ZOOM_RANGE, type SheetView } from '../../api/formatting.ts';
import { WHOLE_SHEET } from '../../api/grid.ts';
import type { Document } from './document.ts';
import { itemKind, type ItemKind } from './items.ts';
import type { Transaction } from './transaction.ts';

/** Keyed by axis. Its range is the frozen lines, so lines inserted among them are frozen too. */
const FROZEN = itemKind('frozen', z.null());
const ZOOM = itemKind('zoom', z.number().min(ZOOM_RANGE.least).max(ZOOM_RANGE.most));
const GRIDLINES = itemKind('gridlines', z.boolean());
const HIDDEN = itemKind('hidden', z.boolean());
/** The key of a setting that a sheet has only one of. */
const SOLE = 'sheet';

export function sheetView({ items }: Document, sheet: number): SheetView {
  const frozen = (axis: string, end: 'bottom' | 'right'): number =>
    (items.find(FROZEN, sheet, axis)?.regions[0]?.area[end] ?? -1) + 1;
  return {
    frozen: { rows: frozen('rows', 'bottom'), columns: frozen('columns', 'right') },
    zoom: items.find(ZOOM, sheet, SOLE)?.data ?? USUAL_VIEW.zoom,
    gridlines: items.find(GRIDLINES, sheet, SOLE)?.data ?? USUAL_VIEW.gridlines,
    hidden: items.find(HIDDEN, sheet, SOLE)?.data ?? USUAL_VIEW.hidden,
  };
}

/** Writes those of the settings that differ. */
export function setSheetView(transaction: Transaction, sheet: number, view: Partial<SheetView>): void {
  const before = sheetView(transaction.document, sheet);
  const set = <T>(kind: ItemKind<T>, data: T | undefined, held: T): void => {
    if (data !== undefined && data !== held) transaction.setItem(kind, sheet, SOLE, { data, regions: [] });
  };
  set(ZOOM, view.zoom, before.zoom);
  set(GRIDLINES, view.gridlines, before.gridlines);
  set(HIDDEN, view.hidden, before.hidden);
  for (const axis of ['rows', 'columns'] as const) {
    const count = view.frozen?.[axis];
    if (count === undefined || count === before.frozen[axis]) continue;
    const area = { ...WHOLE_SHEET, [axis === 'rows' ? 'bottom' : 'right']: count - 1 };
    transaction.setItem(FROZEN, sheet, axis, count > 0 ? { data: null, regions: [{ sheet, area }] } : null);
  }
}
