/** Just enough of the formula language to colour references and to point at cells. The engine does the parsing. */
import {
  MAX_COLUMNS,
  MAX_ROWS,
  areaName,
  columnIndex,
  columnName,
  parseAreaName,
  type Area,
} from '../../../electron/api/grid.ts';
import type { SheetArea, SheetState } from '../../../electron/api/workbook.ts';
import { isWholeColumns, isWholeRows } from './selection.ts';

export const REFERENCE_COLORS = 5;

export interface Address {
  /** A sheet's name; absent for the sheet at hand. */
  readonly sheetName?: string;
  readonly area: Area;
}

export interface Reference extends Address {
  readonly start: number;
  readonly end: number;
  /** Below `REFERENCE_COLORS`, and the same for every mention of the same cells. */
  readonly color: number;
}

const STRING = String.raw`"(?:[^"]|"")*"?`;
const SHEET = String.raw`'(?:[^']|'')+'|[\p{L}\d_.]+`;
const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
const RANGE = String.raw`${CELL}(?::${CELL})?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+`;
const TOKEN = new RegExp(
  String.raw`${STRING}|(?<![\p{L}\d_.$])((?:(?:${SHEET})!)?(?:${RANGE}))(?![\p{L}\d_(!])`,
  'giu',
);

/** Reads `B2`, `B2:D9`, `B:D` or `2:9`, with or without a sheet before it. */
export function parseAddress(text: string): Address | undefined {
  const split = text.lastIndexOf('!');
  const area = parseRange(text.slice(split + 1).replaceAll('$', ''));
  if (!area || split < 0) return area && { area };
  const sheetName = text.slice(0, split).replace(/^'(.*)'$/, (_, name: string) => name.replaceAll("''", "'"));
  return { sheetName, area };
}

function parseRange(text: string): Area | undefined {
  const ends = (read: (end: string) => number) =>
    text
      .split(':')
      .map(read)
      .sort((a, b) => a - b) as [number, number];
  if (/^[A-Z]{1,3}:[A-Z]{1,3}$/i.test(text)) {
    const [left, right] = ends(columnIndex);
    return right < MAX_COLUMNS ? { top: 0, left, bottom: MAX_ROWS - 1, right } : undefined;
  }
  if (/^\d+:\d+$/.test(text)) {
    const [top, bottom] = ends((row) => Number(row) - 1);
    return top >= 0 && bottom < MAX_ROWS ? { top, left: 0, bottom, right: MAX_COLUMNS - 1 } : undefined;
  }
  return parseAreaName(text);
}

/** Names the sheet only if there is more than one. */
export function addressAmong(sheets: readonly SheetState[], { sheet, area }: SheetArea): string {
  return formatAddress({
    sheetName: sheets.length > 1 ? sheets.find(({ id }) => id === sheet)?.name : undefined,
    area,
  });
}

export function formatAddress({ sheetName, area }: Address): string {
  const range = isWholeRows(area)
    ? `${area.top + 1}:${area.bottom + 1}`
    : isWholeColumns(area)
      ? `${columnName(area.left)}:${columnName(area.right)}`
      : areaName(area);
  if (sheetName === undefined) return range;
  const isPlain = /^[A-Z_]\w*$/i.test(sheetName) && !/^([A-Z]{1,3}\d+|(R\d*)?(C\d*)?|TRUE|FALSE)$/i.test(sheetName);
  return `${isPlain ? sheetName : `'${sheetName.replaceAll("'", "''")}'`}!${range}`;
}

export function findReferences(formula: string): Reference[] {
  if (!formula.startsWith('=')) return [];
  const colors = new Map<string, number>();
  return [...formula.matchAll(TOKEN)].flatMap(({ 1: text, index: start }) => {
    const address = text && parseAddress(text);
    if (!address) return [];
    const key = formatAddress(address).toUpperCase();
    const color = colors.get(key) ?? colors.size % REFERENCE_COLORS;
    colors.set(key, color);
    return { ...address, start, end: start + text.length, color };
  });
}

/** Whether a reference may come next, so that an arrow key or a click should write one. */
export function expectsReference(before: string): boolean {
  const insideText = before.split('"').length % 2 === 0;
  return before.startsWith('=') && !insideText && /[=(,;:+\-*/^&<>]\s*$/.test(before);
}

const NEXT_ANCHORS: Readonly<Record<string, string>> = { A1: '$A$1', $A$1: 'A$1', A$1: '$A1', $A1: 'A1' };

/** What F4 does to a reference. */
export function cycleAnchors(reference: string): string {
  const split = reference.lastIndexOf('!') + 1;
  const ends = reference.slice(split).split(':');
  const shape = ends[0]!.replace(/\d+/, '1').replace(/[A-Z]+/i, 'A');
  // Whole rows and columns have one anchor to turn on and off.
  const next = NEXT_ANCHORS[shape] ?? (shape.startsWith('$') ? shape.slice(1) : `$${shape}`);
  const reshape = (end: string) => next.replace(/[A1]/g, (part) => (part === 'A' ? /[A-Z]+/i : /\d+/).exec(end)![0]);
  return reference.slice(0, split) + ends.map(reshape).join(':');
}
