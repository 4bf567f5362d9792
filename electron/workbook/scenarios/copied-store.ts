/** Values of its own, which start as those of another store. A column is copied when it is first touched. */
import { MAX_COLUMNS, type Area } from '../../api/grid.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import { ValueStore } from '../values/value-store.ts';

const ROWS_AT_A_TIME = 2 ** 16;

export class CopiedStore extends ValueStore {
  readonly #original: ValueStore;
  readonly #copied = new Set<number>();

  /** It stays on the CPU, where it cannot get in the way of the original's resident kernel. */
  constructor(original: ValueStore) {
    super(original.texts, { backend: 'cpu', device: 0 });
    this.#original = original;
  }

  /** Native code does not come through here, so call this for all that it reads or writes. */
  copy(sheet: number, left: number, right: number): void {
    for (let column = left; column <= right; column++) {
      const key = sheet * MAX_COLUMNS + column;
      if (this.#copied.has(key)) continue;
      this.#copied.add(key);
      const end = this.#original.filledEnd(sheet, column, column);
      for (let top = 0; top < end; top += ROWS_AT_A_TIME) {
        const bottom = Math.min(top + ROWS_AT_A_TIME, end) - 1;
        super.write(sheet, top, column, this.#original.read(sheet, { top, left: column, bottom, right: column }));
      }
    }
  }

  override get(sheet: number, row: number, column: number): Scalar {
    this.copy(sheet, column, column);
    return super.get(sheet, row, column);
  }

  override read(sheet: number, area: Area): Boxes {
    this.copy(sheet, area.left, area.right);
    return super.read(sheet, area);
  }

  override set(sheet: number, row: number, column: number, value: Scalar): void {
    this.copy(sheet, column, column);
    super.set(sheet, row, column, value);
  }

  override fill(sheet: number, area: Area, value: Scalar): void {
    this.copy(sheet, area.left, area.right);
    super.fill(sheet, area, value);
  }

  override write(sheet: number, top: number, column: number, values: Boxes): void {
    this.copy(sheet, column, column);
    super.write(sheet, top, column, values);
  }

  override filledEnd(sheet: number, left: number, right: number): number {
    this.copy(sheet, left, right);
    return super.filledEnd(sheet, left, right);
  }
}
