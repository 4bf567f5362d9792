/** Cutting, joining and refolding arrays. */
import { MAX_ARRAY_CELLS, Matrix, type Grid, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { toBoolean } from '../values/coercion.ts';
import { CALC, NA, NUM, REF, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { isTable, toInteger, valuesIn, type Operands, type Table } from './arguments.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';
import {
  aFallback,
  anArray,
  counting,
  elementOf,
  only,
  readEach,
  sizeOf,
  tabular,
  type TableReader,
} from './readers.ts';

/** The rows and columns after the distinct ones repeat the last of those, which keeps whole columns cheap. */
type Shape = Readonly<Record<'rows' | 'columns' | 'distinctRows' | 'distinctColumns', number>>;
export type View = Grid & Shape;

/** A function of rows serves for columns too, when it reads and builds through this. */
export interface Orientation {
  view(grid: Grid): View;
  build(shape: Shape, value: (row: number, column: number) => Scalar): Matrix | CellError;
}

const inFull = (rows: number, columns: number): Shape => ({
  rows,
  columns,
  distinctRows: rows,
  distinctColumns: columns,
});

export const BY_ROWS: Orientation = {
  view: (grid) => ({
    ...inFull(grid.rows, grid.columns),
    distinctRows: grid.distinctRows,
    at: (i, j) => grid.at(i, j),
  }),
  build: ({ rows, columns, distinctRows }, value) => Matrix.build(rows, columns, value, distinctRows),
};

export const BY_COLUMNS: Orientation = {
  view: (grid) => ({
    ...inFull(grid.columns, grid.rows),
    distinctColumns: grid.distinctRows,
    at: (i, j) => grid.at(j, i),
  }),
  build: ({ rows, columns, distinctColumns }, value) =>
    Matrix.build(columns, rows, (i, j) => value(j, i), distinctColumns),
};

/** The rows at some places of a view, and then the last of them `repeats` more times. */
export function pickRows(orientation: Orientation, view: View, places: readonly number[], repeats = 0): Operand {
  const shape = { ...view, rows: places.length + repeats, distinctRows: places.length };
  return places.length > 0 ? orientation.build(shape, (i, j) => view.at(places[i]!, j)) : CALC;
}

/** Keeps a range a range, so that a part of it is not read until it is needed. */
const aTable: TableReader<Table> = {
  parameter: 'array',
  read: (operand) => (isTable(operand) || isError(operand) ? operand : new Matrix(1, 1, [operand])),
};

type Span = readonly [first: number, length: number];

/** A negative count is from the far end. */
const cutter = (cut: (size: number, count: number) => Span): FunctionDefinition =>
  tabular([aTable, toInteger, toInteger], 1, (_, table, down?: number, across?: number) => {
    const [top, rows] = down === undefined ? [0, table.rows] : cut(table.rows, down);
    const [left, columns] = across === undefined ? [0, table.columns] : cut(table.columns, across);
    return rows > 0 && columns > 0 ? table.part(top, left, rows, columns) : CALC;
  });

const chooser = (orientation: Orientation): FunctionDefinition =>
  define({ parameters: ['array', 'array'], repeats: 1 }, (scope, source = null, ...lists) => {
    if (isError(source)) return source;
    const view = orientation.view(scope.grid(source));
    const aPlace = only(toInteger, (place) => place !== 0 && Math.abs(place) <= view.rows, VALUE);
    const read = lists.map((list) => readEach(scope.grid(list ?? null), (value) => aPlace(value, scope)));
    const places = read.flat().map((place) => (isError(place) ? place : place < 0 ? view.rows + place : place - 1));
    return places.find(isError) ?? pickRows(orientation, view, places as number[]);
  });

function stacked(scope: Scope, orientation: Orientation, operands: Operands): Operand {
  const views = operands.map((operand) => orientation.view(scope.grid(operand ?? null)));
  const rows = views.reduce((sum, view) => sum + view.rows, 0);
  const columns = Math.max(...views.map((view) => view.columns));
  const distinctColumns = Math.max(
    ...views.map((view) => (view.columns < columns ? view.columns + 1 : view.distinctColumns)),
  );
  return orientation.build({ ...inFull(rows, columns), distinctColumns }, (row, column) => {
    let part = 0;
    while (row >= views[part]!.rows) row -= views[part++]!.rows;
    return column < views[part]!.columns ? views[part]!.at(row, column) : NA;
  });
}

const stack = (orientation: Orientation): FunctionDefinition =>
  define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) => stacked(scope, orientation, operands));

const SKIPS_BLANKS = 1;
const SKIPS_ERRORS = 2;
const twoFlags = only(toInteger, (flags) => flags >= 0 && flags <= 3, VALUE);

const flattener = (orientation: Orientation): FunctionDefinition =>
  tabular([aTable, twoFlags, toBoolean], 1, (scope, table, skips = 0, byColumn = false) => {
    const keeps = (value: Scalar): boolean =>
      (skips & (value === null ? SKIPS_BLANKS : isError(value) ? SKIPS_ERRORS : 0)) === 0;
    const parts = byColumn ? Array.from({ length: table.columns }, (_, j) => table.part(0, j, table.rows, 1)) : [table];
    const values: Scalar[] = [];
    for (const part of parts) {
      for (const value of valuesIn(scope, part, keeps))
        if (keeps(value) && values.push(value) > MAX_ARRAY_CELLS) return CALC;
    }
    return values.length > 0 ? orientation.build(inFull(values.length, 1), (i) => values[i] as Scalar) : CALC;
  });

export const paddingOf = (scope: Scope, given?: { operand: Operand }): Scalar =>
  given ? scope.first(given.operand) : NA;

const wrapper = (orientation: Orientation): FunctionDefinition =>
  tabular([anArray, counting, aFallback], 2, (scope, line, length, given) => {
    if (line.rows > 1 && line.columns > 1) return VALUE;
    const padding = paddingOf(scope, given);
    return orientation.build(inFull(Math.ceil(sizeOf(line) / length), length), (i, j) =>
      i * length + j < sizeOf(line) ? elementOf(line, i * length + j) : padding,
    );
  });

/** `ends` has 1 for the leading lines and 2 for the trailing ones. */
function trimmed(size: number, distinct: number, ends: number, isFilled: (line: number) => boolean): Span {
  let [first, end] = [0, size];
  if (ends & 2 && !isFilled(distinct - 1)) for (end = distinct; end > 0 && !isFilled(end - 1);) end--;
  if (ends & 1) while (first < end && !isFilled(first)) first = first + 1 < distinct ? first + 1 : end;
  return [first, end - first];
}

function hasValue(count: number, at: (index: number) => Scalar): boolean {
  for (let index = 0; index < count; index++) if (at(index) !== null) return true;
  return false;
}

export const shaping: Family = {
  CHOOSECOLS: chooser(BY_COLUMNS),
  CHOOSEROWS: chooser(BY_ROWS),
  DROP: { ...cutter((size, count) => [Math.max(count, 0), size - Math.abs(count)]), fewest: 2 },
  TAKE: {
    ...cutter((size, count) => [count < 0 ? Math.max(size + count, 0) : 0, Math.min(Math.abs(count), size)]),
    fewest: 2,
  },
  HSTACK: stack(BY_COLUMNS),
  VSTACK: stack(BY_ROWS),
  TOCOL: flattener(BY_ROWS),
  TOROW: flattener(BY_COLUMNS),
  WRAPCOLS: wrapper(BY_COLUMNS),
  WRAPROWS: wrapper(BY_ROWS),

  EXPAND: {
    ...tabular(
      [anArray, toInteger, toInteger, aFallback],
      1,
      (scope, grid, rows = grid.rows, columns = grid.columns, given) => {
        if (rows < grid.rows || columns < grid.columns) return VALUE;
        if (rows * columns > MAX_ARRAY_CELLS) return NUM;
        const padding = paddingOf(scope, given);
        return Matrix.build(rows, columns, (i, j) => (i < grid.rows && j < grid.columns ? grid.at(i, j) : padding));
      },
    ),
    fewest: 2,
  },

  TRIMRANGE: tabular([aTable, twoFlags, twoFlags], 1, (scope, table, rowEnds = 3, columnEnds = 3) => {
    const grid = scope.grid(table);
    const [top, rows] = trimmed(grid.rows, grid.distinctRows, rowEnds, (i) =>
      hasValue(grid.columns, (j) => grid.at(i, j)),
    );
    const [left, columns] = trimmed(grid.columns, grid.columns, columnEnds, (j) =>
      hasValue(grid.distinctRows, (i) => grid.at(i, j)),
    );
    return rows > 0 && columns > 0 ? table.part(top, left, rows, columns) : REF;
  }),
};
