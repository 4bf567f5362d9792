/** Operations in bulk: a part of the causal graph, and writes that were made in it. storage/batch.ts has the bytes. */
import { Boxes, type TextTable } from '../values/boxes.ts';
import type { Clocks, Lineage } from './causality.ts';
import { cellsChange, type Change, type StampedChange } from './changes.ts';

/** Constants for single cells of one column and one run of rows, in the order of the rows. One is filled many times. */
export class Strip {
  sheet = 0;
  column = 0;
  length = 0;
  readonly rows: Float64Array;
  readonly times: Float64Array;
  /** By their places in the batch's list of replicas. */
  readonly authors: Uint32Array;
  readonly values: Boxes;
  readonly valueWords: Uint32Array;

  constructor(texts: TextTable, capacity: number) {
    this.rows = new Float64Array(capacity);
    this.times = new Float64Array(capacity);
    this.authors = new Uint32Array(capacity);
    this.values = new Boxes(texts, capacity);
    this.valueWords = new Uint32Array(this.values.doubles.buffer);
  }
}

export const writeAt = (strip: Strip, index: number, replicas: readonly string[]): StampedChange => ({
  stamp: { lamport: strip.times[index]!, replica: replicas[strip.authors[index]!]! },
  change: cellsChange(
    { sheet: strip.sheet, row: strip.rows[index]!, rows: 1, column: strip.column, columns: 1 },
    { kind: 'scalar', value: strip.values.get(index) },
  ),
});

export const MAX_STRIP_CELLS = 2 ** 14;

export interface BatchContent {
  readonly lineage: Lineage;
  /** Sheets and lines come before what names them. */
  readonly changes: Iterable<StampedChange>;
  /** They come after the changes. Each holds only until the next is asked for. */
  strips(): Iterable<Strip>;
}

/** One that has been checked against a document. */
export interface Batch extends BatchContent {
  /** The replicas that have operations in it which the document lacked. */
  readonly authors: readonly string[];
  readonly isEmpty: boolean;
  /** The latest time of each replica in it. */
  readonly clocks: Clocks;
  /** How many cells its strips have. */
  readonly singleCells: number;
}

/** Follows a document as it takes a batch. */
export interface BatchObserver {
  afterChanges(changes: readonly Change[]): void;
  /** The write at `index` is now its cell's content. */
  afterWin(strip: Strip, index: number): void;
}
