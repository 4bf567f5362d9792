/** The inside of a job process. It runs one job, or does for its parent whatever needs a problem read. */
import { replyTo } from '../api/calls.ts';
import type { NewJob, Preview, Started } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { enrol } from '../devices/own-processes.ts';
import { refusingFaults } from '../platform/file-faults.ts';
import { startLog } from '../platform/log.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { attendParent } from '../platform/processes.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { branchJob, recoverJob, resumeJob, startJob, type Assigned } from './assignments.ts';
import { Problems, type JobKinds } from './problems.ts';
import { keepPassword } from './queue-passwords.ts';
import { Result } from './results.ts';
import { Runner, type Ending } from './runner.ts';
import type { WorkerMessage, WorkerProtocol } from './worker-process.ts';

type Handlers = {
  [M in keyof WorkerProtocol]: (
    params: WorkerProtocol[M]['params'],
  ) => WorkerProtocol[M]['result'] | Promise<WorkerProtocol[M]['result']>;
};

export function serveJobs(kinds: JobKinds): void {
  const home = warpsheetHome();
  startLog(home, 'jobs');
  const enrolment = enrol(home);
  process.on('exit', () => enrolment[Symbol.dispose]());
  const problems = new Problems(kinds);
  let runner: Runner | undefined;
  let running = Promise.resolve<Ending>(null);

  async function run({ notes, ...assignment }: Assigned): Promise<Started> {
    const listening = Promise.withResolvers<undefined>();
    runner = new Runner(assignment);
    running = runner.run(() => listening.resolve(undefined));
    await Promise.race([listening.promise, running]);
    return { id: assignment.job.id, notes };
  }

  async function preview(request: NewJob): Promise<Preview> {
    const problem = await problems.ofFile(request, (fraction) => post({ fraction }));
    const { facts, notes } = problem;
    try {
      return { facts, notes, plan: problem.plan(problem.settle(request.settings), request.compute) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { facts, notes, plan: { refusal: error.message } };
    }
  }

  async function interrupt(): Promise<null> {
    runner?.interrupt();
    await running.catch(() => {});
    return null;
  }

  const handlers: Handlers = {
    start: async (request) => run(await startJob(home, problems, keepPassword(request))),
    branch: (request) => run(branchJob(home, problems, keepPassword(request))),
    resume: (request) => run(resumeJob(home, problems, keepPassword(request))),
    recover: ({ id }) => run(recoverJob(home, problems, id)),
    awaitEnd: () => running,
    interrupt,
    preview,
    capacity: ({ kind, compute, measure }) => kinds[kind]?.capacity?.(compute, measure),
    inspect: (checkpoint) => new Result(home, problems, checkpoint).inspect(),
    compare: ({ first, second }) => new Result(home, problems, first).compare(new Result(home, problems, second)),
    rows: (checkpoint) => new Result(home, problems, checkpoint).rows(),
    write: ({ format, more, ...checkpoint }) => [...new Result(home, problems, checkpoint).write(format, more)],
    async export({ path, format, ...checkpoint }) {
      const content = new Result(home, problems, checkpoint).write(format);
      await refusingFaults('save', path, () => replaceFile(path, content));
      return null;
    },
    async exportModel({ job, path, format }) {
      const content = (await problems.fetch(job)).problem.writeModel!(format);
      await refusingFaults('save', path, () => replaceFile(path, content));
      return null;
    },
  };

  const post: (message: WorkerMessage) => void = attendParent(
    ({ id, method, params }) => {
      const handle = handlers[method as keyof Handlers] as (params: unknown) => unknown;
      void replyTo(id, () => handle(params)).then(post);
    },
    () => void interrupt().then(() => process.exit()),
  );
  process.on('SIGTERM', () => void interrupt());
}
