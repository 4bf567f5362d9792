/** Cuts an area into parts that are quick to read, and leaves out the blanks below each column's data. */
import { intersection, type Area } from '../../api/grid.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';

const BAND_ROWS = 4096;

export interface Band {
  readonly sheet: number;
  /** One for each column that reaches the band, from the left. */
  readonly strips: () => Area[];
}

/** From the top. */
export function bandsOf({ model, values }: Workbook, { sheet, area }: Region): Band[] {
  const extent = model.extent(sheet);
  const used = extent && intersection(area, extent);
  if (!used) return [];
  const columns: Area[] = [];
  for (let left = used.left; left <= used.right; left++) {
    const bottom = Math.min(used.bottom, values.filledEnd(sheet, left, left) - 1);
    if (bottom >= used.top) columns.push({ top: used.top, left, bottom, right: left });
  }
  const bands: Band[] = [];
  for (let top = used.top; top <= used.bottom; top += BAND_ROWS) {
    const rows = { ...used, top, bottom: top + BAND_ROWS - 1 };
    bands.push({ sheet, strips: () => columns.flatMap((column) => intersection(column, rows) ?? []) });
  }
  return bands;
}

/** Each strip with the share of the bands that came before it. */
export function* stripsOf(bands: readonly Band[]): Generator<[strip: Region, done: number]> {
  for (const [index, { sheet, strips }] of bands.entries()) {
    for (const area of strips()) yield [{ sheet, area }, index / bands.length];
  }
}
