import { COVERING_JOBS } from '../covering/job.ts';
import { ISING_JOBS } from '../ising/job.ts';
import type { JobKinds } from '../jobs/problems.ts';

/** The names are stored in jobs. */
export const JOB_KINDS: JobKinds = { ising: ISING_JOBS, covering: COVERING_JOBS };
