import { height, type Area } from '../../api/grid.ts';

export interface Run<T> {
  readonly area: Area;
  readonly content: T;
}

/** Joins parts of columns that hold the same thing, as they come from the top, so that each run is one write. */
export class Runs<T> {
  readonly #runs: Run<T>[] = [];
  readonly #same: (a: T, b: T) => boolean;

  constructor(same: (a: T, b: T) => boolean = Object.is) {
    this.#same = same;
  }

  add(area: Area, content: T): void {
    const last = this.#runs.at(-1);
    if (last?.area.left === area.left && last.area.bottom === area.top - 1 && this.#same(last.content, content))
      this.#runs[this.#runs.length - 1] = { area: { ...last.area, bottom: area.bottom }, content };
    else this.#runs.push({ area, content });
  }

  [Symbol.iterator](): Iterator<Run<T>> {
    return this.#runs.values();
  }
}

/** How far back a run looks for another that holds the same. Formulas may all differ. */
const COMPARED_RUNS = 8;

/** The runs of a column once its rows are rearranged: `rows` has, for each new row, the place that it comes from. */
export function* gatherRuns<T>(
  runs: readonly Run<T>[],
  column: Area,
  rows: Uint32Array,
  same: (a: T, b: T) => boolean,
): Generator<Run<T>> {
  if (runs.length === 0) return;
  const contents: (T | undefined)[] = [undefined];
  const ids = new Uint32Array(height(column));
  for (const { area, content } of runs) {
    let id = contents.length - 1;
    const oldest = Math.max(1, id - COMPARED_RUNS);
    while (id >= oldest && !same(contents[id]!, content)) id--;
    ids.fill(id < oldest ? contents.push(content) - 1 : id, area.top - column.top, area.bottom + 1 - column.top);
  }
  for (let first = 0, end = 0; first < rows.length; first = end) {
    const id = ids[rows[first]!]!;
    while (end < rows.length && ids[rows[end]!] === id) end++;
    if (id > 0)
      yield { area: { ...column, top: column.top + first, bottom: column.top + end - 1 }, content: contents[id]! };
  }
}
