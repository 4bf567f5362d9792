/** What the panel says of an attempt. It claims no more than the open workbook bears out. */
import type { Job } from '../../electron/api/jobs.ts';
import type { Status } from '../../electron/api/optimize-job.ts';
import { isSolution, type Attempt } from './attempt.svelte.ts';

export interface Verdict {
  readonly title: string;
  readonly tone: 'muted' | 'accent' | 'good' | 'warning' | 'danger';
  readonly text?: string;
  readonly objective?: number | null;
}

const STATUSES: Readonly<Record<Status, Verdict>> = {
  optimal: { title: 'Optimal', tone: 'good' },
  feasible: { title: 'Best found', tone: 'accent' },
  infeasible: { title: 'No solution exists', tone: 'danger' },
  unbounded: { title: 'Unbounded', tone: 'danger' },
  unknown: { title: 'No solution found', tone: 'warning' },
};
const CHANGED = 'The sheet has changed since Solve.';

export function verdictOn(attempt: Attempt, job: Job, isDeriving: boolean): Verdict {
  const { answer, trial } = attempt;
  if (job.state === 'queued') return { title: 'Waiting', tone: 'muted', text: 'Its device runs one job at a time.' };
  if (job.state === 'running' && isDeriving)
    return { title: 'Reading the formulas', tone: 'accent', text: job.yielding?.reason };
  if (job.state === 'running') {
    const text = job.yielding?.reason ?? (job.best === null ? 'Nothing meets every constraint yet.' : undefined);
    return { title: 'Solving', tone: 'accent', text, objective: job.best };
  }
  if (answer && !isSolution(answer))
    return { ...STATUSES[answer.status], text: attempt.isStale ? `${answer.verdict} ${CHANGED}` : answer.verdict };
  if (!answer || !trial) {
    if (attempt.problem !== undefined) return { title: 'No answer', tone: 'muted' };
    return { title: 'Checking', tone: 'muted', text: 'The answer is being tried in a copy of the workbook.' };
  }
  if (attempt.isStale)
    return { title: 'To be checked', tone: 'warning', text: `${CHANGED} Preview or Keep checks the answer again.` };
  if (!attempt.holds)
    return { title: 'No longer a solution', tone: 'danger', text: `${CHANGED} The answer now breaks a constraint.` };
  const { objective } = trial;
  if (attempt.isAsSolved) return { ...STATUSES[answer.status], text: answer.verdict, objective };
  const text = `${CHANGED} The answer still meets every constraint, but a better one may now exist.`;
  return { title: 'Still a solution', tone: 'accent', text, objective };
}
