/** What a conflict is between, and the edit that settles it. */
import type { ConflictingValue } from '../../api/conflicts.ts';
import { WHOLE_SHEET, cellName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { cellsChange } from '../document/changes.ts';
import { conflictAt, conflictsIn, contestsIn } from '../document/conflicts.ts';
import type { Document } from '../document/document.ts';
import { nameOfStamp } from '../document/identities.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Place } from '../formula/scanner.ts';
import { inputAt } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';

export function describeConflict(document: Document, place: Place, asker: string): ConflictingValue[] {
  const values = (conflictAt(document, place) ?? []).map(({ stamp, content }) => ({
    stamp,
    input: inputAt(document, place, content),
    cells: 0,
  }));
  for (const { writes, conflicts } of values.length > 0 ? contestsIn(document, place.sheet, WHOLE_SHEET) : []) {
    for (const value of values) {
      const { lamport, replica } = value.stamp;
      if (writes.some(({ stamp }) => stamp.lamport === lamport && stamp.replica === replica)) value.cells += conflicts;
    }
  }
  return values.map(({ stamp, ...value }) => ({ ...value, edit: nameOfStamp(stamp), isOwn: stamp.replica === asker }));
}

/** A value that has lost stays with its cell, so an edit that takes the cell's content elsewhere would drop it unseen. */
export function checkSettled(document: Document, { sheet, area }: Region, activity: 'sorting' | 'moving'): void {
  const [run] = conflictsIn(document, sheet, area);
  if (run)
    throw new Refusal(
      `${cellName(run.top, run.left)} is in conflict, and ${activity} it would drop the value that lost. Settle it first.`,
    );
}

/** Writing a value again settles its cell, since this operation has seen all the others. */
export function settleConflicts(transaction: Transaction, { sheet, area }: Region, edit?: string): void {
  for (const { block, writes } of [...contestsIn(transaction.document, sheet, area)]) {
    const chosen = edit === undefined ? writes[0] : writes.find(({ stamp }) => nameOfStamp(stamp) === edit);
    if (chosen) transaction.apply(cellsChange(block, chosen.content));
  }
}
