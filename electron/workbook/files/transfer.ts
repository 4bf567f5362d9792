/** Picks the reader or writer for a file by its name. */
import { basename, extname } from 'node:path';
import { areaName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { CHART } from '../charts/charts.ts';
import { beginDocument, finishDocument, type Created } from '../creation.ts';
import { quoteSheet } from '../formula/printer.ts';
import { dataTableIn } from '../model/data-tables.ts';
import type { Workbook } from '../workbook.ts';
import { readCsv, type CsvReadOptions } from './csv/reader.ts';
import { writeCsv } from './csv/writer.ts';
import type { TransferOptions } from './exchange.ts';
import { sourceOf } from './exporter.ts';
import { Importer } from './importer.ts';
import { readXlsx } from './xlsx/reader.ts';
import { writeXlsx } from './xlsx/writer.ts';

export type FileFormat = 'warp' | 'xlsx' | 'csv' | 'tsv';

const FORMATS: Partial<Record<string, FileFormat>> = { '.warp': 'warp', '.xlsx': 'xlsx', '.csv': 'csv', '.tsv': 'tsv' };
/** The .xlsx reader knows an .xls, .xlsb or .ods when it sees one, and says what to do about it. */
const READ_ONLY_FORMATS: Partial<Record<string, FileFormat>> = {
  '.xlsm': 'xlsx',
  '.xltx': 'xlsx',
  '.xltm': 'xlsx',
  '.xls': 'xlsx',
  '.xlsb': 'xlsx',
  '.ods': 'xlsx',
  '.txt': 'csv',
};

export function formatOf(verb: 'open' | 'save', path: string): FileFormat {
  const extension = extname(path).toLowerCase();
  const format = FORMATS[extension] ?? (verb === 'open' ? READ_ONLY_FORMATS[extension] : undefined);
  if (!format) throw new Refusal(`Cannot ${verb} ${basename(path)}: its name must end in .warp, .xlsx, .csv or .tsv.`);
  return format;
}

/** Reads any format but .warp. */
export async function importFile(path: string, options: CsvReadOptions = {}): Promise<Created> {
  const transaction = beginDocument();
  const importer = new Importer(transaction);
  await (formatOf('open', path) === 'xlsx' ? readXlsx : readCsv)(path, importer, options);
  importer.finish();
  return finishDocument(transaction, importer.notes);
}

function lostInXlsx({ document: { items, sheetNames }, model: { graph } }: Workbook, file: string): string[] {
  const hasCharts = sheetNames.keys().some((sheet) => items.of(CHART, sheet).length > 0);
  const remnant = graph.whatIfs.values().find((group) => !dataTableIn(graph, group));
  const place = remnant && `${quoteSheet(sheetNames.get(remnant.sheet)!)}!${areaName(remnant.area)}`;
  return [
    ...(hasCharts ? [`${file} does not hold the charts.`] : []),
    ...(place ? [`${place} is not a whole data table, so Excel cannot recalculate it in ${file}.`] : []),
  ];
}

/** Writes any format but .warp. A .csv or .tsv takes one sheet, by default the first; notes say what was left out. */
export async function exportFile(
  workbook: Workbook,
  path: string,
  options: TransferOptions & { sheet?: string } = {},
): Promise<string[]> {
  const format = formatOf('save', path);
  const source = sourceOf(workbook);
  if (format === 'xlsx') {
    await writeXlsx(path, source, options);
    return lostInXlsx(workbook, basename(path));
  }
  const wanted = options.sheet?.toLowerCase();
  const sheet = source.sheets.find(({ name }) => wanted === undefined || name.toLowerCase() === wanted);
  if (!sheet) throw new Refusal(`Cannot save ${basename(path)}: there is no sheet named "${options.sheet ?? ''}".`);
  await writeCsv(path, sheet, { ...options, delimiter: format === 'csv' ? ',' : '\t', dates1904: source.dates1904 });
  return source.sheets.length > 1 && wanted === undefined
    ? [`${basename(path)} holds only the sheet "${sheet.name}".`]
    : [];
}
