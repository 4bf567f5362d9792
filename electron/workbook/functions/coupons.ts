/** The calendar of a bond's coupons. */
import { toInteger } from './arguments.ts';
import { dateOf, dayOf, daysInMonth } from './calendar.ts';
import { daysBetween, monthsBetween, yearLength } from './day-counts.ts';
import { only } from './readers.ts';

export const aFrequency = only(toInteger, (frequency) => [1, 2, 4].includes(frequency));

/** Some coupons before or after `anchor`. If that ends a month, they all do. */
function couponDay(anchor: number, later: number, frequency: number): number {
  const { year, month, day } = dateOf(anchor);
  const reached = month + (later * 12) / frequency;
  const last = daysInMonth(year, reached);
  return dayOf(year, reached, day === daysInMonth(year, month) ? last : Math.min(day, last));
}

/** The time from one coupon to the next, around some day. */
export interface CouponPeriod {
  readonly previous: number;
  readonly next: number;
  /** The coupons from the next one to the anchor, both counted. */
  readonly remaining: number;
  /** In days, as the basis counts them. */
  readonly length: number;
  readonly elapsed: number;
}

export function periodAround(day: number, anchor: number, frequency: number, basis: number): CouponPeriod {
  let remaining = Math.floor((monthsBetween(dateOf(day), dateOf(anchor)) * frequency) / 12);
  if (couponDay(anchor, -remaining, frequency) > day) remaining++;
  const [previous, next] = [couponDay(anchor, -remaining, frequency), couponDay(anchor, 1 - remaining, frequency)];
  const length = basis === 1 ? next - previous : yearLength(previous, next, basis) / frequency;
  return { previous, next, remaining, length, elapsed: daysBetween(previous, day, basis) };
}

/** The coupons that accrue between two days. Each part of a period counts as its share of that period. */
export function couponsAccrued(start: number, end: number, anchor: number, frequency: number, basis: number): number {
  const [first, last] = [periodAround(start, anchor, frequency, basis), periodAround(end, anchor, frequency, basis)];
  if (first.remaining === last.remaining) return daysBetween(start, end, basis) / first.length;
  const opening = start === first.previous ? 1 : daysBetween(start, first.next, basis) / first.length;
  return opening + (first.remaining - last.remaining - 1) + last.elapsed / last.length;
}
