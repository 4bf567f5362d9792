/** The values of a range, read as they are asked for. */
import type { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Grid, Range } from './grid.ts';
import type { Cells } from './scope.ts';

/** Fetching one cell from native code costs as much as dozens in a band, so a scan is served from bands. */
const BAND_ROWS = 256;
const ROWS_THAT_MAKE_A_SCAN = 12;
const WIDEST_BAND = 16;

export class RangeGrid implements Grid {
  readonly rows: number;
  readonly columns: number;
  readonly distinctRows: number;
  readonly source: Range;
  readonly #cells: Cells;
  #band: { readonly top: number; readonly rows: number; readonly values: Boxes } | undefined;
  /** The rows that were last asked for in order. */
  #scanStart = 0;
  #scanEnd = 0;

  constructor(cells: Cells, source: Range) {
    const { sheet, area } = source;
    cells.require(sheet, area);
    this.rows = source.rows;
    this.columns = source.columns;
    this.distinctRows = Math.min(this.rows, Math.max(cells.filledEnd(sheet, area.left, area.right) - area.top, 0) + 1);
    this.source = source;
    this.#cells = cells;
  }

  at(row: number, column: number): Scalar {
    if (row !== this.#scanEnd && row !== this.#scanEnd + 1) this.#scanStart = row;
    this.#scanEnd = row;
    const band = this.#bandWith(row);
    if (band) return band.values.get(column * band.rows + row - band.top);
    const { sheet, area } = this.source;
    return this.#cells.get(sheet, area.top + row, area.left + column);
  }

  #bandWith(row: number) {
    const held = this.#band;
    if (held && row >= held.top && row < held.top + held.rows) return held;
    const rows = Math.min(BAND_ROWS, this.distinctRows - row);
    if (Math.min(row - this.#scanStart, rows) < ROWS_THAT_MAKE_A_SCAN || this.columns > WIDEST_BAND) return undefined;
    const { sheet, area } = this.source.part(row, 0, rows, this.columns);
    const values = this.#cells.caches?.store?.read(sheet, area);
    return (this.#band = values && { top: row, rows, values });
  }
}
