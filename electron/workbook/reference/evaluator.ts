/** The reference evaluator: complete, plain, and the meaning that the fast evaluators must match bit for bit. */
import { cellArea, hull, intersection } from '../../api/grid.ts';
import type { Call, Expression, ReferenceOperator } from '../formula/expression.ts';
import { reach } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import type { Calculation } from '../model/calculation.ts';
import { CALC, NAME, NULL, REF, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { MAX_ARRAY_CELLS, Matrix, Range, broadcast, isGrid, stretched, type Grid, type Operand } from './grid.ts';
import { applyBinary, applyUnary } from './operators.ts';
import { Scope, type Cells } from './scope.ts';

export class Evaluator extends Scope {
  readonly #calculation: Calculation;

  constructor(cells: Cells, calculation: Calculation, own: Place) {
    super(cells, own, calculation.mode === 'legacy');
    this.#calculation = calculation;
  }

  /** The cell's value, or the array that it spills. */
  result(): Scalar | Grid {
    const { expression, mode } = this.#calculation;
    const operand = this.evaluate(expression);
    let value = mode === 'legacy' ? this.single(operand) : this.value(operand);
    if (typeof mode === 'object') {
      const computed = value;
      value = this.value(Matrix.build(mode.rows, mode.columns, (i, j) => stretched(computed, i, j)));
    }
    if (isGrid(value) && value.rows * value.columns > MAX_ARRAY_CELLS) return CALC;
    return value ?? 0;
  }

  evaluate(expression: Expression): Operand {
    switch (expression.type) {
      case 'literal':
        return expression.value;
      case 'missing':
        return null;
      case 'name':
        return NAME;
      case 'array':
        return new Matrix(expression.rows.length, expression.rows[0]!.length, expression.rows.flat());
      case 'reference': {
        const reference = this.#calculation.references[expression.slot];
        return reference ? new Range(reference.sheet, reach(reference, cellArea(this.own.row, this.own.column))) : REF;
      }
      case 'unary': {
        const { operator, operands } = expression;
        if (operator === '+') return this.evaluate(operands[0]);
        const value = this.value(this.evaluate(operands[0]));
        return isGrid(value)
          ? broadcast([value], ([x]) => applyUnary(operator, x as Scalar))
          : applyUnary(operator, value);
      }
      case 'binary': {
        const { operator, operands, snaps = false } = expression;
        if (operator === ':' || operator === ' ' || operator === ',') {
          return this.#combine(operator, this.evaluate(operands[0]), this.evaluate(operands[1]));
        }
        const left = this.value(this.evaluate(operands[0]));
        const right = this.value(this.evaluate(operands[1]));
        if (isGrid(left) || isGrid(right)) {
          return broadcast([left, right], ([x, y]) => applyBinary(operator, x as Scalar, y as Scalar, snaps));
        }
        const result = applyBinary(operator, left, right, snaps);
        if (operator === '&') this.cells.concatenated?.(left, right, result);
        return result;
      }
      case 'call':
        return this.#call(expression);
    }
  }

  #combine(operator: ReferenceOperator, left: Operand, right: Operand): Operand {
    if (isError(left)) return left;
    if (isError(right)) return right;
    if (!(left instanceof Range && right instanceof Range) || left.sheet !== right.sheet || operator === ',')
      return VALUE;
    if (operator === ':') return this.found(new Range(left.sheet, hull(left.area, right.area)));
    const shared = intersection(left.area, right.area);
    return shared ? new Range(left.sheet, shared) : NULL;
  }

  #call({ name, operands }: Call): Operand {
    const definition = FUNCTIONS.get(name);
    if (!definition) return NAME;
    return operands.length < definition.fewest || operands.length > definition.most
      ? VALUE
      : definition.call(operands, this);
  }
}
