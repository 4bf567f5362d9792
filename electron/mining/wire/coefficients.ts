/** Fields and couplings arrive in one of six encodings, and must each come out as a whole number of milli. */
import { CoefficientEncoding } from './miner_pb.ts';

export const MILLI = 1000;

interface Elements {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): ArrayLike<number>;
}

const INTEGERS = new Map<CoefficientEncoding, Elements>([
  [CoefficientEncoding.I32, Int32Array],
  [CoefficientEncoding.I16, Int16Array],
  [CoefficientEncoding.I8, Int8Array],
]);

const FLOATS = new Map<CoefficientEncoding, Elements>([
  [CoefficientEncoding.F16, Float16Array],
  [CoefficientEncoding.F32, Float32Array],
  [CoefficientEncoding.F64, Float64Array],
]);

export const ENCODINGS = [...INTEGERS.keys(), ...FLOATS.keys()];

/** The milli of which `units` is the nearest double, or NaN. */
export function exactMilli(units: number): number {
  const milli = Math.round(units * MILLI);
  return milli / MILLI === units ? milli : NaN;
}

export const isInt32 = (value: number): boolean => (value | 0) === value;

/** Undefined if the bytes break a rule. */
export function decodeCoefficients(
  bytes: Uint8Array,
  encoding: CoefficientEncoding,
  scale: number,
): Int32Array | undefined {
  const Elements = (scale === 0 ? FLOATS : INTEGERS).get(encoding);
  if (!Elements || bytes.length % Elements.BYTES_PER_ELEMENT !== 0) return undefined;
  // The copy aligns them.
  const elements = new Elements(new Uint8Array(bytes).buffer);
  if (elements instanceof Int32Array && scale === MILLI) return elements;

  const values = new Int32Array(elements.length);
  for (let i = 0; i < values.length; i++) {
    // The product is below 2^41, so a quotient with a remainder cannot round to a whole number.
    const milli = scale === 0 ? exactMilli(elements[i]!) : (elements[i]! * MILLI) / scale;
    if (!isInt32(milli)) return undefined;
    values[i] = milli;
  }
  return values;
}
