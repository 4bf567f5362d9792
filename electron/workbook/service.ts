/** One open workbook, saved as it is edited, behind the requests of the contract. */
import { basename, resolve } from 'node:path';
import type { z } from 'zod';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import type {
  Progress,
  RecalculationReport,
  SheetArea,
  Summary,
  View,
  ViewRequest,
  WorkbookOrigin,
  WorkbookResults,
  WorkbookState,
  workbookRequests,
} from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import type { Operation } from './document/changes.ts';
import type { Document } from './document/document.ts';
import { isDraft, titleOf } from './drafts.ts';
import { proposeSum } from './editing/auto-sum.ts';
import { copyForOthers } from './editing/clipboard.ts';
import { Editor } from './editing/editor.ts';
import { find } from './editing/finding.ts';
import { findEdge } from './editing/navigation.ts';
import { summarise } from './editing/summary.ts';
import { isSameFile } from '../platform/replace-file.ts';
import { exportFile, formatOf } from './files/transfer.ts';
import { describeCell, describeCycles, describeNames, describeSheets, viewCells } from './inspection.ts';
import type { Region } from './model/area-index.ts';
import { beginOpening, type Opening } from './opening.ts';
import { explain } from './recalc/explanation.ts';
import { sheetById } from './sheet-names.ts';
import { runInSlices, runSlice, type Steps } from './slices.ts';
import { WarpFile } from './storage/warp-file.ts';
import { Workbook } from './workbook.ts';

export interface ServiceOptions extends ComputeOptions {
  /** Shown in place of the usual reason, when the caller has ruled out the GPU. */
  readonly cpuReason?: string;
  readonly onProgress?: (progress: Progress) => void;
}

type Method = keyof WorkbookResults;
type Params<M extends Method> = z.infer<(typeof workbookRequests)[M]>;
type Handlers = { [M in Method]: (params: Params<M>) => WorkbookResults[M] | Promise<WorkbookResults[M]> };

const PROGRESS_INTERVAL_MS = 50;
const NOTHING_YET: RecalculationReport = {
  cells: 0,
  milliseconds: 0,
  backend: 'cpu',
  cellsBy: { cuda: 0, cpu: 0, reference: 0 },
};

/** Quick work reports nothing. */
function progressOf(label: string, { onProgress }: ServiceOptions): (fraction: number) => void {
  let last = performance.now();
  return (fraction) => {
    if (performance.now() - last < PROGRESS_INTERVAL_MS) return;
    last = performance.now();
    onProgress?.({ label, fraction });
  };
}

export class WorkbookService {
  readonly #options: ServiceOptions;
  /** Set as the last step of `open`. */
  #file!: WarpFile;
  #workbook: Workbook;
  #editor: Editor;
  #notes: readonly string[];
  #revision = 0;
  #report = NOTHING_YET;
  #cancellable: AbortController | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed: Promise<void> | undefined;

  private constructor({ document, notes }: Opening, options: ServiceOptions) {
    this.#options = options;
    this.#notes = notes;
    this.#workbook = this.#load(document);
    this.#editor = new Editor(this.#workbook);
  }

  /** The draft is written last, so an open that fails or is stopped while it reads or recalculates leaves none. */
  static async open(origin: WorkbookOrigin, options: ServiceOptions): Promise<WorkbookService> {
    settleBackend(options); // Refuses before a long read.
    using opening = await beginOpening(origin, (label) => progressOf(label, options));
    const service = new WorkbookService(opening, options);
    using onFailure = new DisposableStack();
    onFailure.use(service.#workbook);
    await service.#recalculate();
    service.#file = opening.keep();
    onFailure.move();
    return service;
  }

  /** Requests are answered one at a time, but for `workbook.cancel`, and `sheet.summary`, which takes many turns. */
  request<M extends Method>(method: M, params: Params<M>): Promise<WorkbookResults[M]> {
    const answer = async (): Promise<WorkbookResults[M]> => this.#handlers[method](params);
    return method === 'workbook.cancel' || method === 'sheet.summary' ? answer() : this.#inTurn(answer);
  }

  /** The workbook continues in the new file. */
  saveAs(target: string): Promise<WorkbookState> {
    return this.#inTurn(() => {
      const path = resolve(target);
      if (formatOf('save', path) !== 'warp')
        throw new Refusal(`Cannot save ${basename(path)}: Save As needs a name that ends in .warp.`);
      if (!isSameFile(path, this.#file.path)) {
        this.#file.copyTo(path);
        const saved = WarpFile.open(path, { known: this.#file.document });
        this.#file[Symbol.dispose]();
        this.#file = saved;
      }
      return this.#state();
    });
  }

  saveCopy(target: string): Promise<void> {
    return this.#inTurn(async () => {
      const path = resolve(target);
      if (formatOf('save', path) === 'warp') {
        this.#file.copyTo(path);
        return;
      }
      const onProgress = progressOf(`Writing ${basename(path)}`, this.#options);
      const notes = await this.#whileCancellable('The copy was not saved.', (signal) =>
        exportFile(this.#workbook, path, { onProgress, signal }),
      );
      this.#notes = [...new Set([...this.#notes, ...notes])];
    });
  }

  /** Stops a running recalculation, but keeps its edit. */
  close(): Promise<void> {
    this.#cancellable?.abort();
    return (this.#closed ??= this.#inTurn(() => {
      this.#file[Symbol.dispose]();
      this.#workbook[Symbol.dispose]();
    }));
  }

  readonly #handlers: Handlers = {
    'workbook.state': () => this.#state(),
    'workbook.edit': (params) => this.#edit(params),
    'workbook.cancel': () => {
      this.#cancellable?.abort();
      return null;
    },
    'workbook.trace': () => explain(this.#workbook.document, this.#workbook.recalculator.trace),
    'sheet.view': (request) => this.#view(request),
    'sheet.cell': (cell) => describeCell(this.#workbook, { ...cell, sheet: this.#sheet(cell.sheet) }),
    'sheet.edge': (cell) => findEdge(this.#workbook, { ...cell, sheet: this.#sheet(cell.sheet) }, cell.direction),
    'sheet.copy': ({ sheet, area }) => copyForOthers(this.#workbook, this.#sheet(sheet), area),
    'sheet.summary': (selected) => this.#summarise(selected),
    'sheet.autoSum': (selected) => proposeSum(this.#workbook, this.#region(selected)),
    'sheet.find': ({ sheet, row, column, query, backwards }) =>
      this.#pace('Searching', find(this.#workbook, query, { sheet: this.#sheet(sheet), row, column }, backwards)),
    'sheet.names': ({ sheet }) => describeNames(this.#workbook.document, this.#sheet(sheet)),
  };

  /** Nobody asked for it in so many words, so it lets every other request go first. */
  async #summarise(selected: SheetArea): Promise<Summary | null> {
    const [workbook, revision, steps] = await this.#inTurn(
      () => [this.#workbook, this.#revision, summarise(this.#workbook, this.#region(selected))] as const,
    );
    const isCurrent = (): boolean => workbook === this.#workbook && revision === this.#revision;
    for (;;) {
      const step = await this.#inTurn(() => (isCurrent() ? runSlice(steps) : undefined));
      if (!step || step.done) return step?.value ?? null;
      await new Promise(setImmediate);
    }
  }

  #pace<T>(label: string, steps: Steps<T>): Promise<T> {
    const onProgress = progressOf(label, this.#options);
    return this.#whileCancellable(`${label} was cancelled.`, (signal) => runInSlices(steps, { signal, onProgress }));
  }

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#closed) return Promise.reject(new Refusal('The workbook has been closed.'));
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #whileCancellable<T>(ifCancelled: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = (this.#cancellable = new AbortController());
    try {
      return await work(signal);
    } catch (error) {
      throw signal.aborted ? new Refusal(ifCancelled) : error;
    } finally {
      this.#cancellable = undefined;
    }
  }

  #load(document: Document): Workbook {
    const journal = (operation: Operation): void => {
      this.#file.append(operation);
      this.#revision++;
    };
    return new Workbook(document, { ...this.#options, journal });
  }

  async #recalculate(signal?: AbortSignal): Promise<void> {
    if (this.#workbook.model.changed.length === 0) return;
    this.#report = await this.#workbook.recalculateInSlices({
      signal,
      onProgress: progressOf('Recalculating', this.#options),
    });
  }

  async #edit({ command, view }: Params<'workbook.edit'>): Promise<WorkbookResults['workbook.edit']> {
    try {
      const planning = this.#editor.plan(command);
      const plan = planning && (await this.#pace(command.type === 'replace' ? 'Replacing' : 'Filling', planning));
      const changed = this.#editor.execute(command, plan);
      await this.#recalculateEdit();
      const state = this.#state();
      const viewRemains = view && state.sheets.some(({ id }) => id === view.sheet);
      return { state, changed, replaced: plan?.replaced, view: viewRemains ? this.#view(view) : undefined };
    } catch (error) {
      if (error instanceof Refusal && !this.#closed) await this.#recover();
      throw error;
    }
  }

  async #recalculateEdit(): Promise<void> {
    try {
      await this.#whileCancellable('The recalculation was cancelled, and the edit taken back.', (signal) =>
        this.#recalculate(signal),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#closed) throw new Refusal('The edit is saved, but the workbook was closed before it was recalculated.');
      this.#editor.retract();
      throw error;
    }
  }

  /** After a refused edit, makes the values agree with the file again. */
  async #recover(): Promise<void> {
    if (this.#file.isBehind) {
      this.#file.reload();
      this.#workbook[Symbol.dispose]();
      this.#workbook = this.#load(this.#file.document);
      this.#editor = new Editor(this.#workbook);
    }
    await this.#recalculate();
  }

  #sheet(id: string): number {
    return sheetById(this.#workbook.document, id);
  }

  #region({ sheet, area }: SheetArea): Region {
    return { sheet: this.#sheet(sheet), area };
  }

  #view({ sheet, area }: ViewRequest): View {
    return { sheet, area, revision: this.#revision, cells: viewCells(this.#workbook, this.#sheet(sheet), area) };
  }

  #state(): WorkbookState {
    const { path, document } = this.#file;
    return {
      id: document.id,
      title: titleOf(path),
      path,
      draft: isDraft(path),
      revision: this.#revision,
      sheets: describeSheets(this.#workbook),
      canUndo: this.#editor.canUndo,
      canRedo: this.#editor.canRedo,
      recalculation: this.#report,
      cpuReason: this.#options.cpuReason ?? this.#workbook.cpuReason,
      cycles: describeCycles(this.#workbook),
      notes: this.#notes,
    };
  }
}
