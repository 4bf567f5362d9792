/** One open workbook, saved as it is edited, behind the requests of the contract. */
import { resolve } from 'node:path';
import { Postponed, Refusal } from '../api/refusal.ts';
import type { WorkbookOrigin, WorkbookState } from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import { plotChart } from './charts/plot.ts';
import { summarise } from './editing/summary.ts';
import { checkpointHandlers, readCheckpoint } from './handlers/checkpoints.ts';
import { conflictHandlers } from './handlers/conflicts.ts';
import { dataHandlers } from './handlers/data.ts';
import { editingHandlers } from './handlers/editing.ts';
import type { Handlers, Method, Params, Result } from './handlers/handlers.ts';
import { optimizingHandlers } from './handlers/optimizing.ts';
import { readingHandlers } from './handlers/reading.ts';
import { saveAs, saveCopy } from './handlers/saving.ts';
import { syncHandlers } from './handlers/sync.ts';
import { OpenWorkbook, type ServiceOptions } from './open-workbook.ts';
import { runSlice, type Steps } from './slices.ts';

/** These take no turn, or many. All other requests are answered one at a time. */
const OUT_OF_TURN = new Set<Method>(['workbook.cancel', 'sheet.summary', 'sheet.plot']);

/** Whether a refusal comes from the disk or the GPU, and not from what was asked. */
const isOfThisComputer = (error: unknown): boolean =>
  error instanceof Refusal &&
  error.cause !== undefined &&
  (!(error.cause instanceof Refusal) || isOfThisComputer(error.cause));

export class WorkbookService {
  readonly #book: OpenWorkbook;
  readonly #onChange: ServiceOptions['onChange'];
  #queue: Promise<unknown> = Promise.resolve();
  #closed: Promise<void> | undefined;

  readonly #handlers: Handlers = {
    ...readingHandlers,
    ...editingHandlers,
    ...checkpointHandlers,
    ...conflictHandlers,
    ...dataHandlers,
    ...optimizingHandlers,
    ...syncHandlers,
    'checkpoints.read': (params, book) => readCheckpoint(this.#handlers, params, book),
    'workbook.cancel': (_, book) => {
      book.work.cancel();
      return null;
    },
    'sheet.summary': (selected, book) => this.#inSpareTurns(() => summarise(book.workbook, book.region(selected))),
    'sheet.plot': ({ sheet, key }, book) => this.#inSpareTurns(() => plotChart(book.workbook, book.sheet(sheet), key)),
  };

  private constructor(book: OpenWorkbook, { onChange }: ServiceOptions) {
    this.#book = book;
    this.#onChange = onChange;
  }

  static async open(origin: WorkbookOrigin, options: ServiceOptions): Promise<WorkbookService> {
    settleBackend(options); // Refuses before a long read.
    return new WorkbookService(await OpenWorkbook.open(origin, options), options);
  }

  /** A `guest` has a history of its own, can cancel only its own work, and is not told what ails this computer. */
  async request<M extends Method>(method: M, params: Params<M>, guest?: string): Promise<Result<M>> {
    const answer = (): Result<M> | Promise<Result<M>> => this.#handlers[method](params, this.#book);
    if (method === 'workbook.cancel' && guest !== undefined && guest !== this.#book.guest) return null;
    try {
      return await (OUT_OF_TURN.has(method) ? answer() : this.#inTurn(answer, guest));
    } catch (error) {
      throw guest !== undefined && isOfThisComputer(error)
        ? new Refusal('The host cannot save or compute this now.')
        : error;
    }
  }

  saveAs(target: string): Promise<WorkbookState> {
    return this.#inTurn(() => saveAs(this.#book, resolve(target)));
  }

  saveCopy(target: string): Promise<void> {
    return this.#inTurn(() => saveCopy(this.#book, resolve(target)));
  }

  /** Stops a running recalculation, but keeps its edit. */
  close(): Promise<void> {
    this.#book.prepareToClose();
    return (this.#closed ??= this.#inTurn(() => this.#book[Symbol.dispose]()));
  }

  /** For work that nobody asked for in so many words. It lets every other request go first, and an edit voids it. */
  async #inSpareTurns<T>(begin: () => Steps<T>): Promise<T | null> {
    const book = this.#book;
    const [workbook, revision, steps] = await this.#inTurn(() => [book.workbook, book.revision, begin()] as const);
    const isCurrent = (): boolean => workbook === book.workbook && revision === book.revision;
    for (;;) {
      const step = await this.#inTurn(() => (isCurrent() ? runSlice(steps) : undefined));
      if (!step || step.done) return step?.value ?? null;
      await new Promise(setImmediate);
    }
  }

  #inTurn<T>(work: () => T | Promise<T>, guest?: string): Promise<T> {
    if (this.#closed) return Promise.reject(new Postponed('The workbook has been closed.'));
    const result = this.#queue.then(async () => {
      const { revision } = this.#book;
      this.#book.guest = guest;
      try {
        return await work();
      } finally {
        if (this.#book.revision !== revision) this.#onChange?.(this.#book.revision);
      }
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
