/** Whole numbers in other bases, as bits, and in Roman numerals. */
import { toNumber } from '../values/coercion.ts';
import { NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { toInteger, toTextOrError } from './arguments.ts';
import { toolPak, typed, type Family, type FunctionDefinition, type Reader } from './definition.ts';
import { natural, only } from './readers.ts';

const LONGEST_NUMERAL = 255;
/** BIN2DEC and its relatives hold this many digits, with negative numbers in two's complement. */
const WORD_DIGITS = 10;
const RADIXES = { BIN: 2, OCT: 8, HEX: 16 };
const BITS_LIMIT = 0x1_0000_0000_0000;
const LONGEST_SHIFT = 53;

const aRadix = only(toInteger, (radix) => radix >= 2 && radix <= 36);
const aNumeral: Reader<string> = (value) => {
  const text = toTextOrError(value);
  return isError(text) || text.length <= LONGEST_NUMERAL ? text : VALUE;
};

const spelled = (n: number, radix: number): string => BigInt(n).toString(radix).toUpperCase();

/** NaN if a digit is not of the base. */
const valueOf = (digits: string, radix: number): number =>
  digits.split('').reduce((value, digit) => value * radix + parseInt(digit, radix), 0);

const wordSpan = (radix: number): number => valueOf('1'.padEnd(WORD_DIGITS + 1, '0'), radix);

const aWord =
  (radix: number): Reader<number> =>
  (value) => {
    const digits = toTextOrError(value);
    if (isError(digits)) return digits;
    const unsigned = digits.length > WORD_DIGITS ? NaN : valueOf(digits, radix);
    if (Number.isNaN(unsigned)) return NUM;
    return unsigned < wordSpan(radix) / 2 ? unsigned : unsigned - wordSpan(radix);
  };

const toWord = (read: Reader<number>, radix: number): FunctionDefinition =>
  toolPak([read, only(toInteger, (places) => places >= 1 && places <= WORD_DIGITS)], 1, (_, n, places?: number) => {
    const span = wordSpan(radix);
    if (n < -span / 2 || n >= span / 2) return NUM;
    const digits = spelled(n < 0 ? n + span : n, radix);
    if (n < 0 || places === undefined) return digits;
    return digits.length > places ? NUM : digits.padStart(places, '0');
  });

const conversions = Object.entries(RADIXES).flatMap(([name, radix]): [string, FunctionDefinition][] => [
  [`${name}2DEC`, toolPak([aWord(radix)], 1, (_, n) => n)],
  [`DEC2${name}`, toWord(toInteger, radix)],
  ...Object.entries(RADIXES)
    .filter(([other]) => other !== name)
    .map(([other, to]): [string, FunctionDefinition] => [`${name}2${other}`, toWord(aWord(radix), to)]),
]);

const someBits = only(toNumber, (n) => Number.isInteger(n) && n >= 0 && n < BITS_LIMIT);

const bitwise = (combine: (a: bigint, b: bigint) => bigint): FunctionDefinition =>
  typed([someBits, someBits], 2, (_, a, b) => Number(combine(BigInt(a), BigInt(b))));

const shift = (leftward: number): FunctionDefinition =>
  typed([someBits, only(toInteger, (by) => Math.abs(by) <= LONGEST_SHIFT)], 2, (_, bits, by) => {
    const shifted = Number(BigInt(bits) << BigInt(leftward * by));
    return shifted < BITS_LIMIT ? shifted : NUM;
  });

const LETTERS = 'MDCLXVI';
const WORTHS = [1000, 500, 100, 50, 10, 5, 1];
const SHORTEST_FORM = 4;

/** Each form past the classic 0 lets a letter that is one place smaller be subtracted. */
function roman(n: number, form: number): string {
  const pieces = WORTHS.flatMap((worth, i) => {
    const classic = i + 2 - (i % 2);
    const less = WORTHS.slice(classic, classic + form + 1).map((small, j) => ({
      worth: worth - small,
      letters: LETTERS[classic + j]! + LETTERS[i]!,
    }));
    return [{ worth, letters: LETTERS[i]! }, ...less.reverse()];
  });
  let numeral = '';
  for (const { worth, letters } of pieces) for (; n >= worth; n -= worth) numeral += letters;
  return numeral;
}

/** A letter is subtracted if a larger one comes after it. */
function arabic(numeral: string): Scalar {
  const [, minus, letters] = /^(-?)([MDCLXVI]*)$/.exec(numeral.trim().toUpperCase()) ?? [];
  if (letters === undefined) return VALUE;
  let [total, largest] = [0, 0];
  for (const letter of letters.split('').reverse()) {
    const worth = WORTHS[LETTERS.indexOf(letter)]!;
    largest = Math.max(largest, worth);
    total += worth < largest ? -worth : worth;
  }
  return minus ? -total : total;
}

const aForm = (value: Scalar): number | CellError =>
  typeof value === 'boolean' ? (value ? 0 : SHORTEST_FORM) : toInteger(value);

export const numerals: Family = {
  ...Object.fromEntries(conversions),
  BASE: typed(
    [only(natural, Number.isSafeInteger), aRadix, only(natural, (length) => length <= LONGEST_NUMERAL)],
    2,
    (_, n, radix, length = 0) => spelled(n, radix).padStart(length, '0'),
  ),
  DECIMAL: typed([aNumeral, aRadix], 2, (_, digits, radix) => valueOf(digits.trim(), radix)),

  BITAND: bitwise((a, b) => a & b),
  BITOR: bitwise((a, b) => a | b),
  BITXOR: bitwise((a, b) => a ^ b),
  BITLSHIFT: shift(1),
  BITRSHIFT: shift(-1),
  DELTA: toolPak([toNumber, toNumber], 1, (_, a, b = 0) => Number(a === b)),
  GESTEP: toolPak([toNumber, toNumber], 1, (_, x, step = 0) => Number(x >= step)),

  ARABIC: typed([aNumeral], 1, (_, numeral) => arabic(numeral)),
  ROMAN: typed([toNumber, aForm], 1, (_, n, form = 0) =>
    n < 0 || n >= 4000 || form < 0 || form > SHORTEST_FORM ? VALUE : roman(Math.trunc(n), form),
  ),
};
