/** Writes an .xlsx workbook, streaming from the source through the zip to the disk. */
import { ROWS_PER_REPORT } from '../batches.ts';
import type { TransferOptions, WorkbookSource } from '../exchange.ts';
import { counted, FileFault, quoted, refusingFaults } from '../../../platform/file-faults.ts';
import { replaceFile } from '../../../platform/replace-file.ts';
import { EXCEL_ROWS } from './excel.ts';
import { formulaObjection, sheetObjection } from './objections.ts';
import { sheetPath, smallParts } from './package-parts.ts';
import { sheetXml } from './sheet-writer.ts';
import { StyleTable } from './style-table.ts';
import { zipped } from './zip-writer.ts';

const EXCEL_SHEET_NAME = /^(?!')[^[\]:*?/\\]{1,31}(?<!')$/;

function requireFitForExcel({ sheets, names }: WorkbookSource): void {
  for (const sheet of sheets) {
    const { name, rowCount } = sheet;
    if (rowCount > EXCEL_ROWS) {
      const excess = `has ${counted(rowCount)} rows and .xlsx holds at most ${counted(EXCEL_ROWS)}`;
      throw new FileFault(`sheet ${quoted(name)} ${excess}, so save it as .warp or .csv`);
    }
    const objection = sheetObjection(sheet);
    if (objection) throw new FileFault(`sheet ${quoted(name)} ${objection}`);
    if (!EXCEL_SHEET_NAME.test(name)) {
      throw new FileFault(`sheet ${quoted(name)} needs a name of at most 31 characters, with none of [ ] : * ? / \\`);
    }
  }
  for (const { name, formula } of names) {
    const objection = formulaObjection(formula);
    if (objection) throw new FileFault(`the name ${quoted(name)} has a formula that ${objection}`);
  }
}

function* partsOf(source: WorkbookSource, { onProgress }: TransferOptions): Generator<[string, Iterable<string>]> {
  const styles = new StyleTable(source.normalStyle);
  const totalRows = source.sheets.reduce((sum, { rowCount }) => sum + rowCount, 0);
  let rowsBefore = 0;
  let written = 0;
  const onRow = (row: number) => {
    if (++written % ROWS_PER_REPORT === 0) onProgress?.((rowsBefore + row) / totalRows);
  };
  for (const [index, sheet] of source.sheets.entries()) {
    yield [sheetPath(index), sheetXml(sheet, styles, onRow)];
    rowsBefore += sheet.rowCount;
  }
  for (const [path, xml] of Object.entries(smallParts(source, styles))) yield [path, [xml]];
}

/** The source is read across many turns of the event loop, and must not change meanwhile. */
export function writeXlsx(path: string, source: WorkbookSource, options: TransferOptions = {}): Promise<void> {
  return refusingFaults('save', path, async () => {
    requireFitForExcel(source);
    await replaceFile(path, zipped(partsOf(source, options)), options.signal);
    options.onProgress?.(1);
  });
}
