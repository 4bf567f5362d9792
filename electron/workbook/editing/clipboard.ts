/** Cells as spreadsheets exchange them through the clipboard. */
import { height, intersection, width, type Area } from '../../api/grid.ts';
import { MAX_PASTE_LENGTH, type WorkbookResults } from '../../api/workbook.ts';
import { guarded } from '../files/csv/formula-guard.ts';
import { RecordSplitter } from '../files/csv/records.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { numberFormatGrid } from '../inspection.ts';
import { numberToText } from '../values/coercion.ts';
import { display, epochOf } from '../values/display.ts';
import type { Workbook } from '../workbook.ts';
import { htmlTable, type CopiedCell } from './html-table.ts';
import { filteredRowCount, shownParts } from './shown-rows.ts';

const MAX_COPIED_CELLS = 2 ** 18;
/** Markup can make a text forty times as long. */
const MAX_HTML_TEXT_LENGTH = 2 ** 22;

/** Gives at least one row. */
export function splitClipboard(text: string): string[][] {
  try {
    return text === '' ? [['']] : new RecordSplitter({ delimiter: '\t', padded: false }).split(text, true);
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    // A quotation mark that is never closed is just text.
    return text
      .replace(/\r?\n$/, '')
      .split(/\r\n?|\n/)
      .map((line) => line.split('\t'));
  }
}

export const quoteField = (field: string): string =>
  /^ *"|[\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;

const fieldOf = (cell: CopiedCell | undefined): string =>
  quoteField(cell?.kind === 'text' ? guarded(cell.text) : (cell?.text ?? ''));

/** Blanks past the filled part of the sheet are left out, and so are the rows that a filter hides. */
export function copyForOthers(
  { document, model, values }: Workbook,
  sheet: number,
  selected: Area,
): WorkbookResults['sheet.copy'] {
  const extent = model.extent(sheet);
  const area = extent && intersection(selected, { ...extent, top: 0, left: 0 });
  if (!area) return { text: '' };
  const shownRows = height(area) - filteredRowCount(document, { sheet, area });
  if (shownRows * width(area) > MAX_COPIED_CELLS) return { text: null };
  const rows: (CopiedCell | undefined)[][] = [];
  let length = 0;
  for (const part of shownParts(document, { sheet, area })) {
    const boxes = values.read(sheet, part);
    const first = rows.length;
    while (rows.length < first + height(part)) rows.push(Array<CopiedCell | undefined>(width(area)).fill(undefined));
    for (const [index, format] of numberFormatGrid(document, sheet, part).entries()) {
      const value = boxes.get(index);
      if (value === null) continue;
      const { kind, text, number } = display(value, format, document.dates1904);
      length += text.length;
      if (length > MAX_PASTE_LENGTH) return { text: null };
      rows[first + (index % height(part))]![Math.floor(index / height(part))] = {
        kind,
        text: number === undefined ? text : numberToText(number),
        number: typeof value === 'number' ? value + epochOf(format, document.dates1904) : undefined,
        format,
      };
    }
  }
  const text = rows.map((cells) => cells.map(fieldOf).join('\t')).join('\n');
  return { text, html: length > MAX_HTML_TEXT_LENGTH ? undefined : htmlTable(rows) };
}
