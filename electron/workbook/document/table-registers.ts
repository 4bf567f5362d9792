/**
 * A table's definition is one last-writer-wins register, and the name of each of its columns is another, so that
 * renames of different columns all hold.
 */
import { foldCase } from '../values/coercion.ts';
import { winner, type Stamp, type Written } from './registers.ts';
import type { BoundTable } from './tables.ts';

export class TableRegisters {
  #definition: Written<{ name: string; table: BoundTable | null }> | undefined;
  /** By key, the columns that were ever renamed. */
  readonly #names = new Map<number, Written<string>>();
  /** By folded name, the last column to have been called so. */
  readonly #bearers = new Map<string, Written<number>>();

  write(name: string, table: BoundTable | null, stamp: Stamp): void {
    this.#definition = winner(this.#definition, { stamp, content: { name, table } });
    for (const { key, name: content, isRenamed } of table?.columns ?? []) {
      if (isRenamed) this.#names.set(key, winner(this.#names.get(key), { stamp, content }));
      this.#bearers.set(foldCase(content), winner(this.#bearers.get(foldCase(content)), { stamp, content: key }));
    }
  }

  get stamp(): Stamp | undefined {
    return this.#definition?.stamp;
  }

  get name(): string {
    return this.#definition?.content.name ?? '';
  }

  get table(): BoundTable | null {
    const table = this.#definition?.content.table ?? null;
    const columns = table?.columns.map(({ key, name }) => ({ key, name: this.#names.get(key)?.content ?? name }));
    return table && columns ? { ...table, columns } : null;
  }

  /** The keys of renamed columns by their former names, which formulas written meanwhile elsewhere still use. */
  get formerNames(): [name: string, key: number][] {
    return [...this.#bearers].flatMap(([name, { content: key }]): [string, number][] =>
      foldCase(this.#names.get(key)?.content ?? name) === name ? [] : [[name, key]],
    );
  }

  /** The same definition, with the columns marked to which it gives a new name. */
  markingRenames(table: BoundTable): BoundTable {
    const before = new Map(this.table?.columns.map(({ key, name }) => [key, name]));
    const columns = table.columns.map(({ key, name }) =>
      (this.#names.get(key)?.content ?? before.get(key) ?? name) === name
        ? { key, name }
        : { key, name, isRenamed: true },
    );
    return { ...table, columns };
  }
}
