/** Optimises in this process and with no job, as checks and benchmarks want. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Answer, OptimizeSettings } from '../api/optimize-job.ts';
import type { OptimizationModel } from '../api/optimize.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { answerAt } from './answer.ts';
import { pointIn } from './incumbent.ts';
import { Posed } from './posed.ts';
import { ModelSearch } from './search.ts';
import { takeSnapshot } from './snapshot.ts';

export interface SolveOptions extends Partial<OptimizeSettings> {
  readonly compute: ComputeOptions;
  readonly seconds?: number;
  /** By default a search is patient if it is given a time. */
  readonly isPatient?: boolean;
}

/** The workbook is left as it is. Beside the answer are the seconds searched, the back end and the counters. */
export function solveNow(
  { document }: Pick<Workbook, 'document'>,
  model: OptimizationModel,
  { compute, seconds, isPatient, seed, engine = 'auto' }: SolveOptions,
) {
  using posed = new Posed(takeSnapshot(document), () => model);
  using search = new ModelSearch(posed, { engine, seed }, compute, {
    seconds: seconds ?? null,
    extended: false,
    isPatient,
  });
  while (search.step() === null);
  const { plan, best } = search;
  const { counters, seconds: searched } = search.progress();
  const answer: Answer = answerAt(posed, pointIn(best.solution), { ...plan.facts, ...counters });
  return { ...answer, seconds: searched, backend: plan.backend, counters };
}
