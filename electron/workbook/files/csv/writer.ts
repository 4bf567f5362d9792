/** Writes one sheet's values as RFC 4180 text in UTF-8. */
import { getFormatDateInfo, isDateFormat, isValidFormat } from 'numfmt';
import { isError } from '../../values/scalar.ts';
import { batches, ROWS_PER_REPORT } from '../batches.ts';
import type { ExportedCell, SheetSource, TransferOptions } from '../exchange.ts';
import { FileFault, counted, refusingFaults } from '../../../platform/file-faults.ts';
import { formatIsoDate, formatIsoTime } from '../iso-dates.ts';
import { replaceFile } from '../../../platform/replace-file.ts';
import { guarded } from './formula-guard.ts';

export interface CsvWriteOptions extends TransferOptions {
  /** One character. The default is a comma. */
  readonly delimiter?: string;
  readonly dates1904?: boolean;
}

const LINE_END = '\r\n';

/** Every usual delimiter is quoted, and not only ours, since whoever reads the file has to guess which that is. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^ | $/;

type NumberKind = 'date' | 'time' | 'number';

function kindOf(format: string): NumberKind {
  if (!isValidFormat(format) || !isDateFormat(format)) return 'number';
  const { year, month, day } = getFormatDateInfo(format);
  return year || month || day ? 'date' : 'time';
}

/** The shortest text that reads back as the same number. Sixteen bare digits would read back as an identifier. */
const numberText = (value: number): string => (Math.abs(value) < 1e15 ? String(value) : value.toExponential());

class FieldWriter {
  readonly #delimiter: string;
  readonly #dates1904: boolean;
  readonly #kinds = new Map<string | null, NumberKind>([[null, 'number']]);

  constructor(delimiter: string, dates1904: boolean) {
    this.#delimiter = delimiter;
    this.#dates1904 = dates1904;
  }

  write({ value, numberFormat }: ExportedCell): string {
    if (value === null) return '';
    if (typeof value === 'number') return this.#dateText(value, numberFormat) ?? numberText(value);
    if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
    if (isError(value)) return value.code;
    const text = guarded(value);
    return NEEDS_QUOTES.test(text) || text.includes(this.#delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  #dateText(serial: number, format: string | null): string | undefined {
    let kind = this.#kinds.get(format);
    if (!kind) this.#kinds.set(format, (kind = kindOf(format!)));
    if (kind === 'number') return undefined;
    return kind === 'date' ? formatIsoDate(serial, this.#dates1904) : formatIsoTime(serial);
  }
}

/** Every row is padded to the widest, so two cells far apart could fill a disk with delimiters. */
const MAX_FIELDS = 2 ** 32;

function* linesOf(sheet: SheetSource, options: CsvWriteOptions): Generator<string> {
  const { delimiter = ',', dates1904 = false, onProgress } = options;
  const writer = new FieldWriter(delimiter, dates1904);
  const lastColumn = Math.max(sheet.columnCount - 1, 0);
  const emptyLine = delimiter.repeat(lastColumn) + LINE_END;
  let written = 0;
  for (const { row, cells } of sheet.rows()) {
    for (; written < row; written++) yield emptyLine;
    let line = '';
    let column = 0;
    for (const cell of cells) {
      line += delimiter.repeat(cell.column - column) + writer.write(cell);
      column = cell.column;
    }
    yield line + emptyLine.slice(column);
    if (++written % ROWS_PER_REPORT === 0) onProgress?.(written / sheet.rowCount);
  }
}

/** Excel needs a byte-order mark to see UTF-8, and many other programs trip on one, so it goes in only where it helps. */
function* withByteOrderMark(pieces: Iterable<string>): Generator<string> {
  let isFirst = true;
  for (const piece of pieces) {
    yield isFirst && /\P{ASCII}/u.test(piece) ? `\uFEFF${piece}` : piece;
    isFirst = false;
  }
}

export const csvText = (sheet: SheetSource, options: CsvWriteOptions = {}): Iterable<string> =>
  withByteOrderMark(batches(linesOf(sheet, options)));

/** The sheet is read across many turns of the event loop, and must not change meanwhile. */
export function writeCsv(path: string, sheet: SheetSource, options: CsvWriteOptions = {}): Promise<void> {
  return refusingFaults('save', path, async () => {
    const { rowCount, columnCount } = sheet;
    if (rowCount * columnCount > MAX_FIELDS)
      throw new FileFault(`${counted(rowCount)} rows of ${counted(columnCount)} fields are too many for a text file`);
    await replaceFile(path, csvText(sheet, options), options.signal);
    options.onProgress?.(1);
  });
}
