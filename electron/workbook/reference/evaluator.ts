/** The reference evaluator: complete, plain, and the meaning that the fast evaluators must match bit for bit. */
import { cellArea, hull, intersection } from '../../api/grid.ts';
import { depthOf, type Call, type Expression, type ReferenceOperator } from '../formula/expression.ts';
import { reach } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import type { Calculation } from '../model/calculation.ts';
import { CALC, NAME, NULL, REF, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { SEGMENT_DEPTH } from './calls.ts';
import {
  DeferredMatrix,
  MAX_ARRAY_CELLS,
  Matrix,
  Range,
  broadcast,
  isGrid,
  stretched,
  type Grid,
  type Operand,
} from './grid.ts';
import { applyBinary, applyUnary } from './operators.ts';
import { Scope, type Cells } from './scope.ts';
import { Lambda, Union, operandOf, type Term } from './terms.ts';

/** A union of a union with itself doubles. */
const MAX_AREAS = 2048;

/** The innermost variable. Its value is undefined if it is a parameter that was left out. */
interface Variable {
  readonly name: string;
  readonly value: Term | undefined;
  readonly outer: Variable | undefined;
}

const isReferenceOperator = (operator: string): operator is ReferenceOperator =>
  operator === ':' || operator === ' ' || operator === ',';

const rangesOf = (term: Term): readonly Range[] | undefined =>
  term instanceof Range ? [term] : term instanceof Union && !term.spansSheets ? term.ranges : undefined;

/** Whether only operators on values lie between the two. */
const isOperatedOnBy = (root: Expression, node: Expression): boolean =>
  root === node ||
  ((root.type === 'unary' || root.type === 'binary') && root.operands.some((operand) => isOperatedOnBy(operand, node)));

export class Evaluator extends Scope {
  readonly #calculation: Calculation;
  #variables: Variable | undefined;

  constructor(cells: Cells, calculation: Calculation, own: Place) {
    super(cells, own, calculation.mode === 'legacy');
    this.#calculation = calculation;
  }

  get formula(): Expression {
    return this.#calculation.expression;
  }

  /** The cell's value, or the array that it spills. */
  result(): Scalar | Grid {
    const { expression, mode, depth } = this.#calculation;
    const operand = depth < SEGMENT_DEPTH ? this.evaluate(expression) : this.#evaluateWithCalls(expression);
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
      case 'structured':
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
          ? broadcast([value], ([x]) => applyUnary(operator, x as Scalar), this.#matrixFor(expression))
          : applyUnary(operator, value);
      }
      case 'binary': {
        const { operator, operands, snaps = false } = expression;
        if (isReferenceOperator(operator)) return operandOf(this.term(expression));
        const left = this.value(this.evaluate(operands[0]));
        const right = this.value(this.evaluate(operands[1]));
        if (isGrid(left) || isGrid(right)) {
          return broadcast(
            [left, right],
            ([x, y]) => applyBinary(operator, x as Scalar, y as Scalar, snaps),
            this.#matrixFor(expression),
          );
        }
        const result = applyBinary(operator, left, right, snaps);
        if (operator === '&') this.cells.concatenated?.(left, right, result);
        return result;
      }
      case 'call':
        return operandOf(this.#call(expression));
      default:
        return operandOf(this.term(expression));
    }
  }

  term(expression: Expression): Term {
    switch (expression.type) {
      case 'call':
        return this.#call(expression);
      case 'binary': {
        const { operator, operands } = expression;
        if (!isReferenceOperator(operator)) return this.evaluate(expression);
        return this.#combine(operator, this.term(operands[0]), this.term(operands[1]));
      }
      case 'sheets': {
        const ranges = expression.operands.map((operand) => this.evaluate(operand) as Range);
        return ranges.length === 1 ? ranges[0]! : new Union(ranges, true);
      }
      case 'variable':
        return this.#lookUp(expression.name) ?? null;
      case 'let': {
        let variables = this.#variables;
        for (const [i, name] of expression.names.entries())
          variables = { name, value: this.#termWith(variables, expression.operands[i]!), outer: variables };
        return this.#termWith(variables, expression.operands.at(-1)!);
      }
      case 'lambda':
        return this.#close(expression);
      case 'defined': {
        const meaning = this.#calculation.definitions[expression.index]!;
        return this.calls.call(() => this.#termWith(undefined, meaning), depthOf(meaning));
      }
      case 'apply': {
        const [callee, ...values] = expression.operands.map((operand) =>
          this.isOmitted(operand) ? undefined : this.#termWith(this.#variables, operand),
        );
        return callee instanceof Lambda ? callee.apply(...values) : isError(callee) ? callee : VALUE;
      }
      default:
        return this.evaluate(expression);
    }
  }

  isOmitted(expression: Expression): boolean {
    return (
      expression.type === 'missing' || (expression.type === 'variable' && this.#lookUp(expression.name) === undefined)
    );
  }

  /** A function may read an element many times, but the operators that end a formula read each about once. */
  #matrixFor(operation: Expression): Pick<typeof Matrix, 'build'> {
    const { expression, depth } = this.#calculation;
    return depth < SEGMENT_DEPTH && isOperatedOnBy(expression, operation) ? DeferredMatrix : Matrix;
  }

  #evaluateWithCalls(expression: Expression): Operand {
    const { intersects } = this;
    const start = (): Term => {
      [this.#variables, this.intersects] = [undefined, intersects];
      return this.term(expression);
    };
    return operandOf(this.calls.run(start, depthOf(expression)));
  }

  #lookUp(name: string): Term | undefined {
    let variable = this.#variables;
    while (variable && variable.name !== name) variable = variable.outer;
    return variable?.value;
  }

  /** LET and LAMBDA came with dynamic arrays, and never intersect. */
  #termWith(variables: Variable | undefined, expression: Expression): Term {
    const before = this.#variables;
    this.#variables = variables;
    const term = this.termAsArray(expression);
    this.#variables = before;
    return term;
  }

  #close({ parameters, required, operands: [body] }: Expression & { type: 'lambda' }): Lambda {
    const captured = this.#variables;
    const depth = depthOf(body);
    return new Lambda((...values) => {
      if (values.length < required || values.length > parameters.length) return VALUE;
      const variables = parameters.reduce<Variable | undefined>(
        (outer, name, i) => ({ name, value: values[i], outer }),
        captured,
      );
      return this.calls.call(() => this.#termWith(variables, body), depth);
    });
  }

  #combine(operator: ReferenceOperator, left: Term, right: Term): Term {
    if (isError(left)) return left;
    if (isError(right)) return right;
    const [ours, theirs] = [rangesOf(left), rangesOf(right)];
    if (!ours || !theirs || ours[0]!.sheet !== theirs[0]!.sheet) return VALUE;
    const { sheet } = ours[0]!;
    const all = [...ours, ...theirs];
    if (operator === ',') return all.length > MAX_AREAS ? VALUE : new Union(all);
    if (operator === ':') return this.found(new Range(sheet, all.map(({ area }) => area).reduce(hull)));
    const shared = ours
      .flatMap((one) => theirs.flatMap((other) => intersection(one.area, other.area) ?? []))
      .map((area) => new Range(sheet, area));
    return shared.length > MAX_AREAS ? VALUE : shared.length > 1 ? new Union(shared) : (shared[0] ?? NULL);
  }

  #call({ name, operands }: Call): Term {
    const definition = FUNCTIONS.get(name);
    if (!definition) return NAME;
    return operands.length < definition.fewest || operands.length > definition.most
      ? VALUE
      : definition.call(operands, this);
  }
}
