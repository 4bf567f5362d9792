/** Gathers how one worksheet looks, from the elements that the sheet's reader hands on. */
import { USUAL_VIEW, ZOOM_RANGE, type SheetView, type SizeRun, type Style } from '../../../api/formatting.ts';
import { MAX_COLUMNS, MAX_ROWS, parseAreaName, parseCellName, type Area } from '../../../api/grid.ts';
import { LineSet } from '../../../api/line-set.ts';
import { clamp } from '../../../api/numbers.ts';
import type { SheetSink } from '../exchange.ts';
import { EXCEL_COLUMN_DIGITS, EXCEL_ROW_POINTS, PIXELS_PER_POINT, pixelsPerDigit } from './excel.ts';
import type { Omissions } from './omissions.ts';
import { StyleLayers, extendRuns } from './style-layers.ts';
import type { Attributes } from './xml-scanner.ts';
import { isTrue } from './xml.ts';

const heightOf = (points: number): number =>
  Math.round(Math.min(points, EXCEL_ROW_POINTS) * PIXELS_PER_POINT * 100) / 100;

function sizeRuns(runs: readonly number[]): SizeRun[] {
  return Array.from({ length: runs.length / 3 }, (_, i) => ({
    first: runs[3 * i]!,
    last: runs[3 * i + 1]!,
    pixels: runs[3 * i + 2]!,
  }));
}

function lineSet(runs: readonly { first: number; last: number }[]): LineSet {
  const end = runs.reduce((most, { last }) => Math.max(most, last + 1), 0);
  return LineSet.build(end, (add) => runs.forEach(({ first, last }) => add(first, last)));
}

export class FormatReader {
  readonly #layers: StyleLayers;
  readonly #styles: readonly Style[];
  readonly #omissions: Omissions;
  readonly #sink: SheetSink;
  readonly #heights: number[] = [];
  readonly #hidden = { rows: [] as number[], columns: [] as number[] };
  readonly #merges: Area[] = [];
  #view: SheetView;
  /** Of the views that the sheet has had. Only the first counts. */
  readonly #views: Attributes[] = [];
  #usualPoints: number | undefined;

  constructor(sink: SheetSink, styles: readonly Style[], omissions: Omissions, hidden: boolean) {
    this.#sink = sink;
    this.#layers = new StyleLayers(styles);
    this.#styles = styles;
    this.#omissions = omissions;
    this.#view = { ...USUAL_VIEW, hidden };
  }

  cell(row: number, column: number, style: number): void {
    this.#layers.addCell(row, column, style < this.#styles.length ? style : 0);
  }

  row(row: number, { ht, hidden, s, customFormat, outlineLevel }: Attributes): void {
    if (Number(outlineLevel) > 0) this.#omissions.add('the grouping of rows and columns');
    if (isTrue(customFormat)) this.#layers.addLines('rows', row, row, Number(s ?? 0));
    const points = Number(ht);
    if (isTrue(hidden) || points === 0) extendRuns(this.#hidden.rows, row, row, 0);
    if (points > 0 && points !== this.#usualPoints) extendRuns(this.#heights, row, row, heightOf(points));
  }

  /** Takes any element outside the sheet's data. */
  element(name: string, attributes: Attributes): void {
    if (name === 'col') this.#readColumns(attributes);
    else if (name === 'sheetFormatPr') this.#readDefaults(attributes);
    else if (name === 'sheetView' || name === 'customSheetView') this.#readView(attributes);
    else if (name === 'pane' && this.#views.length === 1) this.#readPane(attributes);
    else if (name === 'mergeCell') this.#readMerge(attributes);
  }

  /** The rows that are hidden in `filters` count as hidden by them. */
  finish(filters: readonly Area[]): void {
    const hiddenRows = lineSet(sizeRuns(this.#hidden.rows));
    const filtered = filters.flatMap(({ top, bottom }) => [...hiddenRows.runs(top, bottom, true)]);
    this.#sink.format({
      formats: this.#layers.writes(),
      rowHeights: sizeRuns(this.#heights),
      hidden: { rows: hiddenRows, columns: lineSet(sizeRuns(this.#hidden.columns)) },
      filteredRows: lineSet(filtered.map(([first, last]) => ({ first, last }))),
      merges: this.#merges,
      view: this.#view,
    });
  }

  #pixelsOf(digits: string | undefined): number {
    return Math.round(Math.min(Number(digits), EXCEL_COLUMN_DIGITS) * pixelsPerDigit(this.#styles[0]));
  }

  #readColumns({ min, max, width, hidden, style, outlineLevel }: Attributes): void {
    const first = Math.trunc(Number(min)) - 1;
    const last = Math.min(Math.trunc(Number(max ?? min)), MAX_COLUMNS) - 1;
    if (!(first >= 0 && first <= last)) return;
    if (Number(outlineLevel) > 0) this.#omissions.add('the grouping of rows and columns');
    const pixels = this.#pixelsOf(width);
    if (isTrue(hidden) || pixels === 0) extendRuns(this.#hidden.columns, first, last, 0);
    if (pixels > 0) this.#sink.columnWidth(first, last, pixels);
    if (style !== undefined) this.#layers.addLines('columns', first, last, Number(style));
  }

  /** They come before the columns and rows, which override them. */
  #readDefaults({ defaultColWidth, defaultRowHeight, customHeight }: Attributes): void {
    const pixels = this.#pixelsOf(defaultColWidth);
    if (pixels > 0) this.#sink.columnWidth(0, MAX_COLUMNS - 1, pixels);
    this.#usualPoints = Number(defaultRowHeight);
    if (isTrue(customHeight) && this.#usualPoints > 0) this.#heights.push(0, MAX_ROWS - 1, heightOf(this.#usualPoints));
  }

  #readMerge({ ref = '' }: Attributes): void {
    const area = parseAreaName(ref);
    if (area) this.#merges.push(area);
  }

  #readView(view: Attributes): void {
    if (this.#views.push(view) > 1) return;
    const zoom = clamp(Number(view.zoomScale) / 100 || 1, ZOOM_RANGE.least, ZOOM_RANGE.most);
    this.#view = { ...this.#view, zoom, gridlines: isTrue(view.showGridLines ?? '1') };
  }

  /** Excel counts frozen lines from the first in view. */
  #readPane({ state, xSplit, ySplit }: Attributes): void {
    if (!state?.startsWith('frozen')) return;
    const { row = 0, column = 0 } = parseCellName(this.#views[0]!.topLeftCell ?? '') ?? {};
    const count = (split: string | undefined, first: number, limit: number): number =>
      Number(split) >= 1 ? Math.min(first + Math.trunc(Number(split)), limit - 1) : 0;
    const frozen = { rows: count(ySplit, row, MAX_ROWS), columns: count(xSplit, column, MAX_COLUMNS) };
    this.#view = { ...this.#view, frozen };
  }
}
