/** Values as people see and type them. */
import { format, formatColor, isDateFormat, isPercentFormat, isTextFormat } from 'numfmt';
import type { ViewCell } from '../../api/workbook.ts';
import { roundDecimal } from '../numeric/decimal.ts';
import { readBoolean, readTypedNumber, toText, type ReadNumber } from './coercion.ts';
import { formatNumber } from './format-codes.ts';
import { CellError, isError, type Scalar } from './scalar.ts';

/** Day zero of the 1904 date system, in the 1900 one. */
const EPOCH_1904 = 1462;
const FORMAT_OPTIONS = { throws: false, dateErrorNumber: false, dateSpanLarge: false };

/** A format of a time of day or a duration shows no day, so it is the same in both systems. */
export const epochOf = (code: string | undefined | null, dates1904: boolean): number =>
  dates1904 && code && isDateFormat(code) && /[dy]|mmm/i.test(code.replace(/"[^"]*"|\[[^\]]*\]/g, '')) ? EPOCH_1904 : 0;

/** The General format shows ten digits. Most numbers need no more than rounding, which is many times quicker. */
export function general(x: number): string {
  const size = Math.abs(x);
  if (size !== 0 && (size < 1e-3 || size >= 1e9)) return format('General', x);
  return String(roundDecimal(x, 10 - String(Math.floor(size)).length, 'nearest'));
}

export function display(
  value: Exclude<Scalar, null>,
  code: string | null,
  dates1904: boolean,
): Omit<ViewCell, 'row' | 'column'> {
  if (isError(value)) return { kind: 'error', text: value.code };
  if (typeof value === 'boolean') return { kind: 'boolean', text: toText(value) };
  if (code === null) {
    return typeof value === 'string'
      ? { kind: 'text', text: value }
      : { kind: 'number', text: general(value), number: value };
  }
  const shown = typeof value === 'number' ? value + epochOf(code, dates1904) : value;
  const color = code.includes('[') ? formatColor(code, shown, FORMAT_OPTIONS) : null;
  return {
    kind: typeof value === 'number' ? 'number' : 'text',
    text: typeof shown === 'number' ? formatNumber(code, shown, FORMAT_OPTIONS) : format(code, shown, FORMAT_OPTIONS),
    ...(typeof color === 'string' && { color }),
  };
}

/** numfmt knows only the dollar's format, so other money is read as dollars and gets its own sign back. */
function readAmount(text: string): ReadNumber | undefined {
  const sign = /[€£¥₹]/.exec(text)?.[0];
  const dollars = sign && readTypedNumber(text.replace(sign, () => '$'));
  return dollars ? { ...dollars, format: dollars.format?.replaceAll('$', `"${sign}"`) } : undefined;
}

/** What typed text that is not a formula means, with the number format that it suggests. */
export function readInput(text: string, code: string | null, dates1904: boolean): { value: Scalar; format?: string } {
  if (text === '') return { value: null };
  if (text.startsWith("'")) return { value: text.slice(1) };
  if (code !== null && isTextFormat(code)) return { value: text };
  const number = readAmount(text) ?? readTypedNumber(text);
  if (number) {
    const suggested = /^\s*\d{4}-/.test(text) ? number.format?.replace('m/d/yyyy', 'yyyy-mm-dd') : number.format;
    return { value: number.value - epochOf(suggested, dates1904), format: suggested };
  }
  return { value: readBoolean(text.trim()) ?? CellError.of(text.trim().toUpperCase()) ?? text };
}

function friendlySpellings(code: string | null): string[] {
  if (code !== null && isDateFormat(code)) return ['h:mm:ss', 'yyyy-mm-dd', 'yyyy-mm-dd h:mm:ss'];
  return code !== null && isPercentFormat(code) ? ['0%', '0.############%'] : [];
}

/** Text that gives exactly this value when it is typed. */
export function writeInput(value: Scalar, code: string | null, dates1904: boolean): string {
  if (isError(value)) return value.code;
  const readsBack = (text: string): boolean => readInput(text, code, dates1904).value === value;
  if (typeof value === 'string') return !value.startsWith('=') && readsBack(value) ? value : `'${value}`;
  if (typeof value !== 'number') return toText(value);
  const spell = (spelling: string): string => format(spelling, value + epochOf(spelling, dates1904), FORMAT_OPTIONS);
  return friendlySpellings(code).map(spell).find(readsBack) ?? String(value);
}
