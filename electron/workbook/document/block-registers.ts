/** Last-writer-wins registers for what is written over wide blocks of cells, such as a format over whole rows. */
import type { Block } from './changes.ts';
import { overwrite, type Written } from './registers.ts';
import { RunMap } from './run-map.ts';

type Keys = Omit<Block, 'sheet'>;

export const ALL_KEYS: Keys = { row: 0, rows: Infinity, column: 0, columns: Infinity };

/** Neighbouring columns that were always written together are one band, and share their runs of rows. */
export class BlockRegisters<T> {
  readonly #bands = new RunMap<RunMap<Written<T>>>();

  get isUnwritten(): boolean {
    return this.#bands.isEmpty;
  }

  write({ row, rows, column, columns }: Keys, written: Written<T>): void {
    const end = column + columns;
    this.#cutAt(column);
    this.#cutAt(end);
    for (let next = column; next < end;) {
      const band = this.#bands.first(next, end);
      if (band?.start === next) {
        overwrite(band.value, row, row + rows, written);
        next = band.end;
      } else {
        this.#bands.set(next, band?.start ?? end, new RunMap());
      }
    }
  }

  get(column: number, row: number): T | undefined {
    return this.#bands.get(column)?.get(row)?.content;
  }

  /** The parts of the block that were written, band by band and from the top. */
  *within({ row, rows, column, columns }: Keys): Generator<[Keys, Written<T>]> {
    for (const band of this.#bands.within(column, column + columns)) {
      for (const { start, end, value } of band.value.within(row, row + rows))
        yield [{ row: start, rows: end - start, column: band.start, columns: band.end - band.start }, value];
    }
  }

  /** All of the block in parts, with undefined for those that were never written. */
  *tiling(block: Keys): Generator<[Keys, Written<T> | undefined]> {
    for (const band of this.#bands.tiling(block.column, block.column + block.columns)) {
      for (const { start, end, value } of (band.value ?? new RunMap()).tiling(block.row, block.row + block.rows))
        yield [{ row: start, rows: end - start, column: band.start, columns: band.end - band.start }, value];
    }
  }

  #cutAt(column: number): void {
    const band = this.#bands.first(column, column + 1);
    if (band && band.start < column) this.#bands.set(column, band.end, band.value.copy());
  }
}
