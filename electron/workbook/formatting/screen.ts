/** The cells that the grid shows, with their formats. */
import { PLAIN, type Style } from '../../api/formatting.ts';
import { cellArea, cellCount, height, intersection, type Area } from '../../api/grid.ts';
import type { ShownLines, View, ViewCell } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { formatsIn, styleAt } from '../document/formats.ts';
import { mergesIn } from '../document/merges.ts';
import { viewCells } from '../inspection.ts';
import { markConflicts } from '../merging/marks.ts';
import type { Workbook } from '../workbook.ts';
import { StyleList, StyleSweep } from './style-sweep.ts';

/** Column after column. Neighbours with one format share one object. */
export function styleGrid(document: Document, sheet: number, area: Area): Style[] {
  const grid = Array<Style>(cellCount(area)).fill(PLAIN);
  const runs = [...formatsIn(document, sheet, area)];
  if (runs.length === 0) return grid;
  const list = new StyleList();
  const sweep = new StyleSweep(runs, area.left, area.right, list.indexOf);
  for (let row = area.top; row <= area.bottom; row++) {
    sweep.moveTo(row);
    for (const { left, right, index } of sweep.bands) {
      for (let column = left; column <= right; column++)
        grid[(column - area.left) * height(area) + row - area.top] = list.styles[index]!;
    }
  }
  return grid;
}

/** The runs of consecutive lines, each with the place of its first in the list. */
function runsOf(lines: readonly number[]): { first: number; last: number; place: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [place, line] of lines.entries()) {
    const run = runs.at(-1);
    if (run?.last === line - 1) run.last = line;
    else runs.push({ first: line, last: line, place });
  }
  return runs;
}

/** A cell of a merged area is given the value and the format of the area's first cell, but keeps its own borders. */
function spreadMerges(workbook: Workbook, sheet: number, area: Area, cells: ViewCell[], styles: Style[]): ViewCell[] {
  const merges = mergesIn(workbook.document, sheet, area);
  if (merges.length === 0) return cells;
  const placeOf = (row: number, column: number): number => (column - area.left) * height(area) + row - area.top;
  const byPlace = new Map(cells.map((cell) => [placeOf(cell.row, cell.column), cell]));
  for (const merge of merges) {
    const [first] = viewCells(workbook, sheet, cellArea(merge.top, merge.left));
    const style = styleAt(workbook.document, { sheet, row: merge.top, column: merge.left });
    const { top, left, bottom, right } = intersection(merge, area)!;
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) {
        const place = placeOf(row, column);
        const { borderTop, borderRight, borderBottom, borderLeft } = styles[place]!;
        styles[place] = { ...style, borderTop, borderRight, borderBottom, borderLeft };
        if (first) byPlace.set(place, { ...first, row, column });
        else byPlace.delete(place);
      }
    }
  }
  return [...byPlace.values()];
}

export function viewLines(workbook: Workbook, sheet: number, lines: ShownLines): Pick<View, 'cells' | 'formats'> {
  const parts: ViewCell[][] = [];
  const list = new StyleList();
  const known = new Map([[PLAIN, list.indexOf(PLAIN)]]);
  const indexes = Array<number>(lines.rows.length * lines.columns.length).fill(0);
  const downs = runsOf(lines.rows);
  for (const across of runsOf(lines.columns)) {
    for (const down of downs) {
      const area = { top: down.first, left: across.first, bottom: down.last, right: across.last };
      const styles = styleGrid(workbook.document, sheet, area);
      const cells = spreadMerges(workbook, sheet, area, viewCells(workbook, sheet, area), styles);
      parts.push(markConflicts(workbook.document, sheet, area, cells));
      for (let at = 0, rows = height(area); at < styles.length; at++) {
        const style = styles[at]!;
        if (style === PLAIN) continue;
        if (!known.has(style)) known.set(style, list.indexOf(style));
        indexes[(across.place + Math.floor(at / rows)) * lines.rows.length + down.place + (at % rows)] =
          known.get(style)!;
      }
    }
  }
  return { cells: parts.flat(), ...(list.styles.length > 1 && { formats: { styles: list.styles, indexes } }) };
}
