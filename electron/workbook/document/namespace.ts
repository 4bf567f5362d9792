/**
 * What a workbook's defined names and tables are called, while its definitions and lines stay as they are. Replicas may
 * have chosen one name for two. The older keeps it and the other gets a number, as in Table1_2.
 */
import { foldCase } from '../values/coercion.ts';
import type { FindLines } from './binding.ts';
import type { Causality } from './causality.ts';
import { idOfTable, readKey, type Definitions } from './definitions.ts';
import { ORIGIN, isLater, type Stamp } from './registers.ts';
import { projectTable, type Table } from './tables.ts';

export interface Definition {
  readonly id: string;
  readonly key: string;
  /** The sheet that a name is local to. Tables have none, and are in the way of names of every scope. */
  readonly scope: number | null | undefined;
  /** If not, it has been deleted, and is known only for the formulas that still mean it. */
  readonly exists: boolean;
  /** Whether it came with a file, and was never renamed. */
  readonly isOriginal: boolean;
  readonly made: Stamp | undefined;
  readonly name: string;
}

type Entry = Omit<Definition, 'name'> & { name: string };

function byAge({ made: a = ORIGIN, id }: Definition, { made: b = ORIGIN, id: other }: Definition): number {
  return isLater(a, b) ? 1 : isLater(b, a) ? -1 : id < other ? -1 : 1;
}

export class Namespace {
  /** By their names with the case folded, and in that order. */
  readonly tables: ReadonlyMap<string, Table>;
  readonly #causality: Causality;
  readonly #byId = new Map<string, Entry>();
  /** Those that exist, by the id that each would have if its name were its key. */
  readonly #byName = new Map<string, Definition>();
  /** The same by their folded names alone. */
  readonly #bearers = new Map<string, Definition[]>();

  constructor(definitions: Definitions, causality: Causality, findLines: FindLines) {
    this.#causality = causality;
    const enter = (id: string, key: string, scope: Definition['scope'], exists: boolean): void => {
      const [{ name, made }, label] = [readKey(key), definitions.labels.get(id)?.content];
      this.#byId.set(id, { id, key, scope, exists, made, isOriginal: !made && !label, name: label ?? name });
    };
    const tables = new Map<string, Table>();
    for (const [id, { name: key, table: bound, formerNames }] of definitions.tables) {
      const table = bound && projectTable(key, bound, findLines, formerNames);
      if (table) tables.set(id, table);
      enter(id, key, undefined, tables.has(id));
    }
    for (const [id, { content }] of definitions.names) enter(id, content.name, content.scope, content.formula !== null);
    this.#settleNames();

    for (const each of this.#byId.values()) {
      const { scope, name, exists } = each;
      if (exists) this.#byName.set(scope === undefined ? idOfTable(name) : definitions.idOfName(scope, name), each);
    }
    this.tables = new Map(
      Array.from(tables, ([id, table]): [string, Table] => {
        const { key, name } = this.#byId.get(id)!;
        return [foldCase(name), name === key ? table : { ...table, name, key }];
      }).sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  }

  withId(id: string): Definition | undefined {
    return this.#byId.get(id);
  }

  /** `id` is made from its name, as if that were its key. */
  called(id: string): Definition | undefined {
    return this.#byName.get(id);
  }

  /** The deleted too. */
  get all(): IteratorObject<Definition> {
    return this.#byId.values();
  }

  /** A deleted one gives way to all the others, or its formulas would read whichever has its name now. */
  #settleNames(): void {
    const {
      original = [],
      chosen = [],
      deleted = [],
    } = Object.groupBy(this.#byId.values(), (each) =>
      each.exists ? (each.isOriginal ? 'original' : 'chosen') : 'deleted',
    );
    for (const each of original) this.#give(each);
    const displaced: Entry[] = [];
    for (const each of chosen.sort(byAge)) {
      if (this.#isInTheWayOf(each)) displaced.push(each);
      else this.#give(each);
    }
    for (const each of displaced) this.#give(this.#numbered(each));
    for (const each of deleted) if (this.#isInTheWayOf(each)) this.#numbered(each);
  }

  #give(definition: Definition): void {
    const name = foldCase(definition.name);
    if (!this.#bearers.get(name)?.push(definition)) this.#bearers.set(name, [definition]);
  }

  #numbered(entry: Entry): Entry {
    const wanted = entry.name;
    for (let copy = 2; this.#bearers.has(foldCase(entry.name)); copy++) entry.name = `${wanted}_${copy}`;
    return entry;
  }

  /** A sheet's own name may hide the workbook's, but not by accident. */
  #isInTheWayOf({ name, scope, made }: Definition): boolean {
    return (this.#bearers.get(foldCase(name)) ?? []).some((other) => {
      if (scope === other.scope || scope === undefined || other.scope === undefined) return true;
      return (scope === null || other.scope === null) && this.#areConcurrent(made, other.made);
    });
  }

  #areConcurrent(a: Stamp | undefined, b: Stamp | undefined): boolean {
    if (!a || !b) return false;
    const [earlier, later] = isLater(a, b) ? [b, a] : [a, b];
    // An operation that is not recorded yet is in the making here, and has seen everything.
    return this.#causality.clockOf(later.replica) >= later.lamport && !this.#causality.seenBy([later])(earlier);
  }
}
