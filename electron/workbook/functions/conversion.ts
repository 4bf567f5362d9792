/** Numbers to text and back, always as in US English. */
import { isDateFormat, isValidFormat } from 'numfmt';
import type { Scope } from '../reference/scope.ts';
import { readNumber, toText } from '../values/coercion.ts';
import { display } from '../values/display.ts';
import { VALUE, type CellError, type Scalar } from '../values/scalar.ts';
import { toTextOrError } from './arguments.ts';
import { epochOf, isDay, readSerial, timeOfDay } from './calendar.ts';
import { typed, type Family, type FunctionDefinition } from './definition.ts';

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
    if (typeof value !== 'string' || !isDateFormat(readNumber(value)?.format ?? '0')) return VALUE;
    const serial = readSerial(value, scope) ?? -1;
    return serial < 0 ? VALUE : part(serial);
  });

export const conversion: Family = {
  TEXT: typed([asItIs, toFormatCode], 2, formatted),
  VALUE: typed([asItIs], 1, (scope, value) => {
    if (typeof value === 'string') return readSerial(value, scope) ?? VALUE;
    return typeof value === 'boolean' ? VALUE : (value ?? 0);
  }),
  DATEVALUE: ofDateText(Math.floor),
  TIMEVALUE: ofDateText(timeOfDay),
};
