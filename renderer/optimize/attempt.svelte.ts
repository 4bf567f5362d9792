import { Dexie, type Table } from 'dexie';
import type { Answer } from '../../electron/api/optimize-job.ts';
import { ANSWER_PREVIEW, type Trial } from '../../electron/api/optimize-sheet.ts';
import { messageOf } from '../../electron/api/refusal.ts';
import type { Basis } from '../../electron/api/tickets.ts';
import { count } from '../controls/quantities.ts';
import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';

/** What ties a job to the workbook that it was started from. It is stored, since a job outlives the window. */
export interface Origin {
  readonly file: string;
  readonly sheet: string;
  readonly basis: Basis;
  readonly job: string;
  readonly notes: readonly string[];
}

const database = new Dexie('warpsheet-optimising') as Dexie & { origins: Table<Origin, string> };
database.version(1).stores({ origins: 'file' });
export const { origins } = database;

export const isSolution = ({ status }: Answer): boolean => status === 'optimal' || status === 'feasible';

const sameBasis = (a: Basis, b: Basis | undefined): boolean => a.toSorted().join() === b?.toSorted().join();

/** One press of Solve, until its answer is kept or discarded. */
export class Attempt {
  readonly origin: Origin;
  answer = $state.raw<Answer>();
  /** The last check of the answer in the open workbook. Without one that it has passed, it is no solution. */
  trial = $state.raw<Trial>();
  problem = $state<string>();
  isBusy = $state(false);
  readonly #grid: SheetModel;
  #stoppedAt: number | undefined;

  constructor(grid: SheetModel, origin: Origin) {
    this.#grid = grid;
    this.origin = origin;
  }

  get isPreviewed(): boolean {
    return this.#grid.session.preview?.id === ANSWER_PREVIEW.id;
  }

  /** Whether the workbook has been edited since the trial, or with none since the job began. */
  get isStale(): boolean {
    return !this.isPreviewed && !sameBasis((this.trial ?? this.origin).basis, this.#grid.session.workbook?.basis);
  }

  /** Whether the trial was of the very workbook that the job solved, so that a proof still stands. */
  get isAsSolved(): boolean {
    return sameBasis(this.origin.basis, this.trial?.basis);
  }

  get holds(): boolean {
    return this.trial?.violationCount === 0;
  }

  /**
   * Takes the job's seconds once it has stopped, and nothing while it runs. The grid shows a new answer at once, unless
   * the user has gone on working.
   */
  followJob(stoppedAt: number | undefined): void {
    const { session, editor } = this.#grid;
    if (stoppedAt === this.#stoppedAt) return;
    this.#stoppedAt = stoppedAt;
    this.answer = this.trial = undefined;
    void this.#perform(async () => {
      await this.endPreview();
      if (stoppedAt === undefined) return;
      this.answer = await session.request('optimize.answer', { id: this.origin.job });
      if (isSolution(this.answer)) await this.#check(() => this.isAsSolved && !editor.entry && !session.preview);
    });
  }

  preview(): Promise<void> {
    return this.#perform(() => this.#check(() => true));
  }

  async endPreview(): Promise<void> {
    if (this.isPreviewed) await this.#grid.session.endPreview();
  }

  /** `onKept` does not run if the answer no longer holds. */
  keep(onKept: () => void): Promise<void> {
    const { session, cells } = this.#grid;
    return this.#perform(async () => {
      await session.endPreview();
      if (this.isStale) await this.#check(() => false);
      if (!this.trial || !this.holds) return;
      const { changes } = this.trial;
      if (changes.length > 0) await cells.edit({ type: 'keepAnswer', cells: [...changes] });
      const kept = `Kept the answer in ${count(changes.length, 'cell')}. Undo takes it back.`;
      session.notices.show({ text: changes.length > 0 ? kept : 'The sheet has this answer already.', tone: 'info' });
      onKept();
    });
  }

  async #check(isWanted: () => boolean): Promise<void> {
    const { session } = this.#grid;
    const { sheet, basis } = this.origin;
    await session.endPreview();
    this.trial = await session.request('workbook.tryAnswer', { sheet, basis, cells: this.answer?.cells ?? {} });
    if (this.holds && isWanted()) await session.startPreview(ANSWER_PREVIEW);
    else await session.request('checkpoints.release', {});
  }

  async #perform(work: () => Promise<void>): Promise<void> {
    this.isBusy = true;
    this.problem = undefined;
    try {
      await work();
    } catch (error) {
      this.problem = messageOf(error);
    } finally {
      this.isBusy = false;
    }
  }
}
