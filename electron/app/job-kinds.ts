import { CELL_LIST_JOBS } from '../cluster/kinds/cells.ts';
import { SPREAD_COVERING_JOBS } from '../cluster/kinds/groups.ts';
import { SPREAD_ISING_JOBS } from '../cluster/kinds/seeds.ts';
import type { JobKinds } from '../jobs/problems.ts';

/** The names are stored in jobs. */
export const JOB_KINDS: JobKinds = { ising: SPREAD_ISING_JOBS, covering: SPREAD_COVERING_JOBS, cells: CELL_LIST_JOBS };
