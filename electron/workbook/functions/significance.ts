/** The tests of significance. Each gives its p-value. */
import { deviations, meanOf, squared, sumOf, type Vector } from '../numeric/linear.ts';
import { normalBelow } from '../numeric/normal.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NA, NUM, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { numbersIn } from './arguments.ts';
import { chiSquareAbove, fTails, tBeyond } from './continuous.ts';
import type { Family } from './definition.ts';
import { anArray, counting, positive, tabular, type TableReader } from './readers.ts';
import { withPairs } from './regression.ts';
import type { Grid } from '../reference/grid.ts';

interface Sample {
  readonly count: number;
  readonly mean: number;
  /** NaN with fewer than two numbers. */
  readonly variance: number;
}

const sampleOf = (numbers: Vector): Sample => ({
  count: numbers.length,
  mean: meanOf(numbers),
  variance: numbers.length > 1 ? squared(deviations(numbers)) / (numbers.length - 1) : NaN,
});

const aSample: TableReader<Sample & { readonly grid: Grid }> = {
  parameter: 'array',
  read(operand, scope) {
    const numbers = numbersIn(scope, [operand]);
    return isError(numbers) ? numbers : { ...sampleOf(numbers), grid: scope.grid(operand) };
  },
};

const twoTailed = (difference: number, variance: number, degrees: number): number | CellError =>
  variance > 0 ? tBeyond(difference / Math.sqrt(variance), degrees) : DIV0;

function paired(first: Vector, second: Vector): number | CellError {
  const { count, mean, variance } = sampleOf(first.map((x, i) => x - second[i]!));
  return twoTailed(mean, variance / count, count - 1);
}

function pooled(a: Sample, b: Sample): number | CellError {
  const degrees = a.count + b.count - 2;
  const variance = ((a.count - 1) * a.variance + (b.count - 1) * b.variance) / degrees;
  return twoTailed(a.mean - b.mean, variance / a.count + variance / b.count, degrees);
}

function welch(a: Sample, b: Sample): number | CellError {
  const [u, v] = [a.variance / a.count, b.variance / b.count];
  return twoTailed(a.mean - b.mean, u + v, ((u + v) * (u + v)) / ((u * u) / (a.count - 1) + (v * v) / (b.count - 1)));
}

function independence({ rows, columns }: Grid, observed: Vector, expected: Vector): Scalar {
  const degrees = Math.min(rows, columns) > 1 ? (rows - 1) * (columns - 1) : rows * columns - 1;
  if (degrees === 0) return NA;
  if (expected.length === 0 || expected.includes(0)) return DIV0;
  const statistic = sumOf(expected.map((due, i) => ((observed[i]! - due) * (observed[i]! - due)) / due));
  return statistic < 0 ? NUM : chiSquareAbove(statistic, degrees);
}

export const significance: Family = {
  'CHISQ.TEST': tabular([anArray, anArray], 2, (_, observed, expected) =>
    withPairs(observed, expected, (...lists) => independence(observed, ...lists)),
  ),
  'F.TEST': tabular([aSample, aSample], 2, (_, a, b) =>
    a.variance > 0 && b.variance > 0
      ? 2 * Math.min(...fTails(a.variance / b.variance, a.count - 1, b.count - 1))
      : DIV0,
  ),
  'T.TEST': tabular([aSample, aSample, counting, counting], 4, (_, a, b, tails, type) => {
    if (tails > 2 || type > 3) return NUM;
    const both = type === 1 ? withPairs(a.grid, b.grid, paired) : type === 2 ? pooled(a, b) : welch(a, b);
    return isError(both) ? both : (both * tails) / 2;
  }),
  'Z.TEST': tabular([aSample, toNumber, positive], 2, (_, { count, mean, variance }, x, unit = Math.sqrt(variance)) => {
    if (count === 0) return NA;
    return unit > 0 ? normalBelow(((x - mean) * Math.sqrt(count)) / unit) : DIV0;
  }),
};
