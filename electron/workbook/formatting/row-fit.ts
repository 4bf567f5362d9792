/** Fits rows to large, wrapped and turned text. A row is taken to be sized by hand if it does not have the height that fits. */
import { DEFAULT_COLUMN_WIDTH, LARGEST_LINE, ROW_HEIGHT } from '../../api/formatting.ts';
import { WHOLE_SHEET, cellArea, height, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import { formatsIn, lineSizes, styleAt } from '../document/formats.ts';
import { mergesIn } from '../document/merges.ts';
import { piecesIn, type Piece } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';
import type { Scalar } from '../values/scalar.ts';
import type { ValueStore } from '../values/value-store.ts';
import { cellSize } from './text-size.ts';

/** An edit stays quick: past this many wrapped or turned texts, the rest are not measured. */
const MOST_TEXTS = 2 ** 14;

const RAISING = ['size', 'wrap', 'rotation'] as const;

function canRaiseRows(document: Document, sheet: number): boolean {
  const { formats } = document.sheet(sheet);
  return RAISING.some((aspect) => !formats[aspect].isUnwritten);
}

/** Only rows that need more than the usual height are kept. */
class Heights {
  readonly top: number;
  #pixels = new Uint16Array();

  constructor(top: number) {
    this.top = top;
  }

  /** No row from this one on is raised. */
  get end(): number {
    return this.top + this.#pixels.length;
  }

  at(row: number): number {
    return Math.max(this.#pixels[row - this.top] ?? 0, ROW_HEIGHT);
  }

  raise({ top, bottom }: Area, pixels: number): void {
    if (pixels <= ROW_HEIGHT) return;
    if (bottom >= this.end) {
      const held = this.#pixels;
      this.#pixels = new Uint16Array(Math.max(bottom + 1 - this.top, 2 * held.length));
      this.#pixels.set(held);
    }
    for (let row = top; row <= bottom; row++)
      this.#pixels[row - this.top] = Math.max(this.at(row), Math.min(pixels, LARGEST_LINE));
  }
}

function valueAt(piece: Piece, row: number, sheet: number, values: ValueStore | undefined): Scalar {
  if (piece.kind === 'formula') return values?.read(sheet, cellArea(row, piece.area.left)).get(0) ?? null;
  return piece.kind === 'scalar' ? piece.value : piece.values.get(row - piece.area.top);
}

const widthOf = (document: Document, sheet: number, { left, right }: Area): number =>
  lineSizes(document, sheet, 'columns', left, right).reduce(
    (sum, { first, last, pixels }) => sum + (last - first + 1) * (pixels - DEFAULT_COLUMN_WIDTH),
    (right - left + 1) * DEFAULT_COLUMN_WIDTH,
  );

/** Without `values`, formulas are not measured. Nor is an area merged over several rows, as in Excel. */
function fittingHeights(document: Document, { sheet, area }: Region, values?: ValueStore): Heights {
  const heights = new Heights(area.top);
  const rows = { ...WHOLE_SHEET, top: area.top, bottom: area.bottom };
  let allowance = MOST_TEXTS;
  for (const run of formatsIn(document, sheet, rows, RAISING)) {
    const oneLine = run.aspect === 'size' ? cellSize('', { size: run.value }, Infinity).height : undefined;
    if (oneLine !== undefined && oneLine <= ROW_HEIGHT) continue;
    for (const piece of piecesIn(document, sheet, run.area)) {
      if (oneLine !== undefined) {
        if (mergesIn(document, sheet, piece.area).every((merge) => height(merge) === 1))
          heights.raise(piece.area, oneLine);
        continue;
      }
      const { top, bottom, left: column } = piece.area;
      for (let row = top; row <= bottom && allowance > 0; row++) {
        const text = valueAt(piece, row, sheet, values);
        if (piece.kind === 'formula' || typeof text === 'string') allowance--;
        if (typeof text !== 'string') continue;
        const [cell = cellArea(row, column)] = mergesIn(document, sheet, cellArea(row, column));
        const style = styleAt(document, { sheet, row, column });
        if (height(cell) === 1) heights.raise(cell, cellSize(text, style, widthOf(document, sheet, cell)).height);
      }
    }
  }
  return heights;
}

/** Gives the rows from `top` to `bottom` the heights that `wanted` has for them, if it has any. */
function writeHeights(
  transaction: Transaction,
  sheet: number,
  [top, bottom]: readonly [number, number],
  wanted: (row: number, held: number | undefined) => number | undefined,
): void {
  const sizes = lineSizes(transaction.document, sheet, 'rows', top, bottom);
  let run: { first: number; pixels: number | undefined } = { first: top, pixels: undefined };
  for (let row = top, at = 0; row <= bottom + 1; row++) {
    if (sizes[at] && sizes[at]!.last < row) at++;
    const held = sizes[at] && sizes[at]!.first <= row ? sizes[at]!.pixels : undefined;
    const pixels = row > bottom ? undefined : wanted(row, held);
    if (pixels === run.pixels) continue;
    if (run.pixels !== undefined)
      transaction.sizeLines(sheet, 'rows', run.first, row - 1, run.pixels === ROW_HEIGHT ? null : run.pixels);
    run = { first: row, pixels };
  }
}

/** Fits the region's rows, but for those that were sized by hand: they have neither no height nor the one in `before`. */
export function refitRows(
  transaction: Transaction,
  region: Region,
  values?: ValueStore,
  before = new Heights(0),
): void {
  const after = fittingHeights(transaction.document, region, values);
  const { top, bottom } = region.area;
  const last = Math.min(bottom, Math.max(before.end, after.end) - 1);
  writeHeights(transaction, region.sheet, [top, last], (row, held) => {
    const isFitted = held === undefined || held === before.at(row);
    return isFitted && after.at(row) !== (held ?? ROW_HEIGHT) ? after.at(row) : undefined;
  });
}

/** Makes an edit that starts from `selected`, and fits the rows of the region that it returns. */
export function keepingRowsFitted(
  transaction: Transaction,
  values: ValueStore,
  selected: Region | undefined,
  edit: () => Region,
): Region {
  const { document } = transaction;
  const before =
    selected && canRaiseRows(document, selected.sheet) ? fittingHeights(document, selected, values) : undefined;
  const region = edit();
  if (canRaiseRows(document, region.sheet)) refitRows(transaction, region, values, before);
  return region;
}
