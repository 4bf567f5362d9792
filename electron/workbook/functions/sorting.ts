/** Filtering, sorting and thinning the rows or the columns of an array. */
import { Matrix, type Grid, type Operand } from '../reference/grid.ts';
import { foldCase, toBoolean } from '../values/coercion.ts';
import { VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { toInteger } from './arguments.ts';
import { define, type Family } from './definition.ts';
import { aFallback, anArray, arrayOf, only, readEach, sizeOf, tabular } from './readers.ts';
import { orderAcrossTypes } from './search.ts';
import { BY_COLUMNS, BY_ROWS, pickRows, type Orientation, type View } from './shaping.ts';

const placesUpTo = (count: number): number[] => Array.from({ length: count }, (_, place) => place);

/** The way in which a line has one value for each row of an array. */
function orientationOf(grid: Grid, line: Grid): Orientation | undefined {
  if (line.columns === 1 && line.rows === grid.rows) return BY_ROWS;
  return line.rows === 1 && line.columns === grid.columns ? BY_COLUMNS : undefined;
}

interface SortKey {
  readonly view: Grid;
  readonly column: number;
  readonly direction: number;
}

/** Rows that tie keep their order, and blanks come last in either direction. */
function sorted(orientation: Orientation, view: View, keys: readonly SortKey[]): Operand {
  // The blank rows that end a whole column are in place already.
  const endsBlank = keys.every((key) => key.view.at(view.rows - 1, key.column) === null);
  const count = endsBlank ? Math.max(view.distinctRows, ...keys.map((key) => key.view.distinctRows)) : view.rows;
  const places = placesUpTo(count);
  for (const key of keys.toReversed()) {
    const values = placesUpTo(count).map((row) => key.view.at(row, key.column));
    places.sort((i, j) => {
      const [a, b] = [values[i] as Scalar, values[j] as Scalar];
      return orderAcrossTypes(a, b) * (a === null || b === null ? 1 : key.direction);
    });
  }
  return pickRows(orientation, view, places, view.rows - count);
}

const aDirection = only(toInteger, (direction) => Math.abs(direction) === 1, VALUE);
const directions = arrayOf((grid, scope) => readEach(grid, (value) => aDirection(value, scope)));
const integers = arrayOf((grid) => readEach(grid, toInteger));

/** Equal for the rows that UNIQUE takes to be the same. */
function identityOf(view: View, row: number): Scalar {
  const folded = (column: number): Scalar => {
    const value = view.at(row, column);
    return typeof value === 'string' ? foldCase(value) : value;
  };
  return view.columns === 1 ? folded(0) : JSON.stringify(placesUpTo(view.distinctColumns).map(folded));
}

export const sorting: Family = {
  FILTER: tabular([anArray, anArray, aFallback], 2, (_, grid, given, otherwise?: { operand: Operand }) => {
    // One condition stands for every row.
    const conditions = sizeOf(given) === 1 ? new Matrix(grid.rows, 1, [given.at(0, 0)]) : given;
    const orientation = orientationOf(grid, conditions);
    if (!orientation) return VALUE;
    const [view, line] = [orientation.view(grid), orientation.view(conditions)];
    const count = Math.max(view.distinctRows, line.distinctRows);
    const kept = readEach(line, toBoolean, count);
    if (isError(kept)) return kept;
    const places = placesUpTo(count).filter((place) => kept[place]);
    if (places.length === 0 && otherwise) return otherwise.operand;
    return pickRows(orientation, view, places, kept.at(-1) ? view.rows - count : 0);
  }),

  SORT: tabular(
    [anArray, integers, directions, toBoolean],
    1,
    (_, grid, indexes = [1], ways = [1], byColumn = false) => {
      const orientation = byColumn ? BY_COLUMNS : BY_ROWS;
      const view = orientation.view(grid);
      if (indexes.some((index) => index < 1 || index > view.columns)) return VALUE;
      if (ways.length > 1 && ways.length !== indexes.length) return VALUE;
      return sorted(
        orientation,
        view,
        indexes.map((index, i) => ({ view, column: index - 1, direction: ways[i] ?? ways[0]! })),
      );
    },
  ),

  SORTBY: define(
    { parameters: ['array', 'array', 'value'], fewest: 2, repeats: 2 },
    (scope, source = null, ...rest) => {
      if (isError(source)) return source;
      const grid = scope.grid(source);
      const lines = rest.filter((_, i) => i % 2 === 0).map((line) => scope.grid(line ?? null));
      const orientation = orientationOf(grid, lines[0]!);
      if (!orientation || lines.some((line) => orientationOf(grid, line) !== orientation)) return VALUE;
      const keys = lines.map((line, i): SortKey | CellError => {
        const direction = aDirection((rest[2 * i + 1] ?? 1) as Scalar, scope);
        return isError(direction) ? direction : { view: orientation.view(line), column: 0, direction };
      });
      return keys.find(isError) ?? sorted(orientation, orientation.view(grid), keys as SortKey[]);
    },
  ),

  UNIQUE: tabular([anArray, toBoolean, toBoolean], 1, (_, grid, byColumn = false, exactlyOnce = false) => {
    const orientation = byColumn ? BY_COLUMNS : BY_ROWS;
    const view = orientation.view(grid);
    const firsts = new Map<Scalar, { row: number; repeats: boolean }>();
    // One row past the distinct ones shows that the last of them repeats.
    for (let row = 0; row < Math.min(view.distinctRows + 1, view.rows); row++) {
      const identity = identityOf(view, row);
      const first = firsts.get(identity);
      if (first) first.repeats = true;
      else firsts.set(identity, { row, repeats: false });
    }
    const kept = [...firsts.values()].filter(({ repeats }) => !(exactlyOnce && repeats));
    return pickRows(
      orientation,
      view,
      kept.map(({ row }) => row),
    );
  }),
};
