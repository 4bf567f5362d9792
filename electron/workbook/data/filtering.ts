/** Applies filters. As in Excel, rows are hidden when a filter is set or reapplied, and not again as cells change. */
import { MAX_LISTED_VALUES, type Condition, type FilterValues } from '../../api/data.ts';
import { contains, height, overlaps } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Document } from '../document/document.ts';
import { writeFilteredRows } from '../document/hidden-lines.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Plan } from '../editing/plan.ts';
import { orderAcrossTypes } from '../functions/search.ts';
import { wildcardMatcher } from '../functions/wildcards.ts';
import type { Region } from '../model/area-index.ts';
import { asShare, type Steps } from '../slices.ts';
import { foldCase } from '../values/coercion.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import { passing } from './conditions.ts';
import { withRowsBelow } from './current-region.ts';
import {
  RANGE_FILTER,
  filterKeyOf,
  filtersOn,
  removeFilter,
  setFilter,
  withoutTotals,
  type Filter,
} from './filters.ts';
import { remembering, scan, shownText } from './scanning.ts';

export function findFilter(document: Document, sheet: number, key: string): Filter {
  const filter = filtersOn(document, sheet).find((each) => each.key === key);
  if (!filter) throw new Refusal('That filter is no longer on the sheet.');
  return filter;
}

export function addFilter(transaction: Transaction, { sheet, area }: Region): void {
  const { document } = transaction;
  const table = document.tables.values().find((each) => each.sheet === sheet && overlaps(each.area, area));
  if (table && !contains(table.area, area)) throw new Refusal(`That range overlaps the table ${table.name}.`);
  if (table && !table.hasHeader) throw new Refusal(`The table ${table.name} has no header row to filter by.`);
  const key = table ? filterKeyOf(table) : RANGE_FILTER;
  const replaced = filtersOn(document, sheet).find((each) => each.key === key);
  if (replaced) removeFilter(transaction, replaced);
  setFilter(transaction, { key, sheet, area: table ? withoutTotals(table) : area, conditions: new Map() });
}

export function checkColumn({ area }: Filter, column: number): void {
  if (column < area.left || column > area.right) throw new Refusal('That column is not part of the filter.');
}

const cellsBelow = ({ sheet, area }: Filter, column: number): Region => ({
  sheet,
  area: { top: area.top + 1, left: column, bottom: area.bottom, right: column },
});

export function withCondition(filter: Filter, column: number, condition: Condition | null): Filter {
  const conditions = new Map(filter.conditions);
  if (condition) conditions.set(column, condition);
  else conditions.delete(column);
  return { ...filter, conditions };
}

/** A range takes in the rows that have been added below it, but never a table's. A table does its own growing. */
function* grown(workbook: Workbook, filter: Filter): Steps<Filter> {
  if (filter.key !== RANGE_FILTER) return filter;
  const area = yield* withRowsBelow(workbook, filter);
  const meetsTable = workbook.document.tables
    .values()
    .some((table) => table.sheet === filter.sheet && overlaps(table.area, area));
  return meetsTable ? filter : { ...filter, area };
}

/** One for each row below the header that some condition keeps out. */
function* failingRows(workbook: Workbook, filter: Filter): Steps<Uint8Array> {
  const fails = new Uint8Array(height(filter.area) - 1);
  for (const [done, [column, condition]] of [...filter.conditions].entries()) {
    const cells = cellsBelow(filter, column);
    const share = <T>(steps: Steps<T>, half: number): Steps<T> =>
      asShare(steps, 2 * done + half, 2 * filter.conditions.size);
    const passes = yield* share(passing(workbook, cells, condition), 0);
    const judge = (value: Scalar, format: string | null, place: number): void => {
      fails[place] ||= Number(!passes(value, format));
    };
    yield* share(scan(workbook, cells, judge), 1);
  }
  return fails;
}

/** It settles every row, so that of two filters applied at once by two people, one holds whole. */
export function* planFilter(workbook: Workbook, wanted: Filter): Steps<Plan> {
  const filter = yield* grown(workbook, wanted);
  const fails = yield* failingRows(workbook, filter);
  const write = (transaction: Transaction): void => {
    setFilter(transaction, filter);
    writeFilteredRows(transaction, filter.sheet, filter.area.top + 1, fails);
  };
  return { writes: [write], region: { sheet: filter.sheet, area: { ...filter.area, bottom: filter.area.top } } };
}

export function* listValues(
  workbook: Workbook,
  given: Filter,
  column: number,
  search: string,
  most = MAX_LISTED_VALUES,
): Steps<FilterValues> {
  checkColumn(given, column);
  const filter = yield* grown(workbook, given);
  const cells = cellsBelow(filter, column);
  const condition = filter.conditions.get(column) ?? null;
  const fails = yield* asShare(failingRows(workbook, withCondition(filter, column, null)), 0, 3);
  const passes = condition ? yield* asShare(passing(workbook, cells, condition), 1, 3) : () => true;

  const matches = wildcardMatcher(`*${search}*`);
  const found = new Map<string, { value: Scalar; text: string; rows: number; passes: boolean }>();
  const entryFor = remembering((value, format) => {
    const text = shownText(value, format, workbook.document.dates1904);
    if (!matches(text)) return null;
    const key = foldCase(text);
    if (!found.has(key)) found.set(key, { value: text === '' ? null : value, text, rows: 0, passes: false });
    const entry = found.get(key)!;
    entry.passes ||= passes(value, format);
    return entry;
  });
  const count = (value: Scalar, format: string | null, place: number): void => {
    const entry = fails[place] ? null : entryFor(value, format);
    if (entry) entry.rows++;
  };
  yield* asShare(
    scan(workbook, cells, count, () => found.size > most),
    2,
    3,
  );
  const values = [...found.values()].sort((a, b) => orderAcrossTypes(a.value, b.value)).slice(0, most);
  return {
    condition,
    values: values.map(({ text, rows, passes }) => ({ text, rows, passes })),
    isComplete: found.size <= most,
  };
}
