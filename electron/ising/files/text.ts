/** The text of a model file, whatever its compression and encoding. */
import { gunzipSync } from 'node:zlib';
import { FileFault } from '../../platform/file-faults.ts';
import { tooLarge } from '../../platform/whole-file.ts';
import { encodingOf } from '../../workbook/files/csv/encoding.ts';
import { FREE_GZIP_BYTES, MAX_BYTES, MAX_GZIP_GROWTH } from './limits.ts';

const PIECE_BYTES = 1 << 16;
/** Enough for several rows of the widest matrix. */
const HEAD_BYTES = 1 << 20;

function unpacked(bytes: Buffer): Buffer {
  if (bytes.length > MAX_BYTES) throw tooLarge(MAX_BYTES);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const limit = Math.min(MAX_BYTES, Math.max(FREE_GZIP_BYTES, MAX_GZIP_GROWTH * bytes.length));
  try {
    return gunzipSync(bytes, { maxOutputLength: limit, chunkSize: HEAD_BYTES });
  } catch (error) {
    if (!(error instanceof RangeError)) throw new FileFault('its gzip data is damaged or cut short', { cause: error });
    if (limit === MAX_BYTES) throw tooLarge(MAX_BYTES, 'unpacks to');
    throw new FileFault(
      `it unpacks to more than ${MAX_GZIP_GROWTH} times its size, so unpack it first if you trust it`,
    );
  }
}

export class ModelText {
  readonly encoding: string;
  /** The whole lines at the start. */
  readonly head: string;
  readonly #bytes: Buffer;

  constructor(bytes: Uint8Array) {
    this.#bytes = unpacked(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    this.encoding = encodingOf(this.#bytes);
    const start = new TextDecoder(this.encoding).decode(this.#bytes.subarray(0, HEAD_BYTES));
    const lastBreak = Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r'));
    this.head = this.size > HEAD_BYTES && lastBreak > 0 ? start.slice(0, lastBreak) : start;
  }

  get size(): number {
    return this.#bytes.length;
  }

  /** The text in pieces, in which every line ends with \n, the last too. */
  *pieces(onProgress?: (fraction: number) => void): Generator<string, undefined> {
    const decoder = new TextDecoder(this.encoding);
    let endedWithReturn = false;
    for (let at = 0; at < this.size; at += PIECE_BYTES) {
      onProgress?.(at / this.size);
      const piece = decoder.decode(this.#bytes.subarray(at, at + PIECE_BYTES), { stream: true });
      const rest = endedWithReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
      endedWithReturn = piece.endsWith('\r');
      yield rest.includes('\r') ? rest.replace(/\r\n?/g, '\n') : rest;
    }
    yield `${decoder.decode()}\n`;
  }
}
