/** Tables: named ranges with named columns. They are bound to lines, so they grow and shrink as ranges do. */
import { contains, type Area } from '../../api/grid.ts';
import type { TableDefinition } from '../files/exchange.ts';
import { foldCase } from '../values/coercion.ts';
import type { FindLines } from './binding.ts';
import { projectRegion } from './regions.ts';

/** Its lines go by key. `top` and `bottom` take in the header and totals rows. */
export interface BoundTable extends Pick<TableDefinition, 'hasHeader' | 'hasTotals' | 'style'> {
  readonly sheet: number;
  readonly top: number;
  readonly bottom: number;
  readonly columns: readonly { readonly key: number; readonly name: string; readonly isRenamed?: boolean }[];
}

export interface Table extends TableDefinition {
  readonly sheet: number;
  /** What its changes call it, unless that is its name. */
  readonly key?: string;
  /** The places of renamed columns by their former names, with the case folded. */
  readonly formerNames?: ReadonlyMap<string, number>;
}

export function bindTable({ sheet, area, columns, hasHeader, hasTotals, style }: Table, find: FindLines): BoundTable {
  const [down, across] = [find(sheet, 'rows')!, find(sheet, 'columns')!];
  return {
    sheet,
    top: down.at(area.top).index,
    bottom: down.at(area.bottom).index,
    columns: columns.map((name, i) => ({ key: across.at(area.left + i).index, name })),
    hasHeader,
    hasTotals,
    style,
  };
}

export const keyOfTable = ({ key, name }: Pick<Table, 'key' | 'name'>): string => key ?? name;

/** Gives each column a name of its own, as Excel does: Column1 for one with none, and Price2 for a second Price. */
export function distinctNames(wanted: readonly (string | undefined)[]): string[] {
  const reserved = new Set(wanted.map((name) => foldCase(name ?? '')));
  const given = new Set(['']);
  let unnamed = 0;
  return wanted.map((stem = '') => {
    let name = stem;
    for (let copy = 2; given.has(foldCase(name)) || (name !== stem && reserved.has(foldCase(name))); copy++)
      name = stem ? `${stem}${copy}` : `Column${++unnamed}`;
    given.add(foldCase(name));
    return name;
  });
}

/** Undefined once all its rows or columns are deleted. */
export function projectTable(
  name: string,
  bound: BoundTable,
  find: FindLines,
  formerKeys: readonly [name: string, key: number][] = [],
): Table | undefined {
  const { sheet, style } = bound;
  const region = projectRegion({ ...bound, left: bound.columns[0]!.key, right: bound.columns.at(-1)!.key }, find);
  if (!region) return undefined;
  const { top, left, bottom, right } = region.area;
  const [down, across] = [find(sheet, 'rows')!, find(sheet, 'columns')!];
  const names = new Map(bound.columns.map((column) => [column.key, column.name]));
  const formerNames = new Map(
    formerKeys.flatMap(([former, key]) => {
      const { index, present } = across.locate(key);
      return present && index >= left && index <= right ? [[former, index - left] as const] : [];
    }),
  );
  return {
    ...(formerNames.size > 0 && { formerNames }),
    name,
    sheet,
    area: { top, left, bottom, right },
    columns: distinctNames(Array.from({ length: right - left + 1 }, (_, i) => names.get(across.at(left + i).index))),
    hasHeader: bound.hasHeader && down.locate(bound.top).present,
    hasTotals: bound.hasTotals && down.locate(bound.bottom).present,
    style,
  };
}

/** It has no rows if they were all deleted. */
export const bodyOf = ({ area, hasHeader, hasTotals }: TableDefinition): Area => ({
  ...area,
  top: area.top + Number(hasHeader),
  bottom: area.bottom - Number(hasTotals),
});

/** The place of the column in its table, or -1. */
export function columnOf({ columns, formerNames }: Table, name: string): number {
  const wanted = foldCase(name);
  const place = columns.findIndex((column) => foldCase(column) === wanted);
  return place < 0 ? (formerNames?.get(wanted) ?? place) : place;
}

export const tableAround = (tables: Iterable<Table>, sheet: number, area: Area): Table | undefined =>
  Iterator.from(tables).find((table) => table.sheet === sheet && contains(table.area, area));
