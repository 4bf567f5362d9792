import type { ComputeOptions } from '../api/devices.ts';
import type { Continuation, ExportFormat } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { StoredJob } from '../jobs/stored-job.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { taskLines, workerLines } from './campaign-lines.ts';
import { follow, openJobs, resumeHint } from './follow.ts';
import { factLines, formatOf, loadResult, saveResult, type ResultOptions } from './job-result.ts';
import { printable, report, stream, table, type OutputOptions } from './output.ts';
import { settingsOf, type SolverFlags } from './solve.ts';

export interface ContinueOptions extends ResultOptions {
  readonly checkpoint?: number;
  readonly time?: number;
  /** Left out, it is the job's own. */
  readonly compute?: ComputeOptions;
}

export interface ExportOptions extends ResultOptions {
  readonly checkpoint?: number;
  readonly format?: ExportFormat;
}

export async function list(options: OutputOptions): Promise<void> {
  const jobs = await openJobs().catalogue.list();
  report(options, jobs, () => {
    if (jobs.length === 0) return ['There are no jobs.'];
    const rows = jobs.map((job) => [
      job.id,
      job.kind,
      job.yielding ? 'giving way' : job.state,
      job.best ?? '',
      job.seconds.toFixed(1),
      job.backend ?? '',
      job.error === null ? job.title : `${job.title} ${job.error}`.trim(),
    ]);
    return table([['id', 'kind', 'state', 'best', 'seconds', 'backend', 'file'], ...rows]);
  });
  const interrupted = jobs.find(({ state }) => state === 'interrupted');
  if (interrupted && !options.json) {
    console.error(`Job ${interrupted.id} was interrupted, and ${resumeHint(interrupted.id)}.`);
  }
}

export async function show(id: string, options: OutputOptions): Promise<void> {
  const { catalogue } = openJobs();
  const job = await catalogue.detail(id);
  const checkpoints = catalogue.checkpoints(id);
  report(options, { ...job, checkpoints }, () => {
    const { kind, title, state, best, seconds, backend, problem, plan, counters, error, notes } = job;
    const rows = checkpoints.map(({ number, summary, hasState }) =>
      summary
        ? [number, summary.reason, summary.objective ?? 'none', summary.seconds.toFixed(2), hasState ? 'yes' : 'no']
        : [number, 'damaged'],
    );
    return [
      ...factLines({ id, kind, file: title, state, best: best ?? 'none', seconds: seconds.toFixed(2), backend }),
      ...factLines({ ...problem, ...plan.facts, ...counters, seed: job.settings.seed }),
      ...[...notes, ...(error === null ? [] : [error])].map(printable),
      ...(job.campaign && job.pid !== null ? ['', ...workerLines(job.campaign)] : []),
      ...(job.campaign ? ['', ...taskLines(job.campaign)] : []),
      '',
      ...table([['checkpoint', 'reason', 'objective', 'seconds', 'state'], ...rows]),
    ];
  });
}

const continuation = (id: string, { checkpoint, time, compute }: ContinueOptions): Continuation => ({
  id,
  checkpoint,
  seconds: time,
  compute,
});

const kindOf = (id: string): string => StoredJob.find(warpsheetHome(), id).spec().kind;

export const resume = (id: string, options: ContinueOptions): Promise<void> =>
  follow(kindOf(id), (jobs) => jobs.resume(continuation(id, options)), options);

export const branch = (id: string, flags: SolverFlags, options: ContinueOptions): Promise<void> =>
  follow(kindOf(id), (jobs) => jobs.branch({ ...continuation(id, options), settings: settingsOf(flags) }), options);

export async function stop(id: string, command: 'pause' | 'cancel', options: OutputOptions): Promise<void> {
  const jobs = openJobs();
  await jobs.stop(id, command);
  const { state, best } = await jobs.catalogue.detail(id);
  report(options, { id, state, best }, () => [`Job ${id} is ${state}.`]);
}

export async function remove(id: string, options: OutputOptions): Promise<void> {
  await openJobs().delete(id);
  report(options, { id, deleted: true }, () => [`Job ${id} is deleted.`]);
}

export async function exportResult(id: string, options: ExportOptions): Promise<void> {
  const { checkpoint, format, out, json } = options;
  if (json && format && format !== 'json' && out === undefined)
    throw new Refusal(`With --json, ${format.toUpperCase()} can go only to --out.`);
  const result = loadResult({ id, checkpoint });
  if (out !== undefined) await saveResult(out, result.write(format ?? formatOf(out, result.kind)));
  if (json || out === undefined) await stream(result.write(json ? 'json' : (format ?? 'json')));
}
