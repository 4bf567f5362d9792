import { Dexie, type Table } from 'dexie';
import type { Drafts } from './draft.svelte.ts';
import type { Fields } from './job-form.svelte.ts';

export interface Preset {
  readonly name: string;
  readonly fields: Readonly<Fields>;
}

const FORMAT = 1;

const database = new Dexie('warpsheet-presets', { chromeTransactionDurability: 'strict' });
database.version(2).stores({ ising: 'name', covering: 'name' });

/** The user's own presets for one kind of job, by name. A newer version's are left out. */
export class Presets {
  saved = $state.raw<readonly Preset[]>([]);
  readonly #table: Table<Preset & { format: number }, string>;

  constructor(kind: Drafts['kind']) {
    this.#table = database.table(kind);
  }

  async load(): Promise<void> {
    this.saved = await this.#table.filter(({ format }) => format <= FORMAT).toArray();
  }

  async save({ name, fields }: Preset): Promise<void> {
    await this.#table.put({ name, fields: { ...fields }, format: FORMAT });
    await this.load();
  }

  async delete(name: string): Promise<void> {
    await this.#table.delete(name);
    await this.load();
  }
}
