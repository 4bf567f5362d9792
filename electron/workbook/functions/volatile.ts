/** The functions that every edit recalculates: the clock, and random numbers. */
import { MAX_COLUMNS } from '../../api/grid.ts';
import type { Expression } from '../formula/expression.ts';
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

export const isDraw = (node: Expression): boolean =>
  node.type === 'call' && ['RAND', 'RANDARRAY', 'RANDBETWEEN'].includes(node.name);

/** By the list of its arguments, which is what a function knows of its call. */
type DrawNumbers = ReadonlyMap<readonly Expression[], number>;
const knownDraws = new WeakMap<Expression, DrawNumbers>();

/** For each call in a formula that draws, how many such calls are written before it. */
export function drawNumbers(formula: Expression): DrawNumbers {
  const known = knownDraws.get(formula);
  if (known) return known;
  const numbers = new Map<readonly Expression[], number>();
  const visit = (node: Expression): void => {
    if (!('operands' in node)) return;
    const before = numbers.size;
    node.operands.forEach(visit);
    if (isDraw(node)) numbers.set(node.operands, before);
  };
  visit(formula);
  knownDraws.set(formula, numbers);
  return numbers;
}

/** The draws in a branch that was not taken are skipped, so a call's number does not depend on the branches. */
const asRandom = (definition: FunctionDefinition): FunctionDefinition => ({
  ...asVolatile(definition),
  readsOwnRow: true,
  call(operands, scope) {
    scope.calls.draws = Math.max(scope.calls.draws, drawNumbers(scope.formula).get(operands) ?? 0);
    return definition.call(operands, scope);
  },
});

/** In local time. */
function now({ cells: { book, dates1904 } }: Scope): number {
  const days = (book.now.getTime() - book.now.getTimezoneOffset() * MINUTE_MS) / DAY_MS;
  return days + (dates1904 ? UNIX_EPOCH.in1904 : UNIX_EPOCH.in1900);
}

export const editionOf = ({ cells }: Scope): number => cells.book.edition;
/** Each column of each sheet has a stream of its own. */
export const streamOf = ({ cells, own }: Scope): number => cells.book.sheetNumber(own.sheet) * MAX_COLUMNS + own.column;

/** A hash of the edition, the cell and the number of the draw within it, so no order of evaluation matters. */
const draw = (scope: Scope): number =>
  uniform([editionOf(scope), streamOf(scope)], [scope.own.row, scope.calls.draws++]);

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
