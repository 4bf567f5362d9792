/** The functions that give arrays, which spill. */
import { Matrix } from '../reference/grid.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { CALC, VALUE, isError } from '../values/scalar.ts';
import { define, type Family } from './definition.ts';

export const arrays: Family = {
  SEQUENCE: define(
    { parameters: ['value', 'value', 'value', 'value'], fewest: 1 },
    (_, tall = 1, wide = 1, from = 1, by = 1) => {
      const numbers = [tall, wide, from, by].map(toNumber);
      const error = numbers.find(isError);
      if (error) return error;
      const [height, width, start, step] = numbers as [number, number, number, number];
      if (height < 0 || width < 0) return VALUE;
      const [rows, columns] = [Math.trunc(height), Math.trunc(width)];
      return rows * columns === 0
        ? CALC
        : Matrix.build(rows, columns, (i, j) => fromNumber(start + (i * columns + j) * step));
    },
  ),

  TRANSPOSE: define({ parameters: ['array'] }, (scope, operand) => {
    const grid = scope.grid(operand ?? null);
    return Matrix.build(grid.columns, grid.rows, (i, j) => grid.at(j, i));
  }),
};
