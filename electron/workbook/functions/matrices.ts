/** Products, determinants and inverses. */
import { determinant, dot, inverse, type Vector } from '../numeric/linear.ts';
import { Matrix, type Grid } from '../reference/grid.ts';
import { fromNumber } from '../values/coercion.ts';
import { NUM, VALUE, isError, type CellError } from '../values/scalar.ts';
import { toInteger } from './arguments.ts';
import type { Family } from './definition.ts';
import { arrayOf, only, readEach, strictlyNumber, tabular } from './readers.ts';

/** Every cell must be a number. */
export function rowsOf(grid: Grid): Vector[] | CellError {
  const numbers = readEach(grid, strictlyNumber);
  if (isError(numbers)) return numbers;
  return Array.from({ length: grid.rows }, (_, i) => numbers.slice(i * grid.columns, (i + 1) * grid.columns));
}

export const transposed = (rows: readonly Vector[]): Vector[] => rows[0]!.map((_, j) => rows.map((row) => row[j]!));

const aMatrix = arrayOf(rowsOf);
const aSquare = arrayOf((grid) => (grid.rows === grid.columns ? rowsOf(grid) : VALUE));

export const matrices: Family = {
  MDETERM: tabular([aSquare], 1, (_, rows) => determinant(rows)),
  MINVERSE: tabular([aSquare], 1, (_, rows) => {
    const inverted = inverse(rows);
    return inverted ? Matrix.build(rows.length, rows.length, (i, j) => fromNumber(inverted[i]![j]!)) : NUM;
  }),
  MMULT: tabular([aMatrix, aMatrix], 2, (_, left, right) => {
    if (left[0]!.length !== right.length) return VALUE;
    const columns = transposed(right);
    return Matrix.build(left.length, columns.length, (i, j) => fromNumber(dot(left[i]!, columns[j]!)));
  }),
  MUNIT: tabular([only(toInteger, (size) => size >= 1, VALUE)], 1, (_, size) =>
    Matrix.build(size, size, (i, j) => (i === j ? 1 : 0)),
  ),
};
