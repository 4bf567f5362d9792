/** A workbook as people see it: its sheets, the text in its cells, and what was typed there. */
import { cellArea, cellCount, height, intersection, type Area } from '../api/grid.ts';
import type { CellDetail, Cycle, SheetState, ViewCell } from '../api/workbook.ts';
import { describeCharts } from './charts/charts.ts';
import { describeLists } from './data/filters.ts';
import { EMPTY } from './document/changes.ts';
import { tableText } from './document/data-tables.ts';
import type { Document } from './document/document.ts';
import { styleAt } from './document/formats.ts';
import {
  columnWidths,
  formulaIn,
  numberFormatAt,
  numberFormatsIn,
  projectName,
  writtenAt,
} from './document/reading.ts';
import { describeLook } from './formatting/sheet-layout.ts';
import type { Formula } from './formula/formula.ts';
import { printFormula } from './formula/printer.ts';
import type { Place } from './formula/scanner.ts';
import { isSolverName } from './optimizing/solver-names.ts';
import { display, writeInput } from './values/display.ts';
import type { Workbook } from './workbook.ts';

const MAX_LISTED_CYCLES = 100;

export function describeSheets({ document, model }: Workbook): SheetState[] {
  return [...document.sheetNames].map(([sheet, name]) => {
    const charts = describeCharts(document, sheet);
    const { bottom = -1, right = -1 } = model.extent(sheet) ?? {};
    return {
      id: document.identities.sheets.nameOf(sheet),
      name,
      rows: bottom + 1,
      columns: right + 1,
      columnWidths: columnWidths(document, sheet),
      ...describeLook(document, sheet),
      ...describeLists(document, sheet),
      ...(charts.length > 0 && { charts }),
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

/** As the formula bar shows it. */
export const formulaInput = (document: Document, formula: Formula, own: Place): string =>
  tableText(document, own.sheet, formula) ?? `=${formulaText(document, formula, own)}`;

/** The names that a formula on the sheet can use. One of its own hides the workbook's. */
export function describeNames(document: Document, sheet: number): { name: string; summary: string }[] {
  const tables = document.tables.values().map(({ name }) => ({ name, summary: 'A table' }));
  const names = document.definedNames.flatMap(({ scope, name, formula }) =>
    formula && !isSolverName(name) && (scope === sheet || (scope === null && !document.findName(sheet, name)))
      ? { name, summary: `=${formulaText(document, projectName(document, formula), { sheet, row: 0, column: 0 })}` }
      : [],
  );
  return [...names, ...tables];
}

/** Of what the cell holds, or of other content as it would read there. */
export function inputAt(document: Document, own: Place, content = writtenAt(document, own)?.content ?? EMPTY): string {
  if (content.kind === 'formula') {
    return formulaInput(document, formulaIn(document, own, content.formula), own);
  }
  const key = document.sheet(own.sheet).lines.rows.at(own.row).index;
  const value = content.kind === 'scalar' ? content.value : content.values.get(key - content.origin);
  return writeInput(value, numberFormatAt(document, own.sheet, own.row, own.column), document.dates1904);
}

/** The places, column after column, of the formulas that keep a value from another workbook. */
function externalCells({ graph }: Workbook['model'], sheet: number, area: Area): Set<number> {
  const places = new Set<number>();
  for (const group of graph.groupsIn(sheet, area)) {
    if (!group.formula.template.saved) continue;
    const { top, left, bottom, right } = intersection(group.area, area)!;
    for (let column = left; column <= right; column++)
      for (let row = top; row <= bottom; row++) places.add((column - area.left) * height(area) + row - area.top);
  }
  return places;
}

export function describeCell({ document, model, cellMerge }: Workbook, own: Place): CellDetail {
  const isExternal = externalCells(model, own.sheet, cellArea(own.row, own.column)).size > 0;
  const style = styleAt(document, own);
  return {
    input: inputAt(document, own),
    numberFormat: numberFormatAt(document, own.sheet, own.row, own.column),
    ...(Object.keys(style).some((aspect) => aspect !== 'number') && { style }),
    spill: model.spills.covering(own.sheet, own.row, own.column) ?? null,
    state: cellMerge.stateOf(own),
    ...(isExternal && { external: true }),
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

export function viewCells({ document, model, values }: Workbook, sheet: number, area: Area): ViewCell[] {
  const boxes = values.read(sheet, area);
  const formats = numberFormatGrid(document, sheet, area);
  const external = externalCells(model, sheet, area);
  const cells: ViewCell[] = [];
  for (let i = 0, rows = height(area); i < boxes.length; i++) {
    const value = boxes.get(i);
    if (value === null) continue;
    cells.push({
      row: area.top + (i % rows),
      column: area.left + Math.floor(i / rows),
      ...(external.has(i) && { external: true }),
      ...display(value, formats[i] ?? null, document.dates1904),
    });
  }
  return cells;
}
