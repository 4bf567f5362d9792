import { hasEnded, type Job, type JobDetail } from '../../electron/api/jobs.ts';
import type { ModelExportFormat, OptimizeSettings } from '../../electron/api/optimize-job.ts';
import { readyToSolve, type OptimizationModel } from '../../electron/api/optimize.ts';
import { messageOf } from '../../electron/api/refusal.ts';
import type { Shell } from '../shell/shell.svelte.ts';
import { JobForm } from '../solvers/job-form.svelte.ts';
import { Attempt, origins } from './attempt.svelte.ts';
import { Models } from './models.svelte.ts';

class OptimizeForm extends JobForm<'engine'> {
  readonly problems = {};

  constructor() {
    super({ engine: 'auto', timeLimit: '' });
  }

  get settings(): OptimizeSettings {
    return { engine: this.fields.engine as OptimizeSettings['engine'] };
  }

  adopt({ settings }: JobDetail): void {
    this.fields.engine = String(settings.engine);
  }
}

/** The state of the Optimise panel. It outlasts the panel, as its job does. */
export class Optimizer {
  isOpen = $state(false);
  attempt = $state.raw<Attempt>();
  /** Why the last Solve did not start. */
  refusal = $state<string>();
  readonly form = new OptimizeForm();
  readonly models: Models;
  readonly #shell: Shell;
  /** The press of Solve whose job has yet to start. */
  #starting = $state.raw<symbol>();

  constructor(shell: Shell) {
    this.#shell = shell;
    this.models = new Models(shell.sheet);
  }

  get isStarting(): boolean {
    return this.#starting !== undefined;
  }

  get job(): Job | undefined {
    return this.#shell.jobs.jobs?.find(({ id }) => id === this.attempt?.origin.job);
  }

  /** Takes up each workbook's own attempt, for as long as the calling component lives. */
  follow(): void {
    const { session, sheet } = this.#shell;
    const file = $derived(session.workbook?.file);
    $effect.pre(() => {
      const opened = file;
      this.models.reset();
      this.attempt = this.refusal = undefined;
      if (opened === undefined) return;
      origins.get(opened).then((origin) => {
        if (origin && origin.file === file) this.attempt ??= new Attempt(sheet, origin);
      }, console.warn);
    });
  }

  close(): void {
    this.isOpen = false;
    this.attempt?.endPreview().catch(this.#shell.session.notices.report);
    this.#shell.sheet.editor.focusGrid();
  }

  /** It does not hold up the grid's queue, since a large workbook takes a while to read. */
  async solve(): Promise<void> {
    const { session, sheet: grid, jobs } = this.#shell;
    const { settings, compute, timeLimit } = this.form;
    if (!session.workbook) return;
    const [{ file, basis }, { sheet }] = [session.workbook, this.models];
    const press = (this.#starting = Symbol());
    this.refusal = undefined;
    try {
      const { id, notes } = await session.request('optimize.start', {
        model: this.#stated,
        settings,
        compute,
        timeLimit,
      });
      if (this.#starting !== press) {
        await session.request('jobs.delete', { id });
        return;
      }
      const origin = { file, sheet, basis, job: id, notes };
      origins.put(origin).catch(console.warn);
      await jobs.refresh();
      jobs.select(id);
      if (session.workbook.file === file) this.attempt = new Attempt(grid, origin);
    } catch (error) {
      if (this.#starting === press) this.refusal = messageOf(error);
    } finally {
      if (this.#starting === press) this.#starting = undefined;
    }
  }

  /** The panel is free at once, and the job is deleted as soon as there is one. */
  cancelStart(): void {
    this.#starting = undefined;
  }

  keep(): void {
    void this.attempt?.keep(() => this.discard());
  }

  /** The job stays in the Solvers view. */
  discard(): void {
    const { attempt, job } = this;
    const { session, jobs, sheet } = this.#shell;
    if (!attempt) return;
    if (job && !hasEnded(job.state)) void jobs.perform(session.request('jobs.cancel', { id: job.id }));
    attempt.endPreview().catch(session.notices.report);
    origins.delete(attempt.origin.file).catch(console.warn);
    this.attempt = undefined;
    sheet.editor.focusGrid();
  }

  export(format: ModelExportFormat): void {
    const { session, files } = this.#shell;
    files.export(`${this.models.sheetName ?? 'Model'}.${format}`, (path, replace) =>
      session.request('optimize.export', { model: this.#stated, path, format, replace }),
    );
  }

  get #stated(): OptimizationModel {
    return { ...readyToSolve(this.models.model), sheet: this.models.sheetName };
  }
}
