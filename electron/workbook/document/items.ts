/**
 * What a sheet holds besides its cells, such as charts and merged areas. Each item is a last-writer-wins register of
 * some JSON and the ranges that it refers to. Only its kind knows what they mean, so unknown kinds are kept as they are.
 */
import type { z } from 'zod';
import type { Region } from '../model/area-index.ts';
import type { FindLines } from './binding.ts';
import { bindRegion, projectRegion, type BoundRegion } from './regions.ts';
import { winner, type Written } from './registers.ts';

export interface ItemKind<T> {
  readonly type: string;
  /** An item whose data does not fit is passed over. */
  readonly schema: z.ZodType<T>;
}

export const itemKind = <T>(type: string, schema: z.ZodType<T>): ItemKind<T> => ({ type, schema });

export interface ItemContent<T> {
  readonly data: T;
  /** Null is a range whose cells are gone. */
  readonly regions: readonly (Region | null)[];
}

export interface Item<T> extends ItemContent<T> {
  readonly key: string;
}

export interface BoundItem {
  readonly data: unknown;
  readonly regions: readonly (BoundRegion | null)[];
}

export interface ItemAddress {
  readonly sheet: number;
  readonly type: string;
  readonly key: string;
}

export const bindItem = <T>({ data, regions }: ItemContent<T>, find: FindLines): BoundItem => ({
  // As another replica will read it.
  data: JSON.parse(JSON.stringify(data)),
  regions: regions.map((region) => region && bindRegion(region, find)),
});

const shelfKey = (sheet: number, type: string): string => `${sheet} ${type}`;

export class Items {
  readonly #findLines: FindLines;
  readonly #shelves = new Map<string, Map<string, Written<BoundItem | null>>>();
  readonly #projected = new Map<string, readonly Item<unknown>[]>();

  constructor(findLines: FindLines) {
    this.#findLines = findLines;
  }

  write({ sheet, type, key }: ItemAddress, written: Written<BoundItem | null>): void {
    const name = shelfKey(sheet, type);
    let shelf = this.#shelves.get(name);
    if (!shelf) this.#shelves.set(name, (shelf = new Map<string, Written<BoundItem | null>>()));
    shelf.set(key, winner(shelf.get(key), written));
    this.#projected.delete(name);
  }

  /** Call when lines or sheets have come or gone. */
  forgetPositions(): void {
    this.#projected.clear();
  }

  writtenAt({ sheet, type, key }: ItemAddress): Written<BoundItem | null> | undefined {
    return this.#shelves.get(shelfKey(sheet, type))?.get(key);
  }

  /** In the order of their keys. The same array comes back until one of them may have changed. */
  of<T>(kind: ItemKind<T>, sheet: number): readonly Item<T>[] {
    const name = shelfKey(sheet, kind.type);
    let items = this.#projected.get(name) as readonly Item<T>[] | undefined;
    if (!items) {
      const keys = [...(this.#shelves.get(name)?.keys() ?? [])].sort();
      this.#projected.set(name, (items = keys.flatMap((key) => this.find(kind, sheet, key) ?? [])));
    }
    return items;
  }

  find<T>({ type, schema }: ItemKind<T>, sheet: number, key: string): Item<T> | undefined {
    const bound = this.writtenAt({ sheet, type, key })?.content;
    const parsed = bound && schema.safeParse(bound.data);
    if (!bound || !parsed?.success) return undefined;
    const regions = bound.regions.map((region) => region && projectRegion(region, this.#findLines));
    return { key, data: parsed.data, regions };
  }
}
