/**
 * The registers of a workbook's defined names and tables. Each goes by a key that never changes, which is the `name` in
 * its changes, and has its label in a register apart. So a rename touches no formula, and holds beside any other edit.
 */
import { foldCase } from '../values/coercion.ts';
import type { BoundFormula, Change } from './changes.ts';
import { stampOfName, type Identities } from './identities.ts';
import { winner, type Stamp, type Written } from './registers.ts';
import { TableRegisters } from './table-registers.ts';

export interface DefinedName {
  readonly scope: number | null;
  readonly name: string;
  readonly formula: BoundFormula | null;
}

export type DefiningChange = Extract<Change, { kind: 'defineName' | 'defineTable' | 'label' }>;

export const isDefining = (change: Change): change is DefiningChange =>
  change.kind === 'defineName' || change.kind === 'defineTable' || change.kind === 'label';

/** What came with a file has its name for a key. What someone made has the name of that change too, after a `#`. */
export const keyAfter = (name: string, change: string): string => `${name}#${change}`;

export function readKey(key: string): { name: string; made?: Stamp } {
  const match = /#(\d+\.[\w-]+\.\d+)$/.exec(key);
  return match ? { name: key.slice(0, match.index), made: stampOfName(match[1]!) } : { name: key };
}

/** An id is the same in all replicas, and tells apart the scopes and kinds that may share a key. */
export const idOfTable = (key: string): string => `table ${foldCase(key)}`;

export class Definitions {
  readonly #identities: Identities;
  readonly #names = new Map<string, Written<DefinedName>>();
  readonly #tables = new Map<string, TableRegisters>();
  readonly #labels = new Map<string, Written<string | null>>();

  constructor(identities: Identities) {
    this.#identities = identities;
  }

  /** These three go by id, and have the deleted too. */
  get names(): ReadonlyMap<string, Written<DefinedName>> {
    return this.#names;
  }

  get tables(): ReadonlyMap<string, TableRegisters> {
    return this.#tables;
  }

  get labels(): ReadonlyMap<string, Written<string | null>> {
    return this.#labels;
  }

  idOfName(scope: number | null, key: string): string {
    return `${this.#identities.sheets.nameOf(scope ?? 0)}!${foldCase(key)}`;
  }

  idOf(change: DefiningChange): string {
    if (change.kind === 'label') return change.id;
    return change.kind === 'defineTable' ? idOfTable(change.name) : this.idOfName(change.scope, change.name);
  }

  write(change: DefiningChange, stamp: Stamp): void {
    const id = this.idOf(change);
    if (change.kind === 'label') {
      this.#labels.set(id, winner(this.#labels.get(id), { stamp, content: change.label }));
    } else if (change.kind === 'defineName') {
      this.#names.set(id, winner(this.#names.get(id), { stamp, content: change }));
    } else {
      if (!this.#tables.has(id)) this.#tables.set(id, new TableRegisters());
      this.#tables.get(id)!.write(change.name, change.table, stamp);
    }
  }

  stampUnder(change: DefiningChange): Stamp | undefined {
    const registers = { label: this.#labels, defineName: this.#names, defineTable: this.#tables }[change.kind];
    return registers.get(this.idOf(change))?.stamp;
  }

  /** The same change, with what its register holds now. */
  heldUnder(change: DefiningChange): DefiningChange {
    const id = this.idOf(change);
    if (change.kind === 'label') return { ...change, label: this.#labels.get(id)?.content ?? null };
    return change.kind === 'defineName'
      ? { ...change, formula: this.#names.get(id)?.content.formula ?? null }
      : { ...change, table: this.#tables.get(id)?.table ?? null };
  }
}
