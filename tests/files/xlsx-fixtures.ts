/** Small .xlsx files, spelled out from ECMA-376 with no help from our writer. */
import { zipSync, type ZipOptions } from 'fflate';

export type Parts = Record<string, string | Uint8Array>;

const ROLES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export function relationships(...targets: (readonly [role: string, target: string])[]): string {
  const items = targets.map(
    ([role, target], index) => `<Relationship Id="rId${index + 1}" Type="${ROLES}/${role}" Target="${target}"/>`,
  );
  return `<Relationships>${items.join('')}</Relationships>`;
}

export const SHEET = 'xl/worksheets/sheet1.xml';

/** A workbook with one sheet, called Data, that has these rows. */
export const workbookParts = (rows: string, overrides: Parts = {}): Parts => ({
  '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
  'xl/workbook.xml': '<workbook><sheets><sheet name="Data" r:id="rId1"/></sheets></workbook>',
  'xl/_rels/workbook.xml.rels': relationships(
    ['worksheet', 'worksheets/sheet1.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
    ['styles', 'styles.xml'],
  ),
  [SHEET]: `<?xml version="1.0"?>\r\n<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  ...overrides,
});

export function zip(parts: Parts, level: ZipOptions['level'] = 6): Buffer {
  const entries = Object.entries(parts).map(([path, content]) => [path, Buffer.from(content)] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level, mtime: '2020-01-02' }));
}

/** Where the directory's record of a part begins. */
export const directoryRecord = (archive: Buffer, part: string): number => archive.lastIndexOf(part) - 46;

function littleEndian(...fields: (readonly [bytes: 2 | 4 | 8, value: number])[]): Buffer {
  return Buffer.concat(fields.map(([bytes, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, bytes)));
}

/** The same archive with every size and offset of its directory moved into zip64 records. */
export function asZip64(archive: Buffer): Buffer {
  const end = archive.length - 22;
  const start = archive.readUInt32LE(end + 16);
  const records: Buffer[] = [];
  for (let at = start; at < end;) {
    const record = Buffer.from(archive.subarray(at, (at += 46 + archive.readUInt16LE(at + 28))));
    const values = [24, 20, 42].map((field) => [8, record.readUInt32LE(field)] as const);
    for (const field of [24, 20, 42]) record.writeUInt32LE(0xffffffff, field);
    record.writeUInt16LE(28, 30);
    records.push(Buffer.concat([record, littleEndian([2, 1], [2, 24], ...values)]));
  }
  const directory = Buffer.concat(records);
  const count = [8, records.length] as const;
  return Buffer.concat([
    archive.subarray(0, start),
    directory,
    littleEndian([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], count, count, [8, directory.length], [8, start]),
    littleEndian([4, 0x07064b50], [4, 0], [8, start + directory.length], [4, 1]),
    littleEndian([4, 0x06054b50], [4, 0], [4, 0xffffffff], [4, 0xffffffff], [4, 0xffffffff], [2, 0]),
  ]);
}
