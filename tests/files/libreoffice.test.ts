/** LibreOffice opens what we export, recalculates it, and saves a copy, whose results are compared. */
import { beforeAll, describe, expect, it } from 'vitest';
import { isOnPath } from '../../build/shell.ts';
import { FUNCTION_CATALOGUE } from '../../electron/api/functions/catalogue.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { writeXlsx } from '../../electron/workbook/files/xlsx/writer.ts';
import { NAME } from '../../electron/workbook/values/scalar.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { resaveInLibreOffice } from '../support/libreoffice.ts';
import { describeWithShared, sharedFiles, sharedPath } from '../support/shared-data.ts';
import { Recording, sheetOf, useScratchFolder, type CellContent } from './recording.ts';
import { showcase, SHOWCASE_RESULTS } from './showcase.ts';

/** Of those in which LibreOffice also gets Excel's numbers from the original. */
const CORPUS = [
  'finmodel/Dynamic_Salary_Retirement_Model',
  'finmodel/Sales_COGS_Forecasted',
  'ironcalc/core-defined_names',
  'ironcalc/core-range_operator',
  'ironcalc/core-simple_arrays',
  'ironcalc/docs-DATE',
  'ironcalc/financial-PV',
  'ironcalc/math-ROUND',
  'ironcalc/misc-example',
  'ironcalc/statistical-LINEST_LOGEST',
  'poi/55906-MultiSheetRefs',
  'poi/MatrixFormulaEvalTestData',
  'xlcalculator/YEARFRAC',
];

/** LibreOffice 7.4 does not have these, or, from BINOM.DIST.RANGE on, does not take them from an .xlsx. */
const NOT_IN_LIBREOFFICE = `
  ARRAYTOTEXT BYCOL BYROW CHOOSECOLS CHOOSEROWS DROP EXPAND FILTER HSTACK ISOMITTED LAMBDA LET MAKEARRAY MAP PERCENTOF
  RANDARRAY REDUCE SCAN SEQUENCE SORT SORTBY TAKE TEXTAFTER TEXTBEFORE TEXTSPLIT TOCOL TOROW TRIMRANGE UNIQUE
  VALUETOTEXT VSTACK WRAPCOLS WRAPROWS XLOOKUP XMATCH
  BINOM.DIST.RANGE IMCOSH IMCOT IMCSC IMCSCH IMSEC IMSECH IMSINH IMTAN MULTIPLE.OPERATIONS`.split(/\s+/);

const scratch = useScratchFolder();
const fileOf = (name: string): string => `${name.replace('/', '-')}.xlsx`;

async function read(path: string): Promise<Recording> {
  const book = new Recording();
  await readXlsx(path, book);
  return book;
}

/** Each is saved with the result "stale". */
function writeFormulas(name: string, texts: readonly string[]): Promise<void> {
  const cells = texts.map((text, row): [string, CellContent] => [
    `A${row + 1}`,
    { value: 'stale', formula: { text, mode: 'legacy' } },
  ]);
  return writeXlsx(scratch(fileOf(name)), {
    sheets: [sheetOf(Object.fromEntries(cells))],
    names: [],
    dates1904: false,
  });
}

describe.skipIf(!isOnPath('soffice'))('LibreOffice (skipped without soffice)', () => {
  const copyOf = (name: string): string => scratch(`copies/${fileOf(name)}`);

  beforeAll(async () => {
    const present = CORPUS.filter((name) => sharedFiles(`workbooks/${name}.xlsx`).length > 0);
    for (const name of present) {
      const { document } = await importFile(sharedPath('workbooks', `${name}.xlsx`));
      using workbook = new Workbook(document, { backend: 'cpu', device: 0 });
      workbook.recalculate();
      await exportFile(workbook, scratch(fileOf(name)));
    }
    using made = showcase();
    await exportFile(made.workbook, scratch(fileOf('showcase')));
    await writeFormulas('stale', ['6*7']);
    await writeFormulas(
      'functions',
      [...FUNCTION_CATALOGUE].map(
        ([name, { parameters }]) => `${name}(${parameters.flatMap(({ optional }) => (optional ? [] : 'B1')).join()})`,
      ),
    );
    const paths = [...present, 'showcase', 'stale', 'functions'].map((name) => scratch(fileOf(name)));
    await resaveInLibreOffice(paths, scratch('copies'));
  });

  it('recalculates, and does not repeat the results that we saved', async () => {
    expect((await read(copyOf('stale'))).sheet.saved).toEqual({ A1: 42 });
  });

  it('gets the same from dynamic arrays, names, tables and dates', async () => {
    expect((await read(scratch(fileOf('showcase')))).sheet.saved).toEqual(SHOWCASE_RESULTS);
    expect((await read(copyOf('showcase'))).sheet.saved).toEqual(SHOWCASE_RESULTS);
  });

  it('saves a file that gives the same here again', async () => {
    using workbook = new Workbook((await importFile(copyOf('showcase'))).document, { backend: 'cpu', device: 0 });
    workbook.recalculate();
    await exportFile(workbook, scratch('again.xlsx'));
    expect((await read(scratch('again.xlsx'))).sheet.saved).toEqual(SHOWCASE_RESULTS);
  });

  it('knows each function by the name that we save it under', async () => {
    const { saved } = (await read(copyOf('functions'))).sheet;
    const unknown = [...FUNCTION_CATALOGUE.keys()].filter((_, row) => saved[`A${row + 1}`] === NAME);
    expect(Object.keys(saved).length).toBeGreaterThan(400);
    expect(unknown.filter((name) => !NOT_IN_LIBREOFFICE.includes(name))).toEqual([]);
  });

  describeWithShared('workbooks', 'gets our numbers from an export of', () => {
    it.for(CORPUS)('%s', async (name) => {
      const [ours, theirs] = await Promise.all([read(scratch(fileOf(name))), read(copyOf(name))]);
      const numbers = ours.sheets.flatMap(({ name: sheet, saved }, place) =>
        Object.entries(saved).flatMap(([cell, value]) =>
          typeof value === 'number' ? { sheet, cell, value, other: theirs.sheets[place]?.saved[cell] } : [],
        ),
      );
      const differences = numbers.filter(
        ({ value, other }) => !(Math.abs(value - Number(other)) <= 1e-9 * Math.max(Math.abs(value), 1e-3)),
      );
      expect(numbers.length).toBeGreaterThan(0);
      expect(differences).toEqual([]);
    });
  });
});
