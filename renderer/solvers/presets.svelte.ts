import { Dexie, type Table } from 'dexie';
import { AUTOMATIC, type Fields } from './settings-form.svelte.ts';

export interface Preset {
  readonly name: string;
  readonly fields: Readonly<Fields>;
}

export const BUILT_IN: readonly Preset[] = [
  { name: 'Automatic', fields: AUTOMATIC },
  { name: 'Quick look', fields: { ...AUTOMATIC, timeLimit: '1' } },
  { name: 'Thorough', fields: { ...AUTOMATIC, timeLimit: '300' } },
];

const FORMAT = 1;

const database = new Dexie('warpsheet-presets', { chromeTransactionDurability: 'strict' }) as Dexie & {
  ising: Table<Preset & { format: number }, string>;
};
database.version(1).stores({ ising: 'name' });

/** The user's own presets, by name. A newer version's are left out. */
export class Presets {
  saved = $state.raw<readonly Preset[]>([]);

  async load(): Promise<void> {
    this.saved = await database.ising.filter(({ format }) => format <= FORMAT).toArray();
  }

  async save({ name, fields }: Preset): Promise<void> {
    await database.ising.put({ name, fields: { ...fields }, format: FORMAT });
    await this.load();
  }

  async delete(name: string): Promise<void> {
    await database.ising.delete(name);
    await this.load();
  }
}
