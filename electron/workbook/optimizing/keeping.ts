/** Writes an answer into its cells. */
import { hull } from '../../api/grid.ts';
import type { Command } from '../../api/workbook.ts';
import { runsOf, writeValues } from '../../optimize/decisions.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';
import { sheetById } from '../sheet-names.ts';

/** Returns where to look to see it. */
export function keepAnswer(transaction: Transaction, { cells }: Command & { type: 'keepAnswer' }): Region | undefined {
  const runs = runsOf(cells.map((cell) => ({ ...cell, sheet: sheetById(transaction.document, cell.sheet) })));
  writeValues(
    transaction,
    runs,
    cells.map(({ value }) => value),
  );
  const sheet = runs[0]?.sheet;
  const areas = runs.filter((run) => run.sheet === sheet).map(({ area }) => area);
  return sheet === undefined ? undefined : { sheet, area: areas.reduce(hull) };
}
