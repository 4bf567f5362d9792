/** An answer in the workbook as it is now, which may have been edited since the job took its snapshot. */
import { parseCellName } from '../api/grid.ts';
import type { CellValues } from '../api/optimize-job.ts';
import type { Trial } from '../api/optimize-sheet.ts';
import { Refusal } from '../api/refusal.ts';
import type { Document } from '../workbook/document/document.ts';
import type { Stamp } from '../workbook/document/registers.ts';
import { unquoteSheet, type Place } from '../workbook/formula/scanner.ts';
import { Sight } from '../workbook/late/sight.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { MAX_VIOLATIONS } from './answer.ts';
import { Gate } from './gate.ts';
import { resolve } from './resolve.ts';
import { savedModel } from './saved-model.ts';
import type { Task } from './task.ts';

/** Where the cell that had this address in `seen` is now, unless it has been deleted. */
function follow(seen: Document, now: Document, address: string): Place | undefined {
  const split = address.lastIndexOf('!');
  const [sheet, cell] = [
    seen.findSheet(unquoteSheet(address.slice(0, split))),
    parseCellName(address.slice(split + 1)),
  ];
  if (sheet === undefined || !cell || !now.sheetNames.has(sheet)) return undefined;
  const [before, after] = [seen.sheet(sheet).lines, now.sheet(sheet).lines];
  const row = after.rows.locate(before.rows.at(cell.row).index);
  const column = after.columns.locate(before.columns.at(cell.column).index);
  return row.present && column.present ? { sheet, row: row.index, column: column.index } : undefined;
}

/** A value for each of the task's variables. A cell that has been inserted among them keeps the one that it has. */
function pointOf(now: Document, basis: readonly Stamp[], cells: CellValues, { variables }: Task): number[] {
  const seen = Sight.of(now, basis, [])?.seen ?? now;
  const values = new Map<number, number>();
  for (const [address, value] of Object.entries(cells)) {
    const place = follow(seen, now, address);
    if (place) values.set(keyOf(place), value);
  }
  const matches = variables.filter(({ place }) => values.has(keyOf(place))).length;
  if (matches > 0 && matches === values.size) return variables.map((it) => values.get(keyOf(it.place)) ?? it.initial);
  // Cut and paste leaves the lines where they were, but the model follows the cells and keeps their order.
  if (values.size === variables.length) return [...values.values()];
  throw new Refusal('The cells to change are no longer those of this answer. Solve again.');
}

/** It edits the workbook, which must be a private copy. */
export function tryAnswer(
  copy: Workbook,
  sheet: number,
  basis: readonly Stamp[],
  cells: CellValues,
): Omit<Trial, 'basis'> {
  const { document } = copy;
  if (!basis.every((head) => document.has(head))) throw new Refusal('That answer is for another copy of the workbook.');
  const model = savedModel(document, document.sheetNames.get(sheet));
  if (!model) throw new Refusal('The sheet no longer has a model to check the answer against.');
  const resolved = resolve(copy, model);
  const { task, goal } = resolved;
  const before = task.variables.map(({ place }) => copy.values.get(place.sheet, place.row, place.column));
  const checked = new Gate(copy, resolved).check(pointOf(document, basis, cells, task));
  const violations = checked.violations();
  const changes = task.variables.flatMap(({ place }, index) => {
    const value = checked.point[index]!;
    const stays = checked.objective === null || value === before[index];
    return stays ? [] : { ...place, sheet: document.identities.sheets.nameOf(place.sheet), value };
  });
  return {
    objective: goal && checked.objective,
    violations: violations.slice(0, MAX_VIOLATIONS),
    violationCount: violations.length,
    changes,
  };
}
