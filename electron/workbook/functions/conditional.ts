/** SUMIF, COUNTIF and AVERAGEIF, their forms with several criteria, and MINIFS and MAXIFS. */
import { WHOLE_SHEET, contains } from '../../api/grid.ts';
import { sameShape } from '../formula/formula.ts';
import { BlockSum, summaryOfCell } from '../reference/fold.ts';
import { Range, type Grid, type Operand } from '../reference/grid.ts';
import { applyBinary } from '../reference/operators.ts';
import type { Scope } from '../reference/scope.ts';
import { REF, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import type { Operands } from './arguments.ts';
import { isPattern, readCriterion, testFor, type Criterion } from './criteria.ts';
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
type Reduction = (scope: Scope, conditions: Operands, summed: Operands) => Scalar;

/** Those tested, and then any to sum. */
export function rangesOf(conditions: Operands, summed: Operands): Range[] | CellError {
  const operands = [...conditions.filter((_, i) => i % 2 === 0), ...summed];
  const ranges = operands.filter((operand) => operand instanceof Range);
  if (ranges.length < operands.length || conditions.length % 2 === 1) return operands.find(isError) ?? VALUE;
  const { rows, columns } = ranges[0]!;
  return ranges.some((range) => range.rows !== rows || range.columns !== columns) ? VALUE : ranges;
}

/** The rows that may meet the criteria, if an index knows them. */
export const candidateRows = (
  scope: Scope,
  criteria: readonly Criterion[],
  grids: readonly Grid[],
): readonly number[] | undefined =>
  criteria
    .map((criterion, i) =>
      criterion.relation === '=' && !isPattern(criterion)
        ? scope.cells.caches?.candidates(grids[i]!, criterion.operand)
        : undefined,
    )
    .filter((found) => found !== undefined)
    .sort((a, b) => a.length - b.length)[0];

function total(scope: Scope, conditions: Operands, summed: Operands): Totals | CellError {
  const ranges = rangesOf(conditions, summed);
  if (isError(ranges)) return ranges;
  const { rows, columns } = ranges[0]!;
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

  const candidates = candidateRows(scope, criteria, grids);
  if (candidates) {
    for (const row of candidates) visit(row, 0);
  } else {
    for (let row = 0; row < distinctRows; row++) for (let column = 0; column < columns; column++) visit(row, column);
  }
  return { sum: sum.total(), count, min, max };
}

const reporting =
  (outcome: (totals: Totals) => Scalar): Reduction =>
  (scope, conditions, summed) => {
    const totals = total(scope, conditions, summed);
    return isError(totals) ? totals : outcome(totals);
  };

const theExtreme = (end: 'min' | 'max'): Reduction =>
  reporting((totals) => (isError(totals.sum) ? totals.sum : totals.count > 0 ? totals[end] : 0));

/** The range to sum takes the size of the range tested, whatever its own. */
function resized(scope: Scope, summed: Operand | undefined, tested: Operand | undefined): Operand | undefined {
  if (!(summed instanceof Range && tested instanceof Range)) return summed;
  if (summed.rows === tested.rows && summed.columns === tested.columns) return summed;
  const range = summed.part(0, 0, tested.rows, tested.columns);
  return contains(WHOLE_SHEET, range.area) ? scope.found(range) : REF;
}

const withOneCriterion = (reduce: Reduction): FunctionDefinition => ({
  ...define(
    { parameters: ['range', 'value', 'range'], fewest: 2, mapsReferences: true },
    (scope, tested, criterion, summed = tested) => reduce(scope, [tested, criterion], [resized(scope, summed, tested)]),
  ),
  findsPrecedents([tested, , summed], references) {
    if (!summed) return false;
    const [a, b] = [tested, summed].map((operand) =>
      operand?.type === 'reference' ? references[operand.slot] : undefined,
    );
    return !a || !b || !sameShape(a, b);
  },
});

const withManyCriteria = (reduce: Reduction): FunctionDefinition =>
  define(
    { parameters: ['range', 'range', 'value'], repeats: 2, mapsReferences: true },
    (scope, summed, ...conditions) => reduce(scope, conditions, [summed]),
  );

const counting = (reduce: Reduction, repeats: number): FunctionDefinition =>
  define({ parameters: ['range', 'value'], repeats, mapsReferences: true }, (scope, ...conditions) =>
    reduce(scope, conditions, []),
  );

/** The functions that follow from a way to sum, count and average. */
export const conditionalsBy = ({ sum, count, average }: Record<'sum' | 'count' | 'average', Reduction>): Family => ({
  AVERAGEIF: withOneCriterion(average),
  AVERAGEIFS: withManyCriteria(average),
  COUNTIF: counting(count, 0),
  COUNTIFS: counting(count, 2),
  SUMIF: withOneCriterion(sum),
  SUMIFS: withManyCriteria(sum),
});

export const conditional: Family = {
  ...conditionalsBy({
    sum: reporting(({ sum }) => sum),
    count: reporting(({ count }) => count),
    average: reporting(({ sum, count }) => applyBinary('/', sum, count, false)),
  }),
  MAXIFS: withManyCriteria(theExtreme('max')),
  MINIFS: withManyCriteria(theExtreme('min')),
};
