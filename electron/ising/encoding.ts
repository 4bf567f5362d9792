/** A spin form in the narrowest numbers that hold it. */
import type { Batch, Method } from '../addon/ising.ts';
import type { Precision } from '../api/ising.ts';
import { counted } from '../platform/file-faults.ts';
import { largestSize } from './numbers.ts';
import { siteSums, type Conversion, type SpinForm } from './spin-form.ts';

export interface Encoding extends Conversion {
  readonly batch: Batch;
  /** Why coefficients were rounded, as the end of a sentence; null if none was. */
  readonly rounding: string | null;
}

/** How large a local field may be, in bits. */
const FIELD_BITS: Record<Method, number> = { sa: 29, gibbs: 29, msa: 24 };

const localFieldBound = (form: SpinForm): number => largestSize(siteSums(form, Math.abs));

/** Bit-sliced sums cost an operation for each bit, and beat packed ones up to a byte. */
export const suitsMultiSpin = (form: SpinForm): boolean => form.whole && localFieldBound(form) < 2 ** 8;

function precisionOf(couplings: Int32Array | Float32Array): Precision {
  if (couplings instanceof Float32Array) return 'float32';
  const largest = largestSize(couplings);
  return largest <= 1 ? 'binary' : largest <= 127 ? 'int8' : 'int32';
}

export function encode(form: SpinForm, method: Method): Encoding {
  const { variables, heads, tails, constant, step, whole } = form;
  const bound = localFieldBound(form);
  const limit = 2 ** FIELD_BITS[method] - 1;
  const fits = bound === 0 || (whole && bound <= limit);
  // A power of two loses nothing, and half of the range leaves room for rounding up.
  const scale = fits ? 1 : 2 ** Math.min(FIELD_BITS[method] - 1 - Math.ceil(Math.log2(bound)), 1000);

  let changed = 0;
  const convert = (values: Float64Array): Int32Array | Float32Array => {
    const integers = fits || method === 'msa';
    const held = integers ? new Int32Array(values.length) : new Float32Array(values.length);
    for (let i = 0; i < values.length; i++) {
      const value = values[i]! * scale;
      held[i] = integers ? Math.round(value) : value;
      if (held[i] !== value) changed++;
    }
    return held;
  };
  const fields = convert(form.fields);
  const couplings = convert(form.couplings);

  const cause = whole
    ? `a local field reaches ${counted(bound)} times the coefficients' greatest common divisor, and ${method} holds ${counted(limit)}`
    : 'its coefficients are not whole multiples of any workable step';
  return {
    batch: { variables, heads, tails, problems: 1, precision: precisionOf(couplings), fields, couplings },
    constant,
    step: step / scale,
    rounding: whole && changed === 0 ? null : cause,
  };
}
