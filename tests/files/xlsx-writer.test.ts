import { tokenize } from '@borgar/fx/xlsx';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import type { SheetSource, WorkbookSource } from '../../electron/workbook/files/exchange.ts';
import { spellForFile } from '../../electron/workbook/files/xlsx/formula-spelling.ts';
import { isPlainFormula } from '../../electron/workbook/files/xlsx/plain-formula.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { writeXlsx } from '../../electron/workbook/files/xlsx/writer.ts';
import { CIRC, NA, VALUE } from '../../electron/workbook/values/scalar.ts';
import { Recording, sheetOf, useScratchFolder } from './recording.ts';

const scratch = useScratchFolder();
const bookOf = (...sheets: SheetSource[]): WorkbookSource => ({ sheets, names: [], dates1904: false });
const typed = (text: string) => ({ value: 0, formula: { text, mode: 'dynamic' as const } });

async function roundTrip(source: WorkbookSource): Promise<Recording> {
  const book = new Recording();
  await writeXlsx(scratch('out.xlsx'), source);
  await readXlsx(scratch('out.xlsx'), book);
  return book;
}

describe('writing .xlsx', () => {
  it('spells cells as the standard does', async () => {
    const sheet = sheetOf({
      A1: 0.1 + 0.2,
      B1: ' a<b\r',
      C1: true,
      D1: NA,
      A3: { value: 'x', formula: { text: 'B1&""', mode: 'dynamic' } },
      B3: {
        value: 1,
        formula: { text: 'SEQUENCE(2)', mode: 'dynamic', array: { top: 2, left: 1, bottom: 3, right: 1 } },
      },
      C3: { value: 1, formula: { text: 'B3:B4', mode: { rows: 2, columns: 1 } } },
    });
    await writeXlsx(scratch('out.xlsx'), bookOf(sheet));
    expect(strFromU8(unzipSync(readFileSync(scratch('out.xlsx')))['xl/worksheets/sheet1.xml']!)).toContain(
      '<row r="1"><c r="A1"><v>0.30000000000000004</v></c>' +
        '<c r="B1" t="inlineStr"><is><t xml:space="preserve"> a&lt;b_x000D_</t></is></c>' +
        '<c r="C1" t="b"><v>1</v></c><c r="D1" t="e"><v>#N/A</v></c></row>' +
        '<row r="3"><c r="A3" t="str"><f>B1&amp;&quot;&quot;</f><v>x</v></c>' +
        '<c r="B3" cm="1"><f t="array" ref="B3:B4">_xlfn.SEQUENCE(2)</f><v>1</v></c>' +
        '<c r="C3"><f t="array" ref="C3:C4">B3:B4</f><v>1</v></c></row>',
    );
  });

  it('keeps sheets, formats, widths, names and the date system', async () => {
    const columnWidths = [{ left: 1, right: 2, pixels: 131 }];
    const names = [{ name: 'Rate', formula: "'P&L'!$A$1", sheet: 1 }];
    const cells = { A1: { value: 1, numberFormat: '0.0"<"' }, B1: { ...typed('B1'), value: CIRC } };
    const sheets = [sheetOf({}), sheetOf(cells, { name: 'P&L', columnWidths })];
    expect(await roundTrip({ sheets, names, dates1904: true })).toMatchObject({
      sheets: [
        { name: 'Sheet1' },
        { name: 'P&L', formats: { A1: '0.0"<"' }, widths: columnWidths, saved: { B1: VALUE } },
      ],
      names,
      dates1904: true,
      notes: [],
    });
  });

  it('keeps any text and any number', async () => {
    const awkward = fc.constantFrom(
      '_x000D_',
      '_x0041',
      '_',
      '\r',
      '\n',
      '\0',
      '\ud800',
      '\uffff',
      '&amp;',
      ']]>',
      ' ',
    );
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: awkward }));
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const values = await fc.sample(fc.oneof(text, number), { seed: 1, numRuns: 5000 });
    const cells = Object.fromEntries(values.map((value, row) => [`A${row + 1}`, value]));
    expect((await roundTrip(bookOf(sheetOf(cells)))).sheet.values).toEqual(cells);
  });

  it.each([
    ['sheet "Sheet1" has 1,048,577 rows and .xlsx holds at most 1,048,576', sheetOf({ A1048577: 1 })],
    [
      `cell B2 of sheet "Sheet1" has a formula that refers past Excel's last row`,
      sheetOf({ B2: typed('SUM(A1:A$2000000)') }),
    ],
    [`cell A1 of sheet "Sheet1" holds more than Excel's 32,767 characters`, sheetOf({ A1: 'x'.repeat(32_768) })],
    [
      `cell A1 of sheet "Sheet1" has a formula that has more than Excel's 255 characters between quotes`,
      sheetOf({ A1: typed(`LEN("${'x'.repeat(256)}")`) }),
    ],
    [
      `cell A1 of sheet "Sheet1" has a formula that nests more than Excel's 64 levels`,
      sheetOf({ A1: typed(`${'ABS('.repeat(66)}1${')'.repeat(66)}`) }),
    ],
    ['sheet "a/b" needs a name of at most 31 characters', sheetOf({}, { name: 'a/b' })],
  ])('refuses because %s, and leaves the old file as it was', async (cause, sheet) => {
    const writing = writeXlsx(scratch('old.xlsx', 'precious'), bookOf(sheet));
    await expect(writing).rejects.toThrow(Refusal);
    await expect(writing).rejects.toThrow(`Cannot save old.xlsx: ${cause}`);
    expect(readFileSync(scratch('old.xlsx'), 'utf8')).toBe('precious');
    expect(readdirSync(scratch('.')).filter((name) => !name.endsWith('.xlsx'))).toEqual([]);
  });

  it("takes Excel's last row, and long numbers that are not rows", async () => {
    const text = 'A1048576+2000000&"A2000000"';
    expect((await roundTrip(bookOf(sheetOf({ B1048576: typed(text) })))).sheet.formulas.B1048576?.text).toBe(text);
  });

  it('leaves the old file as it was when aborted', async () => {
    const controller = new AbortController();
    const cells = Object.fromEntries(Array.from({ length: 5000 }, (_, row) => [`A${row + 1}`, row]));
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    const writing = writeXlsx(scratch('old.xlsx', 'precious'), bookOf(sheetOf(cells)), options);
    await expect(writing).rejects.toMatchObject({ name: 'AbortError' });
    expect(readFileSync(scratch('old.xlsx'), 'utf8')).toBe('precious');
  });
});

describe("a formula's spelling in a file", () => {
  it.each([
    ['SUM(A1, "XLOOKUP(")', 'SUM(A1, "XLOOKUP(")'],
    ['xlookup(1,A:A,SORT(B:B))', '_xlfn.XLOOKUP(1,A:A,_xlfn._xlws.SORT(B:B))'],
    ["SUM('My sheet'!A1#)", "SUM(_xlfn.ANCHORARRAY('My sheet'!A1))"],
    ['@A1:A9+@INDEX(A:A,(1))*2', '_xlfn.SINGLE(A1:A9)+_xlfn.SINGLE(INDEX(A:A,(1)))*2'],
    ['@A1#', '_xlfn.SINGLE(_xlfn.ANCHORARRAY(A1))'],
    ['Sales[@Price]', 'Sales[[#This Row],[Price]]'],
    ['LET(x,x+1,y,{1,2},x*y)+x', '_xlfn.LET(_xlpm.x,x+1,_xlpm.y,{1,2},_xlpm.x*_xlpm.y)+x'],
    ['LET(f,LAMBDA(a,[b],a+b),f(1))', '_xlfn.LET(_xlpm.f,_xlfn.LAMBDA(_xlpm.a,_xlop.b,_xlpm.a+_xlpm.b),_xlpm.f(1))'],
  ])('of %s is %s', (formula, spelling) => {
    expect(spellForFile(tokenize(formula))).toBe(spelling);
  });

  it.each(['A1*$B$1', 'IF(A1>0,SUM(B:B, C1:C9),0)', 'VLOOKUP(A1,Rates,2,0)', 'SUMIFS(A:A,B:B,C1)'])(
    'needs no array marks for %s',
    (formula) => expect(isPlainFormula(tokenize(formula))).toBe(true),
  );

  it.each(['A1:A3', 'SUM(A1:A3*2)', 'SUM(ABS(A:A))', 'SUM(SEQUENCE(3)*2)', 'Rates', 'SUM(COUNTIF(A:A,B:B))', 'A1#'])(
    'needs them for %s',
    (formula) => expect(isPlainFormula(tokenize(formula))).toBe(false),
  );
});
