import { readFileSync, truncateSync } from 'node:fs';
import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { readCsv } from '../../electron/workbook/files/csv/reader.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { Recording, useScratchFolder } from './recording.ts';
import { showcase } from './showcase.ts';
import { directoryRecord, SHEET, workbookParts, zip } from './xlsx-fixtures.ts';

const scratch = useScratchFolder();

const PARTS = workbookParts(
  `<row r="1"><c r="A1" s="1"><v>1.5</v></c><c r="B1" t="s"><v>0</v></c><c r="C1" t="d"><v>2020-01-01</v></c></row>
   <row r="2"><c r="A2"><f t="shared" ref="A2:B2" si="0">A1*2</f><v>3</v></c><c r="B2"><f t="shared" si="0"/></c>
   <c r="C2" cm="1"><f t="array" ref="C2:C3">A1:A2</f></c><c r="D2" t="e" vm="1"><v>#N/A</v></c></row>`,
  {
    'xl/sharedStrings.xml': '<sst><si><r><t>a &amp; &#98;_x0063_</t></r></si></sst>',
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  },
);
const GOOD = zip(PARTS);

function withField(offset: number, value: number, bytes = 4): Buffer {
  const copy = Buffer.from(GOOD);
  copy.writeUIntLE(value, directoryRecord(copy, SHEET) + offset, bytes);
  return copy;
}

function compoundFile(streamName: string): Buffer {
  const bytes = Buffer.alloc(1024);
  bytes.write('d0cf11e0a1b11ae1', 'hex');
  bytes.write(streamName, 512 + 128, 'utf16le');
  return bytes;
}

const withRows = (rows: string) => zip(workbookParts(rows));
const withCell = (cell: string) => withRows(`<row r="1">${cell}</row>`);

describe('a damaged .xlsx file', () => {
  const part = `its part "${SHEET}" is damaged`;

  it.each([
    ['it is empty', Buffer.alloc(0)],
    ['it is not an .xlsx workbook', Buffer.from('a,b\n1,2\n')],
    ['it is in the old .xls format', compoundFile('Workbook')],
    ['it is protected by a password', compoundFile('EncryptedPackage')],
    ['it is protected by a password', withField(8, 1, 2)],
    ['it is an OpenDocument file', zip({ 'content.xml': '<x/>' })],
    ['it is a zip archive with no workbook in it', zip({ 'photo.jpg': 'x' })],
    ['it is an Office document but not a workbook', zip({ ...PARTS, 'xl/workbook.xml': '<w:document/>' })],
    ['its end is missing', GOOD.subarray(0, -30)],
    ['its list of contents is damaged', withField(0, 0)],
    ['the cells of sheet "Data" are missing', withField(46, 0)],
    [`${part} (its checksum is wrong)`, withField(16, 12345)],
    [`${part} (it is longer than recorded)`, withField(24, 10)],
    [`${part} (it cannot be unpacked)`, withField(20, 10)],
    [`${part} (its XML tags do not match)`, withRows('<row><c></row>')],
    [`${part} (a tag in it is malformed)`, withRows('<row r=1/>')],
    [`${part} (its XML is cut short)`, withRows('<row><!--')],
    [`${part} (it declares a document type)`, withRows('<!DOCTYPE x [<!ENTITY a "b">]>')],
    [`${part} (its XML is nested too deeply)`, withRows('<a>'.repeat(1000))],
    [`${part} (a tag in it has too many attributes)`, withRows(`<row${' a=""'.repeat(300_000)}/>`)],
    [`${part} (it holds a text of over four million characters)`, withRows(' '.repeat(5e6))],
    ['it would unpack to 4,000 MB, over 250 times its size', withField(24, 4e9)],
    ['sheet "Data" has a cell at "XFE1", which is not an address on a sheet', withCell('<c r="XFE1"/>')],
    ['sheet "Data" has a cell at "1A", which is not an address on a sheet', withCell('<c r="1A"/>')],
    ['sheet "Data" has a row numbered "0"', withRows('<row r="0"/>')],
    ['cell B1 of sheet "Data" holds "12,5" where a number should be', withCell('<c r="B1"><v>12,5</v></c>')],
    [
      'cell A1 of sheet "Data" holds a formula of over 32,768 characters',
      withCell(`<c><f>${'1+'.repeat(2e4)}1</f></c>`),
    ],
    ['cell A1 of sheet "Data" holds text number "3"', withCell('<c t="s"><v>3</v></c>')],
    [
      'cell A1 of sheet "Data" holds an array formula for A1:XFD9999',
      withCell('<c><f t="array" ref="A1:XFD9999">1</f></c>'),
    ],
  ])('is refused because %s', async (cause, bytes) => {
    const reading = readXlsx(scratch('book.xlsx', bytes), new Recording());
    await expect(reading).rejects.toThrow(Refusal);
    await expect(reading).rejects.toThrow(`Cannot open book.xlsx: ${cause}`);
  });
});

describe.each([readXlsx, readCsv])('$name', (read) => {
  it('refuses a missing file and a folder', async () => {
    await expect(read(scratch('absent'), new Recording())).rejects.toThrow(
      new Refusal('Cannot open absent: there is no such file or folder.'),
    );
    await expect(read(scratch('.'), new Recording())).rejects.toThrow(': it is a folder.');
  });

  it('refuses a file of over 16 GB', async () => {
    truncateSync(scratch('sparse', ''), 16e9 + 1);
    await expect(read(scratch('sparse'), new Recording())).rejects.toThrow('it is larger than the limit of 16 GB');
  });
});

describe('random damage', () => {
  const SPLINTERS = [
    '',
    '<',
    '>',
    '"',
    '/',
    '&',
    '&#99999999;',
    '-',
    '9999999999',
    ':',
    '\n',
    '\r',
    ',',
    ';',
    '\0',
    'e',
  ];
  const ODD_VALUES = [
    '',
    '0',
    '-1',
    '1.5',
    '1e99',
    '99999999999',
    'NaN',
    'A0',
    'XFD1048576',
    'C9:A1',
    'A:A',
    '(',
    '__proto__',
  ];
  const splinter = fc.oneof(
    fc.constantFrom(...SPLINTERS).map((text) => Buffer.from(text)),
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
  );

  /** Up to three places where bytes are overwritten, put in or taken out. */
  const damageTo = (bytes: Buffer) =>
    fc
      .array(fc.tuple(fc.noBias(fc.nat(bytes.length)), splinter, fc.option(fc.nat(8), { freq: 2 })), {
        minLength: 1,
        maxLength: 3,
      })
      .map((edits) =>
        edits.reduce(
          (rest, [at, piece, removed]) =>
            Buffer.concat([rest.subarray(0, at), piece, rest.subarray(at + (removed ?? piece.length))]),
          bytes,
        ),
      );

  const damagedPart = fc
    .constantFrom(SHEET, SHEET, SHEET, ...Object.keys(PARTS))
    .chain((path) => damageTo(Buffer.from(PARTS[path]!)).map((xml) => zip({ ...PARTS, [path]: xml })));
  const csv = Buffer.from(
    'sep=;\nid;"na""me";when;sum\r\n007;"Zoë\nB";01/02/2024 10:30;(1.234,50 €)\n2;x;13/02/24;5e3%\n',
  );

  it.each([
    ['the zip of an .xlsx file', readXlsx, damageTo(GOOD)],
    ['the XML of an .xlsx file', readXlsx, damagedPart],
    ['a .csv file', readCsv, damageTo(csv)],
  ])('to %s ends in sound values or in one sentence', async (_, read, files) => {
    const outcomes = new Set<string>();
    const property = fc.property(files, async (bytes) => {
      const book = new Recording();
      const failure = await read(scratch('fuzz', bytes), book).catch((error: unknown) => error);
      outcomes.add(failure ? 'refused' : 'read');
      if (failure) {
        if (!(failure instanceof Refusal)) throw failure;
        expect(failure.message).toMatch(/^Cannot open fuzz: .{5,200}\.$/s);
        expect(failure.message).not.toMatch(/[\r\n]/);
      }
      const values = book.sheets.flatMap((sheet) => Object.values(sheet.values));
      expect(values.filter((value) => typeof value === 'number' && !Number.isFinite(value))).toEqual([]);
    });
    await fc.assert(property, { seed: 20_260_101, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
    expect(outcomes).toEqual(new Set(['read', 'refused']));
  });

  it('to any part of a full workbook ends in one that recalculates, or in a refusal', async () => {
    using made = showcase();
    await exportFile(made.workbook, scratch('full.xlsx'));
    const parts = unzipSync(readFileSync(scratch('full.xlsx')));
    // Damage between quotes and tags leaves the XML whole, and so gets further.
    const changed = (xml: string) => {
      const places = [...xml.matchAll(/(?<==")(?!http)[^"]*|(?<=>)[^<]+/g)];
      return fc
        .tuple(
          fc.noBias(fc.constantFrom(...places)),
          fc.oneof(fc.constantFrom(...ODD_VALUES), fc.constantFrom(...places.map(([text]) => text))),
        )
        .map(([{ index, 0: old }, text]) => xml.slice(0, index) + text + xml.slice(index + old.length));
    };
    const files = fc
      .constantFrom(SHEET, SHEET, 'xl/workbook.xml', ...Object.keys(parts))
      .chain((path) => changed(Buffer.from(parts[path]!).toString()).map((xml) => zip({ ...parts, [path]: xml }, 0)));
    let opened = 0;
    const property = fc.property(files, async (bytes) => {
      try {
        using workbook = new Workbook((await importFile(scratch('fuzz.xlsx', bytes))).document, {
          backend: 'cpu',
          device: 0,
        });
        workbook.recalculate();
        opened++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    });
    await fc.assert(property, { seed: 20_260_101, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
    expect(opened).toBeGreaterThan(0);
  });
});
