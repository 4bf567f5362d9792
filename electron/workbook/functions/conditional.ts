/** SUMIF, COUNTIF and AVERAGEIF, their forms with several criteria, and MINIFS and MAXIFS. */
import { WHOLE_SHEET, contains } from '../../api/grid.ts';
import { sameShape } from '../formula/formula.ts';
import { BlockSum, summaryOfCell } from '../reference/fold.ts';
import { Range, type Grid, type Operand } from '../reference/grid.ts';
import { applyBinary } from '../reference/operators.ts';
import type { Scope } from '../reference/scope.ts';
import { REF, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import type { Operands } from './arguments.ts';
import { isPattern, readCriterion, testFor } from './criteria.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';

interface Totals {
  readonly sum: Scalar;
  /** Of the numbers summed, or of all matches when there is nothing to sum. */
  readonly count: number;
  /** Of the numbers summed. */
  readonly min: number;
  readonly max: number;
}

/** `conditions` has a range and a criterion for each. The first of `summed`, if any, is the range to sum. */
function total(scope: Scope, conditions: Operands, summed: Operands): Totals | CellError {
  const operands = [...conditions.filter((_, i) => i % 2 === 0), ...summed];
  const ranges = operands.filter((operand) => operand instanceof Range);
  if (ranges.length < operands.length || conditions.length % 2 === 1) return operands.find(isError) ?? VALUE;
  const { rows, columns } = ranges[0]!;
  if (ranges.some((range) => range.rows !== rows || range.columns !== columns)) return VALUE;

  const grids = ranges.map((range) => scope.grid(range));
  const criteria = conditions.filter((_, i) => i % 2 === 1).map((value) => readCriterion((value ?? null) as Scalar));
  const tests = criteria.map(testFor);
  const amounts: Grid | undefined = grids[criteria.length];
  const distinctRows = Math.max(...grids.map((grid) => grid.distinctRows));

  const sum = new BlockSum();
  let [count, min, max] = [0, Infinity, -Infinity];
  const visit = (row: number, column: number): void => {
    if (!tests.every((test, i) => test(grids[i]!.at(row, column)))) return;
    if (!amounts) {
      count += row === distinctRows - 1 ? rows - row : 1;
      return;
    }
    const amount = amounts.at(row, column);
    sum.add(row, summaryOfCell('sum', amount));
    if (typeof amount !== 'number') return;
    count++;
    min = Math.min(min, amount);
    max = Math.max(max, amount);
  };

  const [candidates] = criteria
    .map((criterion, i) =>
      criterion.relation === '=' && !isPattern(criterion)
        ? scope.cells.caches?.candidates(grids[i]!, criterion.operand)
        : undefined,
    )
    .filter((found) => found !== undefined)
    .sort((a, b) => a.length - b.length);
  if (candidates) {
    for (const row of candidates) visit(row, 0);
  } else {
    for (let row = 0; row < distinctRows; row++) for (let column = 0; column < columns; column++) visit(row, column);
  }
  return { sum: sum.total(), count, min, max };
}

type Outcome = (totals: Totals) => Scalar;
const theSum: Outcome = ({ sum }) => sum;
const theCount: Outcome = ({ count }) => count;
const theAverage: Outcome = ({ sum, count }) => applyBinary('/', sum, count, false);
const theExtreme =
  (end: 'min' | 'max'): Outcome =>
  (totals) =>
    isError(totals.sum) ? totals.sum : totals.count > 0 ? totals[end] : 0;

function report(outcome: Outcome, totals: Totals | CellError): Scalar {
  return isError(totals) ? totals : outcome(totals);
}

/** The range to sum takes the size of the range tested, whatever its own. */
function resized(scope: Scope, summed: Operand | undefined, tested: Operand | undefined): Operand | undefined {
  if (!(summed instanceof Range && tested instanceof Range)) return summed;
  if (summed.rows === tested.rows && summed.columns === tested.columns) return summed;
  const range = summed.part(0, 0, tested.rows, tested.columns);
  return contains(WHOLE_SHEET, range.area) ? scope.found(range) : REF;
}

const withOneCriterion = (outcome: Outcome): FunctionDefinition => ({
  ...define(
    { parameters: ['range', 'value', 'range'], fewest: 2, mapsReferences: true },
    (scope, tested, criterion, summed = tested) =>
      report(outcome, total(scope, [tested, criterion], [resized(scope, summed, tested)])),
  ),
  findsPrecedents([tested, , summed], references) {
    if (!summed) return false;
    const [a, b] = [tested, summed].map((operand) =>
      operand?.type === 'reference' ? references[operand.slot] : undefined,
    );
    return !a || !b || !sameShape(a, b);
  },
});

const withManyCriteria = (outcome: Outcome): FunctionDefinition =>
  define(
    { parameters: ['range', 'range', 'value'], repeats: 2, mapsReferences: true },
    (scope, summed, ...conditions) => report(outcome, total(scope, conditions, [summed])),
  );

const counting = (repeats: number): FunctionDefinition =>
  define({ parameters: ['range', 'value'], repeats, mapsReferences: true }, (scope, ...conditions) =>
    report(theCount, total(scope, conditions, [])),
  );

export const conditional: Family = {
  AVERAGEIF: withOneCriterion(theAverage),
  AVERAGEIFS: withManyCriteria(theAverage),
  COUNTIF: counting(0),
  COUNTIFS: counting(2),
  MAXIFS: withManyCriteria(theExtreme('max')),
  MINIFS: withManyCriteria(theExtreme('min')),
  SUMIF: withOneCriterion(theSum),
  SUMIFS: withManyCriteria(theSum),
};
