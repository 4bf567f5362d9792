/** Bonds, discounted securities and Treasury bills. Prices are for 100 of face value. */
import { log, power } from '../numeric/elementary.ts';
import { toBoolean, toNumber } from '../values/coercion.ts';
import { NUM, type Scalar } from '../values/scalar.ts';
import { dateOf, dayOf, fromDay, toDay } from './calendar.ts';
import { aFrequency, couponsAccrued, periodAround, type CouponPeriod } from './coupons.ts';
import { aBasis, daysBetween, yearLength, yearsBetween } from './day-counts.ts';
import { toolPak, typed, type Family, type FunctionDefinition, type Reader } from './definition.ts';
import { solveRate } from './interest.ts';
import { noBoolean, notNegative, positive } from './readers.ts';

const FACE = 100;
const HALF_YEAR_BILL = 182;

const ofPeriod = (
  report: (period: CouponPeriod, settlement: number, basis: number) => number,
  isDay = false,
): FunctionDefinition =>
  toolPak([toDay, toDay, aFrequency, aBasis], 3, (scope, settlement, maturity, frequency, basis = 0) => {
    if (settlement >= maturity) return NUM;
    const result = report(periodAround(settlement, maturity, frequency, basis), settlement, basis);
    return isDay ? fromDay(result, scope) : result;
  });

/** The share of the period that is still to run. */
const unexpired = ({ elapsed, length }: CouponPeriod): number => (length - elapsed) / length;

/** The present value of what a bond still pays, and the mean time to it in periods. `rate` is for one period. */
function valuation(
  period: CouponPeriod,
  coupon: number,
  redemption: number,
  rate: number,
): { value: number; time: number } {
  let [value, moment] = [0, 0];
  let discount = power(1 + rate, -unexpired(period));
  for (let k = 0; k < period.remaining; k++, discount /= 1 + rate) {
    const worth = discount * (k === period.remaining - 1 ? coupon + redemption : coupon);
    value += worth;
    moment += worth * (k + unexpired(period));
  }
  return { value, time: moment / value };
}

const accrued = (period: CouponPeriod, coupon: number): number => (coupon * period.elapsed) / period.length;

/** The last period earns simple interest. */
const cleanPrice = (period: CouponPeriod, coupon: number, redemption: number, rate: number): number =>
  (period.remaining === 1
    ? (coupon + redemption) / (1 + rate * unexpired(period))
    : valuation(period, coupon, redemption, rate).value) - accrued(period, coupon);

const duration = (isModified: boolean): FunctionDefinition =>
  toolPak(
    [toDay, toDay, notNegative, notNegative, aFrequency, aBasis],
    5,
    (_, settlement, maturity, coupon, annual, frequency, basis = 0) => {
      if (settlement >= maturity) return NUM;
      const rate = annual / frequency;
      const { time } = valuation(periodAround(settlement, maturity, frequency, basis), coupon / frequency, 1, rate);
      return time / frequency / (isModified ? 1 + rate : 1);
    },
  );

/** Of a security with no coupons, from the years that it runs and two amounts. */
const ofTerm = (body: (years: number, first: number, second: number) => Scalar): FunctionDefinition =>
  toolPak([toDay, toDay, positive, positive, aBasis], 4, (_, settlement, maturity, first, second, basis = 0) =>
    settlement < maturity ? body(yearsBetween(settlement, maturity, basis), first, second) : NUM,
  );

/** Of a security that pays all its interest at maturity, from what it pays then and what has accrued. */
const atMaturity = (
  read: Reader<number>,
  body: (years: number, paid: number, earned: number, given: number) => number,
): FunctionDefinition =>
  toolPak(
    [toDay, toDay, toDay, notNegative, read, aBasis],
    5,
    (_, settlement, maturity, issue, rate, given, basis = 0) => {
      if (settlement >= maturity || issue > settlement) return NUM;
      const year = yearLength(issue, settlement, basis);
      const [life, past] = [daysBetween(issue, maturity, basis) / year, daysBetween(issue, settlement, basis) / year];
      return body(life - past, FACE * (1 + life * rate), FACE * past * rate, given);
    },
  );

/** A bill runs for at most a year. */
const ofBill = (body: (days: number, given: number) => Scalar): FunctionDefinition =>
  toolPak([toDay, toDay, positive], 3, (_, settlement, maturity, given) => {
    const { year, month, day } = dateOf(settlement);
    return settlement < maturity && maturity <= dayOf(year + 1, month, day) ? body(maturity - settlement, given) : NUM;
  });

const billPrice = (days: number, discount: number): number =>
  days * discount < 360 ? FACE * (1 - (discount * days) / 360) : NaN;

/** Past half a year, the bond that a bill is compared with would have paid a coupon. */
function bondEquivalent(days: number, discount: number): number {
  const gain = FACE / billPrice(days, discount) - 1;
  const years = days / Math.max(days, 365);
  return days <= HALF_YEAR_BILL
    ? gain / years
    : (2 * gain) / (years + Math.sqrt(years * years + (2 * years - 1) * gain));
}

const [aDay, anAmount] = [noBoolean(toDay), noBoolean(positive)];

export const securities: Family = {
  COUPDAYBS: ofPeriod(({ elapsed }) => elapsed),
  COUPDAYS: ofPeriod(({ length }) => length),
  COUPDAYSNC: ofPeriod(({ next, length, elapsed }, settlement, basis) =>
    basis === 0 ? length - elapsed : daysBetween(settlement, next, basis),
  ),
  COUPNCD: ofPeriod(({ next }) => next, true),
  COUPNUM: ofPeriod(({ remaining }) => remaining),
  COUPPCD: ofPeriod(({ previous }) => previous, true),

  DURATION: duration(false),
  MDURATION: duration(true),
  PRICE: toolPak(
    [toDay, toDay, notNegative, toNumber, positive, aFrequency, aBasis],
    6,
    (_, settlement, maturity, rate, annual, redemption, frequency, basis = 0) =>
      settlement >= maturity || annual < 0
        ? NUM
        : cleanPrice(
            periodAround(settlement, maturity, frequency, basis),
            (FACE * rate) / frequency,
            redemption,
            annual / frequency,
          ),
  ),
  YIELD: toolPak(
    [toDay, toDay, notNegative, positive, positive, aFrequency, aBasis],
    6,
    (_, settlement, maturity, rate, price, redemption, frequency, basis = 0) => {
      if (settlement >= maturity) return NUM;
      const [period, coupon] = [periodAround(settlement, maturity, frequency, basis), (FACE * rate) / frequency];
      const paid = price + accrued(period, coupon);
      if (period.remaining === 1) return (frequency * ((coupon + redemption) / paid - 1)) / unexpired(period);
      // The logarithm of the value is nearly straight in the rate, so the search is safe from any start.
      const found = solveRate((trial) => log(valuation(period, coupon, redemption, trial).value / paid), 0);
      return typeof found === 'number' ? found * frequency : found;
    },
  ),

  ACCRINT: typed(
    [aDay, aDay, aDay, anAmount, anAmount, noBoolean(aFrequency), noBoolean(aBasis), toBoolean],
    6,
    (_, issue, firstCoupon, settlement, rate, par, frequency, basis = 0, sinceIssue = true) => {
      if (issue >= settlement) return NUM;
      const start = sinceIssue || settlement <= firstCoupon ? issue : Math.max(issue, firstCoupon);
      return (par * rate * couponsAccrued(start, settlement, firstCoupon, frequency, basis)) / frequency;
    },
  ),
  ACCRINTM: ofTerm((years, rate, par) => par * rate * years),

  DISC: ofTerm((years, price, redemption) => (redemption - price) / redemption / years),
  INTRATE: ofTerm((years, invested, redemption) => (redemption - invested) / invested / years),
  PRICEDISC: ofTerm((years, discount, redemption) => redemption * (1 - discount * years)),
  RECEIVED: ofTerm((years, invested, discount) => (discount * years < 1 ? invested / (1 - discount * years) : NUM)),
  YIELDDISC: ofTerm((years, price, redemption) => (redemption - price) / price / years),
  PRICEMAT: atMaturity(notNegative, (years, paid, earned, annual) => paid / (1 + years * annual) - earned),
  YIELDMAT: atMaturity(positive, (years, paid, earned, price) => (paid / (price + earned) - 1) / years),

  TBILLEQ: ofBill(bondEquivalent),
  TBILLPRICE: ofBill(billPrice),
  TBILLYIELD: ofBill((days, price) => ((FACE - price) / price) * (360 / days)),
};
