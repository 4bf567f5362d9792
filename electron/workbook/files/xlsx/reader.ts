/** Reads an .xlsx workbook. Sheets stream from the zip to the sink, and only the shared texts are held in memory. */
import type { Link, TransferOptions, WorkbookSink } from '../exchange.ts';
import { refusingFaults } from '../../../platform/file-faults.ts';
import { InputFile } from '../input-file.ts';
import { Archive } from './archive.ts';
import { AutoFilterReader } from './auto-filter.ts';
import { FormatReader } from './format-reader.ts';
import { readLink } from './links.ts';
import { Omissions } from './omissions.ts';
import { readRichErrors } from './rich-errors.ts';
import { SheetReader } from './sheet-reader.ts';
import { readSharedStrings } from './strings.ts';
import { readStyles } from './styles.ts';
import { readTables, type ReadTable } from './tables.ts';
import { readWorkbookPart } from './workbook-part.ts';
import { parseXml } from './xml.ts';

/** Reports progress through `parts`, and refuses at once if they are too large. */
function followProgress(archive: Archive, parts: readonly string[], { onProgress, signal }: TransferOptions): void {
  const total = archive.measure(parts);
  let done = 0;
  archive.onUnpacked = (bytes) => {
    signal?.throwIfAborted();
    done += bytes;
    onProgress?.(done / total);
  };
}

async function readWorkbook(archive: Archive, sink: WorkbookSink, options: TransferOptions): Promise<void> {
  const workbook = await readWorkbookPart(archive);
  const omissions = new Omissions(archive.parts);
  await omissions.addShapes(archive);
  const styles = await readStyles(archive, workbook, omissions);
  const richErrors = await readRichErrors(archive, workbook);
  const links: Link[] = [];
  for (const part of workbook.linkParts) links.push(await readLink(archive, part));
  const tables: ReadTable[][] = [];
  for (const { part } of workbook.sheets) tables.push(await readTables(archive, part, omissions));
  const stringsPart = workbook.related('sharedStrings');
  followProgress(archive, workbook.sheets.map(({ part }) => part).concat(stringsPart ?? []), options);
  const strings = await readSharedStrings(archive, stringsPart, omissions);

  const { dates1904 } = workbook;
  if (dates1904) sink.useDates1904();
  if (workbook.iteration) sink.useIteration(workbook.iteration);
  if (links.length > 0) sink.useLinks(links);
  const sheets = workbook.sheets.map((sheet) => ({ ...sheet, cells: sink.addSheet(sheet.name) }));
  for (const { name, formula, sheet } of workbook.names) sink.defineName(name, formula, sheet);
  sheets.forEach(({ cells }, place) => tables[place]!.forEach(({ table }) => cells.defineTable(table)));

  const context = { strings, styles, richErrors, dates1904, omissions };
  for (const [place, { name, part, hidden, cells }] of sheets.entries()) {
    const formats = new FormatReader(cells, styles, omissions, hidden);
    const own = new AutoFilterReader(omissions);
    await parseXml(archive, part, new SheetReader(name, cells, formats, own, context));
    const lists = [...tables[place]!, { filter: own.filter, table: undefined }];
    for (const { filter, table } of lists) if (filter) cells.defineFilter?.(filter, table);
    formats.finish(lists.flatMap(({ filter }) => (filter?.isAtWork ? filter.area : [])));
  }
  for (const sentence of omissions.sentences()) sink.note(sentence);
}

/**
 * After a refusal or an abort the sink holds part of the workbook, and should be thrown away. The results that the
 * file holds for its formulas go only to a sink that has `savedValue`.
 */
export function readXlsx(path: string, sink: WorkbookSink, options: TransferOptions = {}): Promise<void> {
  return refusingFaults('open', path, async () => {
    await using file = await InputFile.open(path, options.signal);
    await readWorkbook(await Archive.open(file), sink, options);
  });
}
