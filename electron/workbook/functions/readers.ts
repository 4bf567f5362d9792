/** Declares functions that take ranges and arrays beside single values, each through its reader. */
import { MAX_ARRAY_CELLS, type Grid, type Operand } from '../reference/grid.ts';
import { fromText } from '../reference/operators.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { CALC, NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { numbersIn, toInteger } from './arguments.ts';
import { define, type FunctionDefinition, type Reader } from './definition.ts';

/** Turns a whole range or array into what a parameter takes. */
export interface TableReader<T> {
  readonly parameter: 'range' | 'array' | 'list';
  read(operand: Operand, scope: Scope): T | CellError;
}

type AnyReader = Reader<unknown> | TableReader<unknown>;

type Read<R> = {
  -readonly [I in keyof R]: R[I] extends Reader<infer T> | TableReader<infer T> ? Exclude<T, CellError> : never;
};

/** As `typed`, but an optional argument that is left empty takes its default, and the result may be an array. */
export function tabular<const R extends readonly AnyReader[]>(
  readers: R,
  fewest: number,
  body: (scope: Scope, ...values: Read<R>) => Operand,
): FunctionDefinition {
  const run = body as (scope: Scope, ...values: unknown[]) => Operand;
  const parameters = readers.map((reader) => (typeof reader === 'function' ? 'value' : reader.parameter));
  return define({ parameters, fewest }, (scope, ...operands) => {
    const values = operands.map((operand, i) => {
      const reader = readers[i]!;
      if (operand === undefined && i >= fewest) return undefined;
      return typeof reader === 'function'
        ? reader((operand ?? null) as Scalar, scope)
        : reader.read(operand ?? null, scope);
    });
    const result = values.find(isError) ?? run(scope, ...values);
    return typeof result === 'number' ? fromNumber(result) : typeof result === 'string' ? fromText(result) : result;
  });
}

/** Reads a table through its grid. */
export const arrayOf = <T>(read: (grid: Grid, scope: Scope) => T | CellError): TableReader<T> => ({
  parameter: 'array',
  read: (operand, scope) => (isError(operand) ? operand : read(scope.grid(operand), scope)),
});

export const anArray = arrayOf((grid) => grid);

/** The numbers in it, as SUM reads them. */
export const someNumbers: TableReader<readonly number[]> = {
  parameter: 'array',
  read: (operand, scope) => numbersIn(scope, [operand]),
};

/** A value that is wanted only in some cases, so that an error in it must wait until then. */
export const aFallback: TableReader<{ operand: Operand }> = { parameter: 'range', read: (operand) => ({ operand }) };

/** Refuses the numbers that fail a test. */
export const only =
  (read: Reader<number>, test: (x: number) => boolean, refusal = NUM): Reader<number> =>
  (value, scope) => {
    const x = read(value, scope);
    return isError(x) || test(x) ? x : refusal;
  };

export const positive = only(toNumber, (x) => x > 0);
export const notNegative = only(toNumber, (x) => x >= 0);
/** From 0, with any fraction dropped. */
export const natural: Reader<number> = (value, scope) => toInteger(notNegative(value, scope));
/** From 1, with any fraction dropped. */
export const counting = only(toInteger, (n) => n >= 1);

/** For a function from the Analysis ToolPak. */
export const noBoolean =
  <T>(read: Reader<T>): Reader<T> =>
  (value, scope) =>
    typeof value === 'boolean' ? VALUE : read(value, scope);

export const sizeOf = ({ rows, columns }: Grid): number => rows * columns;

/** Counted row after row. */
export const elementOf = (grid: Grid, index: number): Scalar =>
  grid.at(Math.floor(index / grid.columns), index % grid.columns);

/** Every value row after row, or the first error that reading them gives. */
export function readEach<T>(
  grid: Grid,
  read: (value: Scalar) => T | CellError,
  rows = grid.rows,
): readonly T[] | CellError {
  if (rows * grid.columns > MAX_ARRAY_CELLS) return CALC;
  const values: T[] = [];
  for (let index = 0; index < rows * grid.columns; index++) {
    const value = read(elementOf(grid, index));
    if (isError(value)) return value;
    values.push(value);
  }
  return values;
}

export const strictlyNumber = (value: Scalar): number | CellError =>
  typeof value === 'number' || isError(value) ? value : VALUE;

/** For declaring several functions from a table of what sets them apart. */
export const mapValues = <Table extends object, To>(
  table: Table,
  convert: (value: Table[keyof Table], name: string) => To,
): Record<keyof Table, To> =>
  Object.fromEntries(
    Object.entries(table).map(([name, value]) => [name, convert(value as Table[keyof Table], name)]),
  ) as Record<keyof Table, To>;
