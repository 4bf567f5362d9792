/** Filters as the document keeps them: one for each table, and one more for a range of the sheet. */
import { z } from 'zod';
import { condition } from '../../api/data.ts';
import { WHOLE_SHEET, overlaps, type Area } from '../../api/grid.ts';
import type { SheetState } from '../../api/workbook.ts';
import { idOfTable } from '../document/definitions.ts';
import type { Document } from '../document/document.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { itemKind } from '../document/items.ts';
import { type Table } from '../document/tables.ts';
import type { Transaction } from '../document/transaction.ts';
import type { FilterDefinition, TableDefinition } from '../files/exchange.ts';
import type { Region } from '../model/area-index.ts';

/** Its first region is its range, and each further one is the column of a condition. */
const FILTER = itemKind('filter', z.array(condition));

export const RANGE_FILTER = 'range';
export const filterKeyOf = ({ name }: TableDefinition): string => idOfTable(name);
/** A table's filter is asked for by the table's name, but kept under its id, and so outlasts a rename. */
const itemKeyOf = ({ namespace }: Document, key: string): string => namespace.called(key)?.id ?? key;

export interface Filter extends FilterDefinition {
  readonly sheet: number;
  readonly key: string;
}

export const withoutTotals = ({ area, hasTotals }: TableDefinition): Area => ({
  ...area,
  bottom: area.bottom - Number(hasTotals),
});

export function filtersOn(document: Document, sheet: number): Filter[] {
  return document.items.of(FILTER, sheet).flatMap(({ key, data, regions: [range, ...columns] }) => {
    const table = document.tables.values().find((each) => itemKeyOf(document, filterKeyOf(each)) === key);
    const area = key === RANGE_FILTER ? range?.area : table?.sheet === sheet && table.hasHeader && withoutTotals(table);
    if (!area) return [];
    const conditions = new Map(
      data.flatMap((each, i) => {
        const column = columns[i]?.area;
        return column && overlaps(column, area) ? [[column.left, each] as const] : [];
      }),
    );
    return { key: table ? filterKeyOf(table) : key, sheet, area, conditions };
  });
}

export function setFilter(transaction: Transaction, { key, sheet, area, conditions }: Filter): void {
  const columns = [...conditions.keys()].map((left) => ({ sheet, area: { ...WHOLE_SHEET, left, right: left } }));
  transaction.setItem(FILTER, sheet, itemKeyOf(transaction.document, key), {
    data: [...conditions.values()],
    regions: [{ sheet, area }, ...columns],
  });
}

export function showRows(transaction: Transaction, { sheet, area }: Region): void {
  if (hiddenLines(transaction.document, sheet, 'rows', 'filter').countWithin(area.top, area.bottom) > 0)
    transaction.hideLines(sheet, 'rows', area.top, area.bottom, 'filter', false);
}

export function removeFilter(transaction: Transaction, filter: Filter): void {
  transaction.setItem(FILTER, filter.sheet, itemKeyOf(transaction.document, filter.key), null);
  showRows(transaction, filter);
}

/** Shows the rows whose filter has gone with its columns or its table, or has moved away from them. */
export function showAbandonedRows(transaction: Transaction, sheet: number): void {
  const { document } = transaction;
  if (hiddenLines(document, sheet, 'rows', 'filter').size === 0) return;
  const areas = filtersOn(document, sheet).map(({ area }) => area);
  let top = 0;
  for (const area of areas.sort((a, b) => a.top - b.top)) {
    if (area.top >= top) showRows(transaction, { sheet, area: { ...WHOLE_SHEET, top, bottom: area.top } });
    top = Math.max(top, area.bottom + 1);
  }
  showRows(transaction, { sheet, area: { ...WHOLE_SHEET, top } });
}

export const tablesOn = (document: Document, sheet: number): Table[] =>
  [...document.tables.values()].filter((table) => table.sheet === sheet);

export function describeLists(document: Document, sheet: number): Pick<SheetState, 'tables' | 'filters'> {
  const tables = tablesOn(document, sheet).map(({ name, area, hasHeader, hasTotals, style }) => ({
    name,
    area,
    hasHeader,
    hasTotals,
    isPlain: style === null,
  }));
  const filters = filtersOn(document, sheet).map(({ key, area, conditions }) => ({
    key,
    area,
    filtering: [...conditions.keys()],
    hiddenRows: hiddenLines(document, sheet, 'rows', 'filter').countWithin(area.top + 1, area.bottom),
  }));
  return { ...(tables.length > 0 && { tables }), ...(filters.length > 0 && { filters }) };
}
