/** The time between two dates, by the calendar and by the conventions of finance. */
import { toBoolean } from '../values/coercion.ts';
import { NUM, type Scalar } from '../values/scalar.ts';
import { toTextOrError } from './arguments.ts';
import { dateOf, dayOf, daysInMonth, toClockDay, toDay, type CalendarDate } from './calendar.ts';
import { toolPak, typed, type Family } from './definition.ts';
import { natural, only } from './readers.ts';

export const monthsBetween = (from: CalendarDate, to: CalendarDate): number =>
  12 * (to.year - from.year) + to.month - from.month;

const endsFebruary = ({ year, month, day }: CalendarDate): boolean => month === 2 && day === daysInMonth(year, month);

/** Each gives the days of the month that the two dates count as, when all months have 30. */
type Convention = (from: CalendarDate, to: CalendarDate) => [number, number];

const european: Convention = (from, to) => [Math.min(from.day, 30), Math.min(to.day, 30)];

const american: Convention = (from, to) => {
  const first = endsFebruary(from) ? 30 : Math.min(from.day, 30);
  return [first, first === 30 ? Math.min(to.day, 30) : to.day];
};

/** YEARFRAC's American rule differs from that of DAYS360 when the period starts at the end of February. */
const nasd: Convention = (from, to) => (endsFebruary(from) ? [30, endsFebruary(to) ? 30 : to.day] : american(from, to));

function days360(start: number, end: number, convention: Convention): number {
  const [from, to] = [dateOf(start), dateOf(end)];
  const [first, last] = convention(from, to);
  return 30 * monthsBetween(from, to) + last - first;
}

/** Up to a year, 366 if the period touches a leap day or lies in a leap year. Past that, the mean of its years. */
function actualYearLength(start: number, end: number): number {
  const [from, to] = [dateOf(start), dateOf(end)];
  const years = to.year - from.year + 1;
  const months = monthsBetween(from, to);
  if (years === 1 || months > 12 || (months === 12 && to.day > from.day)) {
    return (dayOf(to.year + 1, 1, 1) - dayOf(from.year, 1, 1)) / years;
  }
  const touchesLeapDay = (year: number): boolean =>
    daysInMonth(year, 2) === 29 && start <= dayOf(year, 2, 29) && dayOf(year, 2, 29) <= end;
  return touchesLeapDay(from.year) || touchesLeapDay(to.year) ? 366 : 365;
}

/** A basis is 0 for US 30/360, 1 for actual/actual, 2 for actual/360, 3 for actual/365 and 4 for European 30/360. */
export const aBasis = only(natural, (basis) => basis <= 4);

export const daysBetween = (start: number, end: number, basis: number): number =>
  basis === 0 || basis === 4 ? days360(start, end, basis === 0 ? nasd : european) : end - start;

export const yearLength = (start: number, end: number, basis: number): number =>
  basis === 1 ? actualYearLength(start, end) : basis === 3 ? 365 : 360;

export const yearsBetween = (start: number, end: number, basis: number): number =>
  daysBetween(start, end, basis) / yearLength(start, end, basis);

function difference(start: number, end: number, unit: string): Scalar {
  const [from, to] = [dateOf(start), dateOf(end)];
  const unfinished = to.day < from.day ? 1 : 0;
  const months = monthsBetween(from, to) - unfinished;
  const years = Math.floor(months / 12);
  switch (unit) {
    case 'Y':
      return years;
    case 'M':
      return months;
    case 'D':
      return end - start;
    case 'YM':
      return months % 12;
    case 'MD':
      return end - dayOf(to.year, to.month - unfinished, from.day);
    case 'YD':
      // Excel moves the end back to the start's own year, so that is the year whose leap day counts.
      return dayOf(to.year - years, to.month, to.day) - start;
    default:
      return NUM;
  }
}

export const dayCounts: Family = {
  DATEDIF: typed([toDay, toDay, toTextOrError], 3, (_, start, end, unit) =>
    start > end ? NUM : difference(start, end, unit.toUpperCase()),
  ),
  DAYS: typed([toDay, toDay], 2, (_, end, start) => end - start),
  DAYS360: typed([toClockDay, toClockDay, toBoolean], 2, (_, start, end, isEuropean = false) =>
    days360(start, end, isEuropean ? european : american),
  ),
  YEARFRAC: toolPak([toDay, toDay, aBasis], 2, (_, a, b, basis = 0) =>
    yearsBetween(Math.min(a, b), Math.max(a, b), basis),
  ),
};
