/**
 * Excel's calendar, which has a 0 January and a 29 February in 1900. A "day" here is always a serial number of the 1900
 * system; a workbook's own numbers are converted on the way in and out.
 */
import type { Scope } from '../reference/scope.ts';
import { toNumber } from '../values/coercion.ts';
import { readInput } from '../values/display.ts';
import { NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';

export const DAY_SECONDS = 86_400;
const DAY_MS = 1000 * DAY_SECONDS;
const EPOCH_MS = Date.UTC(1899, 11, 30);
const PHANTOM_LEAP_DAY = 60;
const FIRST_OF_1904 = 1462;
export const AFTER_YEAR_9999 = 2_958_466;

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** Months and days out of range carry over. NaN if they carry absurdly far. */
export function dayOf(year: number, month: number, day: number): number {
  const first = (Date.UTC(year, month - 1) - EPOCH_MS) / DAY_MS;
  return (first <= PHANTOM_LEAP_DAY ? first - 1 : first) + day - 1;
}

export function dateOf(day: number): CalendarDate {
  if (day === 0) return { year: 1900, month: 1, day: 0 };
  if (day === PHANTOM_LEAP_DAY) return { year: 1900, month: 2, day: 29 };
  const date = new Date(EPOCH_MS + (day < PHANTOM_LEAP_DAY ? day + 1 : day) * DAY_MS);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export const daysInMonth = (year: number, month: number): number => dayOf(year, month + 1, 1) - dayOf(year, month, 1);

/** From 0, for a week that starts on `first`, where Sunday is 0. */
export const dayOfWeek = (day: number, first: number): number => (((day - 1 - first) % 7) + 7) % 7;

export const timeOfDay = (serial: number): number => serial - Math.floor(serial);

/** The day that the workbook numbers zero. */
export const epochOf = (scope: Scope): number => (scope.cells.dates1904 ? FIRST_OF_1904 : 0);

export const isDay = (day: number, scope: Scope): boolean => day >= epochOf(scope) && day < AFTER_YEAR_9999;

/** The workbook's number for a day. */
export const fromDay = (day: number, scope: Scope): Scalar => (isDay(day, scope) ? day - epochOf(scope) : NUM);

/** The number that the text would be if it were typed into this workbook. */
export function readSerial(text: string, scope: Scope): number | undefined {
  const { value } = readInput(text, null, scope.cells.dates1904);
  return typeof value === 'number' ? value : undefined;
}

/** A day with its time. */
function toMoment(value: Scalar, scope: Scope): number | CellError {
  const serial = typeof value === 'string' ? (readSerial(value, scope) ?? VALUE) : toNumber(value);
  if (isError(serial)) return serial;
  return isDay(serial + epochOf(scope), scope) ? serial + epochOf(scope) : NUM;
}

export function toDay(value: Scalar, scope: Scope): number | CellError {
  const moment = toMoment(value, scope);
  return isError(moment) ? moment : Math.floor(moment);
}

/** Seconds since day zero, to the nearest. */
export function toSeconds(value: Scalar, scope: Scope): number | CellError {
  const moment = toMoment(value, scope);
  return isError(moment) ? moment : Math.round(moment * DAY_SECONDS);
}

/** For the functions to which the last half second of a day belongs to the next. */
export function toClockDay(value: Scalar, scope: Scope): number | CellError {
  const seconds = toSeconds(value, scope);
  return isError(seconds) ? seconds : Math.floor(seconds / DAY_SECONDS);
}
