/**
 * Array results and the cells they spill into. An array spills unless its area leaves the grid, holds anything, has
 * merged cells, or overlaps the area wanted by an array that comes earlier on the sheet. The rule takes no account of
 * which was entered first, so that every replica reaches the same values.
 */
import { WHOLE_SHEET, cellArea, contains, subtract, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import { mergesIn } from '../document/merges.ts';
import { holdsAnything } from '../document/reading.ts';
import type { Grid } from '../reference/grid.ts';
import { Boxes } from '../values/boxes.ts';
import { SPILL, type Scalar } from '../values/scalar.ts';
import type { ValueStore } from '../values/value-store.ts';
import { AreaIndex, type Entry, type Region } from './area-index.ts';

/** The formula is in the top left cell of the area. */
export interface Claim extends Region {
  /** Nothing typed is in the way. */
  readonly clear: boolean;
  placed: boolean;
  /** The recalculation that last confirmed it. */
  epoch: number;
}

export const anchorOf = (area: Area): Area => cellArea(area.top, area.left);
const spilledPart = (area: Area): Area[] => subtract(area, anchorOf(area));
const anchorKey = (sheet: number, row: number, column: number): string => `${sheet} ${row} ${column}`;
const comesBefore = (a: Area, b: Area): boolean => (a.top === b.top ? a.left < b.left : a.top < b.top);

export class Spills {
  /** Counts recalculations. */
  epoch = 0;
  /** A filled formula that gives arrays has thousands of blocked claims on each cell, which most searches can leave out. */
  readonly #clear = new AreaIndex<Claim>();
  readonly #blocked = new AreaIndex<Claim>();
  readonly #byAnchor = new Map<string, Entry<Claim>>();
  readonly #document: Document;
  readonly #store: ValueStore;
  readonly #invalidate: (region: Region) => void;

  /** `invalidate` is told of cells whose values changed, or whose formulas must run again. */
  constructor(document: Document, store: ValueStore, invalidate: (region: Region) => void) {
    this.#document = document;
    this.#store = store;
    this.#invalidate = invalidate;
  }

  get isEmpty(): boolean {
    return this.#byAnchor.size === 0;
  }

  get placed(): Claim[] {
    return this.#clear.all().flatMap(({ value }) => (value.placed ? [value] : []));
  }

  /** The claims of the formulas in the area. */
  anchoredIn(sheet: number, area: Area): Claim[] {
    return this.#overlapping(sheet, area).flatMap(({ value }) => (contains(area, anchorOf(value.area)) ? [value] : []));
  }

  claimsOn(sheet: number, area: Area): Claim[] {
    return this.#overlapping(sheet, area).map(({ value }) => value);
  }

  /** Whether nothing typed or merged is in the way of an array that would fill the area. */
  hasRoom(sheet: number, area: Area): boolean {
    const isTaken = (part: Area): boolean =>
      holdsAnything(this.#document, sheet, part) || mergesIn(this.#document, sheet, part).length > 0;
    return contains(WHOLE_SHEET, area) && !spilledPart(area).some(isTaken);
  }

  /** Starts with the other's claims. */
  adopt(other: Spills): void {
    for (const { value } of other.#byAnchor.values()) this.#add({ ...value });
    this.epoch = other.epoch;
  }

  claimsAnyOf(sheet: number, area: Area): boolean {
    return !this.isEmpty && (this.#clear.hasAnyIn(sheet, area) || this.#blocked.hasAnyIn(sheet, area));
  }

  /** The spilled array that the cell is part of. */
  covering(sheet: number, row: number, column: number): Area | undefined {
    return this.#clear.search(sheet, cellArea(row, column)).find(({ value }) => value.placed)?.area;
  }

  /** Every spilled array of the sheet. */
  placedOn(sheet: number): Area[] {
    return this.#clear.search(sheet, WHOLE_SHEET).flatMap(({ value }) => (value.placed ? [value.area] : []));
  }

  /** Call before the area's contents change. */
  evict(sheet: number, area: Area): void {
    for (const entry of this.#overlapping(sheet, area)) this.#drop(entry, true);
  }

  /** The cell's formula no longer gives an array. */
  release(sheet: number, row: number, column: number): void {
    const entry = this.#entryAt(sheet, row, column);
    if (entry) this.#drop(entry, false);
  }

  /**
   * The cell's formula is on a cycle. If that runs through cells that only an earlier recalculation spilled into, it
   * gets another try without them. Otherwise it keeps them, empty, or it would spill and fail by turns.
   */
  stall(sheet: number, row: number, column: number): void {
    const entry = this.#entryAt(sheet, row, column);
    if (!entry?.value.placed) this.release(sheet, row, column);
    else if (entry.value.epoch < this.epoch) this.#drop(entry, true);
    else for (const part of spilledPart(entry.area)) this.#store.fill(sheet, part, null);
  }

  /** Spills the array if it can, and returns the value of the formula's own cell. */
  place(sheet: number, row: number, column: number, array: Grid): Scalar {
    const area = { top: row, left: column, bottom: row + array.rows - 1, right: column + array.columns - 1 };
    const claim = this.#claim(sheet, area);
    if (!claim.clear || this.#clear.search(sheet, area).some((rival) => comesBefore(rival.area, area))) {
      this.#withdraw(claim);
      return SPILL;
    }
    if (!claim.placed) {
      claim.placed = true;
      for (const part of spilledPart(area)) this.#invalidate({ sheet, area: part });
    }
    // The array may be a view of the cells that it is about to overwrite.
    const columns = Array.from({ length: array.columns }, (_, j) => {
      const values = new Boxes(this.#store.texts.computed, array.rows);
      for (let i = 0; i < array.rows; i++) values.set(i, array.at(i, j) ?? 0);
      return values;
    });
    columns.forEach((values, j) => {
      this.#store.write(sheet, row, column + j, values);
    });
    return columns[0]!.get(0);
  }

  #claim(sheet: number, area: Area): Claim {
    const held = this.#entryAt(sheet, area.top, area.left);
    if (held?.area.bottom === area.bottom && held.area.right === area.right) {
      held.value.epoch = this.epoch;
      return held.value;
    }
    if (held) this.#drop(held, false);
    const clear = this.hasRoom(sheet, area);
    const claim = { sheet, area, clear, placed: false, epoch: this.epoch };
    if (clear) this.#disturbLater(claim);
    this.#add(claim);
    return claim;
  }

  #indexOf({ clear }: Claim): AreaIndex<Claim> {
    return clear ? this.#clear : this.#blocked;
  }

  #add(claim: Claim): void {
    const { sheet, area } = claim;
    this.#byAnchor.set(anchorKey(sheet, area.top, area.left), this.#indexOf(claim).add(sheet, area, claim));
  }

  /** The later arrays that overlap this one have to find out again whether they fit. */
  #disturbLater({ sheet, area }: Claim): void {
    for (const { value: other } of this.#clear.search(sheet, area)) {
      if (!comesBefore(area, other.area)) continue;
      this.#withdraw(other);
      this.#invalidate({ sheet, area: anchorOf(other.area) });
    }
  }

  #withdraw(claim: Claim): void {
    if (!claim.placed) return;
    claim.placed = false;
    for (const area of spilledPart(claim.area)) {
      this.#store.fill(claim.sheet, area, null);
      this.#invalidate({ sheet: claim.sheet, area });
    }
  }

  #drop(entry: Entry<Claim>, retry: boolean): void {
    this.#indexOf(entry.value).remove(entry);
    this.#byAnchor.delete(anchorKey(entry.sheet, entry.area.top, entry.area.left));
    this.#withdraw(entry.value);
    if (entry.value.clear) this.#disturbLater(entry.value);
    if (retry) this.#invalidate({ sheet: entry.sheet, area: anchorOf(entry.area) });
  }

  #overlapping(sheet: number, area: Area): Entry<Claim>[] {
    return this.isEmpty ? [] : this.#clear.search(sheet, area).concat(this.#blocked.search(sheet, area));
  }

  #entryAt(sheet: number, row: number, column: number): Entry<Claim> | undefined {
    return this.isEmpty ? undefined : this.#byAnchor.get(anchorKey(sheet, row, column));
  }
}
