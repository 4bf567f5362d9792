/** SUBTOTAL and AGGREGATE: a statistic chosen by number, which can pass over errors, hidden rows and other subtotals. */
import { intersection, type Area } from '../../api/grid.ts';
import { LineSet } from '../../api/line-set.ts';
import { someNode, type Expression } from '../formula/expression.ts';
import { Matrix, Range, broadcast, isGrid, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { toNumber } from '../values/coercion.ts';
import { VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { TOTALS, type Reducer } from './aggregate.ts';
import { isTable, toInteger, type Operands } from './arguments.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';
import { MEASURES } from './descriptive.ts';
import { remembered } from './memory.ts';
import { SELECTIONS, median, sortedNumbers } from './ranks.ts';

/** From number 1. The SELECTIONS follow them. */
const REDUCERS = [
  TOTALS.AVERAGE,
  TOTALS.COUNT,
  TOTALS.COUNTA,
  TOTALS.MAX,
  TOTALS.MIN,
  TOTALS.PRODUCT,
  MEASURES['STDEV.S'],
  MEASURES['STDEV.P'],
  TOTALS.SUM,
  MEASURES['VAR.S'],
  MEASURES['VAR.P'],
  median,
  MEASURES['MODE.SNGL'],
];
const LAST_OF_SUBTOTAL = 11;
/** The bits of AGGREGATE's options. */
const SKIPS_HIDDEN = 1;
const SKIPS_ERRORS = 2;
const KEEPS_SUBTOTALS = 4;
/** And one of our own, for SUBTOTAL's numbers below 100. */
const SKIPS_FILTERED = 8;

export const takesSubtotal = (expression: Expression): boolean =>
  someNode(expression, (node) => node.type === 'call' && Object.hasOwn(subtotals, node.name));

function skippedRows({ cells: { book } }: Scope, range: Range | undefined, options: number): LineSet {
  if (!range || !(options & (SKIPS_HIDDEN | SKIPS_FILTERED))) return LineSet.EMPTY;
  const rows = book.hiddenRows(range.sheet, options & SKIPS_HIDDEN ? undefined : 'filter');
  return rows.countWithin(range.area.top, range.area.bottom) > 0 ? rows : LineSet.EMPTY;
}

const subtotalsIn = (scope: Scope, range: Range): Area[] =>
  scope.cells
    .formulasIn(range.sheet, range.area)
    .filter(({ calculation }) => takesSubtotal(calculation.expression))
    .map(({ area }) => intersection(area, range.area)!);

/** The values with blanks in place of those to pass over. A range that has none stays a range, and keeps its caches. */
function sifted(scope: Scope, operand: Operand | undefined, options: number): Operand | undefined {
  if (!isTable(operand)) return options & SKIPS_ERRORS && isError(operand) ? new Matrix(1, 1, [null]) : operand;
  const grid = scope.grid(operand);
  const { source } = grid;
  const nested = source && !(options & KEEPS_SUBTOTALS) ? subtotalsIn(scope, source) : [];
  const skipped = skippedRows(scope, source, options);
  if (nested.length + skipped.size === 0 && !(options & SKIPS_ERRORS)) return operand;
  const sift = (): Matrix => {
    const values: Scalar[] = [];
    for (let row = 0; row < grid.distinctRows; row++) {
      const isSkipped = source !== undefined && skipped.has(source.area.top + row);
      for (let column = 0; column < grid.columns; column++) {
        const value = isSkipped ? null : grid.at(row, column);
        values.push(options & SKIPS_ERRORS && isError(value) ? null : value);
      }
    }
    for (const { top, left, bottom, right } of nested) {
      for (let row = top; row <= bottom; row++) {
        const start = (row - source!.area.top) * grid.columns - source!.area.left;
        values.fill(null, start + left, start + right + 1);
      }
    }
    return new Matrix(grid.rows, grid.columns, values);
  };
  // One copy is kept, however often a filter changes.
  const memory = remembered<{ skipped?: LineSet; values?: Matrix }>(scope, `sifted ${options}`, [grid], () => ({}));
  if (memory.skipped !== skipped) Object.assign(memory, { skipped, values: sift() });
  return memory.values;
}

function aggregated(scope: Scope, which: number | CellError, options: number | CellError, operands: Operands): Operand {
  if (isError(which)) return which;
  if (isError(options)) return options;
  if (options < 0 || options > 7) return VALUE;
  const reduce = REDUCERS[which - 1];
  if (reduce)
    return reduce(
      scope,
      operands.map((operand) => sifted(scope, operand, options)),
    );

  const select = Object.values(SELECTIONS)[which - 1 - REDUCERS.length];
  if (!select || operands.length !== 2) return VALUE;
  const sorted = sortedNumbers(scope, [sifted(scope, operands[0], options)]);
  if (isError(sorted)) return sorted;
  const at = (value: Scalar = null): Scalar => {
    const k = toNumber(value);
    return isError(k) ? k : select(sorted, k);
  };
  const ks = scope.value(operands[1] ?? null);
  return isGrid(ks) ? broadcast([ks], ([k]) => at(k)) : at(ks);
}

/** SUBTOTAL, given the statistic that each number from 1 stands for. */
export const subtotalBy = (reducerOf: (which: number) => Reducer): FunctionDefinition =>
  define({ parameters: ['value', 'range'], repeats: 1, mapsReferences: true }, (scope, given = null, ...operands) => {
    const number = toInteger(given);
    if (isError(number)) return number;
    const which = number > 100 ? number - 100 : number;
    if (which < 1 || which > LAST_OF_SUBTOTAL) return VALUE;
    if (!operands.every((operand) => operand instanceof Range)) return operands.find(isError) ?? VALUE;
    return reducerOf(which)(
      scope,
      operands.map((operand) => sifted(scope, operand, number > 100 ? SKIPS_HIDDEN : SKIPS_FILTERED)),
    );
  });

export const subtotals: Family = {
  SUBTOTAL: subtotalBy((which) => REDUCERS[which - 1]!),

  AGGREGATE: define(
    { parameters: ['value', 'value', 'array'], repeats: 1 },
    (scope, which = null, options = null, ...operands) =>
      aggregated(scope, toInteger(which), toInteger(options), operands),
  ),
};
