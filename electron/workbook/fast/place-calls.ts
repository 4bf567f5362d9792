/** Bytecode for the functions that depend on where the formula stands: line numbers, and random numbers. */
import type { Axis } from '../../api/grid.ts';
import { someNode } from '../formula/expression.ts';
import { constantLength, lineAt, type Edge } from '../formula/formula.ts';
import { editionOf, isDraw, streamOf } from '../functions/volatile.ts';
import type { Compiler, Emit } from './compiler.ts';
import { wholeBetween } from './library-calls.ts';
import { REASONS, demand } from './obstacles.ts';

const OWN: Edge = { base: 0, step: 1 };

/** The line that an edge is at, counted from `first`. */
function line(compiler: Compiler, axis: Axis, edge: Edge, first: number): void {
  const { out } = compiler;
  if (edge.step === 0 || axis === 'columns' || compiler.flavour === 'cell') {
    out.constant(({ own }) => lineAt(edge, axis === 'rows' ? own.row : own.column) + first);
  } else {
    out.emit('Row', 0);
    if (edge.base + first === 0) return;
    out.constant(edge.base + first);
    out.emit('Add', 2);
  }
}

const lineNumber =
  (axis: Axis): Emit =>
  (compiler, [operand]) => {
    const span = operand && compiler.reference(operand)[axis];
    demand(!span || constantLength(span) === 1, REASONS.arrayResult);
    line(compiler, axis, span?.[0] ?? OWN, 1);
  };

const lineCount =
  (axis: Axis): Emit =>
  (compiler, [operand]) => {
    for (const edge of compiler.reference(operand)[axis]) line(compiler, axis, edge, 0);
    compiler.out.emit('Subtract', 2);
    compiler.out.emit('Abs', 1);
    compiler.out.constant(1);
    compiler.out.emit('Add', 2);
  };

const draw: Emit = (compiler, operands) => {
  compiler.out.constant(editionOf);
  compiler.out.constant(streamOf);
  line(compiler, 'rows', OWN, 0);
  compiler.out.constant(compiler.drawNumber(operands));
  compiler.out.call('Uniform', 4);
};

export const PLACE_CALLS: ReadonlyMap<string, Emit> = new Map(
  Object.entries<Emit>({
    ROW: lineNumber('rows'),
    ROWS: lineCount('rows'),
    COLUMN: lineNumber('columns'),
    COLUMNS: lineCount('columns'),
    RAND: draw,
    RANDBETWEEN(compiler, operands) {
      demand(!operands.some((operand) => someNode(operand, isDraw)), REASONS.nestedDraw);
      wholeBetween(draw)(compiler, operands);
    },
  }),
);
