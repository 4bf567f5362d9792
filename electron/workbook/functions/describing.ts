/** The functions that tell what a value is, or spell out a value or an address. */
import { MAX_COLUMNS, MAX_ROWS, columnName } from '../../api/grid.ts';
import { MAX_TEXT_LENGTH } from '../../api/workbook.ts';
import { quoteSheet } from '../formula/printer.ts';
import { Matrix, isGrid, type Grid } from '../reference/grid.ts';
import { toBoolean, toText } from '../values/coercion.ts';
import { CALC, NA, SPILL, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { toInteger, toTextOrError } from './arguments.ts';
import { define, ofValue, type Family } from './definition.ts';
import { aFallback, elementOf, only, sizeOf, tabular } from './readers.ts';

const TYPE_NUMBERS: Partial<Record<string, number>> = { string: 2, boolean: 4 };
const ERROR_TYPE = 16;
const ARRAY_TYPE = 64;
const CALC_NUMBER = 14;

const isStrict = only(toInteger, (format) => format === 0 || format === 1, VALUE);

/** The strict form reads back as the same value in a formula. */
function spelled(value: Scalar, strict: number): string {
  if (isError(value)) return value.code;
  return strict && typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : toText(value);
}

function spelledArray(grid: Grid, strict: number): Scalar {
  let text = '';
  for (let index = 0; index < sizeOf(grid) && text.length <= MAX_TEXT_LENGTH; index++) {
    if (index > 0) text += !strict ? ', ' : index % grid.columns === 0 ? ';' : ',';
    text += spelled(elementOf(grid, index), strict);
  }
  return strict ? `{${text}}` : text;
}

/** `kind` is 1 for $A$1, 2 for A$1, 3 for $A1 and 4 for A1. */
function address(row: number, column: number, kind: number, isA1: boolean): Scalar {
  const [fixesRow, fixesColumn] = [kind <= 2, kind % 2 === 1];
  const fits = (line: number, limit: number, isFixed: boolean): boolean =>
    isA1 || isFixed ? line >= 1 && line <= limit : Math.abs(line) < limit;
  if (kind < 1 || kind > 4 || !fits(row, MAX_ROWS, fixesRow) || !fits(column, MAX_COLUMNS, fixesColumn)) return VALUE;
  if (isA1) return `${fixesColumn ? '$' : ''}${columnName(column - 1)}${fixesRow ? '$' : ''}${row}`;
  const part = (line: number, isFixed: boolean): string => (isFixed ? String(line) : line === 0 ? '' : `[${line}]`);
  return `R${part(row, fixesRow)}C${part(column, fixesColumn)}`;
}

export const describing: Family = {
  'ERROR.TYPE': ofValue((value) => {
    if (!isError(value)) return NA;
    return value === CALC ? CALC_NUMBER : value.index <= SPILL.index ? value.index + 1 : NA;
  }),
  TYPE: define({ parameters: ['range'] }, (scope, operand = null) => {
    if (operand instanceof Matrix) return ARRAY_TYPE;
    const value = scope.value(operand);
    return isGrid(value) ? ARRAY_TYPE : isError(value) ? ERROR_TYPE : (TYPE_NUMBERS[typeof value] ?? 1);
  }),

  ARRAYTOTEXT: tabular([{ ...aFallback, parameter: 'array' }, isStrict], 1, (scope, { operand }, strict = 0) =>
    spelledArray(scope.grid(operand), strict),
  ),
  VALUETOTEXT: tabular([(value: Scalar) => ({ value }), isStrict], 1, (_, { value }, strict = 0) =>
    spelled(value, strict),
  ),

  ADDRESS: tabular(
    [toInteger, toInteger, toInteger, toBoolean, toTextOrError],
    2,
    (_, row, column, kind = 1, isA1 = true, sheet?: string) => {
      const cell = address(row, column, kind, isA1);
      if (sheet === undefined || isError(cell)) return cell;
      // The brackets around a workbook's name need no quotes.
      const plain = sheet.replace(/[[\]]/g, '');
      return `${sheet === '' || quoteSheet(plain) === plain ? sheet : quoteSheet(sheet)}!${String(cell)}`;
    },
  ),
  /** Only the label: nothing follows the link. */
  HYPERLINK: define({ parameters: ['value', 'value'], fewest: 1 }, (_, link = null, label = link) =>
    isError(link) ? link : label,
  ),
};
