/** The inside of a slot's process. A task is run as a job is, except that its checkpoints go to the parent. */
import type { ComputeOptions } from '../../api/devices.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import type { Yielding } from '../../api/yielding.ts';
import { COVERING_JOBS } from '../../covering/job.ts';
import { enrol } from '../../devices/own-processes.ts';
import { ISING_JOBS } from '../../ising/job.ts';
import { controlPath } from '../../jobs/control.ts';
import { isWantedByJob, visitDevice } from '../../jobs/device-queue.ts';
import { Holds } from '../../jobs/holds.ts';
import { Recorder } from '../../jobs/recorder.ts';
import { Runner } from '../../jobs/runner.ts';
import type { Status } from '../../jobs/stored-job.ts';
import { warpsheetHome } from '../../platform/paths.ts';
import { attendParent } from '../../platform/processes.ts';
import { plainBytes } from '../frames.ts';
import type { Order, Report } from '../protocol.ts';

const KINDS = { ising: ISING_JOBS, covering: COVERING_JOBS };
const WATCH_EVERY_MS = 100;
const FOR_JOB: Yielding = { hold: 'released', cause: 'job', reason: 'A solver job has the device.' };

export interface Shift {
  readonly id: string;
  readonly order: Order;
  readonly input: Uint8Array;
  readonly compute: ComputeOptions;
}

export type ShiftNews = Partial<Omit<Report, 'ticket' | 'slot'>>;

async function work(shift: Shift, post: (news: ShiftNews) => void, recall: AbortSignal): Promise<Report['end']> {
  const { id, order, input, compute } = shift;
  const { kind, title, reading, settings, seconds, extended, best, state } = order;
  const home = warpsheetHome();
  // The settings are not settled, which is the step that would open a file. Planning refuses any that names one.
  const problem = KINDS[kind].parse(input, title, reading);
  const plan = problem.plan(settings, compute);
  const device = { ...compute, backend: plan.backend };

  let status: Status = {
    state: 'queued',
    pid: null,
    compute,
    timeLimit: seconds,
    extended,
    stopped: null,
    error: null,
  };
  const holds = new Holds();
  const tell = (): void =>
    post({ activity: holds.strictest ? 'giving way' : status.preparing ? 'preparing' : 'searching' });
  const setStatus = (next: Status): void => {
    status = next;
    if (next.state === 'running') tell();
  };
  holds.onChange(tell);
  const watchJobs = (): void => holds.set('jobs', isWantedByJob(home, device) ? FOR_JOB : null);
  using watch = setInterval(watchJobs, WATCH_EVERY_MS);
  watchJobs();

  const recorder = new Recorder(
    {
      add: ({ objective, solution, plan, seconds, fraction, counters }, save) =>
        post({
          best: { objective: objective!, solution: plainBytes(solution), plan },
          ...(save && { saved: { state: plainBytes(save()), seconds, fraction, counters } }),
        }),
    },
    undefined,
  );
  const job = { home, id, controlPath: controlPath(home, id), setStatus };
  const lock = visitDevice(home, device);
  const runner = new Runner({ job, lock, holds, problem, settings, plan, status, recorder, from: { best, state } });
  recall.addEventListener('abort', () => runner.interrupt());
  if ((await runner.run(() => undefined)) === 'faulted') throw new Refusal(status.faults!.at(-1)!.message);
  return status.stopped === null ? { how: 'left' } : { how: 'finished', stopped: status.stopped };
}

export function serveShifts(): void {
  const enrolment = enrol(warpsheetHome());
  process.on('exit', () => enrolment[Symbol.dispose]());
  let recall = new AbortController();
  let working = Promise.resolve();

  const post: (news: ShiftNews) => void = attendParent(
    ({ method, params }) => {
      recall.abort();
      if (method === 'recall') return;
      recall = new AbortController();
      working = work(params as Shift, post, recall.signal).then(
        (end) => post({ end }),
        (error: unknown) => {
          const reason = error instanceof Refusal ? error.message : `The search failed: ${messageOf(error)}`;
          post({ end: { how: 'failed', reason } });
        },
      );
    },
    () => {
      recall.abort();
      void working.then(() => process.exit());
    },
  );
}
