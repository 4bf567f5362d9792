import { tokenize } from '@borgar/fx/xlsx';
import { beforeAll, expect, it } from 'vitest';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { spellForFile } from '../../electron/workbook/files/xlsx/formula-spelling.ts';
import { writeXlsx } from '../../electron/workbook/files/xlsx/writer.ts';
import { CALC, SPILL } from '../../electron/workbook/values/scalar.ts';
import { describeWithShared, sharedFiles, sharedPath } from '../support/shared-data.ts';
import { Recording, sheetOf, useScratchFolder, type RecordedSheet } from './recording.ts';

const scratch = useScratchFolder();

/** Its constants include #SPILL! and #CALC!. */
const NEWER_ERRORS = 'workbooks/ironcalc/information-ERROR.TYPE.xlsx';

async function read(path: string): Promise<Recording> {
  const book = new Recording();
  await readXlsx(path, book);
  return book;
}

/** A sheet's constants, to be written again. */
function constantsOf({ name, values, formats, widths }: RecordedSheet) {
  const cells = Object.entries(values).map(([cell, value]) => [cell, { value, numberFormat: formats[cell] ?? null }]);
  return sheetOf(Object.fromEntries(cells), { name, columnWidths: widths });
}

describeWithShared('workbooks', 'workbooks saved by Excel', () => {
  const books = new Map<string, Recording>();
  const sheets = () => [...books.values()].flatMap((book) => book.sheets);

  beforeAll(async () => {
    for (const file of sharedFiles('workbooks/*/*.xlsx')) books.set(file, await read(sharedPath(file)));
  });

  it('give a saved result for every formula, and never a value as well', () => {
    const formulas = sheets().flatMap((sheet) => Object.keys(sheet.formulas).map((cell) => ({ sheet, cell })));
    expect(formulas.length).toBeGreaterThan(100_000);
    expect(formulas.filter(({ sheet, cell }) => sheet.saved[cell] === null || cell in sheet.values)).toHaveLength(0);
  });

  it('give the errors that Excel keeps behind #VALUE!', () => {
    const { values, saved } = books.get(NEWER_ERRORS)!.sheet;
    // Column B holds Excel's ERROR.TYPE of column A.
    expect([values.A14, saved.B14, values.A8, saved.B8]).toEqual([SPILL, 9, CALC, 14]);
  });

  it("get Excel's own prefixes back once those are taken off", () => {
    const texts = new Set(sheets().flatMap((sheet) => Object.values(sheet.formulas).map(({ text }) => text)));
    const asTyped = (text: string) => text.replace(/_xlop\.(\w+)/g, '[$1]').replace(/_xl(fn|ws|pm)\./g, '');
    expect([...texts].filter((text) => spellForFile(tokenize(asTyped(text))) !== text)).toEqual([]);
  });

  it('keep their values, widths and names when written and read again', async () => {
    const essence = ({ sheets, names, dates1904 }: Recording) => ({
      sheets: sheets.map(({ name, values, widths }) => ({ name, values, widths })),
      names,
      dates1904,
    });
    for (const [file, book] of books) {
      await writeXlsx(scratch('copy.xlsx'), { ...book, sheets: book.sheets.map(constantsOf) });
      expect(essence(await read(scratch('copy.xlsx'))), file).toEqual(essence(book));
    }
  });
});
