import type { Condition } from '../../electron/api/data.ts';
import { cellName, columnIndex } from '../../electron/api/grid.ts';
import { finish } from '../../electron/platform/work.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { describeList } from '../../electron/workbook/data/current-region.ts';
import { hiddenLines } from '../../electron/workbook/document/hidden-lines.ts';
import { describeSheets } from '../../electron/workbook/inspection.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

/** A sheet with these rows from A1 on, their cells parted by `|`. */
export const rows = (...lines: string[]) =>
  sheet(Object.fromEntries(lines.flatMap((line, row) => line.split('|').map((text, at) => [cellName(row, at), text]))));

export const firstSheet = (s: TestSheet) => s.workbook.document.findSheet('Sheet1')!;
export const region = (s: TestSheet, area: string) => ({ sheet: firstSheet(s), area: areaNamed(area) });
export const state = (s: TestSheet) => describeSheets(s.workbook)[0]!;
export const listAt = (s: TestSheet, area: string) => finish(describeList(s.workbook, region(s, area)));

/** Keys such as `B -A`, where a minus is descending. */
export const sortCommand = (area: string, keys: string, hasHeader = false) => ({
  type: 'sort' as const,
  area: areaNamed(area),
  hasHeader,
  keys: keys.split(' ').map((key) => ({ column: columnIndex(key.replace('-', '')), descending: key.startsWith('-') })),
});

export const filterBy = (s: TestSheet, column: string, condition: Condition | null, filter = 'range') =>
  s.run({ type: 'filterColumn', filter, column: columnIndex(column), condition });

export const only = (...texts: string[]): Condition => ({ kind: 'values', texts, except: false });

/** The values of part of a column, in the rows that show. */
export function shown(s: TestSheet, cells: string) {
  const hidden = hiddenLines(s.workbook.document, firstSheet(s), 'rows');
  return s.values(cells).filter((_, i) => !hidden.has(areaNamed(cells).top + i));
}
