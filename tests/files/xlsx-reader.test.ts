import { describe, expect, it } from 'vitest';
import type { TransferOptions } from '../../electron/workbook/files/exchange.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { DIV0, NUM } from '../../electron/workbook/values/scalar.ts';
import { Recording, useScratchFolder } from './recording.ts';
import { asZip64, relationships, SHEET, workbookParts, zip, type Parts } from './xlsx-fixtures.ts';

const scratch = useScratchFolder();

async function readBytes(bytes: Buffer, options?: TransferOptions): Promise<Recording> {
  const book = new Recording();
  await readXlsx(scratch('book.xlsx', bytes), book, options);
  return book;
}

const read = (rows: string, overrides?: Parts) => readBytes(zip(workbookParts(rows, overrides)));
const ONE_CELL = '<row r="1"><c r="A1"><v>7</v></c></row>';

describe('values', () => {
  it.each([
    ['<c><v>1.5E-3</v></c>', 0.0015],
    ['<c t="n"><v>-0</v></c>', 0],
    ['<c><v>NaN</v></c>', NUM],
    ['<c t="b"><v>1</v></c>', true],
    ['<c t="b"><v>0</v></c>', false],
    ['<c t="e"><v>#DIV/0!</v></c>', DIV0],
    ['<c t="str"><v> 12 </v></c>', ' 12 '],
    ['<c t="inlineStr"><is><t>a &amp;lt; b &#128512;&#xE9;</t></is></c>', 'a &lt; b 😀é'],
    ['<c t="inlineStr"><is><t><![CDATA[<b>&amp;]]></t></is></c>', '<b>&amp;'],
    ['<c t="inlineStr"><is><t>one\r\ntwo</t></is></c>', 'one\ntwo'],
    ['<c t="d"><v>2008-01-01T18:00:00Z</v></c>', 39448.75],
    ['<c t="d"><v>06:00:00</v></c>', 0.25],
    ['<c t="d"><v>1066-10-14</v></c>', '1066-10-14'],
    ['<c><v></v></c>', undefined],
    ['<c t="s"/>', undefined],
  ])('reads %s', async (cell, value) => {
    expect((await read(`<row>${cell}</row>`)).sheet.values.A1).toBe(value);
  });

  it('joins rich text, undoes escapes and leaves out phonetic guides', async () => {
    const items = [
      '<r><rPr><b/></rPr><t xml:space="preserve">Net </t></r>\n  <r><t>profit</t></r>',
      '<t>a_x000D_b _x005F_x000D_</t>',
      '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>',
      '<t/>',
    ];
    const cells = items.map((_, index) => `<c t="s"><v>${index}</v></c>`).join('');
    const table = `<sst>${items.map((item) => `<si>${item}</si>`).join('')}</sst>`;
    const { sheet } = await read(`<row>${cells}</row>`, { 'xl/sharedStrings.xml': table });
    expect(sheet.values).toEqual({ A1: 'Net profit', B1: 'a\rb _x000D_', C1: '東京', D1: '' });
  });

  it('keeps numbers that are stored as text, and says so', async () => {
    const cells = ['007', '12', '(1,5)'].map((text) => `<c t="str"><v>${text}</v></c>`);
    const { sheet, notes } = await read(`<row>${cells.join('')}</row>`);
    expect(sheet.values).toEqual({ A1: '007', B1: '12', C1: '(1,5)' });
    expect(notes).toEqual([expect.stringMatching(/^Numbers that are stored as text .* 2, the first at B1/)]);
  });

  it('counts on from the last address where there is none', async () => {
    const cell = '<c><v>1</v></c>';
    const { sheet } = await read(`<row r="3"><c r="C3"/>${cell}</row><row/><row>${cell}<c r="XFD5"><v>1</v></c></row>`);
    expect(Object.keys(sheet.values)).toEqual(['D3', 'A5', 'XFD5']);
  });
});

describe('formulas', () => {
  it('passes one object for a shared formula, and the saved results apart from the values', async () => {
    const { sheet } = await read(`
      <row r="2"><c r="B2"><f t="shared" ref="B2:B3" si="0">A2&lt;1</f><v>4</v></c></row>
      <row r="3"><c r="B3" t="str"><f t="shared" si="0"/><v>x</v></c></row>`);
    expect(sheet.formulas.B2).toEqual({ text: 'A2<1', row: 1, column: 1, mode: 'legacy' });
    expect(sheet.formulas.B3).toBe(sheet.formulas.B2);
    expect(sheet.values).toEqual({});
    expect(sheet.saved).toEqual({ B2: 4, B3: 'x' });
  });

  it('tells the two kinds of array formula apart, and keeps their results out of the values', async () => {
    const { sheet } = await read(`
      <row><c><f t="array" ref="A1:A2">D1:D2</f><v>1</v></c><c cm="1"><f t="array" ref="B1:C1">D1:E1</f><v>2</v></c>
        <c><f ca="1"/><v>3</v></c><c><v>4</v></c></row>
      <row><c><v>5</v></c><c><v>6</v></c></row>
      <row><c><v>7</v></c></row>`);
    expect(Object.values(sheet.formulas).map(({ mode }) => mode)).toEqual([{ rows: 2, columns: 1 }, 'dynamic']);
    expect(sheet.values).toEqual({ D1: 4, B2: 6, A3: 7 });
    expect(sheet.saved).toEqual({ A1: 1, B1: 2, C1: 3, A2: 5 });
  });

  it('keeps the values of a data table that cannot work, and says so', async () => {
    const { sheet, notes } = await read(
      '<row><c><f t="dataTable" ref="A1:B1" r1="D1"/><v>1</v></c><c><v>2</v></c></row>',
    );
    expect(sheet.values).toEqual({ A1: 1, B1: 2 });
    expect(notes).toEqual([
      'Data tables that lack an input cell or their trial values keep their saved values and do not recalculate: this file has one, at A1 of sheet "Data".',
    ]);
  });
});

describe('the rest of a workbook', () => {
  it('reads built-in and custom number formats, also on empty cells', async () => {
    const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[>9]0&quot; kg&quot;"/></numFmts>
      <cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="10"/><xf numFmtId="164"/><xf numFmtId="170"/></cellXfs>
      <dxfs><dxf><numFmt numFmtId="164" formatCode="0.0"/></dxf></dxfs></styleSheet>`;
    const { sheet } = await read('<row><c s="0"/><c s="1"/><c s="2"/><c s="3"/><c s="9"/></row>', {
      'xl/styles.xml': styles,
    });
    expect(sheet.formats).toEqual({ B1: '0.00%', C1: '[>9]0" kg"' });
  });

  it("reads Excel's default column, 9.140625 digits, as 64 pixels", async () => {
    const columns = '<cols><col min="2" max="4" width="9.140625"/><col min="5" max="5" style="1"/></cols>';
    const { sheet } = await read('', { [SHEET]: `<worksheet>${columns}<sheetData/></worksheet>` });
    expect(sheet.widths).toEqual([{ left: 1, right: 3, pixels: 64 }]);
  });

  it('skips chart sheets, and gives local names the places of the sheets that remain', async () => {
    const book = await read('<row><c t="d"><v>2011-07-05</v></c></row>', {
      'xl/workbook.xml': `<workbook><workbookPr date1904="true"/>
        <sheets><sheet name="Chart" r:id="rId2"/><sheet name="P&amp;L" r:id="rId1"/></sheets>
        <definedNames><definedName name="Rate">0.05</definedName>
        <definedName name="Top" localSheetId="1" hidden="1">'P&amp;L'!$A$1</definedName>
        <definedName name="OfChart" localSheetId="0">1</definedName>
        <definedName name="_xlnm.Print_Area" localSheetId="1">$A$1</definedName></definedNames></workbook>`,
      'xl/_rels/workbook.xml.rels': relationships(['worksheet', `/${SHEET}`], ['chartsheet', 'chartsheets/sheet1.xml']),
      'xl/chartsheets/sheet1.xml': '<chartsheet/>',
      'xl/vbaProject.bin': '',
      'xl/drawings/drawing1.xml': '<damaged',
      'xl/drawings/drawing2.xml': '<xdr:wsDr><xdr:sp/></xdr:wsDr>',
    });
    expect(book.sheets.map(({ name }) => name)).toEqual(['P&L']);
    expect(book.names).toEqual([
      { name: 'Rate', formula: '0.05' },
      { name: 'Top', formula: "'P&L'!$A$1", sheet: 0 },
    ]);
    expect([book.dates1904, book.sheet.values.A1]).toEqual([true, 39267]);
    expect(book.notes).toEqual(['These were left out: charts, macros and shapes.']);
  });
});

describe("other programs' files", () => {
  const plain = workbookParts(ONE_CELL);
  const eachPart = (change: (xml: string) => string | Buffer): Parts =>
    Object.fromEntries(Object.entries(plain).map(([path, xml]) => [path, change(String(xml))]));
  const strict = (xml: string) =>
    xml.replaceAll('schemas.openxmlformats.org/officeDocument/2006', 'purl.oclc.org/ooxml');

  it.each([
    ['namespace prefixes', zip(eachPart((xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:')))],
    ['strict OOXML', zip(eachPart(strict))],
    ['UTF-16', zip(eachPart((xml) => Buffer.from(`\uFEFF${xml}`, 'utf16le')))],
    ['no compression', zip(plain, 0)],
    ['zip64', asZip64(zip(plain))],
    ['bytes after the end', Buffer.concat([zip(plain), Buffer.from('\r\n<html>')])],
    [
      'capitals and backslashes in part names',
      zip(Object.fromEntries(Object.entries(plain).map(([path, xml]) => [path.toUpperCase().replace('/', '\\'), xml]))),
    ],
  ])('reads %s', async (_, bytes) => {
    expect((await readBytes(bytes)).sheet.values).toEqual({ A1: 7 });
  });
});

describe('a long sheet', () => {
  const texts = Array.from({ length: 20_000 }, (_, row) => `${'é😀'.repeat(row % 7)} > ${row}`);
  const rows = texts.map((text) => `<row note="a>b"><c t="inlineStr"><is><t>${text}</t></is></c></row>`);
  const bytes = zip(workbookParts(rows.join('')));

  it('comes whole across the chunks, with progress that rises to one', async () => {
    const fractions: number[] = [];
    const { sheet } = await readBytes(bytes, { onProgress: (fraction) => fractions.push(fraction) });
    expect(Object.values(sheet.values)).toEqual(texts);
    expect(fractions.length).toBeGreaterThan(10);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const book = new Recording();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(readXlsx(scratch('long.xlsx', bytes), book, options)).rejects.toMatchObject({ name: 'AbortError' });
    expect(Object.keys(book.sheet.values).length).toBeLessThan(texts.length / 10);
  });
});
