/** What each kind of filter condition lets through. */
import type { Condition, Test } from '../../api/data.ts';
import { height } from '../../api/grid.ts';
import { wildcardMatcher } from '../functions/wildcards.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { compareValues, foldCase, holds, sortType, type Relation } from '../values/coercion.ts';
import { readInput } from '../values/display.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import { remembering, scan, shownText, type CellQuestion } from './scanning.ts';

export type Passes = CellQuestion<boolean>;

const ISO_TIME = 'yyyy-mm-dd"T"hh:mm:ss';

/** The same test in the six relations that a file can hold. */
export function asRelation({ operator, text }: Test): { relation: Relation; text: string } {
  if (operator === 'contains' || operator === 'lacks')
    return { relation: operator === 'lacks' ? '<>' : '=', text: `*${text}*` };
  if (operator === 'begins' || operator === 'ends')
    return { relation: '=', text: operator === 'begins' ? `${text}*` : `*${text}` };
  return { relation: operator, text };
}

const comparing =
  (relation: Relation, operand: Scalar): Passes =>
  (value) =>
    value !== null &&
    !isError(value) &&
    !isError(operand) &&
    sortType(value) === sortType(operand) &&
    holds(relation, compareValues(value, operand));

/** A cell equals what it shows as well as what it holds. */
function passingTest(test: Test, dates1904: boolean): Passes {
  const { relation, text } = asRelation(test);
  const operand = readInput(text, null, dates1904).value;
  if (relation !== '=' && relation !== '<>') return comparing(relation, operand);
  const [isEqual, matches] = [comparing('=', operand), wildcardMatcher(text.trim())];
  return remembering(
    (value, format) => (isEqual(value, format) || matches(shownText(value, format, dates1904))) === (relation === '='),
  );
}

function passingValues({ texts, periods = [], except }: Condition & { kind: 'values' }, dates1904: boolean): Passes {
  const listed = new Set(texts.map((text) => foldCase(text.trim())));
  const isInPeriod = (value: Scalar): boolean => {
    const time = periods.length > 0 && typeof value === 'number' ? shownText(value, ISO_TIME, dates1904) : '';
    return periods.some((period) => time.startsWith(period));
  };
  return remembering(
    (value, format) => (listed.has(foldCase(shownText(value, format, dates1904))) || isInPeriod(value)) !== except,
  );
}

/** The value with `rank` smaller ones, by Hoare's selection. It shuffles the numbers. */
function select(numbers: Float64Array, rank: number): number {
  for (let low = 0, high = numbers.length - 1; low < high;) {
    const pivot = numbers[low + Math.floor(Math.random() * (high - low + 1))]!;
    let [i, j] = [low, high];
    while (i <= j) {
      while (numbers[i]! < pivot) i++;
      while (numbers[j]! > pivot) j--;
      if (i > j) break;
      const held = numbers[i]!;
      numbers[i++] = numbers[j]!;
      numbers[j--] = held;
    }
    if (rank > j && rank < i) break;
    if (rank <= j) high = j;
    else low = i;
  }
  return numbers[rank]!;
}

/** The number that the column's cells are compared with. Undefined if it has no numbers. */
export function* thresholdOf(
  workbook: Workbook,
  column: Region,
  condition: Condition & { kind: 'top' | 'average' },
): Steps<number | undefined> {
  const room = new Float64Array(height(column.area));
  let count = 0;
  yield* scan(workbook, column, (value) => {
    if (typeof value === 'number') room[count++] = value;
  });
  if (count === 0) return undefined;
  const numbers = room.subarray(0, count);
  if (condition.kind === 'average') return numbers.reduce((sum, x) => sum + x, 0) / count;
  const wanted = Math.floor(condition.percent ? (count * condition.count) / 100 : condition.count);
  const taken = Math.max(1, Math.min(count, wanted));
  return select(numbers, condition.lowest ? taken - 1 : count - taken);
}

/** As in Excel, the top values and the average are those of the whole column, whatever other columns hide. */
export function* passing(workbook: Workbook, column: Region, condition: Condition): Steps<Passes> {
  const { dates1904 } = workbook.document;
  if (condition.kind === 'values') return passingValues(condition, dates1904);
  if (condition.kind === 'tests') {
    const [first, second] = condition.tests.map((test) => passingTest(test, dates1904)) as [Passes, Passes?];
    if (!second) return first;
    return condition.needsAll
      ? (value, format) => first(value, format) && second(value, format)
      : (value, format) => first(value, format) || second(value, format);
  }
  const relation = condition.kind === 'top' ? (condition.lowest ? '<=' : '>=') : condition.above ? '>' : '<';
  return comparing(relation, (yield* thresholdOf(workbook, column, condition)) ?? null);
}
