/** Gives each varying cell its column of a layout, and the steps that fill it. */
import { cellCount, cellName, height } from '../../api/grid.ts';
import { whyNotCompiled } from '../fast/compiler.ts';
import { Obstacle, REASONS, demand } from '../fast/obstacles.ts';
import { someNode } from '../formula/expression.ts';
import { quoteSheet } from '../formula/printer.ts';
import { isDraw } from '../functions/volatile.ts';
import { Draft, type Workshop } from './draft.ts';
import { Unbatchable } from './question.ts';
import { Rewriter } from './rewriting.ts';
import type { VaryingCell } from './variation.ts';

/** The reference reads such a range cell by cell for each scenario, where a recalculation keeps trees and indexes. */
const MOST_CELLS_READ = 2 ** 16;

/** Returns the column. */
function compileCell(workshop: Workshop, cell: VaryingCell, inputCount: number): number {
  const { calculation } = cell.group;
  const { expression, mode, findsPrecedents } = calculation;
  // Neither what these read nor what they draw can be taken apart, unless the whole formula compiles.
  const obstacle = (findsPrecedents || someNode(expression, isDraw)) && whyNotCompiled(calculation, 'cell');
  if (obstacle) throw new Obstacle(obstacle);
  demand(calculation.definitions.length === 0, REASONS.variables);
  demand(cellCount(cell.area) === 1, REASONS.arrayResult);
  demand(typeof mode !== 'object' || mode.rows * mode.columns === 1, REASONS.fixedArray);

  const draft = new Draft(workshop, cell);
  const rewritten = new Rewriter(draft).rewrite(expression);
  const reference = draft.referenceOf(rewritten);
  // A copy of a cell shares its column, unless that is an input, which may be blank.
  const copied = reference?.sheet === workshop.layout.sheet ? reference.columns[0].base : -1;
  if (copied >= inputCount && expression.type === 'reference') return copied;
  return draft.step((compiler) => {
    compiler.value(rewritten);
    if (rewritten.type === 'binary') return;
    compiler.out.constant(0);
    compiler.out.emit('IfBlank', 2);
  }, cell);
}

function checkReads({ variation }: Workshop, { reads }: VaryingCell): void {
  if (reads.some((read) => cellCount(variation.filledPart(read).area) > MOST_CELLS_READ))
    throw new Unbatchable('A formula reads a very long range that varies.');
}

/** Returns a sentence on the first cell that is left to the reference, if any is. */
export function lower(workshop: Workshop): string | undefined {
  const { layout, variation, model } = workshop;
  const inputCount = layout.width;
  let reason: string | undefined;
  for (const cell of variation.cells) {
    checkReads(workshop, cell);
    const { sheet, row, column, area } = cell;
    try {
      layout.assign(cell, compileCell(workshop, cell, inputCount));
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      reason ??= `${quoteSheet(model.book.sheetName(sheet))}!${cellName(row, column)} is left to the reference: ${error.message}`;
      const first = layout.take(cellCount(area));
      for (let i = 0; i < cellCount(area); i++)
        layout.assign(
          { sheet, row: row + (i % height(area)), column: column + Math.floor(i / height(area)) },
          first + i,
        );
      layout.steps.push({ column: first, cell });
    }
  }
  return reason;
}
