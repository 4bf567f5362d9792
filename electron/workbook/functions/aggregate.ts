/** The functions that reduce ranges to one value. */
import { emptySummary, foldGrid, join, summaryOfCell, type Folded } from '../reference/fold.ts';
import { Matrix, Range, type Grid } from '../reference/grid.ts';
import { applyBinary } from '../reference/operators.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, readBoolean, toNumber } from '../values/coercion.ts';
import { VALUE, isError, type Scalar } from '../values/scalar.ts';
import { isTable, numbersIn, valuesIn, type Operands } from './arguments.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';
import { mapValues } from './readers.ts';

/** Text and booleans count when they are given directly, though not in cells or arrays. */
function summaryOfArgument(statistic: Folded, value: Scalar): Scalar {
  if (statistic === 'filled') return 1;
  if (statistic !== 'all' && statistic !== 'any') return summaryOfCell(statistic, toNumber(value));
  return summaryOfCell(statistic, typeof value === 'string' ? (readBoolean(value) ?? null) : (value ?? false));
}

function fold(scope: Scope, statistic: Folded, operands: Operands): Scalar {
  let summary = emptySummary(statistic);
  for (const operand of operands) {
    if (isTable(operand)) {
      const grid = scope.grid(operand);
      summary = foldGrid(statistic, summary, grid, scope.cells.caches?.folds(grid, statistic));
    } else {
      summary = join(statistic, summary, summaryOfArgument(statistic, operand ?? null));
    }
  }
  return summary;
}

export type Reducer = (scope: Scope, operands: Operands) => Scalar;

export const overRanges = (body: Reducer): FunctionDefinition =>
  define({ parameters: ['range'], repeats: 1 }, (scope, ...operands) => body(scope, operands));

function countWhere(grid: Grid, test: (value: Scalar) => boolean): number {
  let count = 0;
  for (let row = 0; row < grid.distinctRows; row++) {
    const repeats = row === grid.distinctRows - 1 ? grid.rows - row : 1;
    for (let column = 0; column < grid.columns; column++) count += test(grid.at(row, column)) ? repeats : 0;
  }
  return count;
}

function product(scope: Scope, operands: Operands): Scalar {
  const factors = numbersIn(
    scope,
    operands.filter((operand) => operand !== undefined),
  );
  if (isError(factors)) return factors;
  return factors.length === 0 ? 0 : fromNumber(factors.reduce((all, factor) => all * factor));
}

function exclusiveOr(scope: Scope, operands: Operands): Scalar {
  let parity: boolean | undefined;
  for (const operand of operands) {
    for (const value of valuesIn(scope, operand, Boolean)) {
      const truth = isTable(operand) ? summaryOfCell('any', value) : summaryOfArgument('any', value);
      if (isError(truth)) return truth;
      if (truth !== null) parity = (parity ?? false) !== truth;
    }
  }
  return parity ?? VALUE;
}

function sumProduct(scope: Scope, operands: Operands): Scalar {
  const grids = operands.map((operand) => scope.grid(operand === undefined ? VALUE : operand));
  const { rows, columns } = grids[0]!;
  if (grids.some((grid) => grid.rows !== rows || grid.columns !== columns)) return VALUE;
  const distinctRows = Math.max(...grids.map((grid) => grid.distinctRows));
  const term = (row: number, column: number): Scalar =>
    grids
      .map((grid) => summaryOfCell('sum', grid.at(row, column)))
      .reduce((all, factor) => applyBinary('*', all, factor, false));
  const terms = Matrix.build(rows, columns, term, distinctRows);
  return isError(terms) ? terms : foldGrid('sum', 0, terms);
}

/** Those that SUBTOTAL and the database functions share. */
export const TOTALS = {
  AVERAGE: (scope, operands) => applyBinary('/', fold(scope, 'sum', operands), fold(scope, 'count', operands), false),
  COUNT: (scope, operands) => fold(scope, 'count', operands),
  COUNTA: (scope, operands) => fold(scope, 'filled', operands),
  MAX: (scope, operands) => fold(scope, 'max', operands) ?? 0,
  MIN: (scope, operands) => fold(scope, 'min', operands) ?? 0,
  PRODUCT: product,
  SUM: (scope, operands) => fold(scope, 'sum', operands),
} satisfies Record<string, Reducer>;

export const aggregate: Family = {
  ...mapValues(TOTALS, overRanges),
  AND: overRanges((scope, operands) => fold(scope, 'all', operands) ?? VALUE),
  COUNTBLANK: define({ parameters: ['range'] }, (scope, range) => {
    if (!(range instanceof Range)) return isError(range) ? range : VALUE;
    return countWhere(scope.grid(range), (value) => value === null || value === '');
  }),
  OR: overRanges((scope, operands) => fold(scope, 'any', operands) ?? VALUE),
  SUMPRODUCT: define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) => sumProduct(scope, operands)),
  PERCENTOF: define({ parameters: ['range', 'range'] }, (scope, part, whole) =>
    applyBinary('/', TOTALS.SUM(scope, [part]), TOTALS.SUM(scope, [whole]), false),
  ),
  XOR: overRanges(exclusiveOr),
};
