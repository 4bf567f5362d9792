/** Charts as items of the document, and the commands that make and change them. */
import { isDateFormat } from 'numfmt';
import { MAX_SERIES, chartLook, type Chart, type ChartCommand, type ChartType } from '../../api/charts.ts';
import { WHOLE_SHEET, cellCount, type Position } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { SheetArea } from '../../api/workbook.ts';
import { finish } from '../../platform/work.ts';
import { regionAround } from '../data/current-region.ts';
import type { Document } from '../document/document.ts';
import { itemKind } from '../document/items.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';
import { sheetAreaOf, sheetById } from '../sheet-names.ts';
import type { Workbook } from '../workbook.ts';
import { linesOf, runsDown, usedPart, type Line } from './lines.ts';

/** Its regions are its anchor, its values and what goes across. */
export const CHART = itemKind('chart', chartLook);

/** How many cells of a line show what it holds. */
const SAMPLE = 32;

/** It reaches to the far corner of the sheet, so that a chart outlives the row and column that it stands in. */
const anchorRegion = (sheet: number, { row, column }: Position): Region => ({
  sheet,
  area: { ...WHOLE_SHEET, top: row, left: column },
});

export function describeCharts(document: Document, sheet: number): Chart[] {
  return document.items.of(CHART, sheet).map(({ key, data, regions: [anchor, values, across] }) => ({
    key,
    look: data,
    anchor: { row: anchor?.area.top ?? 0, column: anchor?.area.left ?? 0 },
    values: values ? sheetAreaOf(document, values) : null,
    across: across ? sheetAreaOf(document, across) : null,
  }));
}

/** Names, dates, or numbers in even steps such as years. */
function looksLikeAxis(line: Line): boolean {
  const body = line.from(Number(line.length > 1));
  const sample = Array.from({ length: Math.min(SAMPLE, body.length) }, (_, index) => body.at(index));
  if (!sample.every((value) => typeof value === 'number')) return sample.every((value) => typeof value !== 'number');
  const steps = new Set(sample.slice(1).map((value, index) => (value - sample[index]!).toPrecision(9)));
  return isDateFormat(body.format ?? '') || (sample.length > 2 && steps.size === 1 && sample[1]! > sample[0]!);
}

function divide(workbook: Workbook, region: Region, type: ChartType): [values: Region, across: Region | null] {
  const { sheet, area } = region;
  const down = runsDown(area);
  const [first, second] = linesOf(workbook, region, down);
  if (!first || !second || (type !== 'scatter' && !looksLikeAxis(first))) return [region, null];
  return down
    ? [
        { sheet, area: { ...area, left: area.left + 1 } },
        { sheet, area: { ...area, right: area.left } },
      ]
    : [
        { sheet, area: { ...area, top: area.top + 1 } },
        { sheet, area: { ...area, bottom: area.top } },
      ];
}

function check(workbook: Workbook, values: Region | null, across: Region | null): void {
  const down = runsDown((across ?? values)?.area ?? WHOLE_SHEET);
  const count = (region: Region | null): number => (region ? linesOf(workbook, region, down).length : 0);
  const noun = down ? 'columns' : 'rows';
  if (count(across) > 1) throw new Refusal("A chart's horizontal axis takes one column or one row.");
  if (count(values) > MAX_SERIES)
    throw new Refusal(`A chart shows up to ${MAX_SERIES} series, and these cells have ${count(values)} ${noun}.`);
}

export function performChartCommand(transaction: Transaction, workbook: Workbook, command: ChartCommand): void {
  const { document } = transaction;
  const sheet = sheetById(document, command.sheet);
  if (command.type === 'addChart') {
    const area = cellCount(command.area) > 1 ? command.area : finish(regionAround(workbook, sheet, command.area));
    if (!usedPart(workbook, { sheet, area })) throw new Refusal('Select the cells to chart first.');
    const [values, across] = divide(workbook, { sheet, area }, command.look.type);
    check(workbook, values, across);
    transaction.addItem(CHART, sheet, {
      data: command.look,
      regions: [anchorRegion(sheet, command.anchor), values, across],
    });
    return;
  }

  const held = document.items.find(CHART, sheet, command.key);
  if (!held) throw new Refusal('That chart is no longer on the sheet.');
  if (command.type === 'deleteChart') {
    transaction.setItem(CHART, sheet, command.key, null);
    return;
  }
  const chosen = (given: SheetArea | null | undefined, slot: number): Region | null =>
    given === undefined ? (held.regions[slot] ?? null) : given && { ...given, sheet: sheetById(document, given.sheet) };
  const [values, across] = [chosen(command.values, 1), chosen(command.across, 2)];
  if (command.values !== undefined || command.across !== undefined) check(workbook, values, across);
  const anchor = command.anchor ? anchorRegion(sheet, command.anchor) : chosen(undefined, 0);
  transaction.setItem(CHART, sheet, command.key, {
    data: { ...held.data, ...command.look },
    regions: [anchor, values, across],
  });
}
