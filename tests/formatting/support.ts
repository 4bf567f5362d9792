import type { FormatEdit } from '../../electron/api/format-edits.ts';
import { MAX_ROWS, areaName } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { lineSizes, styleAt } from '../../electron/workbook/document/formats.ts';
import { allMerges } from '../../electron/workbook/document/merges.ts';

/** The command for some cells, such as `B2:C3`, `B:B` or `2:2`. */
export const format = (cells: string, edit: FormatEdit) => ({ type: 'format', area: area(cells), edit }) as const;
export const set = (cells: string, aspect: (FormatEdit & { kind: 'set' })['aspect'], value: string | null = '1') =>
  format(cells, { kind: 'set', aspect, value });

export function area(cells: string) {
  const [from, to] = cells.split(':') as [string, string?];
  if (/^\d+$/.test(from)) return areaNamed(`A${from}:XFD${to ?? from}`);
  return areaNamed(/^[A-Z]+$/.test(from) ? `${from}1:${to ?? from}${MAX_ROWS}` : cells);
}

const first = (document: Document) => document.sheetNames.keys().next().value!;

export const styleOf = (document: Document, cell: string) =>
  styleAt(document, { sheet: first(document), row: area(cell).top, column: area(cell).left });
export const mergesOf = (document: Document) => allMerges(document, first(document)).map(areaName);
export const sizesOf = (document: Document, axis: 'rows' | 'columns') => lineSizes(document, first(document), axis);
