/** The quick ways through a large file give what the plain ways do. */
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { WHOLE_SHEET } from '../../electron/api/grid.ts';
import { readCsv } from '../../electron/workbook/files/csv/reader.ts';
import { importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { inputAt, numberFormatGrid } from '../../electron/workbook/inspection.ts';
import { Recording, useScratchFolder } from './recording.ts';
import { workbookParts, zip } from './xlsx-fixtures.ts';

const scratch = useScratchFolder();
const bookOf = (rows: string): string => scratch('book.xlsx', zip(workbookParts(rows)));

it('a cell in its usual spelling is read as it is tag by tag', async () => {
  const cells = `<row><c r="A1"><v>1.5</v></c><c r="B1" s="0" t="b"><v>1</v></c><c r="C1" s="0"/>
    <c r="D1" t="str"><f>"a&lt;"&amp;A1</f><v>a&lt;_x0031_</v></c><c r="E1" t="inlineStr"><is><t>&amp;_x000D_\n</t></is></c>
    <c r="F1"><f t="shared" si="0" ref="F1:G1">A1</f></c><c r="G1"><f t="shared" si="0"/><v>2</v></c>
    <c r="H1" t="e"><f aca="false">1/0</f><v>#DIV/0!</v></c><c r="I1"><f></f><v></v></c><c><v>3</v></c></row>`;
  const [usual, unusual] = [new Recording(), new Recording()];
  await readXlsx(bookOf(cells), usual);
  await readXlsx(bookOf(cells.replaceAll('<c ', '<c  ')), unusual);
  expect(usual).toEqual(unusual);
  expect(usual.sheet.values).toEqual({ A1: 1.5, B1: true, E1: '&\r\n', J1: 3 });
});

it('each formula of a column keeps its own text, whether or not it carries on a fill', async () => {
  const shapes = [
    (row: number) => `B${row}*$C$9+C${row + 3}`,
    (row: number) => `B${row}*$C$9+C$${row + 3}`,
    (row: number) => `B${row}*${row}`,
    (row: number) => `SUM(B$1:B${row},${row + 1}:${row + 2})`,
    (row: number) => `LOG10(B${row})&"B${row}"`,
  ];
  const runs = fc.array(fc.tuple(fc.constantFrom(...shapes), fc.integer({ min: 1, max: 5 })), { maxLength: 8 });
  const property = fc.property(runs, async (lengths) => {
    const texts = lengths
      .flatMap(([shape, length]) => Array<typeof shape>(length).fill(shape))
      .map((shape, i) => shape(i + 1));
    const { document } = await importFile(bookOf(texts.map((text) => `<row><c><f>${text}</f></c></row>`).join('')));
    const sheet = document.findSheet('Data')!;
    expect(texts.map((_, row) => inputAt(document, { sheet, row, column: 0 }))).toEqual(
      texts.map((text) => `=${text}`),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

it('a number format runs on down a CSV column for as long as it hides nothing', async () => {
  const column = ['1,200.50', '', 'n/a', '12.50', '0.125', '7.25%', '7%', '$3'];
  const { document } = await importFile(scratch('amounts.csv', `sep=|\n${column.join('\n')}`));
  const area = { ...WHOLE_SHEET, right: 0, bottom: column.length - 1 };
  expect([...numberFormatGrid(document, document.findSheet('Sheet1')!, area)].map((format) => format ?? '')).toEqual([
    ...Array<string>(4).fill('#,##0.00'),
    ...['', '0.00%', '0.00%', '"$"#,##0'],
  ]);
});

describe('a CSV file with more line ends than a sheet has rows', () => {
  /** Stops at the first chunk that is read in earnest. */
  function open(content: string): Promise<void> {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('reading began')) };
    return readCsv(scratch('long.csv', content), new Recording(), options);
  }

  it('is refused before it is read', async () => {
    await expect(open('5"\r\n'.repeat(2 ** 24 + 1))).rejects.toThrow('more than the 16,777,216 rows');
  });

  it('is read if those are in quotes, or end empty rows', async () => {
    await expect(open(`1,"a""${'\n'.repeat(1024)}"\n`.repeat(2 ** 14 + 1))).rejects.toThrow('reading began');
    await expect(open(`${'1\n'.repeat(2 ** 24)},\n`)).rejects.toThrow('reading began');
  });
});
