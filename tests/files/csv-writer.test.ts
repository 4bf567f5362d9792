import * as fc from 'fast-check';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { readCsv } from '../../electron/workbook/files/csv/reader.ts';
import { writeCsv, type CsvWriteOptions } from '../../electron/workbook/files/csv/writer.ts';
import { DIV0 } from '../../electron/workbook/values/scalar.ts';
import { Recording, sheetOf, useScratchFolder, type CellContent } from './recording.ts';

const scratch = useScratchFolder();

async function written(cells: Record<string, CellContent>, options?: CsvWriteOptions): Promise<string> {
  await writeCsv(scratch('out.csv'), sheetOf(cells), options);
  return readFileSync(scratch('out.csv'), 'utf8');
}

describe('writing .csv', () => {
  it('keeps every cell in its place', async () => {
    expect(await written({ B1: true, A3: 'a "b", c', C3: DIV0 })).toBe(',TRUE,\r\n,,\r\n"a ""b"", c",,#DIV/0!\r\n');
    expect(await written({ A1: 1, B1: 2 }, { delimiter: '\t' })).toBe('1\t2\r\n');
  });

  it.each([
    [0.1 + 0.2, '0.00', '0.30000000000000004'],
    [2 ** 53, null, '9.007199254740992e+15'],
    [39448, 'd-mmm', '2008-01-01'],
    [39448.75, 'm/d/yyyy', '2008-01-01 18:00:00'],
    [59, 'yyyy', '1900-02-28'],
    [0.25 + 0.5 / 86_400, 'h:mm', '06:00:00.500'],
    [1.5, '[h]:mm', '1.5'],
    [-1, 'yyyy-mm-dd', '-1'],
  ])('writes %d in the format %s as %s', async (value, numberFormat, text) => {
    expect(await written({ A1: { value, numberFormat } })).toBe(`${text}\r\n`);
  });

  it('follows the 1904 date system', async () => {
    expect(await written({ A1: { value: 39267, numberFormat: 'yyyy' } }, { dates1904: true })).toBe('2011-07-05\r\n');
  });

  it('keeps spreadsheets from running text', async () => {
    expect(await written({ A1: '=1+1', B1: '@x', C1: '-2', D1: -2, E1: "'=" })).toBe("'=1+1,'@x,'-2,-2,''=\r\n");
  });

  it('has a byte-order mark for text that is not ASCII', async () => {
    expect(await written({ A1: 'Zoë' })).toBe('\uFEFFZoë\r\n');
  });

  it.each([',', ';', '\t'])('comes back through our reader with the delimiter %j', async (delimiter) => {
    const text = fc.string({ unit: fc.constantFrom(...'aé=+-@\'",;| \t\n'), minLength: 1 });
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const rows = fc.array(fc.tuple(fc.oneof(text, number), fc.oneof(text, number, fc.boolean())), { minLength: 1 });
    const property = fc.property(rows, async (pairs) => {
      const entries = pairs.flatMap((pair, row) => pair.map((value, column) => [`${'AB'[column]}${row + 1}`, value]));
      const book = new Recording();
      await written(Object.fromEntries(entries), { delimiter });
      await readCsv(scratch('out.csv'), book);
      expect(book.sheet.values).toEqual(Object.fromEntries(entries));
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
  });

  it('writes through a link, and keeps the permissions', async () => {
    chmodSync(scratch('private.csv', 'old'), 0o600);
    symlinkSync('private.csv', scratch('link.csv'));
    await writeCsv(scratch('link.csv'), sheetOf({ A1: 1 }));
    expect(lstatSync(scratch('link.csv')).isSymbolicLink()).toBe(true);
    expect(readFileSync(scratch('private.csv'), 'utf8')).toBe('1\r\n');
    expect(statSync(scratch('private.csv')).mode & 0o777).toBe(0o600);
  });

  it('refuses a folder that does not exist', async () => {
    await expect(writeCsv(scratch('absent/out.csv'), sheetOf({}))).rejects.toThrow(
      new Refusal('Cannot save out.csv: there is no such file or folder.'),
    );
  });
});
