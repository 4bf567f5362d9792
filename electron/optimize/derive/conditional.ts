/** SUMIF and its relatives, where the amounts depend on decisions, or the cells tested are binary. */
import type { Operands } from '../../workbook/functions/arguments.ts';
import { candidateRows, conditionalsBy, rangesOf } from '../../workbook/functions/conditional.ts';
import { readCriterion, testFor } from '../../workbook/functions/criteria.ts';
import type { Family } from '../../workbook/functions/definition.ts';
import type { Range } from '../../workbook/reference/grid.ts';
import type { Scope } from '../../workbook/reference/scope.ts';
import { isError, type Scalar } from '../../workbook/values/scalar.ts';
import { summandOf, type Algebra } from './algebra.ts';
import { Stuck, isAmount, isStuck, isSymbolic } from './symbols.ts';
import { entryOf, repeatsOf } from './totals.ts';

const CONDITION = new Stuck('has a condition that depends on a decision');

export function conditionals(algebra: Algebra, holdsSymbol: (range: Range) => boolean): Family {
  /** Adds up what `weigh` makes of each amount that meets the conditions. */
  const total = (scope: Scope, conditions: Operands, summed: Operands, weigh: (amount: Scalar) => Scalar): Scalar => {
    const given = conditions.filter((_, i) => i % 2 === 1).map((value) => (value ?? null) as Scalar);
    if (given.some(isSymbolic)) return given.find(isStuck) ?? CONDITION;
    const ranges = rangesOf(conditions, summed);
    if (isError(ranges)) return ranges;
    const grids = ranges.map((range) => scope.grid(range));
    const criteria = given.map(readCriterion);
    const tests = criteria.map(testFor);
    const { rows, columns } = grids[0]!;
    const distinctRows = Math.max(...grids.map((grid) => grid.distinctRows));

    const sum = algebra.total();
    const visit = (row: number, column: number): void => {
      const cells = grids.map((grid) => grid.at(row, column));
      if (tests.some((test, i) => !isSymbolic(cells[i]) && !test(cells[i]!))) return;
      const term = tests.reduce(
        (before, test, i) => {
          if (!isSymbolic(cells[i]) || before === 0) return before;
          // Whether an error counts would depend on the decision.
          if (!isAmount(before)) return isStuck(before) ? before : CONDITION;
          return algebra.times(
            before,
            algebra.byCases([cells[i]], ([cell = null]) => test(cell), CONDITION),
          );
        },
        weigh(cells[tests.length] ?? null),
      );
      sum.add(term, repeatsOf(row, distinctRows, rows));
    };
    const isIndexed = !tests.some((_, i) => holdsSymbol(ranges[i]!));
    const candidates = isIndexed ? candidateRows(scope, criteria, grids) : undefined;
    if (candidates) for (const row of candidates) visit(row, 0);
    else
      for (let row = 0; row < distinctRows; row++) for (let column = 0; column < columns; column++) visit(row, column);
    return sum.result();
  };

  const tally = (amount: Scalar): Scalar => {
    const entry = entryOf(amount);
    return isStuck(entry) ? entry : Number(isAmount(entry));
  };
  return conditionalsBy({
    sum: (scope, conditions, summed) => total(scope, conditions, summed, summandOf),
    count: (scope, conditions) => total(scope, conditions, [], () => 1),
    average: (scope, conditions, summed) =>
      algebra.binary('/', total(scope, conditions, summed, summandOf), total(scope, conditions, summed, tally)),
  });
}
