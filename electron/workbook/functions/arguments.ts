/** The ways that functions read their arguments. */
import { Matrix, Range, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { toNumber, toText } from '../values/coercion.ts';
import { isError, type CellError, type Scalar } from '../values/scalar.ts';

/** Undefined where an argument was left empty. */
export type Operands = readonly (Operand | undefined)[];
export type Table = Range | Matrix;

export const isTable = (operand: Operand | undefined): operand is Table =>
  operand instanceof Range || operand instanceof Matrix;

export function toInteger(value: Scalar): number | CellError {
  const number = toNumber(value);
  return isError(number) ? number : Math.trunc(number);
}

export const toTextOrError = (value: Scalar): string | CellError => (isError(value) ? value : toText(value));

/**
 * Row after row. A whole column ends in millions of equal rows, which are given only once unless they hold a value
 * whose repeats `matter`.
 */
export function* valuesIn(
  scope: Scope,
  operand: Operand | undefined,
  matter: (value: Scalar) => boolean,
): Generator<Scalar> {
  const grid = scope.grid(operand ?? null);
  const lastRow = Array.from({ length: grid.columns }, (_, column) => grid.at(grid.distinctRows - 1, column));
  const rows = lastRow.some(matter) ? grid.rows : grid.distinctRows;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < grid.columns; column++) yield grid.at(row, column);
  }
}

/** As SUM reads them: text and booleans count when they are given directly, though not in cells or arrays. */
export function numbersIn(scope: Scope, operands: Operands): number[] | CellError {
  const numbers: number[] = [];
  for (const operand of operands) {
    for (const value of valuesIn(scope, operand, (repeated) => typeof repeated === 'number')) {
      const read = isTable(operand) ? value : toNumber(value);
      if (isError(read)) return read;
      if (typeof read === 'number') numbers.push(read);
    }
  }
  return numbers;
}
