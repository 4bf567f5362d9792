import type { Area } from '../../api/grid.ts';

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
