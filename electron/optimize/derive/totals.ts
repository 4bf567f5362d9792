/** The functions that add up or multiply out their ranges, where those hold values that depend on decisions. */
import { cellCount } from '../../api/grid.ts';
import { overRanges, type Reducer } from '../../workbook/functions/aggregate.ts';
import { isTable, valuesIn, type Operands, type Table } from '../../workbook/functions/arguments.ts';
import { define, type Family } from '../../workbook/functions/definition.ts';
import { elementOf, mapValues, sizeOf } from '../../workbook/functions/readers.ts';
import { subtotalBy } from '../../workbook/functions/subtotals.ts';
import { Matrix, type Grid, type Operand, type Range } from '../../workbook/reference/grid.ts';
import type { Scope } from '../../workbook/reference/scope.ts';
import { DIV0, NA, VALUE, isError, type CellError, type Scalar } from '../../workbook/values/scalar.ts';
import { amountOf, summandOf, type Algebra, type Total } from './algebra.ts';
import { PATCHY, isAmount, isStuck, isVarying, stuckIn, type Amount } from './symbols.ts';
import { tooLarge } from './tape.ts';

/** One MMULT cannot be cancelled, so it may take only a second or so. */
const MOST_MULTIPLICATIONS = 2 ** 27;

/** As AVERAGE reads a cell. Null if it passes over it. */
export function entryOf(cell: Scalar): Amount | CellError | null {
  if (isVarying(cell) && cell.kind !== 'number') return cell.isOfOneType ? null : PATCHY;
  return typeof cell === 'number' || isError(cell) ? cell : null;
}

/** With any errors among them, in their places. */
export function entriesIn(scope: Scope, operands: Operands): Scalar[] {
  return operands.flatMap((operand) =>
    isTable(operand)
      ? [...valuesIn(scope, operand, isAmount).map(entryOf)].filter((entry) => entry !== null)
      : [amountOf(operand ?? null)],
  );
}

function addProduct(algebra: Algebra, total: Total, left: Scalar, right: Scalar, repeats = 1): void {
  if (typeof left === 'number') total.add(right, left * repeats);
  else if (typeof right === 'number') total.add(left, right * repeats);
  else total.add(algebra.times(left, right), repeats);
}

/** How many rows a distinct row stands for. */
export const repeatsOf = (row: number, distinctRows: number, rows: number): number =>
  row === distinctRows - 1 ? rows - row : 1;

/** A total's memory of its last range lets a running total build on the cell before it. */
function summing(algebra: Algebra): Reducer {
  const latest = new Map<string, { range: Range; sum: Scalar }>();
  const addCells = (total: Total, grid: Grid): Scalar => {
    for (let row = 0; row < grid.distinctRows; row++) {
      const repeats = repeatsOf(row, grid.distinctRows, grid.rows);
      for (let column = 0; column < grid.columns; column++) total.add(summandOf(grid.at(row, column)), repeats);
    }
    return total.result();
  };
  const sumOf = (scope: Scope, table: Table): Scalar => {
    if (table instanceof Matrix) return addCells(algebra.total(), table);
    const { rows, columns, sheet, area } = table;
    const key = `${sheet} ${area.top} ${area.left} ${rows === 1 ? 0 : columns}`;
    const known = latest.get(key);
    if (known && cellCount(known.range.area) === cellCount(area)) return known.sum;
    const before = known && cellCount(known.range.area) < cellCount(area) ? known : undefined;
    const [down, across] = rows === 1 ? [0, before?.range.columns ?? 0] : [before?.range.rows ?? 0, 0];
    const rest = scope.grid(table.part(down, across, rows - down, columns - across));
    const sum = addCells(algebra.total().add(before?.sum ?? 0), rest);
    latest.set(key, { range: table, sum });
    return sum;
  };
  return (scope, operands) =>
    operands
      .reduce(
        (total, operand) => total.add(isTable(operand) ? sumOf(scope, operand) : (operand ?? null)),
        algebra.total(),
      )
      .result();
}

function sumProduct(algebra: Algebra, grids: readonly Grid[]): Scalar {
  const [{ rows, columns }, last] = [grids[0]!, grids.at(-1)!];
  if (grids.some((grid) => grid.rows !== rows || grid.columns !== columns)) return VALUE;
  const distinctRows = Math.max(...grids.map((grid) => grid.distinctRows));
  const total = algebra.total();
  for (let row = 0; row < distinctRows; row++) {
    for (let column = 0; column < columns; column++) {
      let factor: Scalar = 1;
      for (let i = 0; i < grids.length - 1; i++) {
        const next = summandOf(grids[i]!.at(row, column));
        factor = factor === 1 ? next : algebra.times(factor, next);
      }
      addProduct(algebra, total, factor, summandOf(last.at(row, column)), repeatsOf(row, distinctRows, rows));
    }
  }
  return total.result();
}

function matrixProduct(algebra: Algebra, left: Grid, right: Grid): Matrix | CellError {
  if (left.columns !== right.rows) return VALUE;
  if (sizeOf(left) * right.columns > MOST_MULTIPLICATIONS)
    throw tooLarge(MOST_MULTIPLICATIONS, 'products in one MMULT');
  let fault: CellError | undefined;
  const strictly = (cell: Scalar): Scalar => {
    if (!isAmount(cell)) fault ??= (entryOf(cell) as CellError | null) ?? VALUE;
    return cell;
  };
  const product = Matrix.build(left.rows, right.columns, (i, j) => {
    const total = algebra.total();
    for (let k = 0; k < left.columns && !fault; k++)
      addProduct(algebra, total, strictly(left.at(i, k)), strictly(right.at(k, j)));
    return total.result();
  });
  return fault ?? product;
}

const ofTwoArrays = (body: (first: Grid, second: Grid) => Operand): Family[string] =>
  define({ parameters: ['array', 'array'] }, (scope, first = null, second = null) =>
    body(scope.grid(first), scope.grid(second)),
  );

export function totals(algebra: Algebra): Family {
  const square = (x: Scalar): Scalar => algebra.times(x, x);
  const added = (terms: readonly Scalar[]): Scalar =>
    terms.reduce<Total>((sum, term) => sum.add(term), algebra.total()).result();
  const ofEntries =
    (body: (entries: Scalar[]) => Scalar): Reducer =>
    (scope, operands) =>
      body(entriesIn(scope, operands));
  /** Squaring each deviation would multiply out the mean once for each entry. */
  const squaredDeviations = (entries: readonly Scalar[]): Scalar =>
    algebra.binary('-', added(entries.map(square)), algebra.binary('/', square(added(entries)), entries.length));
  const variance = (lost: number): Reducer =>
    ofEntries((entries) => algebra.binary('/', squaredDeviations(entries), entries.length - lost));
  const overPairs = (term: (x: Scalar, y: Scalar) => Scalar): Family[string] =>
    ofTwoArrays((first, second) => {
      if (sizeOf(first) !== sizeOf(second)) return NA;
      const filled = (grid: Grid): number => (grid.source ? grid.distinctRows : grid.rows) * grid.columns;
      const terms: Scalar[] = [];
      for (let i = 0; i < Math.max(filled(first), filled(second)); i++) {
        const pair = [entryOf(elementOf(first, i)), entryOf(elementOf(second, i))] as const;
        const fault = pair.find((entry) => entry !== null && !isAmount(entry));
        if (fault) return fault;
        if (!pair.includes(null)) terms.push(term(...pair));
      }
      return terms.length > 0 ? added(terms) : DIV0;
    });

  const reducers: Record<string, Reducer> = {
    SUM: summing(algebra),
    AVERAGE: ofEntries((entries) => algebra.binary('/', added(entries), entries.length)),
    COUNT: ofEntries((entries) => entries.find(isStuck) ?? entries.filter(isAmount).length),
    PRODUCT: (scope, operands) => {
      const factors = entriesIn(
        scope,
        operands.filter((operand) => operand !== undefined),
      );
      return factors.reduce((all, factor) => algebra.times(all, factor), Math.min(factors.length, 1));
    },
    SUMSQ: ofEntries((entries) => added(entries.map(square))),
    DEVSQ: ofEntries(squaredDeviations),
    'VAR.S': variance(1),
    'VAR.P': variance(0),
  };
  const subtotals = new Map([
    [1, reducers.AVERAGE!],
    [2, reducers.COUNT!],
    [9, reducers.SUM!],
  ]);

  return {
    ...mapValues(reducers, overRanges),
    SUBTOTAL: subtotalBy((which) => subtotals.get(which) ?? (() => stuckIn('SUBTOTAL'))),
    SUMPRODUCT: define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) =>
      sumProduct(
        algebra,
        operands.map((operand) => scope.grid(operand === undefined ? VALUE : operand)),
      ),
    ),
    MMULT: ofTwoArrays((left, right) => matrixProduct(algebra, left, right)),
    SUMXMY2: overPairs((x, y) => square(algebra.binary('-', x, y))),
    SUMX2MY2: overPairs((x, y) => algebra.binary('-', square(x), square(y))),
    SUMX2PY2: overPairs((x, y) => algebra.binary('+', square(x), square(y))),
  };
}
