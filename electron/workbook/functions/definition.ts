/** How a worksheet function is declared. */
import type { Expression } from '../formula/expression.ts';
import type { Reference } from '../formula/formula.ts';
import { Matrix, Range, RangeArray, broadcast, isGrid, type Grid, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { Union, operandOf, type Term } from '../reference/terms.ts';
import { fromText } from '../reference/operators.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { NA, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { valuesIn } from './arguments.ts';

export const MAX_ARGUMENTS = 255;

export interface FunctionDefinition {
  readonly fewest: number;
  readonly most: number;
  /** Evaluates the arguments that it needs. */
  call(operands: readonly Expression[], scope: Scope): Term;
  /** Whether this call may read cells that its references do not cover. It must pass those to `scope.found`. */
  findsPrecedents?(operands: readonly Expression[], references: readonly (Reference | null)[]): boolean;
  /** Whether its result depends on the workbook's names, tables or sheets. */
  readonly readsStructure?: boolean;
  /** Whether every edit recalculates it. */
  readonly isVolatile?: boolean;
  /** Whether its result can depend on the formula's own row with no reference that shows it. */
  readonly readsOwnRow?: boolean;
  /** For one whose last argument is a LAMBDA: how many values it passes to that, given how many arguments it has. */
  lambdaArity?(count: number): number;
}

export type Family = Readonly<Record<string, FunctionDefinition>>;

/**
 * A `value` is one value; given an array, the function is applied to each element. A `range` is passed as it is.
 * An `array` is too, and is evaluated as an array even in a formula from before dynamic arrays. A `range` that
 * repeats by itself takes a union or a run of sheets too, as so many arguments. A `list` is an `array`
 * that takes them as one column, and `areas` one that takes them as they are.
 */
type Parameter = 'value' | 'range' | 'array' | 'list' | 'areas';

/** Undefined where the argument was left out or left empty. */
type Argument<P> = (P extends 'value' ? Scalar : P extends 'areas' ? Operand | Union : Operand) | undefined;

interface Signature<P extends readonly Parameter[]> {
  readonly parameters: P;
  /** How many must be given; by default all. */
  readonly fewest?: number;
  /** How many of the last parameters may be repeated, as a set. */
  readonly repeats?: number;
  /** Whether it is applied to each of an array of references, and may give one, as in `SUMIF(INDIRECT(list), 1)`. */
  readonly mapsReferences?: boolean;
}

/** The values that are not blank, in one column. */
function listOf(scope: Scope, { ranges }: Union): Matrix {
  const values = ranges.flatMap((range) => [...valuesIn(scope, range, () => false).filter((value) => value !== null)]);
  return new Matrix(Math.max(values.length, 1), 1, values.length > 0 ? values : [null]);
}

/** `arrays` has those of the operands that are to be taken a value at a time, by their places. */
function mapReferences(
  scope: Scope,
  operands: readonly Argument<'areas'>[],
  arrays: ReadonlyMap<number, Grid>,
  run: (operands: Argument<'areas'>[]) => Operand,
): Operand {
  const grids = operands.map((operand, i) =>
    operand instanceof RangeArray ? operand.places : (arrays.get(i) ?? null),
  );
  const results: Operand[] = [];
  const places = broadcast(grids, (elements) => {
    const each = operands.map((operand, i) => {
      const element = elements[i]!;
      if (!(operand instanceof RangeArray)) return arrays.has(i) ? element : operand;
      return typeof element === 'number' ? operand.elements[element] : element;
    });
    return results.push(run(each)) - 1;
  });
  if (isError(places)) return places;
  const values = results.map((result) => scope.first(result));
  return results.some((result) => result instanceof Range)
    ? new RangeArray(places, results, values)
    : new Matrix(places.rows, places.columns, values);
}

/** Declares a function whose arguments are all evaluated first. */
export function define<const P extends readonly Parameter[]>(
  { parameters, fewest = parameters.length, repeats = 0, mapsReferences = false }: Signature<P>,
  body: (scope: Scope, ...operands: { [I in keyof P]?: Argument<P[I]> }) => Operand,
): FunctionDefinition {
  const run = body as (scope: Scope, ...operands: Argument<'areas'>[]) => Operand;
  const kindAt = (i: number): Parameter =>
    parameters[i] ?? parameters[parameters.length - repeats + ((i - parameters.length) % repeats)]!;
  const firstSpread = repeats === 1 && parameters.at(-1) === 'range' ? parameters.length - 1 : Infinity;
  return {
    fewest,
    most: repeats > 0 ? MAX_ARGUMENTS : parameters.length,
    call(expressions, scope) {
      const arrays = new Map<number, Grid>();
      let operands = expressions.map((expression, i): Argument<'areas'> => {
        if (expression.type === 'missing') return undefined;
        if (i >= firstSpread || kindAt(i) === 'list' || kindAt(i) === 'areas') {
          const term = i >= firstSpread ? scope.term(expression) : scope.termAsArray(expression);
          if (!(term instanceof Union)) return operandOf(term);
          return kindAt(i) === 'list' ? listOf(scope, term) : term;
        }
        if (kindAt(i) === 'array') return scope.evaluateAsArray(expression);
        if (kindAt(i) === 'range') return scope.evaluate(expression);
        const value = scope.value(scope.evaluate(expression));
        if (!isGrid(value)) return value;
        arrays.set(i, value);
        return null;
      });
      if (firstSpread < Infinity && operands.some((operand) => operand instanceof Union))
        operands = operands.flatMap<Argument<'areas'>>((operand) =>
          operand instanceof Union ? operand.ranges : [operand],
        );
      if (mapsReferences && (arrays.size > 0 || operands.some((operand) => operand instanceof RangeArray)))
        return mapReferences(scope, operands, arrays, (each) => run(scope, ...each));
      if (arrays.size === 0) return run(scope, ...operands);
      const places = [...arrays.keys()];
      return broadcast([...arrays.values()], (elements) => {
        places.forEach((place, i) => (operands[place] = elements[i]));
        return scope.first(run(scope, ...operands));
      });
    },
  };
}

/** Turns a value into what a parameter takes. */
export type Reader<T> = (value: Scalar, scope: Scope) => T | CellError;

type Read<R> = { -readonly [I in keyof R]: R[I] extends Reader<infer T> ? Exclude<T, CellError> : never };

/**
 * Declares a function of single values, each with its reader. The first error among them is the result. An argument
 * left empty is a blank, and one left out takes the default that `body` gives it. A number out of range is #NUM!.
 */
export function typed<const R extends readonly Reader<unknown>[]>(
  readers: R,
  fewest: number,
  body: (scope: Scope, ...values: Read<R>) => Scalar,
  { emptyIsLeftOut } = { emptyIsLeftOut: false },
): FunctionDefinition {
  const run = body as (scope: Scope, ...values: unknown[]) => Scalar;
  return define({ parameters: readers.map(() => 'value' as const), fewest }, (scope, ...values) => {
    const read = values.map((value, i) =>
      emptyIsLeftOut && value === undefined && i >= fewest ? undefined : readers[i]!(value ?? null, scope),
    );
    const result = read.find(isError) ?? run(scope, ...read);
    return typeof result === 'number' ? fromNumber(result) : typeof result === 'string' ? fromText(result) : result;
  });
}

/** As `typed`, for those from Excel's Analysis ToolPak, which take no booleans, and an empty argument as left out. */
export function toolPak<const R extends readonly Reader<unknown>[]>(
  readers: R,
  fewest: number,
  body: (scope: Scope, ...values: Read<R>) => Scalar,
): FunctionDefinition {
  const strict = readers.map(
    (read): Reader<unknown> =>
      (value, scope) =>
        typeof value === 'boolean' ? VALUE : read(value, scope),
  );
  const definition = typed(strict, fewest, (scope, ...values) => body(scope, ...(values as Read<R>)), {
    emptyIsLeftOut: true,
  });
  return {
    ...definition,
    call: (operands, scope) =>
      operands.slice(0, fewest).some(({ type }) => type === 'missing') ? NA : definition.call(operands, scope),
  };
}

/** Declares a function of numbers. */
export const numeric = (fewest: number, most: number, body: (...numbers: number[]) => Scalar): FunctionDefinition =>
  typed(Array<Reader<number>>(most).fill(toNumber), fewest, (_, ...numbers) => body(...numbers));

/** Declares a function of one value of any kind. */
export const ofValue = (body: (value: Scalar) => Scalar): FunctionDefinition =>
  define({ parameters: ['value'] }, (_, value) => body(value ?? null));
