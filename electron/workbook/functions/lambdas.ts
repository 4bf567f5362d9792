/** The functions that take a LAMBDA. */
import { Matrix, Range, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { Lambda, operandOf, type Term } from '../reference/terms.ts';
import { CALC, NA, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { isTable, toInteger, type Table } from './arguments.ts';
import { MAX_ARGUMENTS, type Family, type FunctionDefinition } from './definition.ts';

/** Declares a function whose last argument is a LAMBDA. */
function higherOrder(
  fewest: number,
  most: number,
  lambdaArity: (count: number) => number,
  body: (scope: Scope, lambda: Lambda, ...operands: Operand[]) => Term,
): FunctionDefinition {
  return {
    fewest,
    most,
    lambdaArity,
    call(expressions, scope) {
      const operands = expressions.slice(0, -1).map((expression) => scope.evaluateAsArray(expression));
      const lambda = scope.term(expressions.at(-1)!);
      if (!(lambda instanceof Lambda)) return isError(lambda) ? lambda : VALUE;
      return scope.calls.withHeadroom(() => body(scope, lambda, ...operands));
    },
  };
}

const tableOf = (operand: Operand): Table => (isTable(operand) ? operand : new Matrix(1, 1, [operand]));

/** A cell is passed as a reference, so that ROW and OFFSET work on it. */
function elementOf(table: Table, row: number, column: number): Operand {
  if (row >= table.rows || column >= table.columns) return NA;
  return table instanceof Range ? table.part(row, column, 1, 1) : table.at(row, column);
}

/** An array cannot hold arrays. */
function asElement(scope: Scope, term: Term): Scalar {
  const operand = operandOf(term);
  return isTable(operand) && operand.rows * operand.columns > 1 ? CALC : scope.first(operand);
}

/** With two arguments there is no initial value. */
const accumulating = (body: (scope: Scope, lambda: Lambda, initial: Term, table: Table) => Term): FunctionDefinition =>
  higherOrder(
    2,
    3,
    () => 2,
    (scope, lambda, ...operands) => body(scope, lambda, operands.at(-2) ?? null, tableOf(operands.at(-1) ?? null)),
  );

/** The parser makes nodes of their own of these. They are listed so that no defined name can take their place. */
const SYNTAX: FunctionDefinition = { fewest: 1, most: MAX_ARGUMENTS, call: () => VALUE };

export const lambdas: Family = {
  LAMBDA: SYNTAX,
  LET: { ...SYNTAX, fewest: 3 },

  MAP: higherOrder(
    2,
    MAX_ARGUMENTS,
    (count) => count - 1,
    (scope, lambda, ...operands) => {
      const tables = operands.map(tableOf);
      return Matrix.build(
        Math.max(...tables.map(({ rows }) => rows)),
        Math.max(...tables.map(({ columns }) => columns)),
        (i, j) => asElement(scope, lambda.apply(...tables.map((table) => elementOf(table, i, j)))),
      );
    },
  ),

  REDUCE: accumulating((_, lambda, total, table) => {
    for (let i = 0; i < table.rows; i++) {
      for (let j = 0; j < table.columns; j++) total = lambda.apply(total, elementOf(table, i, j));
    }
    return total;
  }),

  SCAN: accumulating((scope, lambda, total, table) =>
    Matrix.build(table.rows, table.columns, (i, j) =>
      asElement(scope, (total = lambda.apply(total, elementOf(table, i, j)))),
    ),
  ),

  BYROW: higherOrder(
    2,
    2,
    () => 1,
    (scope, lambda, operand) => {
      const table = tableOf(operand);
      return Matrix.build(table.rows, 1, (i) => asElement(scope, lambda.apply(table.part(i, 0, 1, table.columns))));
    },
  ),

  BYCOL: higherOrder(
    2,
    2,
    () => 1,
    (scope, lambda, operand) => {
      const table = tableOf(operand);
      return Matrix.build(1, table.columns, (_, j) => asElement(scope, lambda.apply(table.part(0, j, table.rows, 1))));
    },
  ),

  MAKEARRAY: higherOrder(
    3,
    3,
    () => 2,
    (scope, lambda, ...sizes) => {
      const [rows, columns] = sizes.map((size) => toInteger(scope.first(size)));
      if (typeof rows !== 'number' || typeof columns !== 'number') return [rows, columns].find(isError)!;
      if (rows < 1 || columns < 1) return VALUE;
      return Matrix.build(rows, columns, (i, j) => asElement(scope, lambda.apply(i + 1, j + 1)));
    },
  ),

  ISOMITTED: { fewest: 1, most: 1, call: ([argument], scope) => scope.isOmitted(argument!) },
};
