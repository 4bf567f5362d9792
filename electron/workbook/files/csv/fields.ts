/** What one field means, taken alone. */
import { CellError } from '../../values/scalar.ts';
import { detached } from '../input-file.ts';
import { readDate } from './dates.ts';
import { unguarded } from './formula-guard.ts';
import { readNumber } from './numbers.ts';
import type { Fork, Reading } from './readings.ts';

/** No number or date is longer, and the patterns need never see a long text. */
const MAX_TYPED_LENGTH = 64;

/** Most numbers in most files. It leaves out `1.234`, whose point may stand between thousands. */
const PLAIN_NUMBER = /^-?(?:(?:0|[1-9]\d{0,14})(?:\.(?:\d\d?|\d{4,30}))?|0\.\d{3})$/;

/** A short cut past `readField` for a number that can be read in only one way. Adding zero clears a negative zero. */
export const plainNumber = (field: string): number | undefined =>
  PLAIN_NUMBER.test(field) ? Number(field) + 0 : undefined;

export const asText = (field: string): Reading => ({ value: detached(unguarded(field)) });

function readTyped(text: string): Reading | Fork | undefined {
  if (/\d/.test(text) && !text.startsWith('#')) return readNumber(text) ?? readDate(text);
  if (/^(true|false)$/i.test(text)) return { value: text.length === 'true'.length };
  const error = text.startsWith('#') ? CellError.of(text) : undefined;
  return error && { value: error };
}

/** Most texts show by their first letters that they are neither a date nor a boolean. */
const PLAIN_TEXT = /^(?!jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|true|false)[a-z]/i;

function readAnew(field: string): Reading | Fork {
  // Exports meant for Excel wrap digits like this to keep their leading zeros.
  if (/^="\d+"$/.test(field)) return asText(field.slice(2, -1));
  const trimmed = field.trim();
  // East Asian keyboards type full-width digits.
  const text = /[０-９]/.test(trimmed) ? trimmed.normalize('NFKC') : trimmed;
  return (text.length <= MAX_TYPED_LENGTH ? readTyped(text) : undefined) ?? asText(field);
}

const MAX_REMEMBERED = 1 << 14;
/** Dates, shares and prices come again and again, and take several patterns each to read. */
const remembered = new Map<string, Reading | Fork>();

export function readField(field: string): Reading | Fork {
  if (PLAIN_TEXT.test(field)) return { value: detached(field) };
  let meaning = remembered.get(field);
  if (meaning) return meaning;
  meaning = readAnew(field);
  if (remembered.size === MAX_REMEMBERED) remembered.clear();
  if (field.length <= MAX_TYPED_LENGTH) remembered.set(detached(field), meaning);
  return meaning;
}
