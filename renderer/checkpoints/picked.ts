import type { CheckpointReason, CheckpointRef, CheckpointSummary } from '../../electron/api/jobs.ts';
import { figure, moment, timeSpan } from '../controls/quantities.ts';
import { BACKEND_NAMES, factsInWords, objectiveName } from '../jobs/wording.ts';

/** An intact checkpoint that the user has picked out. */
export interface Picked {
  readonly ref: Required<CheckpointRef>;
  /** Of its job. */
  readonly title: string;
  readonly kind: string;
  readonly summary: CheckpointSummary;
}

export const REASONS: Record<CheckpointReason, string> = {
  improvement: 'Improvement',
  periodic: 'Periodic',
  branch: 'Start of branch',
  yielded: 'Giving way',
  paused: 'Pause',
  interrupted: 'Interruption',
  finished: 'Finish',
  cancelled: 'Cancel',
  failed: 'Failure',
};

export const factsOf = ({
  kind,
  summary: { objective, seconds, savedAt, plan, counters },
}: Picked): Record<string, string> => ({
  [objectiveName(kind)]: figure(objective),
  'Searched for': timeSpan(seconds),
  Saved: moment(savedAt),
  Device: BACKEND_NAMES[plan.backend],
  ...factsInWords({ ...plan.facts, ...counters }),
});
