/**
 * The reference evaluator, with arithmetic that goes on where a value depends on a decision. Whatever does not look at
 * such a value is left to the reference: names, LET and LAMBDA, lookups on constant keys, and every function of constants.
 */

import { literal, type Call, type Expression } from '../../workbook/formula/expression.ts';
import type { Place } from '../../workbook/formula/scanner.ts';
import type { FunctionDefinition } from '../../workbook/functions/definition.ts';
import { FUNCTIONS } from '../../workbook/functions/registry.ts';
import type { Calculation } from '../../workbook/model/calculation.ts';
import { Evaluator } from '../../workbook/reference/evaluator.ts';
import { broadcast, isGrid, type Operand, type Range } from '../../workbook/reference/grid.ts';
import type { Cells } from '../../workbook/reference/scope.ts';
import { operandOf, type Term } from '../../workbook/reference/terms.ts';
import type { Scalar } from '../../workbook/values/scalar.ts';
import { eachElement, type Algebra } from './algebra.ts';
import { carrierOf, type Carrier } from './carriers.ts';
import { Stuck, isStuck, isSymbolic, isVarying, stuckIn } from './symbols.ts';
import { Watch, type SymbolicScope } from './watch.ts';

const CHOICE = new Stuck('makes a choice that depends on a decision');
const LOOKUP = new Stuck('looks up or arranges values by one that depends on a decision');

export interface Context {
  readonly cells: Cells;
  readonly algebra: Algebra;
  /** What takes a function's place once it has met a symbolic value. */
  readonly rules: ReadonlyMap<FunctionDefinition, FunctionDefinition>;
  holdsSymbol(range: Range): boolean;
}

export class SymbolicEvaluator extends Evaluator implements SymbolicScope {
  readonly #context: Context;

  constructor(context: Context, calculation: Calculation, own: Place) {
    super(context.cells, calculation, own);
    this.#context = context;
  }

  holdsSymbol(range: Range): boolean {
    return this.#context.holdsSymbol(range);
  }

  override evaluate(expression: Expression): Operand {
    const { algebra } = this.#context;
    if (expression.type === 'binary') {
      const { operator, operands, snaps } = expression;
      if (operator === ':' || operator === ' ' || operator === ',') return super.evaluate(expression);
      const left = this.value(this.evaluate(operands[0]));
      const right = this.value(this.evaluate(operands[1]));
      return isGrid(left) || isGrid(right)
        ? broadcast([left, right], (pair) => algebra.binary(operator, pair[0]!, pair[1]!, snaps))
        : algebra.binary(operator, left, right, snaps);
    }
    if (expression.type === 'unary' && expression.operator !== '+') {
      const { operator, operands } = expression;
      return eachElement([this.value(this.evaluate(operands[0]))], ([x = null]) => algebra.unary(operator, x));
    }
    return expression.type === 'call' ? operandOf(this.term(expression)) : super.evaluate(expression);
  }

  override term(expression: Expression): Term {
    if (expression.type !== 'call') {
      const term = super.term(expression);
      return expression.type === 'binary' && expression.operator === ':' && isVarying(term) ? LOOKUP : term;
    }
    const { name, operands } = expression;
    const definition = FUNCTIONS.get(name);
    if (name === 'MAKEARRAY' && operands.slice(0, 2).some((size) => isSymbolic(this.first(this.evaluate(size)))))
      return LOOKUP;
    // MAP and its kind only pass values to a LAMBDA, whose body comes back here.
    if (
      !definition ||
      definition.lambdaArity ||
      operands.length < definition.fewest ||
      operands.length > definition.most
    )
      return super.term(expression);

    const carrier = carrierOf(name, operands.length);
    const watch = new Watch(this, operands, carrier);
    const rule = this.#context.rules.get(definition);
    const result = watch.attempt(definition, rule !== undefined);
    if (result !== undefined) return result;
    if (rule) return rule.call(operands, watch);
    if (carrier ? carrier.chooses : watch.isElementwise) return this.#byCases(expression, definition, watch, carrier);
    return firstStuckIn(watch, operands) ?? (carrier ? LOOKUP : stuckIn(name));
  }

  #byCases({ name, operands }: Call, definition: FunctionDefinition, watch: Watch, carrier?: Carrier): Operand {
    const failure = carrier ? CHOICE : stuckIn(name);
    const all = operands.map((operand) => watch.value(watch.evaluate(operand)));
    const isOneChoice = carrier && !all.some((value, place) => isGrid(value) && !carrier.carries(place));
    if (
      isOneChoice &&
      !haveOneShape(
        watch,
        operands.filter((_, place) => carrier.carries(place)),
      )
    )
      return failure;
    return eachElement(all, (values) => {
      const call = (known: readonly Scalar[]): Scalar => {
        const given = operands.map((operand, place) =>
          operand.type === 'missing' ? operand : literal((carrier?.carries(place) ? values : known)[place]!),
        );
        return this.first(operandOf(definition.call(given, this)));
      };
      const deciding = values.map((value, place) => (carrier?.carries(place) ? null : value));
      return deciding.some(isSymbolic) ? this.#context.algebra.byCases(deciding, call, failure) : call(deciding);
    });
  }
}

/** One choice between whole ranges is a choice for each element only if they line up. */
function haveOneShape(watch: Watch, branches: readonly Expression[]): boolean {
  const grids = branches.map((branch) => watch.grid(watch.evaluate(branch)));
  const { rows, columns } = watch.intersects ? { rows: 1, columns: 1 } : grids[0]!;
  return grids.every((grid) => grid.rows === rows && grid.columns === columns);
}

/** So that the cell to be named is the one where the trouble began. */
function firstStuckIn(watch: Watch, operands: readonly Expression[]): Stuck | undefined {
  return operands.map((operand) => watch.first(watch.evaluate(operand))).find(isStuck);
}
