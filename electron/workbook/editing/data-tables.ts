/** Makes data tables from what is typed, and keeps edits from taking them apart. */
import { areaName, cellName, contains, overlaps, subtract } from '../../api/grid.ts';
import type { Area, Axis, Position } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { quoted } from '../../platform/file-faults.ts';
import type { Change } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { areaOf } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { formulaOfTable, type DataTable } from '../formula/data-table.ts';
import { Book } from '../model/book.ts';
import { dataTablesOn } from '../model/data-tables.ts';
import type { Graph } from '../model/graph.ts';

const TYPED_TABLE = /^(?:=TABLE\(([^()]*)\)|\{=TABLE\(([^()]*)\)\})$/i;

function readInput(document: Document, sheet: number, area: Area, axis: string, text = ''): Position | undefined {
  if (text.trim() === '') return undefined;
  const refuse = (fault: string): Refusal => new Refusal(`The ${axis} input cell ${fault}.`);
  const range = new Book(document).findRange(text.trim(), { sheet, row: area.top, column: area.left });
  if (!range || range.rows * range.columns > 1)
    throw refuse(`must be one cell, such as B4, not ${quoted(text.trim())}`);
  if (range.sheet !== sheet) throw refuse('must be on the same sheet as the data table');
  const { top: row, left: column } = range.area;
  const margins = [
    { ...area, top: area.top - 1 },
    { ...area, left: area.left - 1 },
  ];
  if (margins.some((part) => contains(part, range.area)))
    throw refuse(`${cellName(row, column)} lies in the data table itself; choose a cell that its formula depends on`);
  return { row, column };
}

/** Makes the area the results of a data table, if the text is `=TABLE(row input, column input)`. Returns whether. */
export function enterTable(transaction: Transaction, sheet: number, area: Area, text: string): boolean {
  const { document } = transaction;
  const match = TYPED_TABLE.exec(text);
  if (!match || (document.findName(sheet, 'TABLE') ?? document.findName(null, 'TABLE'))) return false;
  const [row, column, ...others] = (match[1] ?? match[2]!).split(',');
  if (others.length > 0) throw new Refusal('A data table has at most two input cells.');
  if (area.top === 0 || area.left === 0)
    throw new Refusal('A data table needs a row above its results and a column to their left.');
  const rowInput = readInput(document, sheet, area, 'row', row);
  const columnInput = readInput(document, sheet, area, 'column', column);
  if (!rowInput && !columnInput)
    throw new Refusal('A data table needs a row input cell, a column input cell, or both.');
  if (rowInput && rowInput.row === columnInput?.row && rowInput.column === columnInput.column)
    throw new Refusal('The row and column input cells of a data table must differ.');
  transaction.setFormula(sheet, area, formulaOfTable(document.templates, sheet, { area, rowInput, columnInput }));
  return true;
}

const partOf = ({ area }: DataTable): Refusal =>
  new Refusal(
    `Part of the data table in ${areaName(area)} cannot be changed; select all its results to clear or replace it.`,
  );

function areasWritten(document: Document, sheet: number, changes: readonly Change[]): Area[] {
  const { rows, columns } = document.sheet(sheet).lines;
  return changes.flatMap((change) => {
    if (change.kind !== 'cells' || change.sheet !== sheet) return [];
    const across = columns.stretchesOf(change.column, change.columns);
    return rows.stretchesOf(change.row, change.rows).flatMap((down) => across.map((part) => areaOf(down, part)));
  });
}

/** Refuses an edit that wrote some results of a table but not all. The graph must be that from before the edit. */
export function protectTables({ document, changes }: Transaction, graph: Graph): void {
  if (graph.whatIfs.size === 0 || changes.some(({ kind }) => kind === 'insertLines' || kind === 'showLines')) return;
  for (const sheet of new Set([...graph.whatIfs].map((group) => group.sheet))) {
    const written = areasWritten(document, sheet, changes);
    for (const table of written.length > 0 ? dataTablesOn(graph, sheet) : []) {
      const holes = written.filter((area) => overlaps(area, table.area));
      const rest = holes.reduce((parts, hole) => parts.flatMap((part) => subtract(part, hole)), [table.area]);
      if (holes.length > 0 && rest.length > 0) throw partOf(table);
    }
  }
}

interface LineEdit {
  readonly type: 'insertLines' | 'deleteLines';
  readonly axis: Axis;
  readonly index: number;
  readonly count: number;
}

/** Refuses to insert lines into a table, or to delete some of its lines but not all its results. */
export function protectTableLines(graph: Graph, sheet: number, { type, axis, index, count }: LineEdit): void {
  const end = index + count;
  for (const table of dataTablesOn(graph, sheet)) {
    const { top, left, bottom, right } = table.area;
    const [first, last] = axis === 'rows' ? [top, bottom] : [left, right];
    const cuts = type === 'insertLines' ? index >= first : end >= first && (index > first || end <= last);
    if (cuts && index <= last) throw partOf(table);
  }
}
