/** The edits that overwrite or delete. They go to exactly the cells that were seen, and spare lines inserted among those. */
import { cellArea, hull, type Area } from '../../api/grid.ts';
import type { Command } from '../../api/workbook.ts';
import { bind, project } from '../document/binding.ts';
import { areaOf } from '../document/reading.ts';
import { quoteField, splitClipboard } from '../editing/clipboard.ts';
import { isFormula, readFormula } from '../editing/entry.ts';
import type { Place } from '../formula/scanner.ts';
import { formulaText } from '../inspection.ts';
import type { Sight } from './sight.ts';

export type Divisible = Extract<Command, { type: 'enter' | 'clear' | 'deleteLines' | 'pasteText' | 'pasteTable' }>;

export const isDivisible = (command: Command): command is Divisible =>
  ['enter', 'clear', 'deleteLines', 'pasteText', 'pasteTable'].includes(command.type);

/** A formula is written anew for each part, so that it refers to the cells that it was typed for. */
function splitEntry(sight: Sight, sheet: number, area: Area, text: string): { area: Area; text: string }[] {
  const { seen, now } = sight;
  const parts = sight.parts(sheet, area);
  const formula = isFormula(text) && readFormula(seen, { sheet, row: area.top, column: area.left }, text);
  if (!formula || 'fault' in formula) return parts.map((part) => ({ area: areaOf(...part), text }));
  const { lines } = now.sheet(sheet);
  return parts
    .flatMap(([rows, columns]) => {
      const down = { ...rows, position: area.top + rows.offset };
      return bind(formula, down, { ...columns, position: area.left + columns.offset }, seen.findLines);
    })
    .flatMap(({ formula: bound, rows, columns }) => {
      const down = { ...rows, position: lines.rows.locate(rows.key).index };
      return project(bound, down, { ...columns, position: lines.columns.locate(columns.key).index }, now.findLines);
    })
    .map(({ formula: placed, rows, columns }) => ({
      area: areaOf(rows, columns),
      text: `=${formulaText(now, placed, { sheet, row: rows.position, column: columns.position })}`,
    }));
}

function splitTable<T>(sight: Sight, { sheet, row, column }: Place, table: readonly (readonly T[])[], blank: T) {
  const widest = table.reduce((most, fields) => Math.max(most, fields.length), 1);
  const area = hull(cellArea(row, column), cellArea(row + table.length - 1, column + widest - 1));
  return sight.parts(sheet, area).map(([rows, columns]) => ({
    row: rows.position,
    column: columns.position,
    rows: table
      .slice(rows.offset, rows.offset + rows.count)
      .map((fields) => Array.from({ length: columns.count }, (_, index) => fields[columns.offset + index] ?? blank)),
  }));
}

const joinClipboard = (rows: readonly (readonly string[])[]): string =>
  rows.map((fields) => `${fields.map(quoteField).join('\t')}\n`).join('');

/** The commands that together do now what this one would have done. */
export function splitCommand(sight: Sight, command: Divisible): Divisible[] {
  const sheet = sight.sheet(command.sheet);
  switch (command.type) {
    case 'enter':
      return splitEntry(sight, sheet, command.area, command.text).map((part) => ({ ...command, ...part }));
    case 'clear':
      return sight.parts(sheet, command.area).map((part) => ({ ...command, area: areaOf(...part) }));
    case 'deleteLines': {
      const lines = sight.lines(sheet, command.axis, command.index, command.index + command.count - 1);
      sight.checkUnsorted(sheet, command.axis, lines);
      return lines.map(({ position, count }) => ({ ...command, index: position, count })).reverse();
    }
    case 'pasteTable':
      return splitTable(sight, { ...command, sheet }, command.rows, { text: '' }).map((part) => ({
        ...command,
        ...part,
      }));
    case 'pasteText':
      return splitTable(sight, { ...command, sheet }, splitClipboard(command.text), '').map(
        ({ row, column, rows }) => ({
          ...command,
          row,
          column,
          text: joinClipboard(rows),
        }),
      );
  }
}
