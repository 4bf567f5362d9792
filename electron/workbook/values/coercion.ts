/** How one kind of value is read as another, and how values compare. */
import { getFormatFromId, parseDate, parseNumber, parseTime } from 'numfmt';
import { compareNumbers } from '../numeric/decimal.ts';
import { NUM, VALUE, isError, type CellError, type Scalar } from './scalar.ts';

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Spares the full parser nearly all ordinary text. */
const MAY_BE_NUMBER =
  /^(?:[\d\p{Sc}(+.-]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)/iu;
const LONGEST_NUMBER = 400;
const YEARLESS_DATE = 'd-mmm';

/** Adding zero turns -0 into 0. */
export const fromNumber = (x: number): number | CellError => (Number.isFinite(x) ? x + 0 : NUM);

export interface ReadNumber {
  readonly value: number;
  /** The format that it was written in. */
  readonly format?: string;
}

/** Reads a number, percentage, amount, date or time. A date with no year is in the current one. */
export function readTypedNumber(text: string): ReadNumber | undefined {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_NUMBER || !MAY_BE_NUMBER.test(trimmed) || !/\d/.test(trimmed)) return undefined;
  // As in Excel, no date follows a space.
  const read = PLAIN_NUMBER.test(trimmed)
    ? { value: Number(trimmed) }
    : (parseNumber(trimmed) ?? (text.startsWith(' ') ? undefined : parseDate(trimmed)) ?? parseTime(trimmed));
  if (!read || !Number.isFinite(read.value)) return undefined;
  return { value: read.value + 0, format: read.formatId ? getFormatFromId(read.formatId) : undefined };
}

/** Reads text as a formula does. A date needs its year, or values would depend on the clock. */
export function readNumber(text: string): ReadNumber | undefined {
  const read = readTypedNumber(text);
  return read?.format === YEARLESS_DATE ? undefined : read;
}

export function readBoolean(text: string): boolean | undefined {
  const folded = text.length <= 5 ? foldCase(text) : '';
  return folded === 'true' ? true : folded === 'false' ? false : undefined;
}

export function toNumber(value: Scalar): number | CellError {
  if (typeof value === 'number' || isError(value)) return value;
  return typeof value === 'string' ? (readNumber(value)?.value ?? VALUE) : Number(value);
}

export function toBoolean(value: Scalar): boolean | CellError {
  if (isError(value)) return value;
  return typeof value === 'string' ? (readBoolean(value) ?? VALUE) : Boolean(value);
}

/** 15 significant digits, in scientific notation only when very large or small. */
export function numberToText(x: number): string {
  const [digits, exponent] = x.toExponential(14).split('e') as [string, string];
  const power = Number(exponent);
  const mantissa = digits.replace(/\.?0+$/, '');
  if (power > 20 || power < -9) return `${mantissa}E${exponent}`;
  if (power >= -6) return String(Number(`${digits}e${exponent}`));
  return `${x < 0 ? '-' : ''}0.${'0'.repeat(-power - 1)}${mantissa.replace(/[-.]/g, '')}`;
}

export function toText(value: Exclude<Scalar, CellError>): string {
  if (typeof value === 'number') return numberToText(value);
  return typeof value === 'boolean' ? (value ? 'TRUE' : 'FALSE') : (value ?? '');
}

export const foldCase = (text: string): string => text.toLowerCase();

/** Dictionary order, the same in every locale. Zero only for equal texts. */
export function compareFolded(a: string, b: string): number {
  if (a === b) return 0;
  // V8 compares ASCII here without ICU, which it does not do for a collator.
  return a.localeCompare(b, 'en') || (a < b ? -1 : 1);
}

/** Numbers sort before texts, and texts before booleans. Blanks and errors are of no type that sorts. */
export function sortType(value: Scalar): number {
  return typeof value === 'number' ? 0 : typeof value === 'string' ? 1 : typeof value === 'boolean' ? 2 : -1;
}

/** The exact order of two values of one sort type, as lookups and criteria see it. */
export function orderAlike(a: Scalar, b: Scalar): number {
  if (typeof a === 'string' && typeof b === 'string') return compareFolded(foldCase(a), foldCase(b));
  return Math.sign(Number(a) - Number(b));
}

export function sameKey(a: Scalar, b: Scalar): boolean {
  return a === b || (typeof a === 'string' && typeof b === 'string' && foldCase(a) === foldCase(b));
}

const blankBeside = (other: Scalar): Scalar =>
  typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0;

/** The order that the comparison operators see: numbers agree to 15 digits, and a blank takes the other's type. */
export function compareValues(left: Exclude<Scalar, CellError>, right: Exclude<Scalar, CellError>): number {
  const a = left ?? blankBeside(right);
  const b = right ?? blankBeside(a);
  if (typeof a === 'number' && typeof b === 'number') return compareNumbers(a, b);
  return sortType(a) - sortType(b) || orderAlike(a, b);
}

/** One bit each for less, equal and greater, as in the bytecode. */
export const RELATIONS = { '<': 1, '=': 2, '<=': 3, '>': 4, '<>': 5, '>=': 6 } as const;
export type Relation = keyof typeof RELATIONS;

export const holds = (relation: Relation, order: number): boolean =>
  (RELATIONS[relation] & (order < 0 ? 1 : order === 0 ? 2 : 4)) !== 0;
