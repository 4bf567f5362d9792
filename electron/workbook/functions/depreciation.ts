/** How much of an asset's cost is written off in a period. */
import { roundDecimal } from '../numeric/decimal.ts';
import { power } from '../numeric/elementary.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NUM, type Scalar } from '../values/scalar.ts';
import { numeric, type Family } from './definition.ts';
import { tabular } from './readers.ts';

/** Longer lives cannot be counted period by period in a double. */
const LONGEST_LIFE = Number.MAX_SAFE_INTEGER / 2;

/** What is left of one after it has shrunk at `rate` for some periods. */
const remaining = (rate: number, periods: number): number => (periods === 0 ? 1 : power(1 - rate, periods));

/** The first year has only `months`, and the rest of it comes after the last. */
function fixedDeclining(cost: number, salvage: number, life: number, period: number, firstMonths = 12): Scalar {
  const months = Math.trunc(firstMonths);
  const lastPeriod = months === 12 ? life : life + 1;
  if (cost < 0 || salvage < 0 || life <= 0 || period <= 0 || period > lastPeriod || months < 1 || months > 12)
    return NUM;
  if (cost === 0) return 0;
  const rate = roundDecimal(1 - power(salvage / cost, 1 / life), 3, 'nearest');
  const first = (cost * rate * months) / 12;
  const year = Math.trunc(period);
  if (year <= 1) return first;
  const whole = (cost - first) * remaining(rate, year - 2) * rate;
  return year > life ? (whole * (12 - months)) / 12 : whole;
}

function declining(cost: number, salvage: number, life: number, period: number, factor = 2): Scalar {
  if (cost < 0 || salvage < 0 || period <= 0 || period > life || factor <= 0) return NUM;
  const rate = Math.min(factor / life, 1);
  const value = cost * remaining(rate, Math.max(period - 1, 0));
  return Math.max(Math.min(value * rate, value - salvage), 0);
}

/** The first whole number up to `limit` that passes a test which all later ones pass too, or else `limit`. */
function firstPassing(limit: number, test: (n: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

interface Asset {
  readonly cost: number;
  readonly salvage: number;
  readonly life: number;
  readonly rate: number;
  /** Whether the declining balance turns into a straight line once that writes off more. */
  readonly switches: boolean;
}

/** Within a period the value falls evenly. */
function valueAt({ cost, salvage, life, rate, switches }: Asset, time: number): number {
  const declined = (periods: number): number => Math.max(cost * remaining(rate, periods), Math.min(salvage, cost));
  const straight = (periods: number): number => (declined(periods) - salvage) / (life - periods);
  const last = Math.ceil(life);
  const turn = switches ? firstPassing(last, (n) => straight(n) > declined(n) * rate) : last;
  if (time > turn) return declined(turn) - straight(turn) * (time - turn);
  const whole = Math.floor(time);
  return declined(whole) - (declined(whole) - declined(whole + 1)) * (time - whole);
}

function variableDeclining(
  cost: number,
  salvage: number,
  life: number,
  start: number,
  end: number,
  factor = 2,
  neverSwitches = 0,
): Scalar {
  if (cost < 0 || start < 0 || end < start || end > life || factor < 0 || life > LONGEST_LIFE) return NUM;
  if (life === 0) return DIV0;
  const bought = { cost, salvage, life, rate: Math.min(factor / life, 1), switches: neverSwitches === 0 };
  // The periods line up with the start, so a fraction of one comes first, as in the half-year convention.
  const stub = bought.switches ? start % 1 : 0;
  const asset = { ...bought, cost: valueAt(bought, stub), life: life - stub };
  return valueAt(asset, start - stub) - valueAt(asset, end - stub);
}

export const depreciation: Family = {
  SLN: numeric(3, 3, (cost, salvage, life) => (life === 0 ? DIV0 : (cost - salvage) / life)),
  SYD: numeric(4, 4, (cost, salvage, life, period) =>
    salvage < 0 || period <= 0 || period > life
      ? NUM
      : ((cost - salvage) * (life - period + 1) * 2) / (life * (life + 1)),
  ),
  DB: numeric(4, 5, fixedDeclining),
  DDB: numeric(4, 5, declining),
  VDB: tabular([toNumber, toNumber, toNumber, toNumber, toNumber, toNumber, toNumber], 5, (_, ...numbers) =>
    variableDeclining(...numbers),
  ),
};
