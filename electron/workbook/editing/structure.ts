/** Inserting rows and columns. */
import { WHOLE_SHEET, type Area, type Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { BoundFormula } from '../document/changes.ts';
import { formatsIn, lineSizes } from '../document/formats.ts';
import { holdsAnything, piecesIn, projectName } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { LINE_LIMITS, lineAt, takesAll, type Formula } from '../formula/formula.ts';

export function linesArea(axis: Axis, index: number, count: number): Area {
  if (index + count > LINE_LIMITS[axis])
    throw new Refusal(`A sheet has ${LINE_LIMITS[axis].toLocaleString('en')} ${axis}.`);
  const last = index + count - 1;
  return axis === 'rows' ? { ...WHOLE_SHEET, top: index, bottom: last } : { ...WHOLE_SHEET, left: index, right: last };
}

/**
 * A range whose last line was deleted is still bound to that line, and new lines go in before deleted ones. So that it
 * does not take in the lines about to be inserted at `index`, it is bound to the line that it now ends on.
 */
function rebindShrunkRanges(transaction: Transaction, sheet: number, axis: Axis, index: number): void {
  const { document } = transaction;
  const lines = document.sheet(sheet).lines[axis];
  if (lines.at(index).index === lines.at(index - 1).index + 1) return;
  const endsOnDeletedLine = (bound: BoundFormula, formula: Formula, ownKey: number): boolean =>
    bound.references.some(
      (reference, slot) =>
        reference?.sheet === sheet &&
        formula.references[slot] &&
        !takesAll(reference, axis) &&
        reference[axis].some((edge) => {
          const end = lines.locate(lineAt(edge, ownKey));
          return !end.present && end.index === index;
        }),
    );

  for (const own of document.sheetNames.keys()) {
    const ownLines = document.sheet(own).lines[axis];
    for (const piece of [...piecesIn(document, own, WHOLE_SHEET)]) {
      if (piece.kind !== 'formula') continue;
      const ownKey = ownLines.at(axis === 'rows' ? piece.area.top : piece.area.left).index;
      if (endsOnDeletedLine(piece.source, piece.formula, ownKey))
        transaction.setFormula(own, piece.area, piece.formula);
    }
  }
  for (const { scope, name, formula: bound } of document.definedNames) {
    if (!bound) continue;
    const formula = projectName(document, bound);
    if (endsOnDeletedLine(bound, formula, 0)) transaction.defineName(scope, name, formula);
  }
}

/** The new lines take their formats and size from the line before. */
export function insertLines(transaction: Transaction, sheet: number, axis: Axis, index: number, count: number): void {
  const { document } = transaction;
  const inserted = linesArea(axis, index, count);
  if (holdsAnything(document, sheet, linesArea(axis, LINE_LIMITS[axis] - count, count))) {
    throw new Refusal(`Inserting ${axis} would push filled cells off the end of the sheet.`);
  }
  const formats = index === 0 ? [] : [...formatsIn(document, sheet, linesArea(axis, index - 1, 1))];
  const [size] = index === 0 ? [] : lineSizes(document, sheet, axis, index - 1, index - 1);
  if (index > 0) rebindShrunkRanges(transaction, sheet, axis, index);
  transaction.insertLines(sheet, axis, index, count);
  if (size) transaction.sizeLines(sheet, axis, index, index + count - 1, size.pixels);
  for (const { area, aspect, value } of formats) {
    const beside =
      axis === 'rows' ? { top: inserted.top, bottom: inserted.bottom } : { left: inserted.left, right: inserted.right };
    transaction.setFormat(sheet, { ...area, ...beside }, aspect, value);
  }
}
