/** One open workbook, saved as it is edited, behind the requests of the contract. */
import { basename, resolve } from 'node:path';
import type { z } from 'zod';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import type {
  Progress,
  RecalculationReport,
  View,
  ViewRequest,
  WorkbookOrigin,
  WorkbookResults,
  WorkbookState,
  workbookRequests,
} from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import { createDocument, type Created } from './creation.ts';
import { isDraft, newDraftPath, titleOf } from './drafts.ts';
import { Editor } from './editing/editor.ts';
import { EXAMPLE_TITLE, createExample } from './example.ts';
import { exportFile, formatOf, importFile } from './files/transfer.ts';
import {
  copyAsText,
  describeCell,
  describeCycles,
  describeSheets,
  findEdge,
  sheetById,
  viewCells,
} from './inspection.ts';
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

function saveAsDraft(
  title: string,
  { document, operation, notes }: Created,
): { file: WarpFile; notes: readonly string[] } {
  const path = newDraftPath(title);
  WarpFile.write(path, document, [operation]);
  return { file: WarpFile.open(path, { known: document }), notes };
}

async function openOrigin(
  origin: WorkbookOrigin,
  options: ServiceOptions,
): Promise<{ file: WarpFile; notes: readonly string[] }> {
  if (origin.kind === 'blank') return saveAsDraft('Untitled', createDocument());
  if (origin.kind === 'example') return saveAsDraft(EXAMPLE_TITLE, createExample());
  const path = resolve(origin.path);
  const onProgress = progressOf(`Reading ${basename(path)}`, options);
  if (formatOf('open', path) === 'warp') return { file: WarpFile.open(path, { onProgress }), notes: [] };
  return saveAsDraft(titleOf(path), await importFile(path, { onProgress }));
}

export class WorkbookService {
  readonly #options: ServiceOptions;
  #file: WarpFile;
  #workbook: Workbook;
  #editor: Editor;
  #notes: readonly string[];
  #revision = 0;
  #report = NOTHING_YET;
  /** Set when an edit could not be saved, which leaves the document ahead of the file. */
  #unsaved = false;
  #cancellable: AbortController | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(file: WarpFile, notes: readonly string[], options: ServiceOptions) {
    this.#options = options;
    this.#file = file;
    this.#notes = notes;
    this.#workbook = this.#load();
    this.#editor = new Editor(this.#workbook);
  }

  static async open(origin: WorkbookOrigin, options: ServiceOptions): Promise<WorkbookService> {
    settleBackend(options); // Refuses before any draft is made.
    const { file, notes } = await openOrigin(origin, options);
    using onFailure = new DisposableStack();
    const service = new WorkbookService(onFailure.use(file), notes, options);
    await service.#recalculate();
    onFailure.move();
    return service;
  }

  /** Requests are answered one at a time, but for `workbook.cancel`. */
  request<M extends Method>(method: M, params: Params<M>): Promise<WorkbookResults[M]> {
    const answer = async (): Promise<WorkbookResults[M]> => this.#handlers[method](params);
    return method === 'workbook.cancel' ? answer() : this.#inTurn(answer);
  }

  /** The workbook continues in the new file. */
  saveAs(target: string): Promise<WorkbookState> {
    return this.#inTurn(() => {
      const path = resolve(target);
      if (formatOf('save', path) !== 'warp')
        throw new Refusal(`Cannot save ${basename(path)}: Save As needs a name that ends in .warp.`);
      if (!this.#file.isAt(path)) {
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

  close(): Promise<void> {
    this.#cancellable?.abort();
    return this.#inTurn(() => {
      this.#file[Symbol.dispose]();
      this.#workbook[Symbol.dispose]();
    });
  }

  readonly #handlers: Handlers = {
    'workbook.state': () => this.#state(),
    'workbook.edit': (params) => this.#edit(params),
    'workbook.cancel': () => {
      this.#cancellable?.abort();
      return null;
    },
    'sheet.view': (request) => this.#view(request),
    'sheet.cell': (cell) => describeCell(this.#workbook, { ...cell, sheet: this.#sheet(cell.sheet) }),
    'sheet.edge': (cell) => findEdge(this.#workbook, { ...cell, sheet: this.#sheet(cell.sheet) }, cell.direction),
    'sheet.copy': ({ sheet, area }) => ({ text: copyAsText(this.#workbook, this.#sheet(sheet), area) }),
  };

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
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

  #load(): Workbook {
    return new Workbook(this.#file.document, {
      ...this.#options,
      journal: (operation) => {
        this.#unsaved = true;
        this.#file.append(operation);
        this.#unsaved = false;
        this.#revision++;
      },
    });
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
      const changed = this.#editor.execute(command);
      await this.#whileCancellable('The recalculation was cancelled, and the edit taken back.', (signal) =>
        this.#recalculate(signal).catch((error: unknown) => {
          if (signal.aborted || error instanceof Refusal) this.#editor.retract();
          throw error;
        }),
      );
      const state = this.#state();
      return {
        state,
        changed,
        view: state.sheets.some(({ id }) => id === view?.sheet) && view ? this.#view(view) : undefined,
      };
    } catch (error) {
      if (error instanceof Refusal) await this.#recover();
      throw error;
    }
  }

  /** After a refused edit, makes the values agree with the file again. */
  async #recover(): Promise<void> {
    if (this.#unsaved) {
      this.#file.reload();
      this.#workbook[Symbol.dispose]();
      this.#workbook = this.#load();
      this.#editor = new Editor(this.#workbook);
      this.#unsaved = false;
    }
    await this.#recalculate();
  }

  #sheet(id: string): number {
    return sheetById(this.#workbook.document, id);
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
