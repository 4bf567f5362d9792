import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { readCsv, type CsvReadOptions } from '../../electron/workbook/files/csv/reader.ts';
import { RecordSplitter } from '../../electron/workbook/files/csv/records.ts';
import { NA } from '../../electron/workbook/values/scalar.ts';
import { Recording, useScratchFolder } from './recording.ts';

const scratch = useScratchFolder();

async function read(content: string | Buffer, options?: CsvReadOptions, name = 'data.csv'): Promise<Recording> {
  const book = new Recording();
  await readCsv(scratch(name, content), book, options);
  return book;
}

const valuesOf = async (content: string | Buffer) => (await read(content)).sheet.values;
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('one table, as people save it', () => {
  const plain = 'name,sum\nZoë €,1234.5\n"B, J",-2\n';

  it.each([
    ['commas', plain],
    ['Windows line ends', plain.replaceAll('\n', '\r\n')],
    ['mixed line ends and none at the end', 'name,sum\rZoë €,1234.5\r\n"B, J",-2'],
    ['tabs', 'name\tsum\nZoë €\t1234.5\nB, J\t-2\n'],
    ['bars', 'name|sum\nZoë €|1234.5\nB, J|-2\n'],
    ['semicolons and decimal commas', 'name;sum\nZoë €;1.234,5\nB, J;-2\n'],
    ['a sep= line', 'sep=:\r\nname:sum\nZoë €:1234.5\nB, J:-2\n'],
    ['everything in quotes', '"name","sum"\n"Zoë €","1,234.5"\n"B, J","-2"\n'],
    ['spaces after the commas', 'name, sum\nZoë €, 1234.5\n"B, J" , "-2"\n'],
    ['empty columns and rows at the end', 'name,sum,\nZoë €,1234.5,\n"B, J",-2,\n,,\n  \n\n\x1a'],
    ['a byte-order mark', `\uFEFF${plain}`],
    ['UTF-16', utf16(`\uFEFF${plain}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${plain}`).swap16()],
    ['UTF-16 with no mark', utf16(plain)],
    ['Windows-1252', Buffer.from(plain.replace('€', '\x80'), 'latin1')],
  ])('with %s', async (_, content) => {
    expect(await valuesOf(content)).toEqual({ A1: 'name', B1: 'sum', A2: 'Zoë €', B2: 1234.5, A3: 'B, J', B3: -2 });
  });
});

describe('layout', () => {
  it.each([
    ['Sales, 2024\n\na;b\n1;2\n3\n', { A1: 'Sales, 2024', A3: 'a', B3: 'b', A4: 1, B4: 2, A5: 3 }],
    ['1,5;2,5\n3,5;4,5\n', { A1: 1.5, B1: 2.5, A2: 3.5, B2: 4.5 }],
    ['1,a;b,2\n', { A1: 1, B1: 'a;b', C1: 2 }],
    ['price\n1,5\n2\n', { A1: 'price', A2: 1.5, A3: 2 }],
    ['a\nb\nc;d\ne\n', { A1: 'a', A2: 'b', A3: 'c;d', A4: 'e' }],
    ['"one\r\ntwo","say ""hi"""\nx, y\n', { A1: 'one\ntwo', B1: 'say "hi"', A2: 'x', B2: ' y' }],
    ['a, b, c\n1,"x, y", z\n', { A1: 'a', B1: 'b', C1: 'c', A2: 1, B2: 'x, y', C2: 'z' }],
    ['5" nail,"Best" buy\n', { A1: '5" nail', B1: '"Best" buy' }],
  ])('of %j', async (content, values) => {
    expect(await valuesOf(content)).toEqual(values);
  });

  it('splits a .tsv file at tabs alone', async () => {
    expect((await read('a,b\nc,d\n', {}, 'data.TSV')).sheet.values).toEqual({ A1: 'a,b', A2: 'c,d' });
  });

  it('takes a row that is many chunks long', async () => {
    const text = 'a,\n'.repeat(100_000);
    expect(await valuesOf(`sep=,\n"${text}",1\n2\n`)).toEqual({ A1: text, B1: 1, A2: 2 });
  });

  it('does not depend on where the chunks end', async () => {
    const texts = fc.string({ unit: fc.constantFrom('a', ',', '"', ' ', '\r', '\n'), maxLength: 12 });
    const records = (...pieces: string[]) => {
      const splitter = new RecordSplitter({ delimiter: ',', padded: false });
      return pieces.flatMap((piece) => splitter.split(piece, false));
    };
    await fc.assert(
      fc.property(texts, texts, (first, second) => {
        expect(records(first, second)).toEqual(records(first + second));
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe('a field', () => {
  // The serial numbers are those of Microsoft's documentation: 1 January 2008 is 39448.
  it.each([
    ['-0', 0],
    [' +.5 ', 0.5],
    ['1.5E+03', 1500],
    ['0.30000000000000004', 0.1 + 0.2],
    ['123456789012345', 123456789012345],
    ['−3', -3],
    ['１２．５', 12.5],
    ['17.25-', -17.25],
    ['(17.25)', -17.25],
    ['7.1%', 0.071, '0.0%'],
    ['1,234,567', 1234567, '#,##0'],
    ['12,34,567.5', 1234567.5, '#,##0.0'],
    ["1'234.50", 1234.5, '#,##0.00'],
    ['1\u202f234,5', 1234.5, '#,##0.0'],
    ['-$1,200.00', -1200, '"$"#,##0.00'],
    ['12,50 €', 12.5, '#,##0.00 "€"'],
    ['True', true],
    ['FALSE', false],
    ['#N/A', NA],
    ['2008-01-01', 39448, 'yyyy-mm-dd'],
    ['2008/1/2 18:00', 39449.75, 'yyyy-mm-dd hh:mm'],
    ['2008-01-01T06:00:00.000Z', 39448.25, 'yyyy-mm-dd hh:mm:ss.000'],
    ['02.01.2008', 39449, 'yyyy-mm-dd'],
    ['13/01/2008', 39460, 'yyyy-mm-dd'],
    ['1/13/08 12:00:00 AM', 39460, 'yyyy-mm-dd hh:mm:ss'],
    ['2-Jan-08', 39449, 'yyyy-mm-dd'],
    ['January 2, 2008', 39449, 'yyyy-mm-dd'],
    ['1900-02-28', 59, 'yyyy-mm-dd'],
    ['1900-03-01', 61, 'yyyy-mm-dd'],
    ['6:00 PM', 0.75, 'hh:mm'],
    ['="0012"', '0012'],
    ["'=1+1", '=1+1'],
  ])('%j is %j', async (field, value, format?: string) => {
    const { sheet } = await read(`sep=|\n${field}`);
    expect([sheet.values.A1, sheet.formats.A1]).toEqual([value, format]);
  });

  it.each([
    ...['007', '-01', '1234567890123456', '+4915112345678', '555 123 456', '192.168.100.200', '1.2.3', '1,23,4'],
    ...['1e999', '0x1F', 'NaN', 'Infinity', '12 kg', '1-2', '1/2', 'MARCH1', '2023-02-29', '1850-01-01', '25:61'],
    ...['2008-01-01T06:00:00+02:00', '=1+1', '+A1', '-x', '- 5', '@SUM(A1)', "'tis", ' indented '],
  ])('%j stays text', async (field) => {
    const { sheet } = await read(`sep=|\n${field}`);
    expect([sheet.values.A1, sheet.formulas]).toEqual([field, {}]);
  });
});

describe('what can be read in two ways', () => {
  it.each([
    ['01/02/2008\n13/02/2008\n', 39479],
    ['01/02/2008\n01/13/2008\n', 39449],
    ['01/02/2008,13/02/2008\n', 39479],
    [`${'01/02/2008\n'.repeat(20_000)}13/02/2008\n`, 39479],
    ['1.234;x\n0,5;y\n', 1234],
    ['1,234;x\n0.5;y\n', 1234],
    ['1.234,x\n', 1.234],
  ])('follows the evidence in file %#', async (content, value) => {
    const { sheet, notes } = await read(content);
    expect([sheet.values.A1, notes]).toEqual([value, []]);
  });

  it.each([
    ['01/02/2008,x\n', '01/02/2008', 'Dates such as "01/02/2008" in A1 were kept as text'],
    ['"1,234",x\n', 1234, 'the comma was taken for a thousands separator'],
    ['1,234;x\n', 1.234, 'the comma was taken for the decimal mark'],
    ['1.234;x\n', 1.234, 'the point was taken for the decimal mark'],
    ['"1,2",x\n', 1.2, 'Fields such as "1,2" in A1 were read as numbers with a decimal comma'],
    ['13/01/2008\n01/13/2008\n', 39460, 'Column A mixes day-first and month-first dates'],
  ])('is named in a note for %j', async (content, value, note) => {
    const { sheet, notes } = await read(content);
    expect([sheet.values.A1, notes]).toEqual([value, [expect.stringContaining(note)]]);
  });

  it('follows the options', async () => {
    const { sheet, notes } = await read('01/02/2008;1.234\n', { dateOrder: 'month-first', decimalMark: 'comma' });
    expect([sheet.values, notes]).toEqual([{ A1: 39449, B1: 1234 }, []]);
  });
});

describe('older encodings', () => {
  it('are found when the first accent comes late, and are named', async () => {
    const { sheet, notes } = await read(Buffer.from(`${'plain\n'.repeat(20_000)}café`, 'latin1'));
    expect([sheet.values.A20001, notes]).toEqual([
      'café',
      ['The file is not in Unicode, and was read as windows-1252.'],
    ]);
  });

  it('include those of other scripts', async () => {
    const text = 'Стоимость товаров и услуг по договору поставки';
    const windows1251 = Buffer.from([...text].map((letter) => (letter === ' ' ? 32 : letter.charCodeAt(0) - 0x350)));
    expect(await valuesOf(windows1251)).toEqual({ A1: text });
  });

  it('are not assumed for UTF-8 with one bad byte', async () => {
    const { sheet, notes } = await read(Buffer.concat([Buffer.from('Zoë,Åsa,'), Buffer.of(0xff)]));
    expect([sheet.values.A1, notes]).toEqual(['Zoë', [expect.stringContaining('the first in C1')]]);
  });
});

describe('limits', () => {
  it('lie at the edges of the grid', async () => {
    expect(await valuesOf(`${'\n'.repeat(16_777_215)}${','.repeat(16_383)}1,\n\n`)).toEqual({ XFD16777216: 1 });
  });

  it.each([
    ['it has more than the 16,777,216 rows that a sheet holds', `${'\n'.repeat(16_777_216)}1`],
    ['row 2 has more than the 16,384 columns that a sheet holds', `a,b\n${','.repeat(16_384)}1`],
    ['row 2 opens a quote that is never closed', 'a,b\n1,"two\n3,4\n'],
    ['it holds binary data and not text', Buffer.from(Array.from({ length: 4096 }, (_, index) => index * 37))],
    ['it is a zip archive and not text, perhaps an .xlsx workbook with the wrong name', 'PK\x03\x04'],
  ])('refuse a file because %s', async (cause, content) => {
    await expect(read(content)).rejects.toThrow(new Refusal(`Cannot open data.csv: ${cause}.`));
  });
});

describe('a long file', () => {
  const content = '1,2,3\n'.repeat(40_000);

  it('reports progress that rises to one', async () => {
    const fractions: number[] = [];
    await read(content, { onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions.length).toBeGreaterThan(2);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const reading = read(content, { signal: controller.signal, onProgress: () => controller.abort() });
    await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  });
});
