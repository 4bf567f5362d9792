/** Writes generated workbooks, such as the example and the benchmarks, in A1 notation. */
import { parseAreaName, type Area } from '../api/grid.ts';
import type { Transaction } from './document/transaction.ts';
import { enter } from './editing/entry.ts';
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

  widths(pixels: readonly number[]): void {
    pixels.forEach((width, column) => this.#transaction.setColumnWidth(this.#sheet, column, column, width));
  }
}
