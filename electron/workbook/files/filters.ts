/** Carries filters between a workbook and a file. */
import { condition as conditionSchema, type Condition } from '../../api/data.ts';
import { finish } from '../../platform/work.ts';
import { listValues } from '../data/filtering.ts';
import { RANGE_FILTER, filterKeyOf, filtersOn, setFilter, type Filter } from '../data/filters.ts';
import type { Transaction } from '../document/transaction.ts';
import { readInput } from '../values/display.ts';
import type { Workbook } from '../workbook.ts';
import type { FilterDefinition, TableDefinition } from './exchange.ts';

const keyOf = (table: TableDefinition | undefined): string => (table ? filterKeyOf(table) : RANGE_FILTER);

/** A condition that the file leaves incomplete is dropped. */
export function importFilter(
  transaction: Transaction,
  sheet: number,
  filter: FilterDefinition,
  table?: TableDefinition,
): void {
  const conditions = new Map([...filter.conditions].filter(([, each]) => conditionSchema.safeParse(each).success));
  setFilter(transaction, { key: keyOf(table), sheet, area: filter.area, conditions });
}

/** A file lists only the values to show, and compares with plain numbers, not with dates or amounts as typed. */
function forFile(workbook: Workbook, filter: Filter, column: number, condition: Condition): Condition {
  if (condition.kind === 'values' && condition.except) {
    const alone = { ...filter, conditions: new Map([[column, condition]]) };
    const { values } = finish(listValues(workbook, alone, column, '', Infinity));
    return { kind: 'values', texts: values.flatMap(({ text, passes }) => (passes ? [text] : [])), except: false };
  }
  if (condition.kind !== 'tests') return condition;
  const tests = condition.tests.map((test) => {
    const { value } = readInput(test.text, null, workbook.document.dates1904);
    return typeof value === 'number' && /^[<>]=?$/.test(test.operator) ? { ...test, text: String(value) } : test;
  });
  return { ...condition, tests };
}

/** That of the table, or with none that of the sheet's own range. */
export function exportFilter(workbook: Workbook, sheet: number, table?: TableDefinition): FilterDefinition | undefined {
  const filter = filtersOn(workbook.document, sheet).find(({ key }) => key === keyOf(table));
  if (!filter) return undefined;
  const conditions = [...filter.conditions].map(
    ([column, each]) => [column, forFile(workbook, filter, column, each)] as const,
  );
  return { area: filter.area, conditions: new Map(conditions) };
}
