/** Stays with a job until it ends, and prints its result. Each command that starts or resumes a job ends here. */
import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { isActive, type JobDetail, type NewJob } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { Jobs, type Launched } from '../jobs/jobs.ts';
import { WorkerLost } from '../jobs/worker-process.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { childLauncher } from '../platform/processes.ts';
import { CampaignTeller, taskLines } from './campaign-lines.ts';
import { checkOut, printResult, type ResultOptions } from './job-result.ts';
import { printable } from './output.ts';

const POLL_MS = 200;

export const openJobs = (): Jobs =>
  new Jobs(warpsheetHome(), childLauncher(distPath('job.js')), {
    keepsProcesses: true,
    onNotice: (text) => console.error(printable(text)),
  });

export const resumeHint = (id: string): string => `"warpsheet jobs resume ${id}" goes on with it`;

/** Progress goes to stderr: a line for each change, and on a terminal a last line that keeps up. */
class Narrator implements Disposable {
  readonly #campaign = new CampaignTeller();
  #last: JobDetail | undefined;
  #hasSaidQueued = false;

  tell(job: JobDetail): void {
    const { id, state, yielding, best, seconds, fraction, history } = job;
    const last = this.#last;
    this.#last = job;
    this.#clearLine();
    // Each job is queued for a moment, which is no news.
    if (state === 'queued' && last?.state === 'queued' && !this.#hasSaidQueued) {
      this.#hasSaidQueued = true;
      console.error(`Job ${id} is waiting for its turn on the ${job.backend === 'cuda' ? 'GPU' : 'CPU'}.`);
    }
    if (state === 'paused' && last?.state !== 'paused') console.error(`Job ${id} is paused.`);
    if (yielding && yielding.cause !== last?.yielding?.cause) console.error(`Job ${id} gives way. ${yielding.reason}`);
    if (job.campaign) for (const line of this.#campaign.news(job.campaign)) console.error(line);
    const [foundAt = 0] = history.at(-1) ?? [];
    if (best !== null && best !== last?.best) console.error(`${foundAt.toFixed(2).padStart(8)} s  best ${best}`);
    if (state === 'running' && process.stderr.isTTY) {
      process.stderr.write(`${seconds.toFixed(2).padStart(8)} s  ${Math.floor(100 * fraction)}%`);
    }
  }

  [Symbol.dispose](): void {
    this.#clearLine();
  }

  #clearLine(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

async function watch(jobs: Jobs, { id, ended }: Launched): Promise<JobDetail> {
  using narrator = new Narrator();
  const own = { hasEnded: false };
  const end = ended?.then(() => (own.hasEnded = true));
  for (;;) {
    const hadEnded = own.hasEnded;
    const job = await jobs.catalogue.detail(id);
    narrator.tell(job);
    if (end ? hadEnded : job.pid === null && !isActive(job.state)) return job;
    // A child keeps this process alive by itself, and its end should not have to wait for the timer.
    await (end ? Promise.race([end, delay(POLL_MS, null, { ref: false })]) : delay(POLL_MS));
  }
}

/** Each signal is handled once, and sets the exit status as a shell would. */
function onSignals(stops: Record<'SIGINT' | 'SIGTERM', () => Promise<void>>): Disposable {
  const handlers = new DisposableStack();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    const stop = (): void => {
      process.exitCode = 128 + constants.signals[signal];
      // The job may have ended by itself meanwhile.
      stops[signal]().catch(() => {});
    };
    process.once(signal, stop);
    handlers.defer(() => void process.off(signal, stop));
  }
  return handlers;
}

const wasSignalled = (): boolean => process.exitCode !== undefined;

/** Ctrl+C cancels the job and SIGTERM interrupts it. Either way the best so far is printed. */
export async function follow(
  kind: string,
  launch: (jobs: Jobs) => Promise<Launched>,
  options: ResultOptions,
): Promise<void> {
  checkOut(options, kind);
  const jobs = openJobs();
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => jobs.close());
  // While the problem is still being read there is no job to stop, only a process.
  let launched: Launched | undefined;
  cleanup.use(
    onSignals({
      SIGINT: () => (launched ? jobs.stop(launched.id, 'cancel') : jobs.close()),
      SIGTERM: () => (launched ? jobs.interrupt(launched.id) : jobs.close()),
    }),
  );
  try {
    launched = await launch(jobs);
  } catch (error) {
    if (error instanceof WorkerLost && wasSignalled()) return;
    throw error;
  }

  const { id } = launched;
  for (const note of launched.notes) console.error(printable(note));
  console.error(`Job ${id} has started.`);
  const job = await watch(jobs, launched);
  const failure = await launched.ended;
  if (failure instanceof WorkerLost && job.state !== 'cancelled') {
    throw new Refusal(`${failure.message.replace(/\.$/, '')}, and ${resumeHint(id)}.`);
  }
  if (failure && job.state !== 'cancelled') throw failure;
  if (job.error !== null) throw new Refusal(job.error);
  if (job.state !== 'finished' && job.state !== 'cancelled') {
    const sentence = `Job ${id} was interrupted, and ${resumeHint(id)}.`;
    if (!wasSignalled()) throw new Refusal(sentence);
    console.error(sentence);
  }
  if (job.campaign) for (const line of taskLines(job.campaign)) console.error(line);
  if (job.best !== null || !wasSignalled()) await printResult(jobs, job, options);
}

/** The command line's form of the offer that the app makes when it starts. */
async function offerToResume(): Promise<void> {
  const interrupted = (await openJobs().catalogue.list()).filter(({ state }) => state === 'interrupted');
  for (const { id, title } of interrupted.slice(0, 3)) {
    console.error(printable(`Job ${id} on ${title} was interrupted, and ${resumeHint(id)}.`));
  }
}

export function followNew(request: NewJob, options: ResultOptions): Promise<void> {
  const launch = async (jobs: Jobs): Promise<Launched> => {
    const launched = await jobs.start(request);
    await offerToResume();
    return launched;
  };
  return follow(request.kind, launch, options);
}
