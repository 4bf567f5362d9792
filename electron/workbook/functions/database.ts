/** DSUM and its relatives, which total a field of the records that meet a table of criteria. */
import { Matrix, type Grid } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { sameKey } from '../values/coercion.ts';
import { NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { readCriterion, testFor } from './criteria.ts';
import { TOTALS, type Reducer } from './aggregate.ts';
import { toTextOrError, valuesIn, type Operands } from './arguments.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';
import { MEASURES } from './descriptive.ts';

type Condition = (row: number) => boolean;

function columnNamed(records: Grid, name: Scalar): number | undefined {
  for (let column = 0; column < records.columns; column++)
    if (sameKey(toTextOrError(records.at(0, column)), toTextOrError(name))) return column;
  return undefined;
}

/** A field is given by its heading, or by its place from 1. */
function columnOf(records: Grid, field: Scalar): number | CellError {
  if (isError(field)) return field;
  const column = typeof field === 'string' ? columnNamed(records, field) : Math.trunc(Number(field)) - 1;
  return column !== undefined && column >= 0 && column < records.columns ? column : VALUE;
}

/** Unlike in SUMIF, text with no operator matches all that begins with it. */
function testOf(written: Scalar): (cell: Scalar) => boolean {
  const criterion = readCriterion(written);
  const isBare = typeof written === 'string' && criterion.operand === written;
  return testFor(isBare ? { relation: '=', operand: `${written}*` } : criterion);
}

/** A record must meet all the criteria of any one row. */
function conditionOf(records: Grid, criteria: Grid): Condition {
  const alternatives: Condition[][] = [];
  for (let line = 1; line < Math.max(criteria.distinctRows, 2); line++) {
    const conditions: Condition[] = [];
    for (let place = 0; place < criteria.columns; place++) {
      const written = criteria.at(line, place);
      if (written === null || written === '') continue;
      const [column, test] = [columnNamed(records, criteria.at(0, place)), testOf(written)];
      conditions.push((row) => column !== undefined && test(records.at(row, column)));
    }
    alternatives.push(conditions);
  }
  return (row) => alternatives.some((conditions) => conditions.every((holds) => holds(row)));
}

/** `reduce` is given the field of the chosen records. With no field, where that is allowed, each record is a 1. */
const ofRecords = (reduce: Reducer, needsField = true): FunctionDefinition =>
  define({ parameters: ['range', 'value', 'range'] }, (scope, database = null, field, given = null) => {
    if (isError(database)) return database;
    if (isError(given)) return given;
    const [records, criteria] = [scope.grid(database), scope.grid(given)];
    if (records.rows < 2 || criteria.rows < 2) return VALUE;
    const column = field === undefined && !needsField ? undefined : columnOf(records, field ?? null);
    if (isError(column)) return column;
    const isChosen = conditionOf(records, criteria);
    // The blank stands in for the heading, so that the list is never empty.
    const values: Scalar[] = [null];
    for (let row = 1; row < records.distinctRows; row++) {
      if (isChosen(row)) values.push(column === undefined ? 1 : records.at(row, column));
    }
    return reduce(scope, [new Matrix(values.length, 1, values)]);
  });

function theOnly(scope: Scope, operands: Operands): Scalar {
  const values = [...valuesIn(scope, operands[0], () => false)].filter((value) => value !== null);
  return values.length > 1 ? NUM : (values[0] ?? VALUE);
}

export const database: Family = {
  DAVERAGE: ofRecords(TOTALS.AVERAGE),
  DCOUNT: ofRecords(TOTALS.COUNT, false),
  DCOUNTA: ofRecords(TOTALS.COUNTA, false),
  DGET: ofRecords(theOnly),
  DMAX: ofRecords(TOTALS.MAX),
  DMIN: ofRecords(TOTALS.MIN),
  DPRODUCT: ofRecords(TOTALS.PRODUCT),
  DSTDEV: ofRecords(MEASURES['STDEV.S']),
  DSTDEVP: ofRecords(MEASURES['STDEV.P']),
  DSUM: ofRecords(TOTALS.SUM),
  DVAR: ofRecords(MEASURES['VAR.S']),
  DVARP: ofRecords(MEASURES['VAR.P']),
};
