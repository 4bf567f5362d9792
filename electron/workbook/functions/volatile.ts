/** The functions that every edit recalculates: the clock, and random numbers. */
import { MAX_COLUMNS } from '../../api/grid.ts';
import { uniform } from '../numeric/threefry.ts';
import { Matrix } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, toBoolean, toNumber } from '../values/coercion.ts';
import { CALC, NUM, VALUE, isError } from '../values/scalar.ts';
import { define, toolPak, typed, type Family, type FunctionDefinition } from './definition.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** The serial numbers of 1 January 1970. */
const UNIX_EPOCH = { in1900: 25_569, in1904: 24_107 };

const asVolatile = (definition: FunctionDefinition): FunctionDefinition => ({ ...definition, isVolatile: true });
const asRandom = (definition: FunctionDefinition): FunctionDefinition => ({
  ...asVolatile(definition),
  readsOwnRow: true,
});

/** In local time. */
function now({ cells: { book, dates1904 } }: Scope): number {
  const days = (book.now.getTime() - book.now.getTimezoneOffset() * MINUTE_MS) / DAY_MS;
  return days + (dates1904 ? UNIX_EPOCH.in1904 : UNIX_EPOCH.in1900);
}

/** A hash of the edition, the cell and how many numbers the cell drew before, so no order of evaluation matters. */
function draw(scope: Scope): number {
  const { book } = scope.cells;
  const { sheet, row, column } = scope.own;
  return uniform([book.edition, book.sheetNumber(sheet) * MAX_COLUMNS + column], [row, scope.calls.draws++]);
}

const drawWhole = (scope: Scope, lowest: number, highest: number): number =>
  lowest + Math.floor(draw(scope) * (highest - lowest + 1));

export const volatile: Family = {
  NOW: asVolatile(typed([], 0, now)),
  TODAY: asVolatile(typed([], 0, (scope) => Math.floor(now(scope)))),
  RAND: asRandom(typed([], 0, draw)),

  RANDBETWEEN: asRandom(
    toolPak([toNumber, toNumber], 2, (scope, bottom, top) => {
      const lowest = Math.ceil(bottom);
      return bottom > top ? NUM : drawWhole(scope, lowest, Math.max(lowest, Math.floor(top)));
    }),
  ),

  RANDARRAY: asRandom(
    define(
      { parameters: ['value', 'value', 'value', 'value', 'value'], fewest: 0 },
      (scope, down = 1, across = 1, least = 0, most = 1, whole = false) => {
        const [numbers, isWhole] = [[down, across, least, most].map(toNumber), toBoolean(whole)];
        const error = [...numbers, isWhole].find(isError);
        if (error) return error;
        const [rows, columns, lowest, highest] = numbers as [number, number, number, number];
        if (rows < 0 || columns < 0 || lowest > highest) return VALUE;
        if (isWhole && !(Number.isInteger(lowest) && Number.isInteger(highest))) return VALUE;
        if (rows < 1 || columns < 1) return CALC;
        return Matrix.build(Math.trunc(rows), Math.trunc(columns), () =>
          fromNumber(isWhole ? drawWhole(scope, lowest, highest) : lowest + draw(scope) * (highest - lowest)),
        );
      },
    ),
  ),
};
