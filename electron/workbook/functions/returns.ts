/** Rates of return and of growth, and cash flows on any dates. */
import { exp, log, power } from '../numeric/elementary.ts';
import { sumOf, type Vector } from '../numeric/linear.ts';
import { expm1, log1p } from '../numeric/near-one.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NA, NUM, isError, type Scalar } from '../values/scalar.ts';
import { toDay } from './calendar.ts';
import { toolPak, typed, type Family, type FunctionDefinition } from './definition.ts';
import { discounted, solveRate } from './interest.ts';
import {
  arrayOf,
  counting,
  noBoolean,
  notNegative,
  positive,
  readEach,
  someNumbers,
  strictlyNumber,
  tabular,
} from './readers.ts';

const YEAR_DAYS = 365;
/** Where XIRR starts again if its guess leads nowhere. */
const OTHER_GUESSES = [0.1, -0.5, -0.9, -0.99, 1, 10, 1000];

const everyFlow = arrayOf((grid) => readEach(grid, (value) => strictlyNumber(value ?? 0)));
const onlyFlows = arrayOf((grid) =>
  readEach(grid, (value) => (typeof value === 'number' || isError(value) ? value : NUM)),
);
const everyDay = arrayOf((grid, scope) => readEach(grid, (value) => noBoolean(toDay)(value, scope)));

const isSchedule = (flows: Vector, days: Vector): boolean =>
  flows.length === days.length && days.every((day) => day >= days[0]!);

function datedValue(rate: number, flows: Vector, days: Vector): number {
  const force = log1p(rate);
  return sumOf(flows.map((flow, i) => flow * exp((force * (days[0]! - days[i]!)) / YEAR_DAYS)));
}

function datedReturn(flows: Vector, days: Vector, guess: number): Scalar {
  if (flows.length < 2) return NA;
  if (!isSchedule(flows, days) || guess <= -1) return NUM;
  if (!flows.some((flow) => flow > 0) || !flows.some((flow) => flow < 0)) return NUM;
  for (const start of [guess, ...OTHER_GUESSES]) {
    const found = solveRate((rate) => datedValue(rate, flows, days), start);
    if (!isError(found)) return found;
  }
  return NUM;
}

function modifiedReturn(flows: Vector, borrowing: number, reinvesting: number): Scalar {
  const cost = -discounted(
    borrowing,
    flows.map((flow) => Math.min(flow, 0)),
  );
  const worth = flows.reduce((grown, flow) => grown * (1 + reinvesting) + Math.max(flow, 0), 0);
  return cost === 0 || !Number.isFinite(cost) || flows.length < 2
    ? DIV0
    : power(worth / cost, 1 / (flows.length - 1)) - 1;
}

/** In a price such as 1.02 for 1 and 2/16, the digits after the point are a numerator. */
const fractionalPrice = (
  convert: (fraction: number, denominator: number, scale: number) => number,
): FunctionDefinition =>
  toolPak([toNumber, notNegative], 2, (_, price, given) => {
    const denominator = Math.trunc(given);
    if (denominator === 0) return DIV0;
    let scale = 1;
    while (scale < denominator) scale *= 10;
    return Math.trunc(price) + convert(price % 1, denominator, scale);
  });

export const returns: Family = {
  MIRR: tabular([someNumbers, toNumber, toNumber], 3, (_, ...values) => modifiedReturn(...values)),
  XIRR: tabular([everyFlow, everyDay, noBoolean(toNumber)], 2, (_, flows, days, guess = 0.1) =>
    datedReturn(flows, days, guess),
  ),
  XNPV: tabular([noBoolean(positive), onlyFlows, everyDay], 3, (_, rate, flows, days) =>
    isSchedule(flows, days) ? datedValue(rate, flows, days) : NUM,
  ),

  EFFECT: toolPak([positive, counting], 2, (_, rate, periods) => expm1(periods * log1p(rate / periods))),
  NOMINAL: toolPak([positive, counting], 2, (_, rate, periods) => periods * expm1(log1p(rate) / periods)),
  FVSCHEDULE: tabular([noBoolean(toNumber), everyFlow], 2, (_, principal, rates) =>
    rates.reduce((grown, rate) => grown * (1 + rate), principal),
  ),
  PDURATION: typed(
    [positive, positive, positive],
    3,
    (_, rate, present, future) => log(future / present) / log1p(rate),
  ),
  RRI: typed([positive, toNumber, toNumber], 3, (_, periods, present, future) =>
    present === future ? 0 : power(future / present, 1 / periods) - 1,
  ),

  DOLLARDE: fractionalPrice((fraction, denominator, scale) => (fraction * scale) / denominator),
  DOLLARFR: fractionalPrice((fraction, denominator, scale) => (fraction * denominator) / scale),
};
