/**
 * SUM, COUNT, COUNTA, MIN, MAX, AND and OR as folds, in the one order that every evaluator uses.
 *
 * A range of up to BLOCK_ROWS rows continues the running summary cell by cell, as Excel does. A longer one is cut at
 * the multiples of BLOCK_ROWS; each block is folded in sequence, and the blocks are joined by a fixed binary tree.
 */
import { MAX_ROWS } from '../../api/grid.ts';
import { fromNumber } from '../values/coercion.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import type { Grid } from './grid.ts';

export const BLOCK_ROWS = 256;

/** In the order of the bytecode's Statistic. */
export const STATISTICS = ['sum', 'count', 'min', 'max', 'all', 'any'] as const;
export type Statistic = (typeof STATISTICS)[number];
/** The bytecode has an instruction of its own for COUNTA. */
export type Folded = Statistic | 'filled';

export const emptySummary = (statistic: Folded): Scalar =>
  statistic === 'sum' || statistic === 'count' || statistic === 'filled' ? 0 : null;

/** The first error wins. */
export function join(statistic: Folded, a: Scalar, b: Scalar): Scalar {
  if (typeof a === 'number' && typeof b === 'number') {
    return statistic === 'min' ? Math.min(a, b) : statistic === 'max' ? Math.max(a, b) : fromNumber(a + b);
  }
  if (isError(a) || b === null) return a;
  if (isError(b) || a === null) return b;
  return statistic === 'all' ? a && b : a === true || b;
}

export function summaryOfCell(statistic: Folded, cell: Scalar): Scalar {
  if (statistic === 'count') return typeof cell === 'number' ? 1 : 0;
  if (statistic === 'filled') return cell === null ? 0 : 1;
  if (isError(cell)) return cell;
  if (statistic === 'all' || statistic === 'any')
    return typeof cell === 'string' || cell === null ? null : Boolean(cell);
  return typeof cell === 'number' ? cell : emptySummary(statistic);
}

/** Folds the grid's rows from `first` up to `end`. */
export function foldInSequence(statistic: Folded, summary: Scalar, grid: Grid, first: number, end: number): Scalar {
  for (let row = first; row < end; row++) {
    for (let column = 0; column < grid.columns; column++) {
      summary = join(statistic, summary, summaryOfCell(statistic, grid.at(row, column)));
    }
  }
  return summary;
}

/** Summaries of spans of a sheet's rows, kept from one range to the next. */
export interface FoldMemory {
  /** Of a whole node of the tree. */
  node(first: number, size: number, compute: () => Scalar): Scalar;
  /** Of part of a block. `extend` continues a summary from a row. */
  partial?(first: number, end: number, extend: (summary: Scalar, from: number) => Scalar): Scalar;
}

/** Nodes that lie among an array's repeated rows differ only by their size. */
function repeatedRowsMemory(grid: Grid): FoldMemory {
  const bySize = new Map<number, Scalar>();
  return {
    node(first, size, compute) {
      if (first < grid.distinctRows) return compute();
      if (!bySize.has(size)) bySize.set(size, compute());
      return bySize.get(size) as Scalar;
    },
  };
}

export function foldGrid(statistic: Folded, summary: Scalar, grid: Grid, rangeMemory?: FoldMemory): Scalar {
  // The repeated rows of a range are blank.
  const rows = grid.source ? grid.distinctRows : grid.rows;
  if (grid.rows <= BLOCK_ROWS) return foldInSequence(statistic, summary, grid, 0, rows);

  const memory = grid.source ? rangeMemory : repeatedRowsMemory(grid);
  const empty = emptySummary(statistic);
  const top = grid.source?.area.top ?? 0;
  const end = top + rows;
  const foldNode = (first: number, size: number): Scalar => {
    if (first >= end || first + size <= top) return empty;
    const [from, to] = [Math.max(first, top), Math.min(first + size, end)];
    const extend = (start: Scalar, row: number): Scalar => foldInSequence(statistic, start, grid, row - top, to - top);
    const compute = (): Scalar =>
      size === BLOCK_ROWS
        ? extend(empty, from)
        : join(statistic, foldNode(first, size / 2), foldNode(first + size / 2, size / 2));
    if (memory && to - from === size) return memory.node(first, size, compute);
    return memory?.partial && size === BLOCK_ROWS ? memory.partial(from, to, extend) : compute();
  };
  return join(statistic, summary, foldNode(0, MAX_ROWS));
}

/** The same order for terms that are worked out one at a time, with rows that never decrease and may have gaps. */
export class BlockSum {
  readonly #blocks = new Map<number, Scalar>();

  add(row: number, term: Scalar): void {
    if (term === 0) return;
    const block = Math.floor(row / BLOCK_ROWS);
    this.#blocks.set(block, join('sum', this.#blocks.get(block) ?? 0, term));
  }

  total(): Scalar {
    let level = this.#blocks;
    while (level.size > 1) {
      const parents = new Map<number, Scalar>();
      for (const [node, sum] of level) parents.set(node >> 1, join('sum', parents.get(node >> 1) ?? 0, sum));
      level = parents;
    }
    return level.values().next().value ?? 0;
  }
}
