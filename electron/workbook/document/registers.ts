/** Last-writer-wins registers. */
import { RunMap, type Run } from './run-map.ts';

/** Names an operation, and orders it among all others. */
export interface Stamp {
  readonly lamport: number;
  readonly replica: string;
}

/** Earlier than every operation. */
export const ORIGIN: Stamp = { lamport: 0, replica: '' };

export const isLater = (a: Stamp, b: Stamp): boolean =>
  a.lamport === b.lamport ? a.replica > b.replica : a.lamport > b.lamport;

export interface Written<T> {
  readonly stamp: Stamp;
  readonly content: T;
}

/** Within one operation the later write wins, so a tie goes to the newcomer. */
export const winner = <T>(held: Written<T> | undefined, offered: Written<T>): Written<T> =>
  held && isLater(held.stamp, offered.stamp) ? held : offered;

/** Writes to those of a run of registers that hold nothing later. */
export function overwrite<T>(runs: RunMap<Written<T>>, start: number, end: number, written: Written<T>): void {
  for (const held of runs.within(start, end)) {
    if (winner(held.value, written) === written) continue;
    runs.set(start, held.start, written);
    start = held.end;
  }
  runs.set(start, end, written);
}

/** One register for each cell, by column and row key. A write to many cells takes one run a column. */
export class CellRegisters<T> {
  readonly #columns = new Map<number, RunMap<Written<T>>>();

  write(column: number, start: number, end: number, written: Written<T>): void {
    overwrite(this.runsOf(column), start, end, written);
  }

  protected runsOf(column: number): RunMap<Written<T>> {
    let runs = this.#columns.get(column);
    if (!runs) this.#columns.set(column, (runs = new RunMap()));
    return runs;
  }

  writtenAt(column: number, row: number): Written<T> | undefined {
    return this.#columns.get(column)?.get(row);
  }

  get(column: number, row: number): T | undefined {
    return this.writtenAt(column, row)?.content;
  }

  within(column: number, start: number, end: number): Run<Written<T>>[] {
    return this.#columns.get(column)?.within(start, end) ?? [];
  }

  /** Those of `count` consecutive columns that were ever written, in order. */
  columns(first: number, count: number): number[] {
    const candidates =
      count < this.#columns.size ? Array.from({ length: count }, (_, i) => first + i) : [...this.#columns.keys()];
    return candidates
      .filter((key) => key >= first && key < first + count && this.#columns.has(key))
      .sort((a, b) => a - b);
  }
}
