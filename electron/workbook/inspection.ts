/** Answers the contract's questions about a workbook. */
import {
  MAX_COLUMNS,
  MAX_ROWS,
  cellArea,
  cellCount,
  height,
  intersection,
  width,
  type Area,
  type Position,
} from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import type { CellDetail, Cycle, SheetState, ViewCell } from '../api/workbook.ts';
import type { Document } from './document/document.ts';
import { columnWidths, numberFormatAt, numberFormatsIn, piecesIn } from './document/reading.ts';
import { joinClipboard } from './files/clipboard.ts';
import type { Formula } from './formula/formula.ts';
import { printFormula } from './formula/printer.ts';
import type { Place } from './formula/scanner.ts';
import { display, writeInput } from './values/display.ts';
import { numberToText } from './values/coercion.ts';
import type { Workbook } from './workbook.ts';

const MAX_COPIED_CELLS = 2 ** 18;
const MAX_LISTED_CYCLES = 100;
/** How many cells are fetched at a time while looking for the edge of the data. */
const EDGE_STRIDE = 65_536;

export function sheetById(document: Document, id: string): number {
  const sheet = document.sheetNames.keys().find((candidate) => document.identities.sheets.nameOf(candidate) === id);
  if (sheet === undefined) throw new Refusal('That sheet is no longer in the workbook.');
  return sheet;
}

export function describeSheets({ document, model }: Workbook): SheetState[] {
  return [...document.sheetNames].map(([sheet, name]) => {
    const { bottom = -1, right = -1 } = model.extent(sheet) ?? {};
    return {
      id: document.identities.sheets.nameOf(sheet),
      name,
      rows: bottom + 1,
      columns: right + 1,
      columnWidths: columnWidths(document, sheet),
    };
  });
}

export function describeCycles({ document, recalculator }: Workbook): Cycle[] {
  return recalculator.cycles.list(MAX_LISTED_CYCLES).map(({ cells, length }) => ({
    cells: cells.map((cell) => ({ ...cell, sheet: document.identities.sheets.nameOf(cell.sheet) })),
    length,
  }));
}

export const formulaText = (document: Document, formula: Formula, own: Place): string =>
  printFormula(formula, own, (sheet) => document.sheetNames.get(sheet)!);

export function inputAt(document: Document, own: Place): string {
  const [piece] = piecesIn(document, own.sheet, cellArea(own.row, own.column));
  if (piece?.kind === 'formula') return `=${formulaText(document, piece.formula, own)}`;
  const value = !piece ? null : piece.kind === 'scalar' ? piece.value : piece.values.get(0);
  return writeInput(value, numberFormatAt(document, own.sheet, own.row, own.column), document.dates1904);
}

export function describeCell({ document, model }: Workbook, own: Place): CellDetail {
  return {
    input: inputAt(document, own),
    numberFormat: numberFormatAt(document, own.sheet, own.row, own.column),
    spill: model.spills.covering(own.sheet, own.row, own.column) ?? null,
  };
}

/** Column after column, like the values. */
export function numberFormatGrid(document: Document, sheet: number, area: Area): (string | null)[] {
  const formats = Array<string | null>(cellCount(area)).fill(null);
  for (const { area: run, format } of numberFormatsIn(document, sheet, area)) {
    const start = (run.left - area.left) * height(area) + run.top - area.top;
    formats.fill(format, start, start + height(run));
  }
  return formats;
}

export function viewCells({ document, values }: Workbook, sheet: number, area: Area): ViewCell[] {
  const boxes = values.read(sheet, area);
  const formats = numberFormatGrid(document, sheet, area);
  const cells: ViewCell[] = [];
  for (let i = 0, rows = height(area); i < boxes.length; i++) {
    const value = boxes.get(i);
    if (value === null) continue;
    cells.push({
      row: area.top + (i % rows),
      column: area.left + Math.floor(i / rows),
      ...display(value, formats[i] ?? null, document.dates1904),
    });
  }
  return cells;
}

/** Null if there is too much. Blanks past the filled part of the sheet are left out. */
export function copyAsText(workbook: Workbook, sheet: number, selected: Area): string | null {
  const extent = workbook.model.extent(sheet);
  const area = extent && intersection(selected, { ...extent, top: 0, left: 0 });
  if (!area) return '';
  if (cellCount(area) > MAX_COPIED_CELLS) return null;
  const rows = Array.from({ length: height(area) }, () => Array<string>(width(area)).fill(''));
  for (const { row, column, text, number } of viewCells(workbook, sheet, area)) {
    rows[row - area.top]![column - area.left] = number === undefined ? text : numberToText(number);
  }
  return joinClipboard(rows);
}

/** The last of a run of filled cells, or else the next filled cell, or else the edge of the sheet. */
export function findEdge(
  { values }: Workbook,
  { sheet, row, column }: Place,
  direction: 'up' | 'down' | 'left' | 'right',
): Position {
  const vertical = direction === 'up' || direction === 'down';
  const step = direction === 'down' || direction === 'right' ? 1 : -1;
  const length = vertical ? MAX_ROWS : MAX_COLUMNS;
  const filledEnd = vertical ? values.filledEnd(sheet, column, column) : MAX_COLUMNS;

  let loaded: { first: number; cells: ReturnType<typeof values.read> } | undefined;
  const isFilled = (line: number): boolean => {
    if (line < 0 || line >= filledEnd) return false;
    const first = line - (line % EDGE_STRIDE);
    if (loaded?.first !== first) {
      const area = vertical
        ? { top: first, left: column, bottom: first + EDGE_STRIDE - 1, right: column }
        : { top: row, left: 0, bottom: row, right: length - 1 };
      loaded = { first, cells: values.read(sheet, area) };
    }
    return !loaded.cells.isBlank(line - first);
  };

  let line = vertical ? row : column;
  if (isFilled(line) && isFilled(line + step)) {
    while (isFilled(line + step)) line += step;
  } else {
    line = step < 0 ? Math.min(line, filledEnd) - 1 : line + 1;
    while (line >= 0 && line < filledEnd && !isFilled(line)) line += step;
    line = line < 0 ? 0 : line >= filledEnd ? length - 1 : line;
  }
  return vertical ? { row: line, column } : { row, column: line };
}
