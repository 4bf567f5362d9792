/** The time value of money. What is paid out is negative, and `due`, if not zero, puts payments at each period's start. */
import { log, power } from '../numeric/elementary.ts';
import { expm1, log1p } from '../numeric/near-one.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { DIV0, NUM, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { numbersIn } from './arguments.ts';
import { define, numeric, toolPak, type Family, type FunctionDefinition } from './definition.ts';
import { counting, only, positive } from './readers.ts';

/** Under this, adding one to a rate loses digits that matter. */
const SMALL_RATE = 1e-3;
const MAX_STEPS = 100;
const SETTLED = 1e-13;
/** Excel's own accuracy, and about all that rounding allows at a double root. */
const ROUGHLY_SETTLED = 1e-7;

const growth = (rate: number, periods: number): number => power(1 + rate, periods);

/** What a payment of one each period has grown to at the end. */
function annuity(rate: number, periods: number, due: number): number {
  if (rate === 0) return periods;
  const gain = Math.abs(rate) < SMALL_RATE ? expm1(periods * log1p(rate)) : growth(rate, periods) - 1;
  return ((due ? 1 + rate : 1) * gain) / rate;
}

const futureValue = (rate: number, periods: number, payment: number, present = 0, due = 0): number =>
  -(present * growth(rate, periods) + payment * annuity(rate, periods, due));

function presentValue(rate: number, periods: number, payment: number, future = 0, due = 0): Scalar {
  const grown = growth(rate, periods);
  return grown === 0 ? DIV0 : -(future + payment * annuity(rate, periods, due)) / grown;
}

const levelPayment = (rate: number, periods: number, present: number, future = 0, due = 0): number =>
  rate <= -1 ? NaN : -(future + present * growth(rate, periods)) / annuity(rate, periods, due);

function periodCount(rate: number, payment: number, present: number, future = 0, due = 0): Scalar {
  if (rate === 0) return payment === 0 ? DIV0 : -(present + future) / payment;
  const perpetuity = (payment * (due ? 1 + rate : 1)) / rate;
  return log((perpetuity - future) / (perpetuity + present)) / log1p(rate);
}

function interestPart(rate: number, period: number, periods: number, present: number, future = 0, due = 0): number {
  if (period < 1 || period >= periods + 1) return NaN;
  if (due && period === 1) return 0;
  const owed = futureValue(rate, period - 1, levelPayment(rate, periods, present, future, due), present, due);
  return (owed * rate) / (due ? 1 + rate : 1);
}

/** `report` is given what is paid over some periods, and how much of that is principal. */
const cumulative = (report: (paid: number, principal: number) => number): FunctionDefinition =>
  toolPak(
    [
      positive,
      positive,
      positive,
      only(toNumber, (start) => start >= 1),
      counting,
      only(toNumber, (due) => due === 0 || due === 1),
    ],
    6,
    (_, rate, periods, present, start, last, due) => {
      const first = Math.ceil(start);
      if (first > last || last > periods) return NUM;
      const payment = levelPayment(rate, periods, present, 0, due);
      // A payment due at once is all principal. In the others, the principal grows by the rate each period.
      const from = due && first === 1 ? 2 : first;
      const principal = from - first + growth(rate, from - periods - 1) * annuity(rate, last - from + 1, 0);
      return report(payment * (last - first + 1), payment * principal);
    },
  );

/** Of flows that are one period apart, at the time of the first. */
export const discounted = (rate: number, flows: readonly number[]): number =>
  flows.reduceRight((later, flow) => flow + (later === 0 ? 0 : later / (1 + rate)), 0);

/** The rate above -1 at which `balance` is zero, by the secant method from a guess. */
export function solveRate(balance: (rate: number) => number, guess: number): Scalar {
  if (guess <= -1) return VALUE;
  let [before, rate] = [guess + 1e-6 * (1 + guess), guess];
  let balanceBefore = balance(before);
  for (let step = 0; step < MAX_STEPS; step++) {
    const current = balance(rate);
    if (current === 0) return rate + 0;
    const change = (current * (rate - before)) / (current - balanceBefore);
    if (!Number.isFinite(change)) break;
    if (Math.abs(change) <= SETTLED * (1 + rate)) return fromNumber(rate - change);
    // A step that would pass -1 goes half the way there.
    [before, balanceBefore, rate] = [rate, current, rate - change > -1 ? rate - change : (rate - 1) / 2];
  }
  return Math.abs(rate - before) <= ROUGHLY_SETTLED * (1 + rate) ? rate + 0 : NUM;
}

export const interest: Family = {
  FV: numeric(3, 5, futureValue),
  PV: numeric(3, 5, presentValue),
  PMT: numeric(3, 5, levelPayment),
  NPER: numeric(3, 5, periodCount),
  RATE: numeric(3, 6, (periods, payment, present, future = 0, due = 0, guess = 0.1) =>
    periods <= 0 ? NUM : solveRate((rate) => payment - levelPayment(rate, periods, present, future, due), guess),
  ),
  IPMT: numeric(4, 6, interestPart),
  PPMT: numeric(
    4,
    6,
    (rate, period, periods, present, future = 0, due = 0) =>
      levelPayment(rate, periods, present, future, due) - interestPart(rate, period, periods, present, future, due),
  ),
  CUMIPMT: cumulative((paid, principal) => paid - principal),
  CUMPRINC: cumulative((_, principal) => principal),
  ISPMT: numeric(4, 4, (rate, period, periods, present) =>
    periods === 0 ? DIV0 : present * rate * (period / periods - 1),
  ),

  IRR: define({ parameters: ['list', 'value'], fewest: 1 }, (scope, values, given = 0.1) => {
    const [flows, guess] = [numbersIn(scope, [values]), toNumber(given)];
    if (isError(flows)) return flows;
    if (isError(guess)) return guess;
    if (!flows.some((flow) => flow > 0) || !flows.some((flow) => flow < 0)) return NUM;
    return solveRate((rate) => discounted(rate, flows), guess);
  }),
  NPV: define({ parameters: ['value', 'list'], repeats: 1 }, (scope, given, ...operands) => {
    const [rate, flows] = [toNumber(given ?? null), numbersIn(scope, operands)];
    if (isError(rate)) return rate;
    if (isError(flows)) return flows;
    return rate === -1 ? DIV0 : fromNumber(discounted(rate, flows) / (1 + rate));
  }),
};
