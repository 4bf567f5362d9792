/** The least-squares line through pairs of numbers. */
import type { Grid } from '../reference/grid.ts';
import { fromNumber } from '../values/coercion.ts';
import { DIV0, NA, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';

const elementOf = (grid: Grid, index: number): Scalar =>
  grid.at(Math.floor(index / grid.columns), index % grid.columns);

/** A pair is left out unless both are numbers. */
function numberPairs(ys: Grid, xs: Grid): { x: number; y: number }[] | CellError {
  if (ys.rows * ys.columns !== xs.rows * xs.columns) return NA;
  const filled = (grid: Grid): number => (grid.source ? grid.distinctRows : grid.rows) * grid.columns;
  const pairs = [];
  for (let index = 0, end = Math.max(filled(ys), filled(xs)); index < end; index++) {
    const [y, x] = [elementOf(ys, index), elementOf(xs, index)];
    if (isError(y)) return y;
    if (isError(x)) return x;
    if (typeof x === 'number' && typeof y === 'number') pairs.push({ x, y });
  }
  return pairs;
}

const fitted = (report: (slope: number, meanX: number, meanY: number) => number): FunctionDefinition =>
  define({ parameters: ['array', 'array'] }, (scope, ys, xs) => {
    const pairs = numberPairs(scope.grid(ys ?? null), scope.grid(xs ?? null));
    if (isError(pairs)) return pairs;
    const sum = (term: (pair: { x: number; y: number }) => number): number =>
      pairs.reduce((total, pair) => total + term(pair), 0);
    const meanX = sum(({ x }) => x) / pairs.length;
    const meanY = sum(({ y }) => y) / pairs.length;
    const spread = sum(({ x }) => (x - meanX) * (x - meanX));
    return spread === 0
      ? DIV0
      : fromNumber(report(sum(({ x, y }) => (x - meanX) * (y - meanY)) / spread, meanX, meanY));
  });

export const regression: Family = {
  INTERCEPT: fitted((slope, meanX, meanY) => meanY - slope * meanX),
  SLOPE: fitted((slope) => slope),
};
