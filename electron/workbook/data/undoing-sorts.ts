/** A sort is undone whole or not at all: sparing one cell of it would leave that cell in another record. */
import type { Document } from '../document/document.ts';
import type { Run } from '../document/run-map.ts';
import type { Reversal } from '../document/undo.ts';

const lengthOf = (runs: readonly Run<unknown>[]): number => runs.reduce((sum, { start, end }) => sum + end - start, 0);

/** An edit made without knowing of the sort is no obstacle: the undo brings its record back to it. */
export const hasBeenBuiltOn = (document: Document, reversals: readonly Reversal[]): boolean =>
  reversals.some(({ change, stamp }) => {
    if (change.kind !== 'cells') return false;
    const { cells, lines } = document.sheet(change.sheet);
    const remaining = lines.rows.stretchesOf(change.row, change.rows).reduce((sum, { count }) => sum + count, 0);
    return (
      remaining < change.rows ||
      cells
        .within(change.column, change.row, change.row + change.rows)
        .filter(({ value }) => value.stamp.replica !== stamp.replica)
        .some(({ start, end }) => lengthOf([...cells.contested(change.column, start, end)]) < end - start)
    );
  });
