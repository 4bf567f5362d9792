/** Each takes any number of points, in memory that only the size of the chart decides, and gives what is to be drawn. */
import type { Cloud, CloudRun, PlotPoint } from '../../api/charts.ts';
import { multiple, roundStep, type Span } from './scale.ts';

/**
 * A line through the first, lowest, highest and last point of each column of pixels covers the same pixels as one
 * through all the points. Points come in the order of their indexes.
 */
export class LineReducer {
  readonly #perColumn: number;
  readonly #lines: [index: number, value: number][][] = [];
  #column = -Infinity;
  /** Index and value of the first, lowest, highest and last point of the column. */
  readonly #kept = new Float64Array(8);

  constructor(length: number, columns: number) {
    this.#perColumn = Math.max(1, length / columns);
  }

  add(index: number, value: number): void {
    const kept = this.#kept;
    const column = Math.floor(index / this.#perColumn);
    if (column !== this.#column) {
      this.#endColumn();
      // A column with no number breaks the line.
      if (column > this.#column + 1) this.#lines.push([]);
      this.#column = column;
      kept.set([index, value, index, value, index, value]);
    } else if (value < kept[3]!) {
      kept[2] = index;
      kept[3] = value;
    } else if (value > kept[5]!) {
      kept[4] = index;
      kept[5] = value;
    }
    kept[6] = index;
    kept[7] = value;
  }

  finish(): (readonly [index: number, value: number])[][] {
    this.#endColumn();
    return this.#lines;
  }

  #endColumn(): void {
    const points = new Map([0, 2, 4, 6].map((at) => [this.#kept[at]!, this.#kept[at + 1]!]));
    this.#lines.at(-1)?.push(...[...points].sort(([a], [b]) => a - b));
  }
}

/** More points than this are drawn by their density. */
const MOST_DOTS = 2000;
const SHADES = 6;

export class ScatterReducer {
  readonly #columns: number;
  readonly #rows: number;
  readonly #counts: Uint32Array;
  #dots: PlotPoint[] | undefined = [];

  constructor(columns: number, rows: number) {
    this.#columns = columns;
    this.#rows = rows;
    this.#counts = new Uint32Array(columns * rows);
  }

  /** `x` and `y` run from 0 to 1. */
  add(x: number, y: number, index: number): void {
    const column = Math.min(this.#columns - 1, (x * this.#columns) | 0);
    const row = Math.min(this.#rows - 1, (y * this.#rows) | 0);
    this.#counts[row * this.#columns + column]!++;
    if (this.#dots && this.#dots.push([x, y, index]) > MOST_DOTS) this.#dots = undefined;
  }

  finish(): { kind: 'dots'; dots: PlotPoint[] } | { kind: 'cloud'; cloud: Cloud } {
    return this.#dots ? { kind: 'dots', dots: this.#dots } : { kind: 'cloud', cloud: this.#cloud() };
  }

  /** The shades are logarithmic, so that a lone outlier shows beside a crowd. */
  #cloud(): Cloud {
    const [columns, rows] = [this.#columns, this.#rows];
    const fullest = Math.log1p(this.#counts.reduce((most, count) => Math.max(most, count)));
    const shadeOf = this.#counts.map((count) => Math.ceil((SHADES * Math.log1p(count)) / fullest - 1e-9));
    const shades = Array.from({ length: SHADES }, (_, i) => ({ density: (i + 1) / SHADES, runs: [] as CloudRun[] }));
    for (let row = 0; row < rows; row++) {
      const line = shadeOf.subarray(row * columns, (row + 1) * columns);
      for (let start = 0, end = 0; start < columns; start = end) {
        while (line[end] === line[start]) end++;
        shades[line[start]! - 1]?.runs.push([start, row, end - start]);
      }
    }
    return { columns, rows, shades: shades.filter(({ runs }) => runs.length > 0) };
  }
}

/** The edges of a histogram's bins. Unless their number is given they are round, and about as many as Rice's rule says. */
export function binEdges({ low, high, count, areWhole }: Span, wanted: number | null, most: number): number[] {
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low <= Math.max(size * 1e-9, 1e-300)) return [low, low + Math.max(1, size * 1e-3)].map(finite);
  if (wanted !== null) {
    const step = high / wanted - low / wanted;
    return [low, ...Array.from({ length: wanted - 1 }, (_, i) => finite(multiple(1, low + (i + 1) * step))), high];
  }
  const bins = Math.min(most, Math.ceil(2 * Math.cbrt(count)));
  const step = Math.max(Number(areWhole), roundStep(high / bins - low / bins));
  const indexOf = (value: number): number => Math.floor(multiple(1, value / step));
  const first = indexOf(low);
  return Array.from({ length: indexOf(high) - first + 2 }, (_, i) => finite(multiple(step, first + i)));
}

const finite = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));

/** A bin holds its lower edge, and the last holds its upper one too. */
export class HistogramReducer {
  readonly counts: Float64Array;
  readonly #edges: readonly number[];
  readonly #binsPerHalf: number;

  constructor(edges: readonly number[]) {
    this.#edges = edges;
    this.counts = new Float64Array(edges.length - 1);
    this.#binsPerHalf = this.counts.length / (edges.at(-1)! / 2 - edges[0]! / 2);
  }

  add(value: number): void {
    const edges = this.#edges;
    const last = this.counts.length - 1;
    let bin = Math.max(0, Math.min(last, ((value / 2 - edges[0]! / 2) * this.#binsPerHalf) | 0));
    // The product can miss by a rounding error, which the edges as they are labelled settle.
    if (bin > 0 && value < edges[bin]!) bin--;
    else if (bin < last && value >= edges[bin + 1]!) bin++;
    this.counts[bin]!++;
  }
}
