/** Reads a sheet row by row, in time that follows what is filled and not how far apart that lies. */
import { MAX_ROWS, WHOLE_SHEET, type Area } from '../../api/grid.ts';
import { piecesIn } from '../document/reading.ts';
import { RunMap } from '../document/run-map.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';

/** Values are fetched in bands of rows, of about this many cells. */
const BAND_CELLS = 2 ** 18;
const MIN_BAND_ROWS = 256;

/** Called for each strip of one column, and then for each value in it. */
type Describe<T> = (strip: Area) => (row: number, column: number, value: Exclude<Scalar, null>) => T;

export class FilledCells {
  /** No cell is filled at or past these counts. */
  readonly size = { rowCount: 0, columnCount: 0 };
  readonly #workbook: Workbook;
  readonly #sheet: number;
  /** The filled rows of each column, from the left. */
  readonly #columns: [column: number, rows: RunMap<true>][];

  constructor(workbook: Workbook, sheet: number) {
    this.#workbook = workbook;
    this.#sheet = sheet;
    const columns = new Map<number, RunMap<true>>();
    const add = ({ top, left, bottom, right }: Area): void => {
      for (let column = left; column <= right; column++) {
        const rows = columns.get(column) ?? new RunMap();
        rows.set(top, bottom + 1, true);
        columns.set(column, rows);
      }
      this.size.rowCount = Math.max(this.size.rowCount, bottom + 1);
      this.size.columnCount = Math.max(this.size.columnCount, right + 1);
    };
    for (const { area } of piecesIn(workbook.document, sheet, WHOLE_SHEET)) add(area);
    for (const area of workbook.model.spills.placedOn(sheet)) add(area);
    this.#columns = [...columns].sort(([a], [b]) => a - b);
  }

  /** The rows that have a value, from the top, each with those values from the left. */
  *rows<T>(describe: Describe<T>): Generator<{ row: number; cells: T[] }> {
    for (const band of this.#bands()) {
      const strips = band.map((area) => ({
        ...area,
        values: this.#workbook.values.read(this.#sheet, area),
        describeCell: describe(area),
      }));
      const last = Math.max(...band.map(({ bottom }) => bottom));
      for (let row = Math.min(...band.map(({ top }) => top)); row <= last; row++) {
        const cells: T[] = [];
        for (const { top, bottom, left, values, describeCell } of strips) {
          const value = top <= row && row <= bottom ? values.get(row - top) : null;
          if (value !== null) cells.push(describeCell(row, left, value));
        }
        if (cells.length > 0) yield { row, cells };
      }
    }
  }

  /** Each band is the strips that are filled in some run of rows. */
  *#bands(): Generator<Area[]> {
    let columns = this.#columns;
    for (let end = 0; columns.length > 0; columns = columns.filter(([, rows]) => rows.first(end, MAX_ROWS))) {
      const start = Math.max(end, Math.min(...columns.map(([, rows]) => rows.first(end, MAX_ROWS)!.start)));
      end = start + Math.max(Math.ceil(BAND_CELLS / columns.length), MIN_BAND_ROWS);
      yield columns.flatMap(([column, rows]) => {
        const runs = rows.within(start, end);
        return runs[0] ? [{ top: runs[0].start, left: column, bottom: runs.at(-1)!.end - 1, right: column }] : [];
      });
    }
  }
}
