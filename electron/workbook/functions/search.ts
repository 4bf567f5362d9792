/** Finding a key in one row or column. Each search gives an index from 0, or -1. */
import { firstWhere } from '../document/run-map.ts';
import type { Grid } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { orderAlike, sameKey, sortType } from '../values/coercion.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import { remembered } from './memory.ts';
import { hasWildcards, wildcardMatcher } from './wildcards.ts';

/** A sort costs about as much as this many scans, and a column of lookups repays it. */
const SCANS_BEFORE_SORTING = 16;

/** Numbers, texts, booleans, and last of all errors and blanks, as a sort leaves them. */
const rankOf = (value: Scalar): number => (value === null ? 4 : isError(value) ? 3 : sortType(value));

export const orderAcrossTypes = (a: Scalar, b: Scalar): number =>
  rankOf(a) - rankOf(b) || (isError(a) && isError(b) ? a.index - b.index : orderAlike(a, b));

export class Line {
  readonly length: number;
  /** The values after these repeat the last of them. */
  readonly #distinct: number;
  readonly #scope: Scope;
  readonly #grid: Grid;

  /** The grid has one row or one column. */
  constructor(scope: Scope, grid: Grid) {
    this.#scope = scope;
    this.#grid = grid;
    this.length = grid.rows * grid.columns;
    this.#distinct = grid.distinctRows * grid.columns;
  }

  at(index: number): Scalar {
    return this.#grid.columns > 1 ? this.#grid.at(0, index) : this.#grid.at(index, 0);
  }

  exact(key: Scalar, { backward = false, wildcards = false } = {}): number {
    if (wildcards && typeof key === 'string' && hasWildcards(key)) {
      const matches = wildcardMatcher(key);
      return this.#scan((value) => typeof value === 'string' && matches(value), backward);
    }
    const candidates = this.#scope.cells.caches?.candidates(this.#grid, key);
    if (!candidates) return this.#scan((value) => sameKey(value, key), backward);
    const isKey = (index: number): boolean => sameKey(this.at(index), key);
    return (backward ? candidates.findLast(isKey) : candidates.find(isKey)) ?? -1;
  }

  /** The key, or else the closest value of any type that is smaller (-1) or larger (1). */
  nearest(key: Scalar, side: number, backward: boolean): number {
    const closest = sortType(key) < 0 ? null : this.#closest(key, side);
    return closest === null ? -1 : this.exact(closest, { backward });
  }

  /**
   * The last value not past the key, in a line that ascends (1) or descends (-1). This is Excel's bisection, which also
   * decides the answer on unsorted data: a probe slides forward over values of other types, and once the key is found
   * only the key will do.
   */
  bisect(key: Scalar, direction: number): number {
    let found = -1;
    let exact = false;
    for (let low = 0, high = this.length - 1; low <= high && sortType(key) >= 0;) {
      const middle = (low + high) >> 1;
      const last = Math.min(high, Math.max(middle, this.#distinct - 1));
      let probe = middle;
      while (probe <= last && sortType(this.at(probe)) !== sortType(key)) probe++;
      const order = probe > last ? 1 : orderAlike(this.at(probe), key) * direction;
      if (order > 0 || (exact && order !== 0)) {
        high = middle - 1;
      } else {
        found = probe;
        exact = order === 0;
        low = probe + 1;
      }
    }
    return found;
  }

  /**
   * XLOOKUP's bisection of a line that ascends (1) or descends (-1). It finds the key nearest the line's small end, or
   * else, if `side` asks for it, the next smaller (-1) or larger (1) value of any type.
   */
  sorted(key: Scalar, side: number, direction: number): number {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >> 1;
      const value = this.at(middle);
      // Blanks trail a line whichever way it is sorted.
      const isBefore = value !== null && orderAcrossTypes(value, key) < 0 === direction > 0;
      if (isBefore) low = middle + 1;
      else high = middle;
    }
    const [smaller, notSmaller] = direction > 0 ? [low - 1, low] : [low, low - 1];
    const inLine = (index: number): number => (index < this.length ? index : -1);
    if (inLine(notSmaller) >= 0 && sameKey(this.at(notSmaller), key)) return notSmaller;
    return side === 0 ? -1 : inLine(side < 0 ? smaller : notSmaller);
  }

  #closest(key: Scalar, side: number): Scalar {
    const memory = remembered<{ scans: number; ascending?: Scalar[] }>(this.#scope, 'ascending', [this.#grid], () => ({
      scans: 0,
    }));
    if (++memory.scans > SCANS_BEFORE_SORTING) {
      const ascending = (memory.ascending ??= Array.from({ length: this.#distinct }, (_, index) => this.at(index))
        .filter((value) => sortType(value) >= 0)
        .sort(orderAcrossTypes));
      const notSmaller = firstWhere(ascending, (value) => orderAcrossTypes(value, key) >= 0);
      const found = ascending[notSmaller] ?? null;
      return side > 0 || sameKey(found, key) ? found : (ascending[notSmaller - 1] ?? null);
    }
    let closest: Scalar = null;
    for (let index = 0; index < this.#distinct; index++) {
      const value = this.at(index);
      if (sortType(value) < 0 || orderAcrossTypes(value, key) * side < 0) continue;
      if (closest === null || orderAcrossTypes(closest, value) * side > 0) closest = value;
    }
    return closest;
  }

  #scan(test: (value: Scalar) => boolean, backward: boolean): number {
    if (backward && test(this.at(this.length - 1))) return this.length - 1;
    for (let step = 0; step < this.#distinct; step++) {
      const index = backward ? this.#distinct - 1 - step : step;
      if (test(this.at(index))) return index;
    }
    return -1;
  }
}
