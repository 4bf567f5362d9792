import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { AppEvent, Params, Result } from '../api/contract.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { Capacity } from '../api/ising.ts';
import type { Continuation, NewJob, Started, jobRequests } from '../api/jobs.ts';
import type { Answer, OptimizeJobResults } from '../api/optimize-job.ts';
import { Clerk } from '../jobs/clerk.ts';
import { Jobs, type Launched } from '../jobs/jobs.ts';
import { keepPassword, withKeptPassword } from '../jobs/queue-passwords.ts';
import { StoredJob } from '../jobs/stored-job.ts';
import { WorkerLost, type WorkerLauncher } from '../jobs/worker-process.ts';
import { typedPath } from '../platform/paths.ts';
import type { Handlers } from './application.ts';
import { addResultSheet } from './result-sheet.ts';
import { Uploads } from './uploads.ts';
import { onOpenWorkbook } from './workbook-jobs.ts';
import type { Workspace } from './workspace.ts';

export interface JobDeskOptions {
  readonly home: string;
  readonly launchJob: WorkerLauncher;
  readonly compute: ComputeOptions;
}

const started = async (launching: Promise<Launched>): Promise<Started> => {
  const { id, notes } = await launching;
  return { id, notes };
};

async function saving(
  { path: typed, format, replace }: { path: string; format: string; replace: boolean },
  save: (path: string) => Promise<null>,
): Promise<Result<'jobs.export'>> {
  const path = typedPath(extname(typed) ? typed : `${typed}.${format}`);
  // The user's consent to replace a file does not cover a different name that we completed.
  if (existsSync(path) && !(replace && extname(typed))) return { outcome: 'exists', path };
  await save(path);
  return { outcome: 'saved', path };
}

/** Answers the requests about jobs. Whatever has to read a problem is done in another process. */
export class JobDesk {
  readonly #options: JobDeskOptions;
  readonly #workspace: Workspace;
  readonly #announce: (event: AppEvent) => void;
  readonly #jobs: Jobs;
  readonly #uploads: Uploads;
  readonly #clerk: Clerk;
  /** Apart from the other, so that cancelling a preview spoils no export. */
  readonly #previewer: Clerk;
  #abandonedPreviews = 0;

  constructor(options: JobDeskOptions, workspace: Workspace, announce: (event: AppEvent) => void) {
    this.#options = options;
    this.#workspace = workspace;
    this.#announce = announce;
    this.#jobs = new Jobs(options.home, options.launchJob, { onNotice: (text) => announce({ event: 'notice', text }) });
    this.#uploads = new Uploads(options.home);
    this.#clerk = new Clerk(options.launchJob);
    this.#previewer = new Clerk(options.launchJob, (fraction) => announce({ event: 'previewing', fraction }));
  }

  readonly handlers: Pick<Handlers, keyof typeof jobRequests | keyof OptimizeJobResults | 'devices.capacity'> = {
    'devices.capacity': (params) => this.#clerk.request('capacity', { kind: 'ising', ...params }) as Promise<Capacity>,
    'jobs.list': () => this.#jobs.catalogue.list(),
    'jobs.detail': ({ id }) => this.#jobs.catalogue.detail(id),
    'jobs.checkpoints': ({ id }) => this.#jobs.catalogue.checkpoints(id),
    'jobs.preview': (request) => this.#preview(this.#completed(request)),
    'jobs.cancelPreview': () => this.#abandonPreview(),
    'jobs.upload': (piece) => ({ path: this.#uploads.append(piece) }),
    'jobs.start': (request) => started(this.#jobs.start(this.#withPassword(this.#completed(request)))),
    'jobs.branch': (request) => started(this.#jobs.branch(this.#withPassword(request))),
    'jobs.resume': (request) => started(this.#jobs.resume(this.#withPassword(request))),
    'jobs.pause': ({ id }) => this.#jobs.stop(id, 'pause'),
    'jobs.cancel': ({ id }) => this.#jobs.stop(id, 'cancel'),
    'jobs.delete': ({ id }) => this.#jobs.delete(id),
    'jobs.inspect': (checkpoint) => this.#clerk.request('inspect', checkpoint),
    'jobs.compare': async (pair) => ({ difference: await this.#clerk.request('compare', pair) }),
    'jobs.export': (request) => saving(request, (path) => this.#clerk.request('export', { ...request, path })),
    'jobs.exportToSheet': async (checkpoint) => {
      const sheet = await addResultSheet(this.#workspace, await this.#clerk.request('rows', checkpoint));
      this.#announce({ event: 'changed', workbook: this.#workspace.workbook.state });
      return { sheet };
    },
    'optimize.preview': (request) => this.#onWorkbook(request, (job) => this.#preview(job)),
    'optimize.start': (request) => this.#onWorkbook(request, (job) => started(this.#jobs.start(job))),
    'optimize.answer': async (checkpoint) => {
      const pieces = await this.#clerk.request('write', { ...checkpoint, format: 'json', more: {} });
      return JSON.parse(pieces.join('')) as Answer;
    },
    'optimize.export': ({ model, ...request }) =>
      saving(request, (path) =>
        this.#onWorkbook({ model, settings: { engine: 'auto' }, compute: this.#options.compute }, (job) =>
          this.#clerk.request('exportModel', { job, path, format: request.format }),
        ),
      ),
  };

  get activeCount(): number {
    return this.#jobs.activeCount;
  }

  async close(): Promise<void> {
    await Promise.all([this.#jobs.close(), this.#clerk.dismiss(), this.#abandonPreview()]);
    this.#uploads.close();
  }

  /** Left to choose, a job computes where the app was told to. */
  #completed({ path, compute, ...request }: NewJob): NewJob {
    return {
      ...request,
      path: path && typedPath(path),
      compute: compute.backend === 'auto' && !compute.spread ? this.#options.compute : compute,
    };
  }

  /** The password of a queue is asked for once, and serves its jobs until the app ends. */
  #withPassword<Request extends Partial<Continuation>>(request: Request): Request {
    const compute = keepPassword(request).compute ?? StoredJob.find(this.#options.home, request.id!).status().compute;
    return { ...request, compute: withKeptPassword(compute) ?? request.compute };
  }

  #onWorkbook<T>(request: Params<'optimize.start'>, use: (job: NewJob) => Promise<T>): Promise<T> {
    return onOpenWorkbook(this.#workspace, this.#uploads, request, (job) => use(this.#completed(job)));
  }

  async #preview(request: NewJob): Promise<Result<'jobs.preview'>> {
    const abandoned = this.#abandonedPreviews;
    try {
      return await this.#previewer.request('preview', request);
    } catch (error) {
      if (error instanceof WorkerLost && abandoned !== this.#abandonedPreviews) return null;
      throw error;
    }
  }

  #abandonPreview(): Promise<void> {
    this.#abandonedPreviews++;
    return this.#previewer.dismiss();
  }
}
