import type { EngineName } from '../../electron/api/optimize-job.ts';
import { figure } from '../controls/quantities.ts';

export const ENGINE_NAMES: Readonly<Record<EngineName, string>> = {
  highs: 'HiGHS',
  annealing: 'Annealing',
  enumeration: 'Enumeration',
  population: 'Population search',
};

/** Without the digits that are only rounding. */
export const brief = (value: number | string): string =>
  typeof value === 'string' ? value : figure(Number(value.toPrecision(8)));
