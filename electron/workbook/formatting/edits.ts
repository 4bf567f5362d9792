/** Carries out the edits of how an area, its lines or its sheet look. */
import { isValidFormat } from 'numfmt';
import type { FormatEdit } from '../../api/format-edits.ts';
import {
  DEEPEST_INDENT,
  DEFAULT_FONT,
  DEFAULT_FONT_SIZE,
  FONT_SIZES,
  isAspectValue,
  type FormatAspect,
  type Style,
} from '../../api/formatting.ts';
import { areaName, cellArea, cellCount, overlaps, subtract, type Area, type Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { styleAt } from '../document/formats.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { addMerge, mergesIn, unmerge } from '../document/merges.ts';
import { holdsAnything } from '../document/reading.ts';
import { setSheetView, sheetView } from '../document/sheet-view.ts';
import type { Transaction } from '../document/transaction.ts';
import { shownParts } from '../editing/shown-rows.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';
import { drawBorders } from './borders.ts';
import { clearLook } from './carrying.ts';
import { fitColumns } from './column-fit.ts';
import { keepingRowsFitted, refitRows } from './row-fit.ts';

/** Other names for the default. */
const DEFAULTS: Style = { font: DEFAULT_FONT, size: String(DEFAULT_FONT_SIZE), indent: '0', rotation: '0' };

/** General is no format at all. */
export function readFormatCode(code: string | null): string | null {
  if (code === null || /^(?:general)?$/i.test(code.trim())) return null;
  if (!isValidFormat(code)) throw new Refusal(`"${code}" is not a number format.`);
  return code;
}

function setAspect(transaction: Transaction, region: Region, aspect: FormatAspect, given: string | null): void {
  const value = aspect === 'number' ? readFormatCode(given) : given === DEFAULTS[aspect] ? null : given;
  if (value !== null && !isAspectValue(aspect, value))
    throw new Refusal(`"${given ?? ''}" is not a value that the ${aspect} of a format can have.`);
  for (const area of shownParts(transaction.document, region)) transaction.setFormat(region.sheet, area, aspect, value);
}

function stepped(style: Style, aspect: 'size' | 'indent', by: number): number {
  const held = Number(style[aspect] ?? DEFAULTS[aspect]);
  if (aspect === 'indent') return Math.max(0, Math.min(held + by, DEEPEST_INDENT));
  return (by > 0 ? FONT_SIZES.find((size) => size > held) : FONT_SIZES.findLast((size) => size < held)) ?? held;
}

function toggleMerge(transaction: Transaction, { sheet, area }: Region): void {
  const { document } = transaction;
  if (mergesIn(document, sheet, area).length > 0) {
    unmerge(transaction, sheet, area);
    return;
  }
  if (cellCount(area) === 1) throw new Refusal('Select the cells to merge.');
  const first = cellArea(area.top, area.left);
  if (subtract(area, first).some((rest) => holdsAnything(document, sheet, rest)))
    throw new Refusal(
      `Merging ${areaName(area)} would cover filled cells. Only ${areaName(first)} may hold something.`,
    );
  if (document.tables.values().some((table) => table.sheet === sheet && overlaps(table.area, area)))
    throw new Refusal('The cells of a table cannot be merged.');
  addMerge(transaction, sheet, area);
  transaction.setFormat(sheet, first, 'horizontal', 'center');
}

const linesOf = (area: Area, axis: Axis): [first: number, last: number] =>
  axis === 'rows' ? [area.top, area.bottom] : [area.left, area.right];

function hide(transaction: Transaction, { sheet, area }: Region, axis: Axis): void {
  const [first, last] = linesOf(area, axis);
  const hidden = hiddenLines(transaction.document, sheet, axis);
  if (hidden.size - hidden.countWithin(first, last) + last - first + 1 === LINE_LIMITS[axis])
    throw new Refusal(`That would hide all the ${axis} of the sheet.`);
  transaction.hideLines(sheet, axis, first, last, 'hand', true);
}

/** If none of the lines is hidden, it shows the hidden ones next to them, since those cannot be selected. A filter's stay. */
function unhide(transaction: Transaction, { sheet, area }: Region, axis: Axis): void {
  const hidden = hiddenLines(transaction.document, sheet, axis, 'hand');
  let [first, last] = linesOf(area, axis);
  if (hidden.countWithin(first, last) === 0) {
    while (first > 0 && hidden.has(first - 1)) first--;
    while (hidden.has(last + 1)) last++;
  }
  if (hidden.countWithin(first, last) > 0) transaction.hideLines(sheet, axis, first, last, 'hand', false);
}

function editCells(transaction: Transaction, region: Region, edit: FormatEdit): Region {
  const { sheet } = region;
  if (edit.kind === 'set') {
    setAspect(transaction, region, edit.aspect, edit.value);
  } else if (edit.kind === 'toggle') {
    const held = styleAt(transaction.document, { sheet, ...edit.active })[edit.aspect];
    setAspect(transaction, region, edit.aspect, held === edit.value ? null : edit.value);
  } else if (edit.kind === 'step') {
    const style = styleAt(transaction.document, { sheet, ...edit.active });
    setAspect(transaction, region, edit.aspect, String(stepped(style, edit.aspect, edit.by)));
    // An indent is from the left or the right.
    if (edit.aspect === 'indent' && edit.by > 0 && style.horizontal !== 'right')
      setAspect(transaction, region, 'horizontal', 'left');
  } else if (edit.kind === 'borders') {
    drawBorders(transaction, region, edit.edges, edit.border);
  } else if (edit.kind === 'merge') {
    toggleMerge(transaction, region);
  } else {
    for (const area of shownParts(transaction.document, region)) clearLook(transaction, { sheet, area });
  }
  return region;
}

/** Returns the cells that it changed, if it was of cells. */
export function editFormat(
  transaction: Transaction,
  workbook: Workbook,
  region: Region,
  edit: FormatEdit,
): Region | undefined {
  const { document, values } = workbook;
  const { sheet, area } = region;
  switch (edit.kind) {
    case 'size':
      transaction.sizeLines(sheet, edit.axis, ...linesOf(area, edit.axis), edit.pixels);
      return undefined;
    case 'fit':
      if (edit.axis === 'columns') {
        fitColumns(transaction, workbook, region, edit.near);
      } else {
        transaction.sizeLines(sheet, 'rows', area.top, area.bottom, null);
        refitRows(transaction, region, values);
      }
      return undefined;
    case 'hide':
      (edit.hidden ? hide : unhide)(transaction, region, edit.axis);
      return undefined;
    case 'view':
    case 'zoom':
      setSheetView(transaction, sheet, edit);
      if ('hidden' in edit && document.sheetNames.keys().every((each) => sheetView(document, each).hidden))
        throw new Refusal('A workbook needs at least one sheet that is not hidden.');
      return undefined;
    default:
      return keepingRowsFitted(transaction, values, region, () => editCells(transaction, region, edit));
  }
}
