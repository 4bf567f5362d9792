import { OPTIMIZE_KIND } from '../api/optimize-job.ts';
import { CELL_LIST_JOBS } from '../cluster/kinds/cells.ts';
import { SPREAD_COVERING_JOBS } from '../cluster/kinds/groups.ts';
import { SPREAD_ISING_JOBS } from '../cluster/kinds/seeds.ts';
import type { JobKinds } from '../jobs/problems.ts';
import { OPTIMIZE_JOBS } from '../optimize/job.ts';

/** The names are stored in jobs. */
export const JOB_KINDS: JobKinds = {
  ising: SPREAD_ISING_JOBS,
  covering: SPREAD_COVERING_JOBS,
  cells: CELL_LIST_JOBS,
  [OPTIMIZE_KIND]: OPTIMIZE_JOBS,
};
