/** Arithmetic on single cells is most of what a large model holds. It is turned into closures once, and needs no evaluator. */
import type { Expression } from '../../workbook/formula/expression.ts';
import { lineAt } from '../../workbook/formula/formula.ts';
import type { Calculation } from '../../workbook/model/calculation.ts';
import type { Scalar } from '../../workbook/values/scalar.ts';
import type { Context } from './evaluator.ts';

export type PlainFormula = (row: number, column: number) => Scalar;

/** Undefined for any other formula. */
export function plainFormula(
  { cells, algebra }: Context,
  { expression, references, mode }: Calculation,
): PlainFormula | undefined {
  const compile = (node: Expression): PlainFormula | undefined => {
    if (node.type === 'literal') return () => node.value;
    if (node.type === 'reference') {
      const reference = references[node.slot];
      if (reference?.form !== 'cell') return undefined;
      const {
        sheet,
        rows: [down],
        columns: [across],
      } = reference;
      return (row, column) => cells.get(sheet, lineAt(down, row), lineAt(across, column));
    }
    if (node.type !== 'binary') return undefined;
    const { operator, operands, snaps } = node;
    if (operator === ':' || operator === ' ' || operator === ',') return undefined;
    const [left, right] = operands.map(compile);
    return left && right && ((row, column) => algebra.binary(operator, left(row, column), right(row, column), snaps));
  };
  return typeof mode === 'object' ? undefined : compile(expression);
}
