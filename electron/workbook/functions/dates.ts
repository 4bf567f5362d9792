/** Making dates and times, and taking them apart. */
import { toNumber } from '../values/coercion.ts';
import { NUM } from '../values/scalar.ts';
import { toInteger } from './arguments.ts';
import {
  AFTER_YEAR_9999,
  DAY_SECONDS,
  dateOf,
  dayOf,
  dayOfWeek,
  daysInMonth,
  fromDay,
  toClockDay,
  toDay,
  toSeconds,
} from './calendar.ts';
import { toolPak, typed, type Family, type FunctionDefinition } from './definition.ts';

const LARGEST_TIME_PART = 32_767;
const MONDAY = 1;
const ISO_WEEKS = 21;

/** The day that starts the week, by the second argument of WEEKDAY and WEEKNUM. */
const WEEK_STARTS: Partial<Record<number, number>> = { 1: 0, 2: 1, 11: 1, 12: 2, 13: 3, 14: 4, 15: 5, 16: 6, 17: 0 };

const datePart = (part: 'year' | 'month' | 'day'): FunctionDefinition =>
  typed([toClockDay], 1, (_, day) => dateOf(day)[part]);

const timePart = (unit: number, count: number): FunctionDefinition =>
  typed([toSeconds], 1, (_, seconds) => Math.floor(seconds / unit) % count);

/** `pick` chooses the day in the month that is reached. */
const monthsLater = (pick: (day: number, last: number) => number): FunctionDefinition =>
  toolPak([toDay, toInteger], 2, (scope, start, months) => {
    const { year, month, day } = dateOf(start);
    const reached = month + months;
    return fromDay(dayOf(year, reached, pick(day, daysInMonth(year, reached))), scope);
  });

/** A week belongs to the year of its Thursday. */
function isoWeek(day: number): number {
  const thursday = day - dayOfWeek(day, MONDAY) + 3;
  const year = thursday < 1 ? 1899 : dateOf(thursday).year;
  return Math.floor((thursday - dayOf(year, 1, 1)) / 7) + 1;
}

export const dates: Family = {
  DATE: typed([toNumber, toNumber, toNumber], 3, (scope, ...parts) => {
    const [year, month, day] = parts.map(Math.floor) as typeof parts;
    const first = dayOf(year < 1900 ? year + 1900 : year, month, 1);
    return year < 0 || year > 9999 || first >= AFTER_YEAR_9999 ? NUM : fromDay(first + day - 1, scope);
  }),
  YEAR: datePart('year'),
  MONTH: datePart('month'),
  DAY: datePart('day'),
  EDATE: monthsLater(Math.min),
  EOMONTH: monthsLater((_, last) => last),

  TIME: typed([toInteger, toInteger, toInteger], 3, (_, hours, minutes, seconds) => {
    const total = 3600 * hours + 60 * minutes + seconds;
    return total < 0 || Math.max(hours, minutes, seconds) > LARGEST_TIME_PART
      ? NUM
      : (total % DAY_SECONDS) / DAY_SECONDS;
  }),
  HOUR: timePart(3600, 24),
  MINUTE: timePart(60, 60),
  SECOND: timePart(1, 60),

  WEEKDAY: typed([toClockDay, toInteger], 1, (_, day, type = 1) => {
    if (type === 3) return dayOfWeek(day, MONDAY);
    const first = WEEK_STARTS[type];
    return first === undefined ? NUM : dayOfWeek(day, first) + 1;
  }),
  WEEKNUM: toolPak([toDay, toInteger], 1, (_, day, type = 1) => {
    if (type === ISO_WEEKS) return isoWeek(day);
    const first = WEEK_STARTS[type];
    if (first === undefined) return NUM;
    const newYear = dayOf(dateOf(day).year, 1, 1);
    return Math.floor((day - newYear + dayOfWeek(newYear, first)) / 7) + 1;
  }),
  ISOWEEKNUM: typed([toClockDay], 1, (_, day) => isoWeek(day)),
};
