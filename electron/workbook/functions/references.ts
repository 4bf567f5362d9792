/** The functions that make or describe references without reading their cells. */
import { WHOLE_SHEET, contains, type Axis } from '../../api/grid.ts';
import { Matrix, Range } from '../reference/grid.ts';
import { toNumber } from '../values/coercion.ts';
import { REF, SPILL, VALUE, isError } from '../values/scalar.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';

const lineNumbers = (axis: Axis): FunctionDefinition =>
  define({ parameters: ['range'], fewest: 0 }, (scope, operand) => {
    const range = operand === undefined ? scope.ownCell : operand;
    if (!(range instanceof Range)) return isError(range) ? range : VALUE;
    const first = 1 + (axis === 'rows' ? range.area.top : range.area.left);
    if (range[axis] === 1 || scope.intersects) return first;
    return axis === 'rows'
      ? Matrix.build(range.rows, 1, (i) => first + i)
      : Matrix.build(1, range.columns, (_, j) => first + j);
  });

const lineCount = (axis: Axis): FunctionDefinition =>
  define({ parameters: ['array'] }, (_, operand) =>
    operand instanceof Range || operand instanceof Matrix ? operand[axis] : isError(operand) ? operand : 1,
  );

/** A fraction is dropped, unless it is all there is. */
const wholeSize = (size: number): number => Math.trunc(size) || Math.sign(size);

export const references: Family = {
  COLUMN: lineNumbers('columns'),
  COLUMNS: lineCount('columns'),
  ROW: { ...lineNumbers('rows'), readsOwnRow: true },
  ROWS: lineCount('rows'),

  OFFSET: {
    ...define(
      { parameters: ['range', 'value', 'value', 'value', 'value'], fewest: 3, mapsReferences: true },
      (scope, base, down, across, tall, wide) => {
        if (!(base instanceof Range)) return isError(base) ? base : VALUE;
        const numbers = [
          down ?? 0,
          across ?? 0,
          tall === undefined ? base.rows : tall,
          wide === undefined ? base.columns : wide,
        ].map(toNumber);
        const error = numbers.find(isError);
        if (error) return error;
        const [row, column, rows, columns] = (numbers as number[]).map((x, i) =>
          i < 2 ? Math.trunc(x) : wholeSize(x),
        ) as [number, number, number, number];
        // A negative size extends up or to the left.
        const range = base.part(
          row + Math.min(rows + 1, 0),
          column + Math.min(columns + 1, 0),
          Math.abs(rows),
          Math.abs(columns),
        );
        return rows !== 0 && columns !== 0 && contains(WHOLE_SHEET, range.area) ? scope.found(range) : REF;
      },
    ),
    findsPrecedents: () => true,
  },

  /** The @ operator. */
  SINGLE: {
    ...define({ parameters: ['range'] }, (scope, operand) => scope.single(operand ?? null)),
    readsOwnRow: true,
  },

  /** The # operator. */
  ANCHORARRAY: {
    ...define({ parameters: ['range'] }, (scope, anchor) => {
      if (!(anchor instanceof Range) || anchor.rows * anchor.columns > 1) return isError(anchor) ? anchor : REF;
      const value = scope.first(anchor);
      const { top, left } = anchor.area;
      const area = scope.cells.spillFrom(anchor.sheet, top, left);
      if (area) return scope.found(new Range(anchor.sheet, area));
      return value !== SPILL && scope.cells.holdsFormula(anchor.sheet, top, left) ? anchor : REF;
    }),
    findsPrecedents: () => true,
  },
};
