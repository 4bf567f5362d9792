/** One program, for a run of rows in one column. native/sheet/strip.hpp gives the layout of the arrays. */
export interface NativeStrip {
  readonly sheet: number;
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
  readonly code: Uint8Array;
  readonly constants: Float64Array;
  readonly ranges: Int32Array;
}

const HEADER_BYTES = 32;

const bytesOf = ({ code, constants, ranges }: NativeStrip): number =>
  HEADER_BYTES + 8 * constants.length + 4 * ranges.length + 8 * Math.ceil(code.length / 8);

/** Lays strips end to end in one array, since the addon takes longer to read an object than to run a short strip. */
export class StripPacker {
  #doubles = new Float64Array();
  #words = new Int32Array();
  #bytes = new Uint8Array();

  /** The result holds until the next call. A header with no rows ends it. */
  pack(strips: readonly NativeStrip[]): Float64Array {
    const needed = strips.reduce((sum, strip) => sum + bytesOf(strip), HEADER_BYTES);
    if (needed > this.#bytes.length) {
      this.#doubles = new Float64Array(needed / 4);
      this.#words = new Int32Array(this.#doubles.buffer);
      this.#bytes = new Uint8Array(this.#doubles.buffer);
    }
    const words = this.#words;
    let at = 0;
    for (const strip of strips) {
      const { code, constants, ranges } = strip;
      const word = at / 4;
      words[word] = strip.sheet;
      words[word + 1] = strip.column;
      words[word + 2] = strip.top;
      words[word + 3] = strip.bottom + 1;
      words[word + 4] = constants.byteLength;
      words[word + 5] = ranges.byteLength;
      words[word + 6] = code.byteLength;
      this.#doubles.set(constants, (at + HEADER_BYTES) / 8);
      words.set(ranges, (at + HEADER_BYTES + constants.byteLength) / 4);
      this.#bytes.set(code, at + HEADER_BYTES + constants.byteLength + ranges.byteLength);
      at += bytesOf(strip);
    }
    words[at / 4 + 3] = 0;
    return this.#doubles;
  }
}
