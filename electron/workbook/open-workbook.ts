/** One workbook with its file, as the handlers of requests see it. They take turns, so each has it to itself. */
import type { ComputeOptions } from '../api/devices.ts';
import { NOTHING_RECALCULATED } from '../api/recalculation.ts';
import { Postponed, Refusal } from '../api/refusal.ts';
import type { Progress, SheetArea, View, ViewRequest, WorkbookOrigin, WorkbookState } from '../api/workbook.ts';
import type { Batch } from './document/batch.ts';
import type { Operation } from './document/changes.ts';
import { countConflicts } from './document/conflicts.ts';
import type { Document } from './document/document.ts';
import { isDraft, titleOf } from './drafts.ts';
import type { Editor } from './editing/editor.ts';
import { Editors } from './editors.ts';
import { viewLines } from './formatting/screen.ts';
import { Archive } from './history/archive.ts';
import { describeCycles, describeSheets, viewCells } from './inspection.ts';
import { LongWork } from './long-work.ts';
import type { Region } from './model/area-index.ts';
import { beginOpening, type Opening } from './opening.ts';
import { sheetById } from './sheet-names.ts';
import type { Steps } from './slices.ts';
import { storeStamp } from './storage/log.ts';
import type { WarpFile } from './storage/warp-file.ts';
import { Workbook } from './workbook.ts';

export interface ServiceOptions extends ComputeOptions {
  readonly onProgress?: (progress: Progress) => void;
  /** Hears after each request that has changed the document. */
  readonly onChange?: (revision: number) => void;
}

export class OpenWorkbook implements Disposable {
  /** Set as the last step of `open`. Save As replaces it. */
  file!: WarpFile;
  notes: readonly string[];
  /** Why no edit may be made here, if none may. */
  readOnlyReason: string | null = null;
  /** Whose turn it is, unless it is the user's own. */
  guest: string | undefined;
  readonly archive = new Archive(this);
  readonly work: LongWork;

  readonly #options: ServiceOptions;
  #workbook: Workbook;
  #editors: Editors;
  #revision = 0;
  /** What is written to a copy is not saved. */
  #isCopy = false;
  #report = NOTHING_RECALCULATED;
  readonly #closing = new AbortController();

  private constructor({ document, notes }: Pick<Opening, 'document' | 'notes'>, options: ServiceOptions) {
    this.#options = options;
    this.work = new LongWork(options.onProgress);
    this.notes = notes;
    this.#workbook = this.#load(document);
    this.#editors = new Editors(this.#workbook);
  }

  /** The draft is written last, so an open that fails or is stopped while it reads or recalculates leaves none. */
  static async open(origin: WorkbookOrigin, options: ServiceOptions): Promise<OpenWorkbook> {
    using opening = await beginOpening(origin, (label) => new LongWork(options.onProgress).progressOf(label));
    const book = new OpenWorkbook(opening, options);
    using onFailure = new DisposableStack();
    onFailure.use(book.#workbook);
    await book.#recalculate();
    book.file = opening.keep(book.work.progressOf('Saving a draft'));
    onFailure.move();
    return book;
  }

  /** Another state of this workbook, read-only. Dispose of its `workbook` alone, since the file is this one's. */
  async lookAt(document: Document): Promise<OpenWorkbook> {
    const past = new OpenWorkbook(
      { document, notes: [] },
      { ...this.#options, backend: 'cpu', cpuReason: 'A preview is worked out on the CPU.' },
    );
    using onFailure = new DisposableStack();
    onFailure.use(past.#workbook);
    past.file = this.file;
    past.#isCopy = true;
    past.readOnlyReason = 'A checkpoint cannot be edited.';
    await this.work.whileCancellable('The preview was cancelled.', (signal) => past.#recalculate(signal));
    onFailure.move();
    return past;
  }

  /** It is replaced when an edit cannot be saved, so do not keep it past a turn. */
  get workbook(): Workbook {
    return this.#workbook;
  }

  /** Holds the history of whoever is asking. */
  get editor(): Editor {
    return this.#editors.of(this.guest);
  }

  get revision(): number {
    return this.#revision;
  }

  sheet(id: string): number {
    return sheetById(this.#workbook.document, id);
  }

  region({ sheet, area }: SheetArea): Region {
    return { sheet: this.sheet(sheet), area };
  }

  view({ sheet, area, lines }: ViewRequest): View {
    if (lines)
      return { sheet, area, lines, revision: this.#revision, ...viewLines(this.#workbook, this.sheet(sheet), lines) };
    return { sheet, area, revision: this.#revision, cells: viewCells(this.#workbook, this.sheet(sheet), area) };
  }

  state(): WorkbookState {
    const { path, identity } = this.file;
    const { document } = this.#workbook;
    return {
      id: document.id,
      file: identity,
      basis: document.heads.map(storeStamp),
      title: titleOf(path),
      path,
      draft: isDraft(path),
      revision: this.#revision,
      sheets: describeSheets(this.#workbook),
      canUndo: this.editor.canUndo,
      canRedo: this.editor.canRedo,
      recalculation: this.#report,
      cpuReason: this.#workbook.cpuReason,
      cycles: describeCycles(this.#workbook),
      conflicts: countConflicts(document),
      notes: this.notes,
    };
  }

  checkEditable(): void {
    if (this.readOnlyReason !== null) throw new Refusal(this.readOnlyReason);
  }

  /** Has `work` make one step with the editor, and recalculates. A step whose recalculation fails is taken back. */
  edit<T>(work: (editor: Editor) => T | Promise<T>): Promise<T> {
    this.checkEditable();
    return this.#recovering(async () => {
      const result = await work(this.editor);
      await this.#recalculateEdit();
      return result;
    });
  }

  /** Saves other replicas' edits, takes them in and recalculates. `batch` is what `readBatch` made of the parts. */
  async takeIn(parts: readonly Uint8Array[], batch: Batch): Promise<void> {
    if (batch.isEmpty) return;
    this.file.appendBatch(parts, batch);
    this.#workbook.take(batch);
    this.#revision++;
    await this.#recalculate();
  }

  /** Whether someone here writes under the replica id. */
  writesAs(replica: string): boolean {
    return this.#editors.writesAs(replica);
  }

  /** Runs long work in slices, with progress, until it is done or cancelled. */
  pace<T>(label: string, steps: Steps<T>): Promise<T> {
    return this.work.pace(label, steps);
  }

  /** Stops a running recalculation, but keeps its edit. */
  prepareToClose(): void {
    this.#closing.abort(new Postponed('The workbook has been closed.'));
    this.work.cancel();
  }

  [Symbol.dispose](): void {
    this.archive.release();
    this.file[Symbol.dispose]();
    this.#workbook[Symbol.dispose]();
  }

  #load(document: Document): Workbook {
    const journal = (operation: Operation): void => {
      if (!this.#isCopy) this.file.append(operation);
      this.#revision++;
    };
    return new Workbook(document, { ...this.#options, journal });
  }

  async #recalculate(signal = this.#closing.signal): Promise<void> {
    if (this.#workbook.model.changed.length === 0) return;
    this.#report = await this.#workbook.recalculateInSlices({
      signal,
      onProgress: this.work.progressOf('Recalculating'),
    });
  }

  async #recalculateEdit(): Promise<void> {
    try {
      await this.work.whileCancellable('The recalculation was cancelled, and the edit taken back.', (signal) =>
        this.#recalculate(signal),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#closing.signal.aborted)
        throw new Postponed('The edit is saved, but the workbook was closed before it was recalculated.');
      this.editor.retract();
      throw error;
    }
  }

  /** After a refusal, makes the values agree with the file again. */
  async #recovering<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Refusal) || this.#closing.signal.aborted) throw error;
      if (this.file.isBehind) {
        this.file.reload();
        this.#workbook[Symbol.dispose]();
        this.#workbook = this.#load(this.file.document);
        this.#editors = new Editors(this.#workbook);
      }
      await this.#recalculate();
      throw error;
    }
  }
}
