/**
 * The XML of how one worksheet looks. What reaches the last row becomes the style of a column, and what reaches the
 * last column that of a row, so only the blank cells that differ from those are written.
 */
import { DEFAULT_COLUMN_WIDTH, ROW_HEIGHT, USUAL_VIEW, type SizeRun } from '../../../api/formatting.ts';
import { MAX_COLUMNS, areaName } from '../../../api/grid.ts';
import { LineSet } from '../../../api/line-set.ts';
import { counted, FileFault, quoted } from '../../../platform/file-faults.ts';
import { firstWhere } from '../../document/run-map.ts';
import { StyleSweep, type Band } from '../../formatting/style-sweep.ts';
import type { ExportedCell, SheetFormatting, SheetSource } from '../exchange.ts';
import { EXCEL_COLUMN_DIGITS, EXCEL_ROWS, EXCEL_ROW_POINTS, PIXELS_PER_POINT, pixelsPerDigit } from './excel.ts';
import { attributesXml, type StyleTable } from './style-table.ts';
import { viewXml } from './view-xml.ts';

/** A format over most of a sheet takes a click here, and would take hours to spell out. */
const MAX_STYLED_CELLS = 2 ** 27;

const UNFORMATTED: SheetFormatting = {
  formats: [],
  rowHeights: [],
  hidden: { rows: LineSet.EMPTY, columns: LineSet.EMPTY },
  merges: [],
  view: USUAL_VIEW,
};

interface Row {
  readonly row: number;
  readonly cells: readonly ExportedCell[];
}

const flag = (on: boolean): 1 | undefined => (on ? 1 : undefined);
const pointsOf = (pixels: number): number =>
  Math.round(Math.min(pixels / PIXELS_PER_POINT, EXCEL_ROW_POINTS) * 100) / 100;

/** The size of a line if it has one, and the next line that may differ. */
function sizeAt(runs: readonly SizeRun[], line: number): [pixels: number | undefined, until: number] {
  const run = runs[firstWhere(runs, ({ last }) => last >= line)];
  return run && run.first <= line ? [run.pixels, run.last + 1] : [undefined, run?.first ?? Infinity];
}

/** The next line that is hidden if this one is not, or the other way round. */
function hidingUntil(hidden: LineSet, line: number, limit: number): number {
  const [run] = hidden.runs(line, limit - 1, !hidden.has(line));
  return run?.[0] ?? limit;
}

export class FormatWriter {
  /** For the row that `rows` gave last. */
  rowAttributes = '';
  readonly #name: string;
  readonly #formatting: SheetFormatting;
  readonly #widths: readonly SizeRun[];
  readonly #styles: StyleTable;
  readonly #sweep: StyleSweep;
  /** For each band. */
  readonly #columnStyles: readonly number[];
  /** The place of each column's band. */
  readonly #bandOf = new Uint16Array(MAX_COLUMNS);
  readonly #usualHeight: number | undefined;
  /** The bands whose blank cells have to be written, in the rows before `#until`. */
  #spelled: readonly Band[] = [];
  #until = 0;
  #hidingUntil = 0;
  #styledCells = 0;

  constructor({ name, columnWidths, formatting }: SheetSource, styles: StyleTable) {
    this.#name = name;
    this.#formatting = formatting?.() ?? UNFORMATTED;
    this.#widths = columnWidths
      .map(({ left, right, pixels }) => ({ first: left, last: right, pixels }))
      .sort((a, b) => a.first - b.first);
    this.#styles = styles;
    const runs = [...this.#formatting.formats];
    const sweep = (): StyleSweep => new StyleSweep(runs, 0, MAX_COLUMNS - 1, (style) => styles.indexOf(style));
    const foot = sweep();
    foot.moveTo(EXCEL_ROWS - 1);
    this.#columnStyles = foot.bands.map(({ index }) => index);
    this.#sweep = sweep();
    this.#sweep.bands.forEach(({ left, right }, place) => this.#bandOf.fill(place, left, right + 1));
    [this.#usualHeight] = sizeAt(this.#formatting.rowHeights, EXCEL_ROWS - 1);
  }

  /** What comes before the sheet's data. */
  get head(): string {
    const height = this.#usualHeight;
    const defaults = height ? `<sheetFormatPr defaultRowHeight="${pointsOf(height)}" customHeight="1"/>` : '';
    return viewXml(this.#formatting.view) + defaults + this.#columnsXml();
  }

  /** What comes after its data and its filter. */
  get tail(): string {
    const merges = this.#formatting.merges
      .filter(({ top }) => top < EXCEL_ROWS)
      .map((area) => `<mergeCell ref="${areaName({ ...area, bottom: Math.min(area.bottom, EXCEL_ROWS - 1) })}"/>`);
    return merges.length > 0 ? `<mergeCells count="${merges.length}">${merges.join('')}</mergeCells>` : '';
  }

  /** The filled rows, with the blank cells and rows that have a format. */
  *rows(filled: Iterable<Row>): Generator<Row> {
    let next = 0;
    for (const { row, cells } of filled) {
      if (next < row) yield* this.#blankRows(next, row);
      yield this.#withBlanks(row, cells);
      next = row + 1;
    }
    yield* this.#blankRows(next, EXCEL_ROWS);
  }

  /** For a cell of the row that `rows` gave last. */
  styleAttribute({ column, numberFormat }: ExportedCell): string {
    const { style, index } = this.#sweep.bands[this.#bandOf[column]!]!;
    const number = numberFormat ?? undefined;
    const own = style.number === number ? index : this.#styles.indexOf({ ...style, number });
    return own === 0 ? '' : ` s="${own}"`;
  }

  *#blankRows(from: number, to: number): Generator<Row> {
    for (let row = from; row < to;) {
      const blank = this.#withBlanks(row, []);
      if (this.rowAttributes === '' && blank.cells.length === 0) {
        row = this.#until;
      } else {
        yield blank;
        row++;
      }
    }
  }

  #withBlanks(row: number, filled: readonly ExportedCell[]): Row {
    if (row >= this.#until) this.#moveTo(row);
    if (this.#spelled.length === 0) return { row, cells: filled };
    const cells: ExportedCell[] = [];
    let at = 0;
    for (const { left, right, style } of this.#spelled) {
      for (let column = left; column <= right; column++) {
        while (at < filled.length && filled[at]!.column <= column) cells.push(filled[at++]!);
        if (cells.at(-1)?.column !== column) cells.push({ column, value: null, numberFormat: style.number ?? null });
      }
    }
    return { row, cells: cells.concat(filled.slice(at)) };
  }

  #moveTo(row: number): void {
    const { rowHeights, hidden } = this.#formatting;
    const { bands } = this.#sweep;
    this.#sweep.moveTo(row);
    const [height, heightUntil] = sizeAt(rowHeights, row);
    const isHidden = hidden.rows.has(row);
    if (row >= this.#hidingUntil) this.#hidingUntil = hidingUntil(hidden.rows, row, EXCEL_ROWS);
    this.#until = Math.min(this.#sweep.nextChange, heightUntil, this.#hidingUntil);

    const last = bands.at(-1)!.index;
    const rowStyle = last === this.#columnStyles.at(-1) ? undefined : last;
    const isSized = height !== this.#usualHeight;
    this.rowAttributes = attributesXml({
      s: rowStyle,
      customFormat: flag(rowStyle !== undefined),
      ht: isSized ? pointsOf(height ?? ROW_HEIGHT) : undefined,
      hidden: flag(isHidden),
      customHeight: flag(isSized),
    });
    this.#spelled = bands.filter(({ index }, place) => index !== (rowStyle ?? this.#columnStyles[place]));
    for (const band of this.#spelled) this.#styledCells += (band.right - band.left + 1) * (this.#until - row);
    if (this.#styledCells > MAX_STYLED_CELLS) {
      const advice = 'so format whole rows or columns, or fewer cells';
      throw new FileFault(
        `sheet ${quoted(this.#name)} has over ${counted(MAX_STYLED_CELLS)} formatted cells, ${advice}`,
      );
    }
  }

  #columnsXml(): string {
    const { hidden } = this.#formatting;
    const digit = pixelsPerDigit(this.#styles.normal);
    const runs: { min: number; max: number; attributes: string }[] = [];
    for (let column = 0; column < MAX_COLUMNS;) {
      const place = this.#bandOf[column]!;
      const [[pixels, sizeUntil], style] = [sizeAt(this.#widths, column), this.#columnStyles[place]];
      const isHidden = hidden.columns.has(column);
      const until = Math.min(
        sizeUntil,
        hidingUntil(hidden.columns, column, MAX_COLUMNS),
        this.#sweep.bands[place]!.right + 1,
      );
      if (pixels !== undefined || style || isHidden) {
        // Excel takes a column that has no width for one of none.
        const digits = Math.min((pixels ?? DEFAULT_COLUMN_WIDTH) / digit, EXCEL_COLUMN_DIGITS).toFixed(4);
        const attributes = attributesXml({ width: digits, style: style || undefined, hidden: flag(isHidden) });
        const before = runs.at(-1);
        if (before?.max === column && before.attributes === attributes) before.max = until;
        else runs.push({ min: column + 1, max: until, attributes });
      }
      column = until;
    }
    const columns = runs.map(
      ({ min, max, attributes }) => `<col min="${min}" max="${max}"${attributes} customWidth="1"/>`,
    );
    return columns.length > 0 ? `<cols>${columns.join('')}</cols>` : '';
  }
}
