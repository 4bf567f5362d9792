import type { Area } from '../../../electron/api/grid.ts';
import type { SavedModel } from '../../../electron/api/optimize-sheet.ts';
import type { WorkbookState } from '../../../electron/api/workbook.ts';
import { loadView, saveView } from '../../session/preferences.ts';
import type { Session } from '../../session/session.svelte.ts';
import { Lists } from '../data/lists.svelte.ts';
import { Inspection } from '../inspector/inspection.svelte.ts';
import { Cells } from './cells.svelte.ts';
import { Clipboard } from './clipboard.svelte.ts';
import { Cursor } from './cursor.svelte.ts';
import { Editor } from './editor.svelte.ts';
import { Formatting } from './formatting.svelte.ts';
import { Geometries } from './geometries.svelte.ts';
import { Hints } from './hints.svelte.ts';
import { InputQueue } from './input-queue.ts';
import { Navigation } from './navigation.ts';
import { Operations } from './operations.ts';
import { Search } from './search.svelte.ts';

const SAVE_VIEW_AFTER_MS = 150;

/** The state of the sheet view, apart from how it is drawn. */
export class SheetModel {
  readonly session: Session;
  readonly queue: InputQueue;
  readonly geometries: Geometries;
  readonly cursor: Cursor;
  readonly cells: Cells;
  readonly editor: Editor;
  readonly hints: Hints;
  readonly clipboard: Clipboard;
  readonly navigation = new Navigation(this);
  readonly operations = new Operations(this);
  readonly lists = new Lists(this);
  readonly formatting = new Formatting(this);
  readonly search = new Search(this);
  readonly inspection = new Inspection(this);

  /** What letting go of the fill handle would fill. */
  fillTarget = $state.raw<Area>();
  /** The sheet whose tab is being typed over. */
  renaming = $state<string>();
  /** The cell whose conflict was gone to by a command, and is to have the focus. */
  visitedConflict = $state<string>();
  /** The ranges of the optimisation model that is on show. */
  modelFields = $state.raw<SavedModel['fields']>({});
  nameBox: HTMLInputElement | undefined;
  /** The workbook whose view state the cursor holds. */
  #restoredFor = $state<string>();

  constructor(session: Session) {
    this.session = session;
    this.queue = new InputQueue(session.notices.report);
    this.geometries = new Geometries(session);
    this.cursor = new Cursor(() => session.workbook?.sheets ?? [], this.geometries);
    this.cells = new Cells(session, this.cursor);
    this.editor = new Editor(session, this.cursor, this.cells, this.queue);
    this.hints = new Hints(this.editor);
    this.clipboard = new Clipboard(session, this.cursor, this.cells, this.queue);
    session.onOpened = (workbook) => this.#adopt(workbook);
  }

  /** False for the moment between opening a workbook and learning where the user was in it. */
  get restored(): boolean {
    return this.#restoredFor !== undefined && this.#restoredFor === this.session.workbook?.id;
  }

  /** Keeps the cells fetched and the view state saved for as long as the calling component lives. */
  follow(): void {
    this.cells.follow();
    $effect(() => void this.geometries.refresh());
    $effect(() => {
      const [workbook, view] = [this.#restoredFor, this.cursor.view];
      if (workbook === undefined || !this.restored) return;
      const timer = setTimeout(() => saveView(workbook, view), SAVE_VIEW_AFTER_MS);
      return () => clearTimeout(timer);
    });
  }

  /** The page is closing: what is half typed is entered rather than lost. */
  leave(): void {
    this.editor.commit();
    if (this.#restoredFor !== undefined) saveView(this.#restoredFor, this.cursor.view);
  }

  #adopt({ id }: WorkbookState): void {
    this.geometries.reset();
    this.cells.reset();
    this.clipboard.unmark();
    // A restarted engine brings back the same workbook, and what is being typed into it stays.
    if (id === this.#restoredFor) return;
    if (this.#restoredFor !== undefined) saveView(this.#restoredFor, this.cursor.view);
    this.editor.cancel();
    this.renaming = this.lists.dialog = this.lists.open = undefined;
    this.inspection.trace = undefined;
    this.queue.run(async () => {
      this.cursor.view = (await loadView(id)) ?? { sheet: '', places: {} };
      this.#restoredFor = id;
    });
  }
}
