/** Which sheets a workbook has, in what order and under what names. */
import { foldCase } from '../values/coercion.ts';
import type { Items } from './items.ts';
import { winner, type Stamp, type Written } from './registers.ts';
import { Sequence } from './sequence.ts';
import { SHEET_PLACE } from './sheet-order.ts';
import type { Sheet } from './sheet.ts';

/** Excel's rule, so that every workbook can be exported. */
export const MAX_SHEET_NAME = 31;

/** The name of its second and later copies, as in Plan (2). */
export function numberedSheetName(stem: string, copy: number): string {
  const suffix = ` (${copy})`;
  return stem.slice(0, MAX_SHEET_NAME - suffix.length) + suffix;
}

export class Sheets {
  readonly #items: Items;
  readonly #all = new Map<number, Sheet>();
  readonly #inserted = new Sequence(0, Infinity);
  #order: number[] | undefined;
  #names: Map<number, string> | undefined;

  constructor(items: Items) {
    this.#items = items;
  }

  /** The deleted too. */
  get all(): ReadonlyMap<number, Sheet> {
    return this.#all;
  }

  get(sheet: number): Sheet {
    const found = this.#all.get(sheet);
    if (!found) throw new Error('A change names a sheet that does not exist');
    return found;
  }

  insert(after: number | null, sheet: number, registers: Sheet, stamp: Stamp): void {
    this.#inserted.insert(after, sheet, 1, stamp);
    this.#all.set(sheet, registers);
  }

  show(sheet: number, visible: Written<boolean>): void {
    this.#inserted.setVisible(sheet, 1, visible);
  }

  shownAt(sheet: number): Stamp | undefined {
    return this.#inserted.visibilityWithin(sheet, sheet + 1)[0]?.value.stamp;
  }

  name(sheet: number, name: Written<string>): void {
    this.get(sheet).name = winner(this.get(sheet).name, name);
  }

  /** Call with any change to them or to their places. */
  forgetOrder(): void {
    this.#order = this.#names = undefined;
  }

  /** With the deleted ones. */
  get order(): readonly number[] {
    return (this.#order ??= Array.from(this.#all.keys(), (sheet) => {
      const { index, present } = this.#inserted.locate(sheet);
      const place = this.#items.find(SHEET_PLACE, sheet, '')?.data ?? Number.MAX_SAFE_INTEGER;
      return { sheet, place, inserted: 2 * index + Number(present) };
    })
      .sort((a, b) => a.place - b.place || a.inserted - b.inserted)
      .map(({ sheet }) => sheet));
  }

  /** The sheets that are not deleted, in order. Replicas may have chosen one name for two; the later gets a number. */
  get names(): ReadonlyMap<number, string> {
    if (this.#names) return this.#names;
    const names = new Map<number, string>();
    const taken = new Set<string>();
    for (const key of this.order.filter((sheet) => this.#inserted.locate(sheet).present || sheet === this.standIn)) {
      const wanted = this.get(key).name?.content ?? 'Sheet';
      let name = wanted;
      for (let copy = 2; taken.has(foldCase(name)); copy++) name = numberedSheetName(wanted, copy);
      taken.add(foldCase(name));
      names.set(key, name);
    }
    return (this.#names = names);
  }

  /** If replicas have deleted every sheet between them, the first is shown all the same. */
  get standIn(): number | undefined {
    return this.#inserted.length === 0 ? this.#inserted.firstKey : undefined;
  }

  find(name: string): number | undefined {
    const wanted = foldCase(name);
    for (const [sheet, candidate] of this.names) if (foldCase(candidate) === wanted) return sheet;
    return undefined;
  }

  /** The sheets from one to the other that are not deleted, in order. The two themselves may be. */
  between(first: number, last: number): number[] {
    const ends = [first, last].map((sheet) => this.order.indexOf(sheet));
    return this.order.slice(Math.min(...ends), Math.max(...ends) + 1).filter((sheet) => this.names.has(sheet));
  }
}
