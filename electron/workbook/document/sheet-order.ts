/** The order of sheets once some have been moved. Those added since come last, in the order of their insertion. */
import { z } from 'zod';
import { itemKind } from './items.ts';
import type { Transaction } from './transaction.ts';

export const SHEET_PLACE = itemKind('place', z.int().min(0));

/** It gives every sheet its place, so that of two moves at once the later holds whole. Null moves it to the end. */
export function moveSheet(transaction: Transaction, sheet: number, before: number | null): void {
  const { sheetOrder } = transaction.document;
  const others = sheetOrder.filter((other) => other !== sheet);
  const order = others.toSpliced(before === null ? others.length : others.indexOf(before), 0, sheet);
  if (before === sheet || order.every((each, place) => each === sheetOrder[place])) return;
  order.forEach((each, place) => transaction.setItem(SHEET_PLACE, each, '', { data: place, regions: [] }));
}
