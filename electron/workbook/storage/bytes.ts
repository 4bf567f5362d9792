/** Whole numbers in as few bytes as they need, seven bits at a time from the lowest, and JSON among them. */

export class ByteWriter {
  #bytes = Buffer.allocUnsafe(256);
  #length = 0;

  number(value: number): this {
    this.#reserve(8);
    for (; value >= 0x80; value = Math.floor(value / 0x80)) this.#bytes[this.#length++] = value | 0x80;
    this.#bytes[this.#length++] = value;
    return this;
  }

  bytes(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
    return this;
  }

  json(value: unknown): this {
    const text = Buffer.from(JSON.stringify(value));
    return this.number(text.length).bytes(text);
  }

  finish(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const bytes = Buffer.allocUnsafe(Math.max(this.#length + more, 2 * this.#bytes.length));
    bytes.set(this.finish());
    this.#bytes = bytes;
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  number(): number {
    for (let value = 0, scale = 1; this.#at < this.#bytes.length; scale *= 0x80) {
      const byte = this.#bytes[this.#at++]!;
      value += (byte & 0x7f) * scale;
      if (!(value <= Number.MAX_SAFE_INTEGER)) throw new Error('a number is too large');
      if (byte < 0x80) return value;
    }
    throw new Error('it is cut short');
  }

  /** Of things that follow, each of which takes a byte or more. */
  count(): number {
    const count = this.number();
    if (count > this.remaining) throw new Error('it is cut short');
    return count;
  }

  bytes(length: number): Uint8Array {
    if (length > this.remaining) throw new Error('it is cut short');
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }

  json(): unknown {
    const { buffer, byteOffset, length } = this.bytes(this.number());
    return JSON.parse(Buffer.from(buffer, byteOffset, length).toString());
  }
}
