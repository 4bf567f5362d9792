import { Matrix, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { Union } from '../reference/terms.ts';
import { toBoolean, toNumber } from '../values/coercion.ts';
import { NA, REF, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { isTable, toInteger, type Table } from './arguments.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';
import { Line } from './search.ts';

const tableOf = (operand: Operand | undefined): Table =>
  isTable(operand) ? operand : new Matrix(1, 1, [operand ?? null]);

const wholeNumber = (value: Scalar | undefined): number | CellError => toInteger(value ?? null);

/** `direction` is 0 for an exact match, which takes wildcards, and otherwise the way that the line is sorted. */
function find(scope: Scope, line: Operand, key: Scalar, direction: number): number {
  if (key === null) return -1;
  const values = new Line(scope, scope.grid(line));
  return direction === 0 ? values.exact(key, { wildcards: true }) : values.bisect(key, direction);
}

function tableLookup(vertical: boolean): FunctionDefinition {
  return define({ parameters: ['value', 'array', 'value', 'value'], fewest: 3 }, (scope, ...operands) => {
    const [key = null, source, index] = operands;
    // Left out it is true, but left empty it is false.
    const sorted = operands.length < 4 || toBoolean(operands[3] ?? null);
    const offset = wholeNumber(index);
    if (isError(key)) return key;
    if (isError(source)) return source;
    if (isError(offset)) return offset;
    if (isError(sorted)) return sorted;
    if (typeof source === 'string') return VALUE;
    const table = tableOf(source);
    const found = find(
      scope,
      vertical ? table.part(0, 0, table.rows, 1) : table.part(0, 0, 1, table.columns),
      key,
      sorted ? 1 : 0,
    );
    if (found < 0) return NA;
    if (offset < 1) return VALUE;
    if (offset > (vertical ? table.columns : table.rows)) return REF;
    return scope.first(vertical ? table.part(found, offset - 1, 1, 1) : table.part(offset - 1, found, 1, 1));
  });
}

/** The search of XLOOKUP and XMATCH. */
function findByModes(
  scope: Scope,
  key: Scalar,
  table: Table,
  match: Scalar | undefined,
  search: Scalar | undefined,
): number | CellError {
  const matchMode = wholeNumber(match);
  const searchMode = search === undefined ? 1 : wholeNumber(search);
  if (isError(key)) return key;
  if (isError(matchMode)) return matchMode;
  if (isError(searchMode)) return searchMode;
  const bisects = Math.abs(searchMode) === 2;
  if (table.rows > 1 && table.columns > 1) return VALUE;
  if (matchMode < -1 || matchMode > (bisects ? 1 : 2) || (!bisects && Math.abs(searchMode) !== 1)) return VALUE;
  const line = new Line(scope, scope.grid(table));
  if (bisects) return line.sorted(key, matchMode, searchMode / 2);
  const backward = searchMode < 0;
  if (Math.abs(matchMode) === 1 && key !== null) return line.nearest(key, matchMode, backward);
  return line.exact(key, { backward, wildcards: matchMode === 2 });
}

const positionOf = (found: number | CellError): Scalar => (isError(found) ? found : found < 0 ? NA : found + 1);

export const lookup: Family = {
  HLOOKUP: tableLookup(false),
  VLOOKUP: tableLookup(true),

  /** With no results given, a table is searched along its longer side, and its far edge has them. */
  LOOKUP: define({ parameters: ['value', 'array', 'array'], fewest: 2 }, (scope, key = null, source, returned) => {
    if (isError(key)) return key;
    if (isError(source)) return source;
    if (isError(returned)) return returned;
    const table = tableOf(source);
    const edge = (last: boolean): Operand =>
      table.columns > table.rows
        ? table.part(last ? table.rows - 1 : 0, 0, 1, table.columns)
        : table.part(0, last ? table.columns - 1 : 0, table.rows, 1);
    const found = find(scope, edge(false), key, 1);
    const results = tableOf(returned === undefined ? edge(true) : returned);
    if (found < 0 || found >= results.rows * results.columns || Math.min(results.rows, results.columns) > 1) return NA;
    return scope.first(results.columns > 1 ? results.part(0, found, 1, 1) : results.part(found, 0, 1, 1));
  }),

  MATCH: define({ parameters: ['value', 'array', 'value'], fewest: 2 }, (scope, ...operands) => {
    const [key = null, source] = operands;
    const direction = operands.length < 3 ? 1 : toNumber(operands[2] ?? null);
    if (isError(key)) return key;
    if (isError(source)) return source;
    if (isError(direction)) return direction;
    const table = tableOf(source);
    return table.rows > 1 && table.columns > 1 ? NA : positionOf(find(scope, table, key, Math.sign(direction)));
  }),

  XMATCH: define(
    { parameters: ['value', 'array', 'value', 'value'], fewest: 2 },
    (scope, key, source, match, search) =>
      isError(source) ? source : positionOf(findByModes(scope, key ?? null, tableOf(source), match, search)),
  ),

  XLOOKUP: define(
    { parameters: ['value', 'array', 'array', 'range', 'value', 'value'], fewest: 3 },
    (scope, key, source, returned, fallback = NA, match, search) => {
      if (isError(source)) return source;
      if (isError(returned)) return returned;
      const [keys, results] = [tableOf(source), tableOf(returned)];
      const found = findByModes(scope, key ?? null, keys, match, search);
      if (isError(found)) return found;
      const vertical = keys.columns === 1 && keys.rows === results.rows;
      if (!vertical && (keys.rows > 1 || keys.columns !== results.columns)) return VALUE;
      if (found < 0) return fallback;
      return vertical ? results.part(found, 0, 1, results.columns) : results.part(0, found, results.rows, 1);
    },
  ),

  INDEX: define({ parameters: ['areas', 'value', 'value', 'value'], fewest: 2 }, (_, ...operands) => {
    const [source, first, second, areaNumber = 1] = operands;
    if (isError(source)) return source;
    if (source instanceof Union && source.spansSheets) return VALUE;
    const tables = source instanceof Union ? source.ranges : [tableOf(source)];
    // A lone index counts along a single row.
    const indexes = operands.length === 2 && tables[0]!.rows === 1 ? [1, first] : [first, second];
    const [row, column, area] = [...indexes, areaNumber].map(wholeNumber) as [
      number | CellError,
      number | CellError,
      number | CellError,
    ];
    if (isError(row)) return row;
    if (isError(column)) return column;
    if (isError(area)) return area;
    if (row < 0 || column < 0 || area < 1) return VALUE;
    const table = tables[area - 1];
    if (!table || row > table.rows || column > table.columns) return REF;
    return table.part(
      Math.max(row - 1, 0),
      Math.max(column - 1, 0),
      row === 0 ? table.rows : 1,
      column === 0 ? table.columns : 1,
    );
  }),
};
