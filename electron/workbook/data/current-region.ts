/** Finds the list that a selection stands for, as Excel does before it sorts or filters. */
import type { List } from '../../api/data.ts';
import { WHOLE_SHEET, contains, height, intersection, width, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { styleAt } from '../document/formats.ts';
import { formulaAt } from '../document/reading.ts';
import { firstIndex } from '../document/run-map.ts';
import { tableAround } from '../document/tables.ts';
import { reach, sameFormula } from '../formula/formula.ts';
import { numberFormatGrid } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import type { Workbook } from '../workbook.ts';
import { filtersOn, withoutTotals } from './filters.ts';
import { shownText } from './scanning.ts';

const BAND_CELLS = 2 ** 16;
/** How far below a row its values are compared with others, to tell whether it is a header. */
const SAMPLED_ROWS = 20;

/** How many rows of `ahead` hold something before the first that does not, counting from its top or its bottom. */
function* filledRows({ values }: Workbook, sheet: number, ahead: Area, upward: boolean): Steps<number> {
  const most = Math.ceil(BAND_CELLS / width(ahead));
  for (let done = 0, rows = 1; done < height(ahead); done += rows, rows = Math.min(2 * rows, most)) {
    rows = Math.min(rows, height(ahead) - done);
    const top = upward ? ahead.bottom - done - rows + 1 : ahead.top + done;
    const boxes = values.read(sheet, { ...ahead, top, bottom: top + rows - 1 });
    for (let i = 0; i < rows; i++) {
      let at = upward ? rows - 1 - i : i;
      while (at < boxes.length && boxes.isBlank(at)) at += rows;
      if (at >= boxes.length) return done + i;
    }
    yield done / height(ahead);
  }
  return height(ahead);
}

/** The last row of a part of one column that holds something, or the row above it. */
export function lastFilledRow({ values }: Workbook, sheet: number, { top, left, bottom }: Area): number {
  for (let end = Math.min(bottom + 1, values.filledEnd(sheet, left, left)); end > top; end -= BAND_CELLS) {
    const start = Math.max(top, end - BAND_CELLS);
    const boxes = values.read(sheet, { top: start, left, bottom: end - 1, right: left });
    for (let i = boxes.length - 1; i >= 0; i--) if (!boxes.isBlank(i)) return start + i;
  }
  return top - 1;
}

/** The area with the filled rows that follow directly below it. */
export function* withRowsBelow(workbook: Workbook, { sheet, area }: Region): Steps<Area> {
  const below = { ...area, top: area.bottom + 1, bottom: workbook.model.extent(sheet)?.bottom ?? 0 };
  return { ...area, bottom: area.bottom + Math.max(0, yield* filledRows(workbook, sheet, below, false)) };
}

/** Grows the area until it has only blanks around it, at its corners too. */
export function* regionAround(workbook: Workbook, sheet: number, start: Area): Steps<Area> {
  let { top, left, bottom, right } = start;
  const ring = (): Area =>
    intersection({ top: top - 1, left: left - 1, bottom: bottom + 1, right: right + 1 }, WHOLE_SHEET)!;
  const holdsAny = (column: number): boolean =>
    lastFilledRow(workbook, sheet, { ...ring(), left: column }) >= ring().top;
  for (;;) {
    while (left > 0 && holdsAny(left - 1)) left--;
    while (right < WHOLE_SHEET.right && holdsAny(right + 1)) right++;
    const above = yield* filledRows(workbook, sheet, { ...ring(), top: 0, bottom: top - 1 }, true);
    const below = (yield* withRowsBelow(workbook, { sheet, area: { ...ring(), bottom } })).bottom - bottom;
    if (above + below === 0) return { top, left, bottom, right };
    [top, bottom] = [top - above, bottom + below];
  }
}

/** Without the blank rows below it and the blank columns to its right. Undefined if it is all blank. */
export function trimmed(workbook: Workbook, { sheet, area }: Region): Area | undefined {
  const last = Math.min(area.right, workbook.model.extent(sheet)?.right ?? -1);
  let [bottom, right] = [-1, -1];
  for (let left = area.left; left <= last; left++) {
    const row = lastFilledRow(workbook, sheet, { ...area, left });
    if (row >= area.top) [bottom, right] = [Math.max(bottom, row), left];
  }
  return right < 0 ? undefined : { ...area, bottom, right };
}

/** The area that its filled cells span. Undefined if it has none. */
function filledPart(workbook: Workbook, region: Region): Area | undefined {
  const area = trimmed(workbook, region);
  if (!area) return undefined;
  const holdsAny = (part: Partial<Area>): boolean =>
    trimmed(workbook, { ...region, area: { ...area, ...part } }) !== undefined;
  const top = area.top + firstIndex(height(area), (i) => holdsAny({ bottom: area.top + i }));
  return { ...area, top, left: area.left + firstIndex(width(area), (i) => holdsAny({ right: area.left + i })) };
}

/** Whether the first row is all text, and stands over other kinds of value or is formatted unlike the next row. */
export function looksLikeHeader({ document, values }: Workbook, sheet: number, area: Area): boolean {
  const sample = { ...area, bottom: Math.min(area.bottom, area.top + SAMPLED_ROWS) };
  const boxes = values.read(sheet, sample);
  const cells = Array.from({ length: boxes.length }, (_, i) => boxes.get(i));
  const first = cells.filter((value, i) => i % height(sample) === 0 && value !== null);
  if (first.length === 0 || first.some((value) => typeof value !== 'string')) return false;
  if (cells.some((value) => value !== null && typeof value !== 'string')) return true;
  const lookOf = (row: number): string =>
    JSON.stringify(
      Array.from({ length: width(area) }, (_, i) => styleAt(document, { sheet, row, column: area.left + i })),
    );
  return height(area) > 1 && lookOf(area.top) !== lookOf(area.top + 1);
}

/** Whether the last row has a formula of its own that adds up the column above it. */
function endsInTotals({ document }: Workbook, sheet: number, { left, bottom: row, right }: Area): boolean {
  for (let column = left; column <= right && row > 1; column++) {
    const [formula, above] = [row, row - 1].map((each) => formulaAt(document, { sheet, row: each, column }));
    if (!formula || (above && sameFormula(formula, above))) continue;
    const own = { top: row, left: column, bottom: row, right: column };
    const summed = { ...own, top: row - 2, bottom: row - 1 };
    if (formula.references.some((each) => each?.sheet === sheet && contains(reach(each, own), summed))) return true;
  }
  return false;
}

function* findList(workbook: Workbook, { sheet, area: selected }: Region): Steps<Omit<List, 'titles'>> {
  const { document } = workbook;
  const filled = filledPart(workbook, { sheet, area: selected });
  const seed = filled ?? { ...selected, bottom: selected.top, right: selected.left };
  const standsForMore = width(selected) === 1;
  const table = tableAround(document.tables.values(), sheet, seed);
  if (table) return { area: withoutTotals(table), hasHeader: table.hasHeader };
  const filter = filtersOn(document, sheet).find(({ area }) => contains(area, seed));
  if (filter && (standsForMore || seed.top === filter.area.top))
    return { area: yield* withRowsBelow(workbook, filter), hasHeader: true };

  let area = filled;
  if (standsForMore) {
    const around = yield* regionAround(workbook, sheet, seed);
    // Part of a column that stands alone is taken as it was selected.
    if (height(selected) === 1 || width(around) > 1) {
      area = filledPart(workbook, { sheet, area: around });
      if (area && endsInTotals(workbook, sheet, area)) area = { ...area, bottom: area.bottom - 1 };
    }
  }
  if (!area) throw new Refusal('Select a cell in a list of data first.');
  return { area, hasHeader: looksLikeHeader(workbook, sheet, area) };
}

export function* describeList(workbook: Workbook, selected: Region): Steps<List> {
  const { document, values } = workbook;
  const list = yield* findList(workbook, selected);
  const first = { ...list.area, bottom: list.area.top };
  const boxes = values.read(selected.sheet, first);
  const titles = numberFormatGrid(document, selected.sheet, first).map((format, i) =>
    shownText(boxes.get(i), format, document.dates1904).slice(0, 255),
  );
  return { ...list, titles };
}
