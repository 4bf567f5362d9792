/** Numbers to text and back, always as in US English. */
import { isDateFormat, isValidFormat } from 'numfmt';
import { roundDecimal } from '../numeric/decimal.ts';
import { power } from '../numeric/elementary.ts';
import type { Scope } from '../reference/scope.ts';
import { readNumber, readTypedNumber, toBoolean, toNumber, toText } from '../values/coercion.ts';
import { display } from '../values/display.ts';
import { VALUE, type CellError, type Scalar } from '../values/scalar.ts';
import { toInteger, toTextOrError } from './arguments.ts';
import { epochOf, isDay, readSerial, timeOfDay } from './calendar.ts';
import { typed, type Family, type FunctionDefinition } from './definition.ts';
import { only, tabular } from './readers.ts';

const asItIs = (value: Scalar): Scalar => value;
const toFormatCode = (value: Scalar): string | CellError => (typeof value === 'boolean' ? VALUE : toTextOrError(value));

function formattedNumber(scope: Scope, x: number, code: string): Scalar {
  const { dates1904 } = scope.cells;
  if (code === '') return x < 0 ? '-' : '';
  if (!isDateFormat(code)) return display(x, code, dates1904).text;
  // Only the 1904 system can show a negative date or time.
  if ((x < 0 && !dates1904) || !isDay(Math.abs(x) + epochOf(scope), scope)) return VALUE;
  return (x < 0 ? '-' : '') + display(Math.abs(x), code, dates1904).text;
}

function formatted(scope: Scope, value: Exclude<Scalar, CellError>, code: string): Scalar {
  if (!isValidFormat(code)) return VALUE;
  const shown = typeof value === 'string' ? (readSerial(value, scope) ?? value) : (value ?? 0);
  return typeof shown === 'number' ? formattedNumber(scope, shown, code) : display(toText(shown), code, false).text;
}

/** Takes only text that is written as a date, a time or both. */
const ofDateText = (part: (serial: number) => number): FunctionDefinition =>
  typed([asItIs], 1, (scope, value) => {
    if (typeof value !== 'string' || !isDateFormat(readTypedNumber(value)?.format ?? '0')) return VALUE;
    const serial = readSerial(value, scope) ?? -1;
    return serial < 0 ? VALUE : part(serial);
  });

const MOST_DECIMALS = 127;
const decimalPlaces = only(toInteger, (places) => places <= MOST_DECIMALS, VALUE);

/** Rounds first, so that the places may be negative. Past 15 digits it writes zeros, as Excel does. */
function fixed(x: number, places: number, groups: boolean): { isNegative: boolean; digits: string } {
  const rounded = roundDecimal(x, places, 'nearest');
  const code = (groups ? '#,##0' : '0') + (places > 0 ? `.${'0'.repeat(places)}` : '');
  return { isNegative: rounded < 0, digits: display(Math.abs(rounded), code, false).text };
}

/** Only the first character of each separator counts. */
function readLocalNumber(text: string, decimal = '.', group = decimal.startsWith(',') ? '.' : ','): Scalar {
  const [point, comma] = [decimal[0], group[0]];
  if (point === undefined || comma === undefined || point === comma) return VALUE;
  const compact = text.replace(/\s/g, '');
  let end = compact.length;
  while (compact[end - 1] === '%') end--;
  const [whole = '', ...fraction] = compact.slice(0, end).split(point);
  if (fraction.length > 1 || fraction[0]?.includes(comma)) return VALUE;
  const plain = whole.replaceAll(comma, '');
  if (/[.,]/.test(plain)) return VALUE;
  const number = compact === '' ? 0 : readNumber([plain, ...fraction].join('.'))?.value;
  return number === undefined ? VALUE : number / power(100, compact.length - end);
}

export const conversion: Family = {
  TEXT: typed([asItIs, toFormatCode], 2, formatted),
  VALUE: typed([asItIs], 1, (scope, value) => {
    if (typeof value === 'string') return readSerial(value, scope) ?? VALUE;
    return typeof value === 'boolean' ? VALUE : (value ?? 0);
  }),
  DOLLAR: typed([toNumber, decimalPlaces], 1, (_, x, places = 2) => {
    const { isNegative, digits } = fixed(x, places, true);
    return isNegative ? `($${digits})` : `$${digits}`;
  }),
  FIXED: tabular([toNumber, decimalPlaces, toBoolean], 1, (_, x, places = 2, isPlain = false) => {
    const { isNegative, digits } = fixed(x, places, !isPlain);
    return isNegative ? `-${digits}` : digits;
  }),
  NUMBERVALUE: tabular([toTextOrError, toTextOrError, toTextOrError], 1, (_, ...texts) => readLocalNumber(...texts)),
  DATEVALUE: ofDateText(Math.floor),
  TIMEVALUE: ofDateText(timeOfDay),
};
