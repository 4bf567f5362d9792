/** The third layer of a workbook: the current value of every cell. Native code keeps them, on the host or the GPU. */
import { availableParallelism } from 'node:os';
import { addon } from '../../addon/addon.ts';
import type { SheetEngine } from '../../addon/sheet-engine.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { WHOLE_SHEET, cellArea, cellCount, type Area } from '../../api/grid.ts';
import { Boxes } from './boxes.ts';
import type { Scalar } from './scalar.ts';
import type { TextPool } from './text-pool.ts';

export class ValueStore {
  readonly engine: SheetEngine;
  readonly texts: TextPool;
  readonly mayUseGpu: boolean;
  /** Told of every change, so that whatever is cached from the old values can be dropped. */
  onChange: (sheet: number, area: Area) => void = () => undefined;
  readonly #one: Boxes;
  readonly #oneResult: Boxes;

  constructor(texts: TextPool, { backend, device }: ComputeOptions) {
    this.engine = new (addon().SheetEngine)(backend, device, availableParallelism());
    this.texts = texts;
    this.mayUseGpu = backend !== 'cpu';
    this.#one = new Boxes(texts, 1);
    this.#oneResult = new Boxes(texts.computed, 1);
  }

  get(sheet: number, row: number, column: number): Scalar {
    const number = this.engine.number(sheet, column, row);
    if (number !== undefined) return number;
    this.engine.read(sheet, column, column, row, row, this.#one.doubles);
    return this.#one.get(0);
  }

  /** Column after column. */
  read(sheet: number, area: Area): Boxes {
    const boxes = new Boxes(this.texts, cellCount(area));
    this.engine.read(sheet, area.left, area.right, area.top, area.bottom, boxes.doubles);
    return boxes;
  }

  /** For the result of a formula. */
  set(sheet: number, row: number, column: number, value: Scalar): void {
    this.#oneResult.set(0, value);
    this.engine.fill(sheet, column, row, row, this.#oneResult.doubles);
    this.onChange(sheet, cellArea(row, column));
  }

  fill(sheet: number, area: Area, value: Scalar): void {
    this.#one.set(0, value);
    for (let column = area.left; column <= area.right; column++) {
      this.engine.fill(sheet, column, area.top, area.bottom, this.#one.doubles);
    }
    this.onChange(sheet, area);
  }

  write(sheet: number, top: number, column: number, values: Boxes): void {
    const bottom = top + values.length - 1;
    this.engine.write(sheet, column, top, bottom, values.doubles);
    this.onChange(sheet, { top, left: column, bottom, right: column });
  }

  clearSheet(sheet: number): void {
    this.engine.clearSheet(sheet);
    this.onChange(sheet, WHOLE_SHEET);
  }

  /** Every row from this one on is blank in those columns. */
  filledEnd(sheet: number, left: number, right: number): number {
    let end = 0;
    for (let column = left; column <= right; column++) end = Math.max(end, this.engine.filledEnd(sheet, column));
    return end;
  }
}
