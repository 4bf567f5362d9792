import { NOW, labelOf, type WorkbookCheckpoint } from '../../electron/api/checkpoints.ts';
import { bytes } from '../controls/quantities.ts';
import type { Session } from '../session/session.svelte.ts';

/** The open workbook's checkpoints as the user is looking at them, and what can be done with them. */
export class WorkbookHistory {
  /** Which half of the Checkpoints view was last chosen. */
  tab = $state<'workbook' | 'jobs'>();
  chosen = $state<string>();
  /** What the chosen one is compared with. */
  against = $state(NOW);
  /** Grows when the list has changed without an edit. */
  changes = $state(0);

  readonly #session: Session;
  readonly #showSheet: () => void;

  constructor(session: Session, showSheet: () => void) {
    this.#session = session;
    this.#showSheet = showSheet;
  }

  name(id: string, name: string): void {
    this.#perform(async () => (this.chosen = (await this.#session.request('checkpoints.name', { id, name })).id));
  }

  remove({ id }: WorkbookCheckpoint): void {
    this.#perform(() => this.#session.request('checkpoints.delete', { id }));
  }

  preview(checkpoint: WorkbookCheckpoint): void {
    this.#perform(async () => {
      await this.#session.startPreview(checkpoint, this.#showSheet);
    });
  }

  endPreview(): void {
    this.#perform(() => this.#session.endPreview());
  }

  restore(checkpoint: WorkbookCheckpoint): void {
    this.#perform(async () => {
      await this.#session.endPreview();
      await this.#session.edit({ command: { type: 'restore', checkpoint: checkpoint.id } });
      this.#showSheet();
      this.#tell(`Restored "${labelOf(checkpoint)}". Undo takes it back.`);
    });
  }

  compact(): void {
    this.#perform(async () => {
      const { bytesBefore, bytesAfter } = await this.#session.request('checkpoints.compact', {});
      const [before, after] = [bytes(bytesBefore), bytes(bytesAfter)];
      this.#tell(before === after ? 'The file is compact already.' : `The file went from ${before} to ${after}.`);
    });
  }

  #tell(text: string): void {
    this.#session.notices.show({ text, tone: 'info' });
  }

  #perform(work: () => Promise<unknown>): void {
    void work()
      .catch(this.#session.notices.report)
      .finally(() => this.changes++);
  }
}
