/** Finds, among many areas on many sheets, those that overlap a given one. */
import RBush from 'rbush';
import type { Area } from '../../api/grid.ts';

/** An area of the sheet with that number. */
export interface Region {
  readonly sheet: number;
  readonly area: Area;
}

export interface Entry<T> extends Region {
  readonly value: T;
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

const boxOf = (area: Area): { minX: number; minY: number; maxX: number; maxY: number } => ({
  minX: area.left,
  minY: area.top,
  maxX: area.right,
  maxY: area.bottom,
});

export class AreaIndex<T> {
  /** New entries wait until the next search, because loading many at once is several times quicker. */
  readonly #sheets = new Map<number, { tree: RBush<Entry<T>>; waiting: Entry<T>[] }>();

  /** Returns the handle that removes it. */
  add(sheet: number, area: Area, value: T): Entry<T> {
    if (!this.#sheets.has(sheet)) this.#sheets.set(sheet, { tree: new RBush(), waiting: [] });
    const entry = { minX: area.left, minY: area.top, maxX: area.right, maxY: area.bottom, sheet, area, value };
    this.#sheets.get(sheet)!.waiting.push(entry);
    return entry;
  }

  remove(entry: Entry<T>): void {
    this.#tree(entry.sheet)?.remove(entry);
  }

  search(sheet: number, area: Area): Entry<T>[] {
    return this.#tree(sheet)?.search(boxOf(area)) ?? [];
  }

  hasAnyIn(sheet: number, area: Area): boolean {
    return this.#tree(sheet)?.collides(boxOf(area)) ?? false;
  }

  all(): Entry<T>[] {
    return [...this.#sheets.keys()].flatMap((sheet) => this.#tree(sheet)!.all());
  }

  /** Drops, in one pass, every entry that fails the test. */
  retain(keep: (entry: Entry<T>) => boolean): void {
    for (const [sheet, { tree, waiting }] of this.#sheets) {
      const entries = tree.all().concat(waiting);
      const kept = entries.filter(keep);
      if (kept.length < entries.length) this.#sheets.set(sheet, { tree: new RBush(), waiting: kept });
    }
  }

  #tree(sheet: number): RBush<Entry<T>> | undefined {
    const found = this.#sheets.get(sheet);
    if (found?.waiting.length) found.tree.load(found.waiting.splice(0));
    return found?.tree;
  }
}
