/** The functions that reduce ranges to one value. */
import { emptySummary, foldGrid, join, summaryOfCell, type Statistic } from '../reference/fold.ts';
import { Matrix, Range, type Operand } from '../reference/grid.ts';
import { applyBinary } from '../reference/operators.ts';
import type { Scope } from '../reference/scope.ts';
import { readBoolean, toNumber } from '../values/coercion.ts';
import { VALUE, isError, type Scalar } from '../values/scalar.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';

type Operands = readonly (Operand | undefined)[];

/** Text and booleans count when they are given directly, though not in cells or arrays. */
function summaryOfArgument(statistic: Statistic, value: Scalar): Scalar {
  if (statistic !== 'all' && statistic !== 'any') return summaryOfCell(statistic, toNumber(value));
  return summaryOfCell(statistic, typeof value === 'string' ? (readBoolean(value) ?? null) : (value ?? false));
}

function fold(scope: Scope, statistic: Statistic, operands: Operands): Scalar {
  let summary = emptySummary(statistic);
  for (const operand of operands) {
    if (operand instanceof Range || operand instanceof Matrix) {
      const grid = scope.grid(operand);
      summary = foldGrid(statistic, summary, grid, scope.cells.caches?.folds(grid, statistic));
    } else {
      summary = join(statistic, summary, summaryOfArgument(statistic, operand ?? null));
    }
  }
  return summary;
}

const overRanges = (body: (scope: Scope, operands: Operands) => Scalar): FunctionDefinition =>
  define({ parameters: ['range'], repeats: 1 }, (scope, ...operands) => body(scope, operands));

function countFilled(scope: Scope, operand: Operand | undefined): number {
  if (!(operand instanceof Range || operand instanceof Matrix)) return 1;
  const grid = scope.grid(operand);
  let count = 0;
  for (let row = 0; row < grid.distinctRows; row++) {
    const repeats = row === grid.distinctRows - 1 ? grid.rows - row : 1;
    for (let column = 0; column < grid.columns; column++) count += grid.at(row, column) === null ? 0 : repeats;
  }
  return count;
}

function sumProduct(scope: Scope, operands: Operands): Scalar {
  const grids = operands.map((operand) => scope.grid(operand === undefined ? VALUE : operand));
  const { rows, columns } = grids[0]!;
  if (grids.some((grid) => grid.rows !== rows || grid.columns !== columns)) return VALUE;
  const distinctRows = Math.max(...grids.map((grid) => grid.distinctRows));
  const term = (row: number, column: number): Scalar =>
    grids
      .map((grid) => summaryOfCell('sum', grid.at(row, column)))
      .reduce((product, factor) => applyBinary('*', product, factor, false));
  const terms = Matrix.build(rows, columns, term, distinctRows);
  return isError(terms) ? terms : foldGrid('sum', 0, terms);
}

export const aggregate: Family = {
  AND: overRanges((scope, operands) => fold(scope, 'all', operands) ?? VALUE),
  AVERAGE: overRanges((scope, operands) =>
    applyBinary('/', fold(scope, 'sum', operands), fold(scope, 'count', operands), false),
  ),
  COUNT: overRanges((scope, operands) => fold(scope, 'count', operands)),
  COUNTA: overRanges((scope, operands) =>
    operands.reduce<number>((count, operand) => count + countFilled(scope, operand), 0),
  ),
  MAX: overRanges((scope, operands) => fold(scope, 'max', operands) ?? 0),
  MIN: overRanges((scope, operands) => fold(scope, 'min', operands) ?? 0),
  OR: overRanges((scope, operands) => fold(scope, 'any', operands) ?? VALUE),
  SUM: overRanges((scope, operands) => fold(scope, 'sum', operands)),
  SUMPRODUCT: define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) => sumProduct(scope, operands)),
};
