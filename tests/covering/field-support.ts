import type { z } from 'zod';
import { cell as cellSchema } from '../../electron/api/covering.ts';
import type { ComputeOptions } from '../../electron/api/devices.ts';
import { Fields } from '../../electron/covering/engine/fields.ts';
import { planFields } from '../../electron/covering/engine/plan.ts';
import { singleWords, type AtomOf, type Site } from '../../electron/covering/passes/atoms.ts';
import { Losses } from '../../electron/covering/passes/losses.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { CPU } from '../support/backends.ts';

export type Case = z.input<typeof cellSchema>;

export function open(input: Case, compute: ComputeOptions = CPU, threads = 2): Fields {
  const cell = cellSchema.parse(input);
  return new Fields(cell, planFields(cell, {}, compute), { threads });
}

export const siteOf = (fields: Fields, seed = 1, atomOf: AtomOf = singleWords): Site => ({
  fields,
  atomOf,
  losses: new Losses(fields),
  random: new Random(seed),
});
