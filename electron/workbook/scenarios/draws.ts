/** RAND and RANDBETWEEN in a layout. They draw for the formula's own cell, under each scenario's key. */
import type { Emit } from '../fast/compiler.ts';
import { wholeBetween } from '../fast/library-calls.ts';
import type { Call, Expression } from '../formula/expression.ts';
import { editionOf, streamOf } from '../functions/volatile.ts';
import type { Draft } from './draft.ts';

/** `operands` are those of the call, rewritten. */
export function draw(draft: Draft, call: Call, operands: readonly Expression[]): Expression {
  const { layout, redraws } = draft.workshop;
  const editions = redraws ? draft.column((layout.editions ??= layout.take())) : undefined;
  const uniform: Emit = (compiler) => {
    const { out } = compiler;
    if (editions) compiler.value(editions);
    else out.constant(editionOf);
    out.constant(streamOf);
    out.constant(draft.cell.row);
    out.constant(compiler.drawNumber(call.operands));
    out.call('Uniform', 4);
  };
  const emit = call.name === 'RAND' ? uniform : wholeBetween(uniform);
  return draft.column(draft.step((compiler) => emit(compiler, operands)));
}
