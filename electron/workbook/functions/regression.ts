/** The statistics of pairs of numbers, and the least-squares line through them. */
import { deviations, dot, meanOf, squared, sumOf, type Vector } from '../numeric/linear.ts';
import type { Grid } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NA, NUM, isError, type CellError, type Scalar } from '../values/scalar.ts';
import type { Family, FunctionDefinition } from './definition.ts';
import { remembered } from './memory.ts';
import { anArray, elementOf, sizeOf, tabular } from './readers.ts';

/** `body` is given the pairs in which both are numbers, as two lists. */
export function withPairs<T>(first: Grid, second: Grid, body: (first: Vector, second: Vector) => T): T | CellError {
  if (sizeOf(first) !== sizeOf(second)) return NA;
  const filled = (grid: Grid): number => (grid.source ? grid.distinctRows : grid.rows) * grid.columns;
  const lists: [number[], number[]] = [[], []];
  for (let index = 0, end = Math.max(filled(first), filled(second)); index < end; index++) {
    const [a, b] = [elementOf(first, index), elementOf(second, index)];
    if (isError(a)) return a;
    if (isError(b)) return b;
    if (typeof a !== 'number' || typeof b !== 'number') continue;
    lists[0].push(a);
    lists[1].push(b);
  }
  return body(...lists);
}

/** The sums are of products of deviations from the means. */
type Moments = Readonly<Record<'count' | 'meanX' | 'meanY' | 'xx' | 'xy' | 'yy' | 'unexplained', number>>;

function momentsOf(ys: Vector, xs: Vector): Moments {
  const [meanX, meanY] = [meanOf(xs), meanOf(ys)];
  const [dx, dy] = [deviations(xs, meanX), deviations(ys, meanY)];
  const [xx, xy, yy] = [squared(dx), dot(dx, dy), squared(dy)];
  return { count: xs.length, meanX, meanY, xx, xy, yy, unexplained: squared(dy.map((y, i) => y - (xy / xx) * dx[i]!)) };
}

function withMoments(scope: Scope, ys: Grid, xs: Grid, report: (moments: Moments) => Scalar): Scalar {
  const moments = remembered(scope, 'moments', [ys, xs], () => withPairs(ys, xs, momentsOf));
  return isError(moments) ? moments : report(moments);
}

const ofMoments = (report: (moments: Moments) => Scalar): FunctionDefinition =>
  tabular([anArray, anArray], 2, (scope, ys, xs) => withMoments(scope, ys, xs, report));

const ratio = (a: number, b: number): Scalar => (b > 0 ? a / b : DIV0);

const lineAt = (x: number, { meanX, meanY, xx, xy }: Moments): Scalar =>
  xx > 0 ? meanY + (xy / xx) * (x - meanX) : DIV0;

const correlation = ofMoments(({ xx, xy, yy }) =>
  xx > 0 && yy > 0 ? Math.sign(xy) * Math.min(Math.sqrt((xy / xx) * (xy / yy)), 1) : DIV0,
);

const sumOverPairs = (term: (x: number, y: number) => number): FunctionDefinition =>
  tabular([anArray, anArray], 2, (_, first, second) =>
    withPairs(first, second, (xs, ys) => (xs.length > 0 ? sumOf(xs.map((x, i) => term(x, ys[i]!))) : DIV0)),
  );

/** How far the chances of PROB may be from adding up to one. */
const CHANCES_TOLERANCE = 1e-7;

export const regression: Family = {
  CORREL: correlation,
  PEARSON: correlation,
  RSQ: ofMoments(({ xx, xy, yy }) => (xx > 0 && yy > 0 ? (xy / xx) * (xy / yy) : DIV0)),
  'COVARIANCE.P': ofMoments(({ xy, count }) => ratio(xy, count)),
  'COVARIANCE.S': ofMoments(({ xy, count }) => ratio(xy, count - 1)),
  INTERCEPT: ofMoments((moments) => lineAt(0, moments)),
  SLOPE: ofMoments(({ xx, xy }) => ratio(xy, xx)),
  STEYX: ofMoments(({ count, xx, unexplained }) => (count > 2 && xx > 0 ? Math.sqrt(unexplained / (count - 2)) : DIV0)),
  'FORECAST.LINEAR': tabular([toNumber, anArray, anArray], 3, (scope, x, ys, xs) =>
    withMoments(scope, ys, xs, (moments) => lineAt(x, moments)),
  ),

  SUMX2MY2: sumOverPairs((x, y) => x * x - y * y),
  SUMX2PY2: sumOverPairs((x, y) => x * x + y * y),
  SUMXMY2: sumOverPairs((x, y) => (x - y) * (x - y)),

  PROB: tabular([anArray, anArray, toNumber, toNumber], 3, (_, outcomes, weights, lowest, highest = lowest) =>
    withPairs(outcomes, weights, (xs, chances) =>
      chances.some((chance) => chance < 0 || chance > 1) || Math.abs(sumOf(chances) - 1) > CHANCES_TOLERANCE
        ? NUM
        : sumOf(chances.filter((_chance, i) => xs[i]! >= lowest && xs[i]! <= highest)),
    ),
  ),
};
