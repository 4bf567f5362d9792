/** The cells that a model may change, and how values are typed into them. */
import { cellArea } from '../api/grid.ts';
import type { Decision } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { counted } from '../platform/file-faults.ts';
import type { Transaction } from '../workbook/document/transaction.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import type { Region } from '../workbook/model/area-index.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import { Boxes } from '../workbook/values/boxes.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { MAX_CELLS, type References } from './references.ts';

/** With the bounds of its ranges alone. */
export interface Declared {
  readonly place: Place;
  isInteger: boolean;
  lower: number;
  upper: number;
}

/** Cells under one another, with the index that each had in the list. */
interface Run extends Region {
  readonly indices: readonly number[];
}

export function runsOf(places: readonly Place[]): Run[] {
  const order = places
    .map((place, index) => ({ ...place, index }))
    .sort((a, b) => a.sheet - b.sheet || a.column - b.column || a.row - b.row);
  const runs: Run[] = [];
  for (let first = 0, end = 1; first < order.length; first = end++) {
    const { sheet, row, column } = order[first]!;
    while (order[end]?.sheet === sheet && order[end]!.column === column && order[end]!.row === row + end - first) end++;
    const area = { ...cellArea(row, column), bottom: row + end - first - 1 };
    runs.push({ sheet, area, indices: order.slice(first, end).map(({ index }) => index) });
  }
  return runs;
}

export function writeValues(transaction: Transaction, runs: readonly Run[], values: ArrayLike<number>): void {
  for (const { sheet, area, indices } of runs) {
    // Adding zero turns a negative zero, which no cell holds, into zero.
    const doubles = Float64Array.from(indices, (index) => values[index]! + 0);
    transaction.setValues(sheet, area.top, area.left, new Boxes(transaction.document.texts, doubles));
  }
}

/** As one edit, after which the workbook is recalculated. */
export function enterValues(workbook: Workbook, runs: readonly Run[], values: ArrayLike<number>): void {
  workbook.transact((transaction) => writeValues(transaction, runs, values));
  workbook.recalculate();
}

function checkChangeable({ model: { graph, spills } }: Workbook, place: Place, references: References): void {
  const { sheet, row, column } = place;
  const hindrance = graph.hasGroupIn(sheet, cellArea(row, column))
    ? 'holds a formula, which an answer would overwrite'
    : spills.covering(sheet, row, column) && 'is part of an array that a formula spills';
  if (hindrance) throw new Refusal(`The decision cell ${references.nameOf(place)} ${hindrance}.`);
}

/** Each cell once, in the order of the ranges, under its key. */
export function declare(
  workbook: Workbook,
  decisions: readonly Decision[],
  references: References,
): { cells: Map<number, Declared>; notes: string[] } {
  const cells = new Map<number, Declared>();
  let repeated: Place | undefined;
  for (const { cells: text, kind, lower = -Infinity, upper = Infinity } of decisions) {
    for (const place of references.cells(text)) {
      let cell = cells.get(keyOf(place));
      if (!cell) {
        checkChangeable(workbook, place, references);
        cells.set(keyOf(place), (cell = { place, isInteger: false, lower: -Infinity, upper: Infinity }));
      } else if (cell.isInteger === (kind !== 'continuous')) {
        // Excel marks some of its changing cells as whole by naming them again, which needs no remark.
        repeated ??= place;
      }
      cell.isInteger ||= kind !== 'continuous';
      cell.lower = Math.max(cell.lower, lower, kind === 'binary' ? 0 : -Infinity);
      cell.upper = Math.min(cell.upper, upper, kind === 'binary' ? 1 : Infinity);
      if (cell.isInteger ? Math.ceil(cell.lower) > cell.upper : cell.lower > cell.upper) {
        const range = `from ${cell.lower} up to ${cell.upper}`;
        throw new Refusal(`${references.nameOf(place)} can take no ${cell.isInteger ? 'whole ' : ''}value ${range}.`);
      }
    }
    if (cells.size > MAX_CELLS) throw new Refusal(`A model can change up to ${counted(MAX_CELLS)} cells.`);
  }
  if (cells.size === 0) throw new Refusal('The model has no cells to change.');
  const note = 'is in several decision ranges, so it takes the strictest kind and the tightest bounds.';
  return { cells, notes: repeated ? [`${references.nameOf(repeated)} ${note}`] : [] };
}
