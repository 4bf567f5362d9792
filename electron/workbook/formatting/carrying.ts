/** The formats and merged areas that a copy or a move takes along. */
import { contains, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import { formatsIn, type FormatRun } from '../document/formats.ts';
import { addMerge, mergesIn, unmerge } from '../document/merges.ts';
import type { Transaction } from '../document/transaction.ts';
import { Runs } from '../editing/runs.ts';
import type { Region } from '../model/area-index.ts';

export interface Look {
  readonly formats: readonly FormatRun[];
  /** Those that lie wholly inside. */
  readonly merges: readonly Area[];
}

/** Gives the places that a part of the source goes to. */
type Placing = (source: Area) => Iterable<Area>;

export function lookOf(document: Document, { sheet, area }: Region): Look {
  const runs = new Runs<FormatRun>(
    (a, b) => a.aspect === b.aspect && a.value === b.value && a.area.right === b.area.right,
  );
  for (const run of formatsIn(document, sheet, area)) runs.add(run.area, run);
  return {
    formats: Array.from(runs, (run) => ({ ...run.content, area: run.area })),
    merges: mergesIn(document, sheet, area).filter((merge) => contains(area, merge)),
  };
}

export function clearLook(transaction: Transaction, { sheet, area }: Region): void {
  transaction.clearFormats(sheet, area);
  unmerge(transaction, sheet, area);
}

/** A format may be stretched over its copies, and a merged area may not, so each has its own placing. */
export function writeLook(
  transaction: Transaction,
  sheet: number,
  { formats, merges }: Look,
  placeFormat: Placing,
  placeMerge = placeFormat,
): void {
  for (const { area, aspect, value } of formats)
    for (const place of placeFormat(area)) transaction.setFormat(sheet, place, aspect, value);
  for (const merge of merges) for (const place of placeMerge(merge)) addMerge(transaction, sheet, place);
}
