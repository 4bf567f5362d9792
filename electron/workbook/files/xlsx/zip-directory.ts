/** Reads the directory at the end of a zip archive. Offsets are those of PKWARE's APPNOTE, section 4.3. */
import { FileFault } from '../../../platform/file-faults.ts';
import type { InputFile } from '../input-file.ts';

export interface ZipEntry {
  readonly name: string;
  readonly encrypted: boolean;
  readonly method: number;
  readonly crc: number;
  readonly packedSize: number;
  readonly size: number;
  readonly headerOffset: number;
}

const END = { signature: Buffer.from('PK\x05\x06'), length: 22, maxComment: 0xffff };
const ZIP64_LOCATOR = { signature: 0x07064b50, length: 20 };
const ZIP64_END = { signature: 0x06064b50, length: 56 };
const ENTRY = { signature: 0x02014b50, length: 46 };
const LOCAL_HEADER = { signature: 0x04034b50, length: 30 };
const ZIP64_FIELD = 1;

/** What a 32-bit field holds when its value is in the zip64 field. */
const OVERFLOW = 0xffffffff;
const MAX_DIRECTORY_BYTES = 64 << 20;

const damaged = () => new FileFault('its list of contents is damaged');
const readUint64 = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

function startsWith(bytes: Buffer, record: { signature: number; length: number }): boolean {
  return bytes.length >= record.length && bytes.readUInt32LE(0) === record.signature;
}

async function locateDirectory(file: InputFile): Promise<{ offset: number; length: number }> {
  const tailLength = ZIP64_LOCATOR.length + END.length + END.maxComment;
  const tail = await file.read(Math.max(0, file.size - tailLength), tailLength);
  const end = tail.length < END.length ? -1 : tail.lastIndexOf(END.signature, tail.length - END.length);
  if (end < 0) throw new FileFault('its end is missing, as after a download or copy that did not finish');

  const locator = tail.subarray(Math.max(0, end - ZIP64_LOCATOR.length), end);
  if (!startsWith(locator, ZIP64_LOCATOR)) {
    return { length: tail.readUInt32LE(end + 12), offset: tail.readUInt32LE(end + 16) };
  }
  const record = await file.read(readUint64(locator, 8), ZIP64_END.length);
  if (!startsWith(record, ZIP64_END)) throw damaged();
  return { length: readUint64(record, 40), offset: readUint64(record, 48) };
}

/** The numbers in an entry's zip64 field: one for each of its 32-bit fields that overflowed. */
function* zip64Values(extra: Buffer): Generator<number, never> {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== ZIP64_FIELD) continue;
    const field = extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
    for (let i = 0; i + 8 <= field.length; i += 8) yield readUint64(field, i);
  }
  throw damaged();
}

export async function readDirectory(file: InputFile): Promise<ZipEntry[]> {
  const { offset, length } = await locateDirectory(file);
  if (length > MAX_DIRECTORY_BYTES || offset + length > file.size) throw damaged();

  const entries: ZipEntry[] = [];
  let rest = await file.read(offset, length);
  while (rest.length > 0) {
    if (!startsWith(rest, ENTRY)) throw damaged();
    const nameEnd = ENTRY.length + rest.readUInt16LE(28);
    const extraEnd = nameEnd + rest.readUInt16LE(30);
    const wide = zip64Values(rest.subarray(nameEnd, extraEnd));
    const widened = (value: number) => (value === OVERFLOW ? wide.next().value : value);
    entries.push({
      name: rest.toString('utf8', ENTRY.length, nameEnd),
      encrypted: (rest.readUInt16LE(8) & 1) === 1,
      method: rest.readUInt16LE(10),
      crc: rest.readUInt32LE(16),
      // These three are in the order of the zip64 field.
      size: widened(rest.readUInt32LE(24)),
      packedSize: widened(rest.readUInt32LE(20)),
      headerOffset: widened(rest.readUInt32LE(42)),
    });
    rest = rest.subarray(extraEnd + rest.readUInt16LE(32));
  }
  return entries;
}

/** Where an entry's packed bytes begin, or undefined when its header is not where the directory says. */
export async function dataOffset(file: InputFile, entry: ZipEntry): Promise<number | undefined> {
  const header = await file.read(entry.headerOffset, LOCAL_HEADER.length);
  if (!startsWith(header, LOCAL_HEADER)) return undefined;
  return entry.headerOffset + LOCAL_HEADER.length + header.readUInt16LE(26) + header.readUInt16LE(28);
}
