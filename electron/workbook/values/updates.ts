/** Updates of single cells, laid out as the addon merges them. native/sheet/semantics/registers.hpp has the layout. */
import { MAX_COLUMNS } from '../../api/grid.ts';
import { Boxes, type TextTable } from './boxes.ts';
import type { Scalar } from './scalar.ts';

export const MAX_MERGED_LAMPORT = 2 ** 31 - 1;
export const MAX_RANK = 2 ** 24 - 1;
/** Native code sets it. */
export const Mark = { Locked: 0x80 } as const;

/** A stamp whose replica goes by its place in the order of replicas. */
export interface RankedStamp {
  readonly lamport: number;
  readonly rank: number;
  readonly marks: number;
}

export const unpackStamp = (word: bigint): RankedStamp => ({
  lamport: Number((word >> 32n) & BigInt(MAX_MERGED_LAMPORT)),
  rank: Number((word >> 8n) & BigInt(MAX_RANK)),
  marks: Number(word & 0xffn),
});

const DOUBLES_EACH = 3;

export class Updates {
  length = 0;
  /** Room for the addon's answer. */
  readonly places: Uint32Array;
  readonly #records: Boxes;
  readonly #words: Uint32Array;
  readonly #columns: Int32Array;
  readonly #targets = new Map<number, number>();

  constructor(texts: TextTable, capacity: number, columns = capacity) {
    this.places = new Uint32Array(capacity);
    this.#records = new Boxes(texts, DOUBLES_EACH * capacity);
    this.#words = new Uint32Array(this.#records.doubles.buffer);
    this.#columns = new Int32Array(2 * columns);
  }

  get records(): Float64Array {
    const { doubles } = this.#records;
    return this.length === this.places.length ? doubles : doubles.subarray(0, DOUBLES_EACH * this.length);
  }

  /** A sheet and a column for each. */
  get columns(): Int32Array {
    const used = 2 * this.#targets.size;
    return used === this.#columns.length ? this.#columns : this.#columns.subarray(0, used);
  }

  clear(): void {
    this.length = 0;
    this.#targets.clear();
  }

  /** Null is a tombstone. */
  add(sheet: number, row: number, column: number, { lamport, rank, marks }: RankedStamp, value: Scalar): void {
    const key = sheet * MAX_COLUMNS + column;
    const last = this.#targets.size - 1;
    const isLast = last >= 0 && this.#columns[2 * last] === sheet && this.#columns[2 * last + 1] === column;
    let target = isLast ? last : this.#targets.get(key);
    if (target === undefined) {
      this.#targets.set(key, (target = this.#targets.size));
      this.#columns[2 * target] = sheet;
      this.#columns[2 * target + 1] = column;
    }
    const at = 2 * DOUBLES_EACH * this.length;
    this.#words[at] = target;
    this.#words[at + 1] = row;
    this.#words[at + 2] = (rank << 8) | marks;
    this.#words[at + 3] = (1 << 31) | lamport;
    this.#records.set(DOUBLES_EACH * this.length++ + 2, value);
  }

  isTombstone(index: number): boolean {
    return this.#records.isBlank(DOUBLES_EACH * index + 2);
  }

  /** The place of its column in `columns`. */
  targetOf(index: number): number {
    return this.#words[2 * DOUBLES_EACH * index]!;
  }

  rowOf(index: number): number {
    return this.#words[2 * DOUBLES_EACH * index + 1]!;
  }
}
