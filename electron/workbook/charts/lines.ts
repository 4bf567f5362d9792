/** The cells of a chart, as the columns or rows that make its series. */
import { height, width, type Area } from '../../api/grid.ts';
import type { LineSet } from '../../api/line-set.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { numberFormatAt } from '../document/reading.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { display } from '../values/display.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';

const BAND = 2 ** 16;

export const runsDown = (area: Area): boolean => height(area) >= width(area);

/** Without the blanks below and to the right, so that whole columns can be charted as they fill. */
export function usedPart({ model, values }: Workbook, { sheet, area }: Region): Area | undefined {
  const right = Math.min(area.right, model.extent(sheet)?.right ?? -1);
  const bottom = Math.min(area.bottom, values.filledEnd(sheet, area.left, right) - 1);
  return bottom < area.top ? undefined : { ...area, bottom, right };
}

/** One column or one row of cells. */
export class Line implements Region {
  readonly sheet: number;
  readonly area: Area;
  readonly #workbook: Workbook;
  readonly #down: boolean;

  constructor(workbook: Workbook, { sheet, area }: Region, down: boolean) {
    this.#workbook = workbook;
    this.sheet = sheet;
    this.area = area;
    this.#down = down;
  }

  get length(): number {
    return this.#down ? height(this.area) : width(this.area);
  }

  /** The number format of its first cell. */
  get format(): string | null {
    return numberFormatAt(this.#workbook.document, this.sheet, this.area.top, this.area.left);
  }

  /** How many of its cells are not hidden. */
  get shown(): number {
    return this.length - this.#hidden.countWithin(this.#start, this.#start + this.length - 1);
  }

  /** The index of the cell that has so many shown ones before it. */
  indexOfShown(rank: number): number {
    return this.#hidden.nthOutside(this.#start - this.#hidden.countBefore(this.#start) + rank) - this.#start;
  }

  from(index: number): Line {
    return new Line(this.#workbook, { sheet: this.sheet, area: this.#part(index, this.length) }, this.#down);
  }

  at(index: number): Scalar {
    const { top, left } = this.#part(index, index + 1);
    return index < this.length ? this.#workbook.values.get(this.sheet, top, left) : null;
  }

  /** As the grid shows it. */
  textAt(index: number): string {
    const value = this.at(index);
    return value === null ? '' : this.label(value, this.from(index).format);
  }

  label(value: Exclude<Scalar, null>, format: string | null): string {
    return display(value, format, this.#workbook.document.dates1904).text.trim();
  }

  /**
   * Visits each number that is not hidden, with its rank among the shown cells. `x` is the number beside it in `across`,
   * where a pair without one is left out, or else its count from 1.
   */
  *scan(across: Line | undefined, visit: (value: number, rank: number, x: number) => void): Steps<void> {
    const length = Math.min(this.length, across?.length ?? Infinity);
    let rank = 0;
    for (let start = 0; start < length; start += BAND) {
      const end = Math.min(start + BAND, length);
      const [values, xs] = [this.#read(start, end), across && across.#read(start, end)];
      const origin = this.#start + start;
      for (const [first, last] of this.#hidden.runs(origin, this.#start + end - 1, false)) {
        for (let i = first - origin; i <= last - origin; i++, rank++) {
          const value = values[i]!;
          const x = xs ? xs[i]! : rank + 1;
          if (Number.isFinite(value) && Number.isFinite(x)) visit(value, rank, x);
        }
      }
      yield end / length;
    }
  }

  get #start(): number {
    return this.#down ? this.area.top : this.area.left;
  }

  get #hidden(): LineSet {
    return hiddenLines(this.#workbook.document, this.sheet, this.#down ? 'rows' : 'columns');
  }

  #part(start: number, end: number): Area {
    const [first, last] = [this.#start + start, this.#start + end - 1];
    return this.#down ? { ...this.area, top: first, bottom: last } : { ...this.area, left: first, right: last };
  }

  #read(start: number, end: number): Float64Array {
    return this.#workbook.values.read(this.sheet, this.#part(start, end)).doubles;
  }
}

export function linesOf(workbook: Workbook, region: Region, down: boolean): Line[] {
  const area = usedPart(workbook, region);
  if (!area) return [];
  return Array.from({ length: down ? width(area) : height(area) }, (_, i) => {
    const edges = down ? { left: area.left + i, right: area.left + i } : { top: area.top + i, bottom: area.top + i };
    return new Line(workbook, { sheet: region.sheet, area: { ...area, ...edges } }, down);
  });
}
