/** Merged areas. Replicas may merge areas that overlap, and then the later one holds on all of them. */
import { z } from 'zod';
import { cellCount, overlaps, type Area } from '../../api/grid.ts';
import { AreaIndex } from '../model/area-index.ts';
import type { Document } from './document.ts';
import { itemKind, type Item } from './items.ts';
import { isLater } from './registers.ts';
import type { Transaction } from './transaction.ts';

export const MERGE = itemKind('merge', z.null());

interface Merges {
  /** Those that hold, from the top. */
  readonly areas: readonly Area[];
  readonly index: AreaIndex<null>;
}

const settled = new WeakMap<readonly Item<null>[], Merges>();

function mergesOn(document: Document, sheet: number): Merges {
  const items = document.items.of(MERGE, sheet);
  const known = settled.get(items);
  if (known) return known;
  const claims = items.flatMap(({ key, regions: [region] }) =>
    region && cellCount(region.area) > 1
      ? { area: region.area, stamp: document.items.writtenAt({ sheet, type: MERGE.type, key })!.stamp }
      : [],
  );
  claims.sort((a, b) => Number(isLater(b.stamp, a.stamp)) - Number(isLater(a.stamp, b.stamp)));
  const index = new AreaIndex<null>();
  const areas: Area[] = [];
  for (const { area } of claims) {
    if (index.hasAnyIn(sheet, area)) continue;
    index.add(sheet, area, null);
    areas.push(area);
  }
  const merges = { areas: areas.sort((a, b) => a.top - b.top || a.left - b.left), index };
  settled.set(items, merges);
  return merges;
}

export const allMerges = (document: Document, sheet: number): readonly Area[] => mergesOn(document, sheet).areas;

/** Those that touch the area. */
export const mergesIn = (document: Document, sheet: number, area: Area): Area[] =>
  mergesOn(document, sheet)
    .index.search(sheet, area)
    .map((entry) => entry.area);

export function addMerge(transaction: Transaction, sheet: number, area: Area): void {
  transaction.addItem(MERGE, sheet, { data: null, regions: [{ sheet, area }] });
}

/** Removes the merges that touch the area, and those that they overruled, which would otherwise come back. */
export function unmerge(transaction: Transaction, sheet: number, area: Area): void {
  const { document } = transaction;
  const { index } = mergesOn(document, sheet);
  const touches = (other: Area): boolean => overlaps(other, area);
  for (const { key, regions } of document.items.of(MERGE, sheet)) {
    const own = regions[0]?.area;
    if (own && (touches(own) || index.search(sheet, own).some((holder) => touches(holder.area))))
      transaction.setItem(MERGE, sheet, key, null);
  }
}
