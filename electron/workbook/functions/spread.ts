/** VAR and STDEV, summed in the order that every evaluator uses. The twin is native/sheet/semantics/statistics.hpp. */
import { sumOf, type Vector } from '../numeric/linear.ts';
import { BLOCK_ROWS, BlockSum } from '../reference/fold.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber } from '../values/coercion.ts';
import { DIV0, isError, type CellError } from '../values/scalar.ts';
import { TOTALS, type Reducer } from './aggregate.ts';
import { isTable, numbersIn, type Operands } from './arguments.ts';
import { rememberedOf } from './memory.ts';

/** The numbers of a lone range by blocks of its rows. Any other arguments make one block. None may hold an error. */
function blocksOf(scope: Scope, operands: Operands): Vector[] {
  const grid = operands.length === 1 && isTable(operands[0]) ? scope.grid(operands[0]) : undefined;
  if (!grid?.source) return [numbersIn(scope, operands) as Vector];
  const blocks: number[][] = [];
  for (let row = 0; row < grid.distinctRows; row++) {
    const block = (blocks[Math.floor(row / BLOCK_ROWS)] ??= []);
    for (let column = 0; column < grid.columns; column++) {
      const value = grid.at(row, column);
      if (typeof value === 'number') block.push(value);
    }
  }
  return blocks;
}

function total(blocks: readonly Vector[], term: (x: number) => number): number | CellError {
  const sum = new BlockSum();
  blocks.forEach((block, index) => sum.add(index * BLOCK_ROWS, fromNumber(sumOf(block.map(term)))));
  return sum.total() as number | CellError;
}

/** A sample has `lost` one degree of freedom to its mean, and a population none. */
function variance(scope: Scope, operands: Operands, lost: number): number | CellError {
  const sum = TOTALS.SUM(scope, operands) as number | CellError;
  if (isError(sum)) return sum;
  const blocks = blocksOf(scope, operands);
  const count = sumOf(blocks.map(({ length }) => length));
  if (count <= lost) return DIV0;
  // A first pass takes the rounding out of the mean, so that equal numbers have no spread.
  const rough = sum / count;
  const excess = total(blocks, (x) => x - rough);
  if (isError(excess)) return excess;
  const mean = rough + excess / count;
  const squares = total(blocks, (x) => (x - mean) * (x - mean));
  return isError(squares) ? squares : squares / (count - lost);
}

const spread =
  (lost: number, finish: (square: number) => number): Reducer =>
  (scope, operands) => {
    const square = rememberedOf(scope, `variance ${lost}`, operands, () => variance(scope, operands, lost));
    return isError(square) ? square : finish(square);
  };

export const SPREADS = {
  'STDEV.P': spread(0, Math.sqrt),
  'STDEV.S': spread(1, Math.sqrt),
  'VAR.P': spread(0, (square) => square),
  'VAR.S': spread(1, (square) => square),
};
