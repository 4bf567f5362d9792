/** The edits that overwrite or delete. They go to exactly the cells that were seen, and spare lines inserted among those. */
import { cellArea, hull, type Area, type Position } from '../../api/grid.ts';
import type { Command } from '../../api/workbook.ts';
import { bind, project } from '../document/binding.ts';
import { areaOf } from '../document/reading.ts';
import type { Stamp } from '../document/registers.ts';
import { quoteField, splitClipboard } from '../editing/clipboard.ts';
import { isFormula, readFormula } from '../editing/entry.ts';
import { withTemplate } from '../formula/formula.ts';
import { formulaText } from '../inspection.ts';
import type { Sight } from './sight.ts';

export type Divisible = Extract<Command, { type: 'enter' | 'clear' | 'deleteLines' | 'pasteText' | 'pasteTable' }>;

export const isDivisible = (command: Command): command is Divisible =>
  ['enter', 'clear', 'deleteLines', 'pasteText', 'pasteTable'].includes(command.type);

type Parts = ReturnType<Sight['parts']>;

interface Entry {
  readonly area: Area;
  readonly text: string;
}

/** A formula is written anew for each part, so that it refers to the cells and tables that it was typed for. */
function splitEntry({ seen, now }: Sight, sheet: number, { area, text }: Entry, parts: Parts): Entry[] {
  const typed = isFormula(text) && readFormula(seen, { sheet, row: area.top, column: area.left }, text);
  if (!typed || 'fault' in typed) return parts.map((part) => ({ area: areaOf(...part), text }));
  const formula = withTemplate(typed, now.shownTemplate(seen.storedTemplate(typed.template, sheet), sheet));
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

function splitTable<T>(
  partsOf: (area: Area) => Parts,
  { row, column }: Position,
  table: readonly (readonly T[])[],
  blank: T,
) {
  const widest = table.reduce((most, fields) => Math.max(most, fields.length), 1);
  const area = hull(cellArea(row, column), cellArea(row + table.length - 1, column + widest - 1));
  return partsOf(area).map(([rows, columns]) => ({
    row: rows.position,
    column: columns.position,
    rows: table
      .slice(rows.offset, rows.offset + rows.count)
      .map((fields) => Array.from({ length: columns.count }, (_, index) => fields[columns.offset + index] ?? blank)),
  }));
}

const joinClipboard = (rows: readonly (readonly string[])[]): string =>
  rows.map((fields) => `${fields.map(quoteField).join('\t')}\n`).join('');

/** The commands that together do now what this one would have done. Their operation is to follow `parents`. */
export function splitCommand(sight: Sight, command: Divisible, parents: readonly Stamp[]): Divisible[] {
  const sheet = sight.sheet(command.sheet);
  const partsOf = (area: Area): Parts => {
    const parts = sight.parts(sheet, area);
    for (const part of parts) sight.checkWritable(sheet, part, parents);
    return parts;
  };
  switch (command.type) {
    case 'enter':
      return splitEntry(sight, sheet, command, partsOf(command.area)).map((part) => ({ ...command, ...part }));
    case 'clear':
      return partsOf(command.area).map((part) => ({ ...command, area: areaOf(...part) }));
    case 'deleteLines': {
      const lines = sight.lines(sheet, command.axis, command.index, command.index + command.count - 1);
      sight.checkUnsorted(sheet, command.axis, lines);
      return lines.map(({ position, count }) => ({ ...command, index: position, count })).reverse();
    }
    case 'pasteTable':
      return splitTable(partsOf, command, command.rows, { text: '' }).map((part) => ({
        ...command,
        ...part,
      }));
    case 'pasteText':
      return splitTable(partsOf, command, splitClipboard(command.text), '').map(({ row, column, rows }) => ({
        ...command,
        row,
        column,
        text: joinClipboard(rows),
      }));
  }
}
