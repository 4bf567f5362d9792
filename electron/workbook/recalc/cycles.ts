/** The circular references that the workbook has now. */
import { cellArea } from '../../api/grid.ts';
import type { Place } from '../formula/scanner.ts';
import { AreaIndex, type Entry, type Region } from '../model/area-index.ts';

export interface FoundCycle {
  /** The first cells of it, each of which reads the next. */
  readonly cells: readonly Place[];
  readonly length: number;
}

const MAX_LISTED_CELLS = 32;

const compare = (a: Place, b: Place): number => a.sheet - b.sheet || a.row - b.row || a.column - b.column;

export class Cycles {
  /** By first cell. An edit that could break a cycle makes all of its cells dirty. */
  readonly #index = new AreaIndex<FoundCycle>();
  readonly #entries = new Set<Entry<FoundCycle>>();

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  /** One cell of each. */
  get regions(): Region[] {
    return [...this.#entries];
  }

  add(cells: readonly Place[]): void {
    const start = cells.reduce((best, cell, i) => (compare(cell, cells[best]!) < 0 ? i : best), 0);
    const listed = Array.from({ length: Math.min(cells.length, MAX_LISTED_CELLS) }, (_, i): Place => {
      const { sheet, row, column } = cells[(start + i) % cells.length]!;
      return { sheet, row, column };
    });
    const { sheet, row, column } = listed[0]!;
    this.#entries.add(this.#index.add(sheet, cellArea(row, column), { cells: listed, length: cells.length }));
  }

  forget({ sheet, area }: Region): void {
    if (this.isEmpty) return;
    for (const entry of this.#index.search(sheet, area)) {
      this.#index.remove(entry);
      this.#entries.delete(entry);
    }
  }

  list(limit: number): FoundCycle[] {
    const some = this.#entries
      .values()
      .take(limit)
      .map((entry) => entry.value);
    return some.toArray().sort((a, b) => compare(a.cells[0]!, b.cells[0]!));
  }
}
