/** The statistics of order. Each range is sorted once, however many formulas ask about it. */
import { firstWhere } from '../document/run-map.ts';
import { roundDecimal } from '../numeric/decimal.ts';
import { meanOf, type Vector } from '../numeric/linear.ts';
import { Matrix } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, toBoolean, toNumber } from '../values/coercion.ts';
import { NA, NUM, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { overRanges } from './aggregate.ts';
import { numbersIn, valuesIn, type Operands } from './arguments.ts';
import type { Family, FunctionDefinition } from './definition.ts';
import { rememberedOf } from './memory.ts';
import { counting, mapValues, someNumbers, tabular, type TableReader } from './readers.ts';

/** Typed arrays sort numbers several times faster. */
const ascending = (numbers: Vector): Vector => Array.from(Float64Array.from(numbers).sort());

export const sortedNumbers = (scope: Scope, operands: Operands): Vector | CellError =>
  rememberedOf(scope, 'sorted', operands, () => {
    const numbers = numbersIn(scope, operands);
    return isError(numbers) ? numbers : ascending(numbers);
  });

const sortedList: TableReader<Vector> = {
  parameter: 'list',
  read: (operand, scope) => sortedNumbers(scope, [operand]),
};

/** RANK alone passes over errors. */
const contestants: TableReader<Vector> = {
  parameter: 'list',
  read: (operand, scope) =>
    isError(operand)
      ? operand
      : rememberedOf(scope, 'contestants', [operand], () =>
          ascending([...valuesIn(scope, operand, isNumber).filter(isNumber)]),
        ),
};

const isNumber = (value: Scalar): value is number => typeof value === 'number';
const countBelow = (sorted: Vector, x: number): number => firstWhere(sorted, (other) => other >= x);
const countUpTo = (sorted: Vector, x: number): number => firstWhere(sorted, (other) => other > x);

/** Drops the error of rounding from a place that should be whole. */
const settled = (place: number): number => roundDecimal(place, 9, 'nearest');

/** Between the neighbours of a place that counts from 0. */
function interpolated(sorted: Vector, place: number): Scalar {
  if (settled(place) < 0 || settled(place) > sorted.length - 1) return NUM;
  const before = Math.max(Math.floor(place), 0);
  const low = sorted[before]!;
  return fromNumber(low + Math.max(place - before, 0) * ((sorted[before + 1] ?? low) - low));
}

type Selection = (sorted: Vector, k: number) => Scalar;

const inclusive: Selection = (sorted, share) =>
  share < 0 || share > 1 ? NUM : interpolated(sorted, share * (sorted.length - 1));
const exclusive: Selection = (sorted, share) => interpolated(sorted, share * (sorted.length + 1) - 1);
const quartile =
  (percentile: Selection): Selection =>
  (sorted, quarters) =>
    quarters < 0 ? NUM : percentile(sorted, Math.trunc(quarters) / 4);

/** In the order of their numbers in AGGREGATE. */
export const SELECTIONS = {
  LARGE: (sorted, k) => (k < 1 ? NUM : (sorted[sorted.length - Math.ceil(settled(k))] ?? NUM)),
  SMALL: (sorted, k) => (k > sorted.length ? NUM : (sorted[Math.floor(settled(k)) - 1] ?? NUM)),
  'PERCENTILE.INC': inclusive,
  'QUARTILE.INC': quartile(inclusive),
  'PERCENTILE.EXC': exclusive,
  'QUARTILE.EXC': quartile(exclusive),
} satisfies Record<string, Selection>;

export function median(scope: Scope, operands: Operands): Scalar {
  const sorted = sortedNumbers(scope, operands);
  if (isError(sorted)) return sorted;
  const { length } = sorted;
  return length === 0 ? NUM : fromNumber(sorted[(length - 1) >> 1]! / 2 + sorted[length >> 1]! / 2);
}

/** Equal numbers get the rank that is `share` of the way through their places. */
const rank = (share: number): FunctionDefinition =>
  tabular([toNumber, contestants, toBoolean], 2, (_, x, sorted, ascends = false) => {
    const [smaller, notLarger] = [countBelow(sorted, x), countUpTo(sorted, x)];
    if (smaller === notLarger) return NA;
    return 1 + (ascends ? smaller : sorted.length - notLarger) + share * (notLarger - smaller - 1);
  });

/** `margin` is the room left before the smallest and after the largest, in places. */
const percentRank = (margin: number): FunctionDefinition =>
  tabular([sortedList, toNumber, counting], 2, (_, sorted, x, digits = 3) => {
    const next = countBelow(sorted, x);
    const [low, high] = [sorted[next - 1], sorted[next]];
    if (high === undefined || (low === undefined && high !== x)) return NA;
    if (sorted.length === 1) return 1;
    const place = high === x ? next : next - (high - x) / (high - low!);
    return roundDecimal((place + margin) / (sorted.length - 1 + 2 * margin), digits, 'zero');
  });

export const ranks: Family = {
  ...mapValues(SELECTIONS, (select) => tabular([sortedList, toNumber], 2, (_, sorted, k) => select(sorted, k))),
  MEDIAN: overRanges(median),
  'RANK.AVG': rank(0.5),
  'RANK.EQ': rank(0),
  'PERCENTRANK.EXC': percentRank(1),
  'PERCENTRANK.INC': percentRank(0),

  TRIMMEAN: tabular([sortedList, toNumber], 2, (_, sorted, share) => {
    const dropped = Math.floor(settled((sorted.length * share) / 2));
    return share < 0 || share >= 1 ? NUM : meanOf(sorted.slice(dropped, sorted.length - dropped));
  }),

  /** The limits may come in any order, and one that repeats counts nothing the second time. */
  FREQUENCY: tabular([sortedList, someNumbers], 2, (_, sorted, given) => {
    const limits = [...(given.length > 0 ? given : [0]), Infinity];
    const counts = new Map<number, number>();
    let counted = 0;
    for (const limit of ascending([...new Set(limits)])) {
      const upTo = countUpTo(sorted, limit);
      counts.set(limit, upTo - counted);
      counted = upTo;
    }
    return Matrix.build(limits.length, 1, (i) => {
      const count = counts.get(limits[i]!) ?? 0;
      counts.delete(limits[i]!);
      return count;
    });
  }),
};
