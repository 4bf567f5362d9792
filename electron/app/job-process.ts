/** The entry of a job process. */
import { serveJobs } from '../jobs/worker.ts';
import { JOB_KINDS } from './job-kinds.ts';

serveJobs(JOB_KINDS);
