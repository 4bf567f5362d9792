/** A value as bytes: the length of a JSON record, the record, and then the byte arrays that it points to. */

const LENGTH_BYTES = 4;

export function toFrame(value: unknown): Buffer {
  const arrays: Uint8Array[] = [];
  let end = 0;
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, converted: unknown) {
    const array = this[key];
    if (!(array instanceof Uint8Array)) return converted;
    arrays.push(array);
    return { bytesAt: [end, (end += array.length)] };
  });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(Buffer.byteLength(json));
  return Buffer.concat([length, Buffer.from(json), ...arrays]);
}

/** Not a Buffer, which JSON.stringify would first spell out byte by byte. */
export const plainBytes = ({ buffer, byteOffset, length }: Uint8Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, length);

/** Undefined if the bytes are no frame. What they hold is still to be checked. */
export function fromFrame(bytes: Uint8Array): unknown {
  const frame = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const end = LENGTH_BYTES + frame.readUInt32LE(0);
    const arrays = plainBytes(frame.subarray(end));
    return JSON.parse(frame.toString('utf8', LENGTH_BYTES, end), (_, value: { bytesAt?: [number, number] } | null) =>
      value?.bytesAt ? arrays.subarray(...value.bytesAt) : value,
    );
  } catch {
    return undefined;
  }
}
