/** The ways to spoil one value, at any depth of a list of arguments. */
import type { Random } from '../../../electron/workbook/numeric/random.ts';

export interface Spoiled {
  readonly label: string;
  readonly value: unknown;
  /** Whether no function could take it in that place. The others, such as a larger number, may happen to be valid. */
  readonly isWrong: boolean;
}

const TYPED_ARRAYS = [Uint8Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigUint64Array];
type TypedArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

const NEVER_VALID = [NaN, -1, -(2 ** 31), -Infinity];
const EXTREMES = [
  0,
  1,
  0.5,
  255,
  2 ** 16 + 1,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 53 - 1,
  2 ** 64,
  1e308,
  Infinity,
];
const SPOILED_ELEMENTS = 40;

export const OF_EACH_TYPE: Record<string, unknown> = {
  undefined,
  null: null,
  boolean: true,
  number: 7,
  bigint: 7n,
  string: '1',
  symbol: Symbol(),
  function: () => 1,
  object: { valueOf: () => 1 },
  array: [1, 2],
  ArrayBuffer: new ArrayBuffer(64),
  DataView: new DataView(new ArrayBuffer(64)),
  ...Object.fromEntries(TYPED_ARRAYS.map((type) => [type.name, new type(8)])),
};

function typeOf(value: unknown): string {
  if (ArrayBuffer.isView(value)) return value.constructor.name;
  return Array.isArray(value) ? 'array' : typeof value;
}

const wrong = (label: string, value: unknown): Spoiled => ({ label: ` = ${label}`, value, isWrong: true });
const odd = (label: string, value: unknown): Spoiled => ({ label: ` = ${label}`, value, isWrong: false });

function* ofTypedArray(valid: TypedArray, random: Random): Generator<Spoiled> {
  const type = valid.constructor as new (length: number) => TypedArray;
  const detached = valid.slice();
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  yield odd('detached', detached);
  for (const length of [0, 1, valid.length >> 1, valid.length - 1])
    yield odd(`cut to ${length}`, valid.slice(0, length));
  for (const length of [valid.length + 1, 2 * valid.length]) yield odd(`${length} zeros`, new type(length));

  for (let n = 0; n < SPOILED_ELEMENTS; n++) {
    const copy = valid.slice();
    // Records of whole numbers travel in arrays of doubles too.
    const view = copy instanceof Float64Array && n % 2 === 1 ? new Int32Array(copy.buffer) : copy;
    const [at, value] = [random.between(0, view.length - 1), random.pick([...NEVER_VALID, ...EXTREMES])];
    view[at] = value;
    yield odd(`${typeOf(view)} with ${value} at ${at}`, copy);
  }
}

/** With one member spoiled. */
export function* ofMembers(valid: object, random: Random): Generator<Spoiled> {
  for (const [key, member] of Object.entries(valid)) {
    for (const { label, value, isWrong } of spoilingsOf(member, random)) {
      const copy = Object.assign(Array.isArray(valid) ? [] : {}, valid, { [key]: value });
      yield { label: `.${key}${label}`, value: copy, isWrong };
    }
  }
}

function* spoilingsOf(valid: unknown, random: Random): Generator<Spoiled> {
  for (const [type, value] of Object.entries(OF_EACH_TYPE)) if (type !== typeOf(valid)) yield wrong(type, value);

  if (typeof valid === 'number') {
    for (const value of NEVER_VALID) yield wrong(String(value), value);
    for (const value of [valid + 1, ...EXTREMES]) yield odd(String(value), value);
  } else if (typeof valid === 'bigint') {
    for (const value of [-1n, 2n ** 64n]) yield wrong(String(value), value);
    yield odd('the largest', 2n ** 64n - 1n);
  } else if (typeof valid === 'string') {
    for (const value of ['', '\0', `${valid}\ud800`, 'x'.repeat(70_000)])
      yield odd(JSON.stringify(value.slice(0, 12)), value);
  } else if (ArrayBuffer.isView(valid)) {
    yield* ofTypedArray(valid as TypedArray, random);
  } else if (Array.isArray(valid)) {
    yield wrong('endless holes', new Array(2 ** 32 - 1));
    for (const value of [[], valid.slice(1), [...valid, ...valid]]) yield odd(`${value.length} of its members`, value);
    yield* ofMembers(valid, random);
  } else if (typeof valid === 'object' && valid !== null) {
    const { proxy, revoke } = Proxy.revocable(valid, {});
    revoke();
    yield wrong('a proxy that throws', proxy);
    yield* ofMembers(valid, random);
  }
}
