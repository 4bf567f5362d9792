import type { Job, JobDetail } from '../../electron/api/jobs.ts';
import { Answer } from '../session/answer.svelte.ts';
import type { Session } from '../session/session.svelte.ts';

/** Asked for again whenever the job's line in the list changes. */
export const detailOf = (session: () => Session, job: () => Job): Answer<JobDetail> =>
  new Answer(job, () => session().request('jobs.detail', { id: job().id }));
