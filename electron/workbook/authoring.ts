/** Writes generated workbooks, such as the example and the benchmarks, in A1 notation. */
import { FORMAT_ASPECTS, type Style } from '../api/formatting.ts';
import { cellArea, parseAreaName, type Area } from '../api/grid.ts';
import type { OptimizationModel } from '../api/optimize.ts';
import type { Transaction } from './document/transaction.ts';
import { enter } from './editing/entry.ts';
import { storeModel } from './optimizing/stored-model.ts';
import { Boxes } from './values/boxes.ts';
import type { Scalar } from './values/scalar.ts';

export function areaNamed(name: string): Area {
  const area = parseAreaName(name);
  if (!area) throw new Error(`${name} is not an area`);
  return area;
}

export class Author {
  readonly #transaction: Transaction;
  readonly #sheet: number;

  constructor(transaction: Transaction, sheet: number) {
    this.#transaction = transaction;
    this.#sheet = sheet;
  }

  /** Types the text into every cell of the area. */
  type(area: string, text: string, format?: string): void {
    if (format !== undefined) this.format(area, format);
    enter(this.#transaction, this.#sheet, areaNamed(area), text);
  }

  /** Fills one column's rows, given each one's place from 0. */
  data(area: string, value: (index: number) => Scalar, format?: string): void {
    const { top, bottom, left } = areaNamed(area);
    const values = new Boxes(this.#transaction.document.texts, bottom - top + 1);
    for (let index = 0; index < values.length; index++) values.set(index, value(index));
    this.#transaction.setValues(this.#sheet, top, left, values);
    if (format !== undefined) this.format(area, format);
  }

  format(area: string, code: string): void {
    this.#transaction.setNumberFormat(this.#sheet, areaNamed(area), code);
  }

  /** Types rows of entries, from a corner cell on. */
  rows(corner: string, rows: readonly (readonly (string | number)[])[]): void {
    const { top, left } = areaNamed(corner);
    for (const [row, entries] of rows.entries()) {
      for (const [column, entry] of entries.entries())
        enter(this.#transaction, this.#sheet, cellArea(top + row, left + column), String(entry));
    }
  }

  /** Takes areas with spaces between them. */
  style(areas: string, style: Style): void {
    for (const area of areas.split(' ').map(areaNamed)) {
      for (const aspect of FORMAT_ASPECTS)
        if (style[aspect] !== undefined) this.#transaction.setFormat(this.#sheet, area, aspect, style[aspect]);
    }
  }

  model(model: OptimizationModel): void {
    storeModel(this.#transaction, this.#sheet, model);
  }

  widths(pixels: readonly number[]): void {
    pixels.forEach((width, column) => this.#transaction.setColumnWidth(this.#sheet, column, column, width));
  }
}
