/** The functions that choose. An argument that is not chosen is not evaluated, so it makes no cycle. */
import type { Expression } from '../formula/expression.ts';
import { broadcast, isGrid, type Grid } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { operandOf, type Term } from '../reference/terms.ts';
import { compareValues, toBoolean, toNumber } from '../values/coercion.ts';
import { NA, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { MAX_ARGUMENTS, define, ofValue, type Family, type FunctionDefinition } from './definition.ts';

/** An argument left empty gives zero. */
const branch = (scope: Scope, expression: Expression): Term =>
  expression.type === 'missing' ? 0 : scope.term(expression);

const branchValue = (scope: Scope, expression: Expression): Scalar | Grid =>
  scope.value(operandOf(branch(scope, expression)));

/** `pick` turns the first argument into the place of the argument to return, or into the result itself. */
function chooser(
  fewest: number,
  most: number,
  pick: (first: Scalar, count: number) => number | { result: Scalar },
): FunctionDefinition {
  return {
    fewest,
    most,
    call(operands, scope) {
      const first = scope.value(scope.evaluate(operands[0]!));
      if (!isGrid(first)) {
        const choice = pick(first, operands.length);
        return typeof choice === 'number' ? branch(scope, operands[choice]!) : choice.result;
      }
      const rest = operands.slice(1).map((operand) => branchValue(scope, operand));
      return broadcast([first, ...rest], (values) => {
        const choice = pick(values[0] as Scalar, values.length);
        return typeof choice === 'number' ? (values[choice] as Scalar) : choice.result;
      });
    },
  };
}

const catcher = (catches: (error: CellError) => boolean): FunctionDefinition =>
  chooser(2, 2, (value) => (isError(value) && catches(value) ? 1 : { result: value }));

/**
 * Declares a function that tries its arguments in turn. `decide` reads those that it needs through `test`, and gives
 * the place of the one to return, or an error. If it reads an array, it is run again for each element.
 */
function cascade(
  fewest: number,
  decide: (test: (place: number) => Scalar, count: number) => number | CellError,
): FunctionDefinition {
  return {
    fewest,
    most: MAX_ARGUMENTS,
    call(operands, scope) {
      const known: (Scalar | Grid)[] = [];
      const valueAt = (place: number): Scalar | Grid => (known[place] ??= branchValue(scope, operands[place]!));
      const choice = decide((place) => {
        const value = valueAt(place);
        // An error ends the search.
        return isGrid(value) ? NA : value;
      }, operands.length);
      if (!known.some(isGrid)) return isError(choice) ? choice : branch(scope, operands[choice]!);
      return broadcast(
        operands.map((_, place) => valueAt(place)),
        (values) => {
          const chosen = decide((place) => values[place] as Scalar, values.length);
          return isError(chosen) ? chosen : (values[chosen] as Scalar);
        },
      );
    },
  };
}

export const logical: Family = {
  IF: chooser(2, 3, (first, count) => {
    const condition = toBoolean(first);
    return condition === true ? 1 : condition === false && count > 2 ? 2 : { result: condition };
  }),
  CHOOSE: chooser(2, MAX_ARGUMENTS, (first, count) => {
    const index = toNumber(first);
    return isError(index) ? { result: index } : index >= 1 && index < count ? Math.floor(index) : { result: VALUE };
  }),
  IFERROR: catcher(() => true),
  IFNA: catcher((error) => error === NA),
  IFS: cascade(2, (test, count) => {
    for (let place = 0; place + 1 < count; place += 2) {
      const condition = toBoolean(test(place));
      if (condition !== false) return condition === true ? place + 1 : condition;
    }
    return NA;
  }),
  SWITCH: cascade(3, (test, count) => {
    const subject = test(0);
    if (isError(subject)) return subject;
    for (let place = 1; place + 1 < count; place += 2) {
      const candidate = test(place);
      if (isError(candidate)) return candidate;
      if (compareValues(subject, candidate) === 0) return place + 1;
    }
    return count % 2 === 0 ? count - 1 : NA;
  }),
  NOT: ofValue((value) => {
    const truth = toBoolean(value);
    return isError(truth) ? truth : !truth;
  }),
  TRUE: define({ parameters: [] }, () => true),
  FALSE: define({ parameters: [] }, () => false),
};
