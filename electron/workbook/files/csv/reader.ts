/** Reads .csv and .tsv files as people save them, into one sheet. Only a chunk of the file is in memory at a time. */
import { extname } from 'node:path';
import type { CsvChoices } from '../../../api/csv.ts';
import { cellName, MAX_COLUMNS, MAX_ROWS } from '../../../api/grid.ts';
import type { SheetSink, TransferOptions, WorkbookSink } from '../exchange.ts';
import { counted, FileFault, refusingFaults } from '../../../platform/file-faults.ts';
import { CHUNK_BYTES, InputFile } from '../input-file.ts';
import { Conventions } from './conventions.ts';
import { detectLayout, type Layout } from './dialect.ts';
import { detectEncoding } from './encoding.ts';
import { plainNumber } from './fields.ts';
import { FormatRuns } from './format-runs.ts';
import { RecordSplitter } from './records.ts';
import { refuseTooManyRows, tooManyRows } from './row-count.ts';

export type CsvReadOptions = TransferOptions & CsvChoices;
export type CellSink = Pick<SheetSink, 'value' | 'numberFormat'>;

interface CsvFile {
  readonly input: InputFile;
  readonly encoding: string;
  readonly layout: Layout;
  /** How many bytes to read. */
  readonly end: number;
}

/** Fixed-width exports pad with NUL, DOS ended a file with SUB, and joined files keep their byte-order marks. */
// eslint-disable-next-line no-control-regex
export const LITTER = /[\0\x1a\uFEFF]/g;

/** The file's records, a chunk's worth at a time, each batch with the fraction of the file that it reaches. */
async function* recordsOf({ input, encoding, layout, end }: CsvFile): AsyncGenerator<[string[][], number]> {
  const decoder = new TextDecoder(encoding);
  const splitter = new RecordSplitter(layout);
  let done = 0;
  for await (const chunk of input.chunks(0, end)) {
    const skipped = done === 0 ? layout.preamble : 0;
    done += chunk.length;
    const isLast = done === input.size;
    const text = decoder.decode(chunk, { stream: !isLast }).slice(skipped).replace(LITTER, '');
    yield [splitter.split(text, isLast), done / input.size];
  }
}

/** Reads the first chunk, and goes on only while a question is open: dates in order may reach a 13th only late. */
async function survey(file: CsvFile, conventions: Conventions): Promise<void> {
  for await (const [records] of recordsOf(file)) {
    for (const fields of records) {
      for (const [column, field] of fields.entries()) if (/\d[-.,/]\d/.test(field)) conventions.survey(column, field);
    }
    if (records.length > 0 && !conventions.needsEvidence) return;
  }
}

function requireRoom(row: number, column: number): void {
  if (row >= MAX_ROWS) throw tooManyRows();
  if (column >= MAX_COLUMNS) {
    throw new FileFault(`row ${counted(row + 1)} has more than the ${counted(MAX_COLUMNS)} columns that a sheet holds`);
  }
}

/** Returns the first cell with a character that could not be decoded, if there is one. */
async function fill(file: CsvFile, sheet: CellSink, conventions: Conventions, { onProgress }: TransferOptions) {
  const formats = new FormatRuns(sheet);
  let garbled: string | undefined;
  let row = 0;
  for await (const [records, fraction] of recordsOf(file)) {
    for (const fields of records) {
      for (let column = 0; column < fields.length; column++) {
        const field = fields[column]!;
        if (field === '') continue;
        requireRoom(row, column);
        const number = plainNumber(field);
        if (number !== undefined) {
          sheet.value(row, column, number);
          formats.add(row, column, number);
          continue;
        }
        const { value, format } = conventions.read(row, column, field);
        sheet.value(row, column, value);
        if (typeof value === 'number') formats.add(row, column, value, format);
        else if (field.includes('\uFFFD')) garbled ??= cellName(row, column);
      }
      row++;
    }
    onProgress?.(fraction);
  }
  return garbled;
}

/** Reads the rows that end within the first `end` bytes, and tells how it did. */
export async function readCells(
  input: InputFile,
  path: string,
  sink: CellSink,
  options: CsvReadOptions,
  end = input.size,
) {
  const encoding = options.encoding ?? (await detectEncoding(input));
  const sample = new TextDecoder(encoding).decode(await input.read(0, CHUNK_BYTES));
  const layout = detectLayout(sample, extname(path).toLowerCase() === '.tsv' ? '\t' : undefined, options.delimiter);
  const file = { input, encoding, layout, end };
  if (end === input.size) await refuseTooManyRows(input, encoding, layout.delimiter);

  const conventions = new Conventions(layout.delimiter, options);
  await survey(file, conventions);
  const garbled = await fill(file, sink, conventions, options);

  const notes: string[] = [];
  if (input.size === 0) notes.push('The file is empty.');
  if (!options.encoding && !encoding.startsWith('utf-'))
    notes.push(`The file is not in Unicode, and was read as ${encoding}.`);
  if (garbled) notes.push(`Some characters could not be read and show as \uFFFD, the first in ${garbled}.`);
  return { encoding, delimiter: layout.delimiter, conventions, notes: [...notes, ...conventions.notes] };
}

/** After a refusal or an abort the sink holds part of the file, and should be thrown away. */
export function readCsv(path: string, sink: WorkbookSink, options: CsvReadOptions = {}): Promise<void> {
  return refusingFaults('open', path, async () => {
    await using input = await InputFile.open(path, options.signal);
    const { notes } = await readCells(input, path, sink.addSheet('Sheet1'), options);
    for (const sentence of notes) sink.note(sentence);
  });
}
