/**
 * Cuts a series of sections into parts of bounded size, and joins them again. A part is a byte that is 1 in the last,
 * a piece of the series, and the CRC-32 of this and all earlier parts. Each section follows its length.
 */
import { crc32 } from 'node:zlib';

export const MAX_PART_BYTES = 2 ** 20;
const WORD_BYTES = 4;
const MAX_PIECE_BYTES = MAX_PART_BYTES - 1 - WORD_BYTES;

export const isLastPart = (part: Uint8Array): boolean => part[0] !== 0;

const wordAt = (bytes: Uint8Array, at: number): number =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(at, true);

/** Reads bytes that lie in several arrays, and copies only those that lie across two. */
class Pieces {
  remaining = 0;
  readonly #pieces: Uint8Array[] = [];
  #next = 0;

  push(piece: Uint8Array): void {
    this.#pieces.push(piece);
    this.remaining += piece.length;
  }

  take(length: number): Uint8Array[] {
    if (length > this.remaining) throw new Error('it is cut short');
    this.remaining -= length;
    const taken = [];
    while (length > 0) {
      const piece = this.#pieces[this.#next]!;
      taken.push(piece.subarray(0, length));
      if (piece.length > length) this.#pieces[this.#next] = piece.subarray(length);
      else this.#next++;
      length -= piece.length;
    }
    return taken;
  }
}

export function cutIntoParts(sections: Iterable<Uint8Array>): Uint8Array[] {
  const pieces = new Pieces();
  for (const section of sections) {
    const length = Buffer.alloc(WORD_BYTES);
    length.writeUInt32LE(section.length);
    pieces.push(length);
    pieces.push(section);
  }
  const parts = [];
  for (let checksum = 0; pieces.remaining > 0;) {
    const taken = pieces.take(Math.min(pieces.remaining, MAX_PIECE_BYTES));
    const part = Buffer.concat([Buffer.of(Number(pieces.remaining === 0)), ...taken, Buffer.alloc(WORD_BYTES)]);
    checksum = crc32(part.subarray(0, -WORD_BYTES), checksum);
    part.writeUInt32LE(checksum, part.length - WORD_BYTES);
    parts.push(part);
  }
  return parts;
}

export function joinParts(parts: readonly Uint8Array[]): Uint8Array[] {
  const pieces = new Pieces();
  let checksum = 0;
  for (const part of parts) {
    if (part.length <= WORD_BYTES || part.length > MAX_PART_BYTES) throw new Error('a part has the wrong size');
    checksum = crc32(part.subarray(0, -WORD_BYTES), checksum);
    if (checksum !== wordAt(part, part.length - WORD_BYTES)) throw new Error('a checksum is wrong');
    pieces.push(part.subarray(1, -WORD_BYTES));
  }
  if (parts.length === 0 || parts.findIndex(isLastPart) !== parts.length - 1) throw new Error('it is cut short');
  const take = (length: number): Uint8Array => {
    const taken = pieces.take(length);
    return taken.length === 1 ? taken[0]! : Buffer.concat(taken);
  };
  const sections = [];
  while (pieces.remaining > 0) sections.push(take(wordAt(take(WORD_BYTES), 0)));
  return sections;
}
