/**
 * A what-if formula gives what another cell would hold, if one or two input cells held trial values. It is written as
 * in OpenDocument: MULTIPLE.OPERATIONS(formula, input, trial[, input, trial]). A data table is a fill of them.
 */
import type { Expression } from './expression.ts';
import type { Reference } from './formula.ts';

export const WHAT_IF = 'MULTIPLE.OPERATIONS';

export interface WhatIf {
  readonly formula: Reference;
  readonly inputs: readonly Reference[];
  /** One for each input. */
  readonly trials: readonly Reference[];
}

/** Undefined unless the call is the whole formula, and each argument one cell. */
export function whatIfOf(expression: Expression, references: readonly (Reference | null)[]): WhatIf | undefined {
  if (expression.type !== 'call' || expression.name !== WHAT_IF) return undefined;
  const cells = expression.operands.map((operand) => (operand.type === 'reference' ? references[operand.slot] : null));
  if (![3, 5].includes(cells.length) || !cells.every((cell): cell is Reference => cell?.form === 'cell'))
    return undefined;
  const [formula, ...pairs] = cells;
  return {
    formula: formula!,
    inputs: pairs.filter((_, i) => i % 2 === 0),
    trials: pairs.filter((_, i) => i % 2 === 1),
  };
}
