/** The reference's fold trees and key indexes. They keep running totals and lookups from being quadratic. */
import { MAX_ROWS, cellCount, height, sameArea, type Area } from '../../api/grid.ts';
import { firstWhere } from '../document/run-map.ts';
import { foldCase, readNumber } from '../values/coercion.ts';
import type { Scalar } from '../values/scalar.ts';
import type { ValueStore } from '../values/value-store.ts';
import { BLOCK_ROWS, emptySummary, type FoldMemory, type Folded } from './fold.ts';
import type { Grid, Range } from './grid.ts';

/** Scanning a range this short costs no more than probing an index. */
const SHORTEST_INDEXED = 32;
const MAX_ENTRIES_PER_COLUMN = 32;
/** A tree is listed under each of its columns. */
const WIDEST_CACHED = 256;

interface Cache {
  /** Forgets what it knows of the rows. */
  invalidate(top: number, bottom: number): void;
}

class FoldCache implements FoldMemory, Cache {
  readonly #empty: Scalar;
  /** By first row plus half the size, which no two nodes share. */
  readonly #nodes = new Map<number, Scalar>();
  /** The latest at each end of a range. */
  #partials: { first: number; end: number; summary: Scalar }[] = [];

  constructor(statistic: Folded) {
    this.#empty = emptySummary(statistic);
  }

  node(first: number, size: number, compute: () => Scalar): Scalar {
    const key = first + size / 2;
    if (!this.#nodes.has(key)) this.#nodes.set(key, compute());
    return this.#nodes.get(key) as Scalar;
  }

  partial(first: number, end: number, extend: (summary: Scalar, from: number) => Scalar): Scalar {
    const known = this.#partials.find((partial) => partial.first === first && partial.end <= end);
    const summary = known ? extend(known.summary, known.end) : extend(this.#empty, first);
    this.#partials = [{ first, end, summary }, ...this.#partials.filter((partial) => partial !== known).slice(0, 1)];
    return summary;
  }

  invalidate(top: number, bottom: number): void {
    this.#partials = this.#partials.filter(({ first, end }) => end <= top || first > bottom);
    if (bottom - top > this.#nodes.size * BLOCK_ROWS) this.#nodes.clear();
    for (let size = BLOCK_ROWS; size <= MAX_ROWS && this.#nodes.size > 0; size *= 2) {
      for (let first = top - (top % size); first <= bottom; first += size) this.#nodes.delete(first + size / 2);
    }
  }
}

/** Equal for all values that a lookup or a criterion could take to be the same. */
const indexKey = (value: Scalar): Scalar =>
  typeof value === 'string' ? (readNumber(value)?.value ?? foldCase(value)) : value;

/** The rows of each key, from one row of a column on. It grows downward as ranges ask for more. */
class KeyIndex implements Cache {
  readonly #rows = new Map<Scalar, number[]>();
  readonly #top: number;
  #indexed = 0;

  constructor(top: number) {
    this.#top = top;
  }

  candidates(grid: Grid, key: Scalar): readonly number[] {
    // The last distinct row of a range is blank unless the range ends there, and may be filled later.
    const filled = grid.distinctRows < grid.rows ? grid.distinctRows - 1 : grid.rows;
    for (; this.#indexed < filled; this.#indexed++) {
      const value = indexKey(grid.at(this.#indexed, 0));
      const rows = this.#rows.get(value);
      if (rows) rows.push(this.#indexed);
      else if (value !== null) this.#rows.set(value, [this.#indexed]);
    }
    const rows = this.#rows.get(indexKey(key)) ?? [];
    return this.#indexed <= grid.rows
      ? rows
      : rows.slice(
          0,
          firstWhere(rows, (row) => row >= grid.rows),
        );
  }

  invalidate(top: number, bottom: number): void {
    if (top >= this.#top + this.#indexed || bottom < this.#top) return;
    this.#rows.clear();
    this.#indexed = 0;
  }
}

/** The latest ranges that were asked about in some columns, and have not changed since. */
class Versions implements Cache {
  #unchanged: Area[] = [];

  of(area: Area): object {
    const known = this.#unchanged.find((other) => sameArea(other, area)) ?? { ...area };
    this.#unchanged = [
      known,
      ...this.#unchanged.filter((other) => other !== known).slice(0, MAX_ENTRIES_PER_COLUMN - 1),
    ];
    return known;
  }

  invalidate(top: number, bottom: number): void {
    this.#unchanged = this.#unchanged.filter((area) => top > area.bottom || bottom < area.top);
  }
}

export class Caches {
  /** Where whole bands of rows can be read, if the cells are just what a store holds. */
  readonly store: ValueStore | undefined;
  /** By sheet, column and a name for the cache. */
  readonly #sheets = new Map<number, Map<number, Map<string, Cache>>>();

  constructor(store?: ValueStore) {
    this.store = store;
  }

  folds({ source }: Grid, statistic: Folded): FoldMemory | undefined {
    if (!source || source.rows <= BLOCK_ROWS || source.columns > WIDEST_CACHED) return undefined;
    return this.#find(source, `${statistic} ${source.area.left} ${source.area.right}`, () => new FoldCache(statistic));
  }

  /** The rows of a column that may hold the key, in order; undefined if it is better scanned. */
  candidates(grid: Grid, key: Scalar): readonly number[] | undefined {
    const { source } = grid;
    if (!source || key === null || grid.columns > 1 || height(source.area) < SHORTEST_INDEXED) return undefined;
    return this.#find(source, `keys ${source.area.top}`, () => new KeyIndex(source.area.top)).candidates(grid, key);
  }

  /** An object that stays the same only while the range's values do; undefined if it is better read again. */
  versionOf({ source }: Grid): object | undefined {
    if (!source || cellCount(source.area) < SHORTEST_INDEXED || source.columns > WIDEST_CACHED) return undefined;
    return this.#find(source, `versions ${source.area.left} ${source.area.right}`, () => new Versions()).of(
      source.area,
    );
  }

  invalidate(sheet: number, { top, left, bottom, right }: Area): void {
    const columns = this.#sheets.get(sheet);
    if (!columns) return;
    for (let column = left; column <= right; column++) {
      for (const cache of columns.get(column)?.values() ?? []) cache.invalidate(top, bottom);
    }
  }

  #find<T extends Cache>({ sheet, area }: Range, name: string, create: () => T): T {
    const columns = this.#sheets.get(sheet) ?? new Map<number, Map<string, Cache>>();
    const known = columns.get(area.left)?.get(name);
    if (known) return known as T;

    // Moving ranges would otherwise leave an index at every row.
    if ((columns.get(area.left)?.size ?? 0) >= MAX_ENTRIES_PER_COLUMN) {
      const [oldestName, oldest] = columns.get(area.left)!.entries().next().value!;
      for (const caches of columns.values()) if (caches.get(oldestName) === oldest) caches.delete(oldestName);
    }
    const cache = create();
    for (let column = area.left; column <= area.right; column++) {
      columns.set(column, (columns.get(column) ?? new Map<string, Cache>()).set(name, cache));
    }
    this.#sheets.set(sheet, columns);
    return cache;
  }
}
