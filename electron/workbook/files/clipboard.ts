/** Tab-separated text, as spreadsheets exchange it through the clipboard. */
import { RecordSplitter } from './csv/records.ts';
import { FileFault } from './faults.ts';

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

export const joinClipboard = (rows: readonly (readonly string[])[]): string =>
  rows.map((fields) => fields.map(quoteField).join('\t')).join('\n');
