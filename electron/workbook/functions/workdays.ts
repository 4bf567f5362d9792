/** Counting and stepping over working days, in a time that does not grow with their number. */
import { firstWhere } from '../document/run-map.ts';
import type { Vector } from '../numeric/linear.ts';
import type { Scope } from '../reference/scope.ts';
import { toNumber } from '../values/coercion.ts';
import { NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { AFTER_YEAR_9999, dayOfWeek, fromDay, toDay } from './calendar.ts';
import type { Family } from './definition.ts';
import { remembered } from './memory.ts';
import { arrayOf, noBoolean, readEach, tabular } from './readers.ts';

/** Seven digits from Monday, with 1 for a day off. */
type Weekend = string;

const MONDAY = 1;
const SATURDAY_AND_SUNDAY = '0000011';

/** Codes 1 to 7 are two days off and 11 to 17 are one, each a day later than the code before. */
function toWeekend(value: Scalar): Weekend | CellError {
  if (typeof value === 'string') return /^[01]{7}$/.test(value) ? value : VALUE;
  const code = toNumber(value);
  if (isError(code)) return code;
  const [first, later] = code < 11 ? [SATURDAY_AND_SUNDAY, Math.trunc(code) - 1] : ['0000001', Math.trunc(code) - 11];
  return later < 0 || later > 6 ? NUM : first.slice(7 - later) + first.slice(0, 7 - later);
}

const aDay = noBoolean(toDay);
const aCount = noBoolean(toNumber);

const someDays = arrayOf((grid, scope) =>
  remembered(scope, `days ${String(scope.cells.dates1904)}`, [grid], () => {
    const days = readEach(grid, (value) => (value === null ? null : aDay(value, scope)), grid.distinctRows);
    return isError(days) ? days : [...new Set(days.filter((day) => day !== null))].sort((a, b) => a - b);
  }),
);

/** Gives the number of working days before any day, from day 0 on. */
function tally(weekend: Weekend, holidays: Vector): (day: number) => number {
  const works = (day: number): boolean => weekend[dayOfWeek(day, MONDAY)] === '0';
  const inFirstWeek = [0];
  for (let day = 0; day < 7; day++) inFirstWeek.push(inFirstWeek[day]! + Number(works(day)));
  const lost = holidays.filter(works);
  return (day) =>
    Math.floor(day / 7) * inFirstWeek[7]! + inFirstWeek[day % 7]! - firstWhere(lost, (holiday) => holiday >= day);
}

function countDays(start: number, end: number, weekend = SATURDAY_AND_SUNDAY, holidays: Vector = []): number {
  const before = tally(weekend, holidays);
  return start <= end ? before(end + 1) - before(start) : before(end) - before(start + 1);
}

function stepDays(
  scope: Scope,
  start: number,
  days: number,
  weekend = SATURDAY_AND_SUNDAY,
  holidays: Vector = [],
): Scalar {
  if (!weekend.includes('0')) return VALUE;
  const steps = Math.floor(days);
  if (steps === 0) return fromDay(start, scope);
  const before = tally(weekend, holidays);
  const ordinal = steps > 0 ? before(start + 1) + steps : before(start) + steps + 1;
  let low = 0;
  for (let high = AFTER_YEAR_9999; low < high;) {
    const middle = (low + high) >> 1;
    if (before(middle + 1) >= ordinal) high = middle;
    else low = middle + 1;
  }
  return ordinal < 1 ? NUM : fromDay(low, scope);
}

export const workdays: Family = {
  NETWORKDAYS: tabular([aDay, aDay, someDays], 2, (_, start, end, holidays) =>
    countDays(start, end, undefined, holidays),
  ),
  'NETWORKDAYS.INTL': tabular([aDay, aDay, toWeekend, someDays], 2, (_, ...values) => countDays(...values)),
  WORKDAY: tabular([aDay, aCount, someDays], 2, (scope, start, days, holidays) =>
    stepDays(scope, start, days, undefined, holidays),
  ),
  'WORKDAY.INTL': tabular([aDay, aCount, toWeekend, someDays], 2, stepDays),
};
