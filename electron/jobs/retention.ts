/** Keeps the jobs of a home within bounds. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasEnded } from '../api/jobs.ts';
import { StoredJob } from './stored-job.ts';

const RETENTION = { jobs: 200, bytes: 4 * 2 ** 30 };
/** A folder with no spec and no process is only just being made, until it is this old. */
const ABANDONED_AFTER_MS = 60_000;

interface Holding {
  readonly job: StoredJob;
  readonly bytes: number;
  readonly changedAt: number;
  /** Its work was meant to go on. */
  readonly unfinished: boolean;
}

/** Undefined for a job that is not ours to delete, or that another process has just deleted. */
function holdingOf(job: StoredJob): Holding | undefined {
  try {
    if (job.hasProcess) return undefined;
    const unfinished = job.checkFormat() !== undefined && !hasEnded(job.status().state);
    const bytes = readdirSync(job.folder).reduce((sum, name) => sum + statSync(join(job.folder, name)).size, 0);
    return { job, bytes, changedAt: statSync(job.folder).mtimeMs, unfinished };
  } catch {
    return undefined;
  }
}

/** Deletes the jobs that have lain longest, and those that can be resumed last of all. Jobs with a process do not count. */
export function pruneJobs(home: string, limits = RETENTION): void {
  const holdings = StoredJob.all(home).flatMap((job) => holdingOf(job) ?? []);
  holdings.sort((a, b) => Number(b.unfinished) - Number(a.unfinished) || b.changedAt - a.changedAt);
  let [jobs, bytes] = [0, 0];
  for (const { job, changedAt, ...holding } of holdings) {
    const fits = jobs < limits.jobs && bytes + holding.bytes <= limits.bytes;
    if (job.exists && fits) [jobs, bytes] = [jobs + 1, bytes + holding.bytes];
    else if (!job.hasProcess && (job.exists || Date.now() - changedAt > ABANDONED_AFTER_MS)) job.delete();
  }
}
