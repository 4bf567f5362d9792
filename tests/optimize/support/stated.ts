/** Models as a command line would state them, solved on a sheet of typed cells. */
import type { Constraint, Decision, OptimizationModel } from '../../../electron/api/optimize.ts';
import { comparisonsIn } from '../../../electron/cli/optimize-command.ts';
import { solveNow, type SolveOptions } from '../../../electron/optimize/solve.ts';
import { CPU } from '../../support/backends.ts';
import { sheet } from '../../support/sheet.ts';

export type Cells = Parameters<typeof sheet>[0];

export interface Stated extends Partial<Record<Decision['kind'] | 'min' | 'max' | 'allDifferent', string>> {
  readonly subjectTo?: readonly string[];
  readonly more?: Partial<OptimizationModel>;
}

export function modelOf({ min, max, allDifferent, subjectTo = [], more, ...ranges }: Stated): OptimizationModel {
  const constraints: Constraint[] = subjectTo.flatMap(comparisonsIn);
  if (allDifferent) constraints.push({ left: allDifferent, relation: 'allDifferent' });
  return {
    objective: min ? { goal: 'min', cell: min } : max ? { goal: 'max', cell: max } : null,
    decisions: Object.entries(ranges).map(([kind, cells]) => ({ kind, cells }) as Decision),
    constraints,
    nonNegative: true,
    ...more,
  };
}

/** It stops as it would by default, but never because the machine is busy. */
const UNHURRIED = { seconds: 600, isPatient: false };

export function solved(cells: Cells, stated: Stated, options: Partial<SolveOptions> = {}) {
  using book = sheet(cells);
  const answer = solveNow(book.workbook, modelOf(stated), { compute: CPU, seed: 1, ...UNHURRIED, ...options });
  return { ...answer, values: Object.values(answer.cells) };
}
