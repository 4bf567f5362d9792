/** Tab-separated text, as spreadsheets exchange it through the clipboard. */
import { cellCount, height, intersection, width, type Area } from '../../api/grid.ts';
import { MAX_PASTE_LENGTH } from '../../api/workbook.ts';
import { RecordSplitter } from '../files/csv/records.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { viewCells } from '../inspection.ts';
import { numberToText } from '../values/coercion.ts';
import type { Workbook } from '../workbook.ts';

const MAX_COPIED_CELLS = 2 ** 18;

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

const quoteField = (field: string): string =>
  /^ *"|[\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;

/** Null if there is too much. Blanks past the filled part of the sheet are left out. */
export function copyAsText(workbook: Workbook, sheet: number, selected: Area): string | null {
  const extent = workbook.model.extent(sheet);
  const area = extent && intersection(selected, { ...extent, top: 0, left: 0 });
  if (!area) return '';
  if (cellCount(area) > MAX_COPIED_CELLS) return null;
  const cells = viewCells(workbook, sheet, area);
  if (cells.reduce((length, { text }) => length + text.length, 0) > MAX_PASTE_LENGTH) return null;
  const rows = Array.from({ length: height(area) }, () => Array<string>(width(area)).fill(''));
  for (const { row, column, text, number } of cells) {
    rows[row - area.top]![column - area.left] = number === undefined ? text : numberToText(number);
  }
  return rows.map((fields) => fields.map(quoteField).join('\t')).join('\n');
}
