/** Works out which character encoding a text file has, and refuses files that are not text. */
import { analyse } from 'chardet';
import { isAscii } from 'node:buffer';
import { FileFault } from '../../../platform/file-faults.ts';
import { CHUNK_BYTES, type InputFile } from '../input-file.ts';

const FOREIGN_FORMATS = [
  ['PK\x03\x04', 'it is a zip archive and not text, perhaps an .xlsx workbook with the wrong name'],
  ['\xd0\xcf\x11\xe0', 'it is an Office document and not text, perhaps an .xls workbook with the wrong name'],
  ['\x1f\x8b', 'it is compressed with gzip, so unpack it first'],
  ['%PDF-', 'it is a PDF document and not text'],
] as const;

/** Random bytes are one tenth control characters. Text has a stray few at most. */
const MAX_CONTROL_SHARE = 0.04;
const STRAY_CONTROLS = 4;

/** chardet's names for the older encodings of scripts other than Latin. TextDecoder knows them all. */
const NON_LATIN = /^(Shift_JIS|EUC-JP|EUC-KR|GB18030|Big5|KOI8-R|windows-125[1356]|ISO-8859-[5-8])$/;

const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** UTF-16 with no byte-order mark shows in the zero bytes of its digits and separators, which fall on one side. */
function unicodeEncoding(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 3);
  if (start === '\xef\xbb\xbf') return 'utf-8';
  if (start.startsWith('\xff\xfe')) return 'utf-16le';
  if (start.startsWith('\xfe\xff')) return 'utf-16be';

  let even = 0;
  let odd = 0;
  for (const [index, byte] of head.entries()) {
    if (byte !== 0) continue;
    if (index % 2 === 0) even++;
    else odd++;
  }
  const [fewer, more] = [Math.min(even, odd), Math.max(even, odd)];
  if (more < head.length / 8 || fewer >= more / 10) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

const firstHighByte = (chunk: Buffer): number => chunk.findIndex((byte) => byte >= 0x80);

/** Bytes from the first that is not ASCII, which in a large export may be anywhere. */
async function firstNonAscii(file: InputFile): Promise<Buffer | undefined> {
  let offset = 0;
  for await (const chunk of file.chunks()) {
    if (!isAscii(chunk)) return file.read(offset + firstHighByte(chunk), CHUNK_BYTES);
    offset += chunk.length;
  }
  return undefined;
}

function byteEncoding(sample: Buffer): string {
  const asUtf8 = sample.toString();
  const broken = countOf(asUtf8, /\uFFFD/g);
  if (countOf(asUtf8, /[^\0-\x7f\uFFFD]/g) >= 2 * broken) return 'utf-8';

  // Western text has an accent here and there, and on so little evidence chardet guesses wildly. Other scripts fill
  // whole words with high bytes.
  const bytes = sample.toString('latin1');
  const words = bytes.match(/[\x80-\xff][\x40-\xff]*[\x80-\xff][\x40-\x7e]?/g) ?? [];
  const foreign = words
    .filter((word) => word.length >= 4 && countOf(word, /[\x80-\xff]/g) > word.length * 0.6)
    .join(' ');
  if (countOf(foreign, /[\x80-\xff]/g) < countOf(bytes, /[\x80-\xff]/g) / 2) return 'windows-1252';
  return analyse(Buffer.from(foreign, 'latin1')).find(({ name }) => NON_LATIN.test(name))?.name ?? 'windows-1252';
}

/** The encoding that the start of a file settles, if any. */
function evidentEncoding(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 8);
  for (const [signature, cause] of FOREIGN_FORMATS) if (start.startsWith(signature)) throw new FileFault(cause);

  const unicode = unicodeEncoding(head);
  const text = new TextDecoder(unicode ?? 'utf-8').decode(head);
  if (countOf(text, /(?!\s)\p{Cc}/gu) > Math.max(STRAY_CONTROLS, text.length * MAX_CONTROL_SHARE)) {
    throw new FileFault('it holds binary data and not text');
  }
  return unicode;
}

/** A label for TextDecoder. */
export async function detectEncoding(file: InputFile): Promise<string> {
  const evident = evidentEncoding(await file.read(0, CHUNK_BYTES));
  if (evident) return evident;
  const sample = await firstNonAscii(file);
  return sample ? byteEncoding(sample) : 'utf-8';
}

/** The same, for a file that is in memory. */
export function encodingOf(bytes: Buffer): string {
  const evident = evidentEncoding(bytes.subarray(0, CHUNK_BYTES));
  if (evident) return evident;
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    const chunk = bytes.subarray(at, at + CHUNK_BYTES);
    if (!isAscii(chunk)) return byteEncoding(bytes.subarray(at + firstHighByte(chunk)).subarray(0, CHUNK_BYTES));
  }
  return 'utf-8';
}
