/** A workbook in memory: its document, the model derived from that, and the values derived from the model. */
import { isGpuUnavailable } from '../addon/addon.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import type { RecalculationReport } from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import type { Batch } from './document/batch.ts';
import { isCellEdit, type CellEdit, type Change, type Operation } from './document/changes.ts';
import type { Document } from './document/document.ts';
import { followHeaders } from './document/table-headers.ts';
import { Transaction, type Authorship } from './document/transaction.ts';
import type { Reversal } from './document/undo.ts';
import { CellMerge } from './model/cell-merge.ts';
import { Model } from './model/model.ts';
import type { FastPath } from './recalc/fast-runner.ts';
import { Recalculator } from './recalc/recalculator.ts';
import { finish } from '../platform/work.ts';
import { runInSlices, type Pacing, type Steps } from './slices.ts';
import { ValueStore } from './values/value-store.ts';

export interface WorkbookOptions extends ComputeOptions {
  readonly fastPath?: FastPath;
  /** What NOW and TODAY read, once for each recalculation. */
  readonly clock?: () => Date;
  /** Gets each operation made here, before any value changes. */
  readonly journal?: (operation: Operation) => void;
}

function refusingUnavailableGpu<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isGpuUnavailable(error) ? new Refusal(error.message, { cause: error }) : error;
  }
}

export class Workbook implements Disposable {
  readonly document: Document;
  readonly values: ValueStore;
  readonly model: Model;
  readonly cellMerge: CellMerge;
  readonly recalculator: Recalculator;
  readonly #journal: WorkbookOptions['journal'];
  readonly #cpuReason: string | null;
  /** The document's, as the model knows it. */
  #standIn: number | undefined;

  /** Formulas have no values until the first recalculation. */
  constructor(document: Document, options: WorkbookOptions) {
    const compute = settleBackend(options);
    this.document = document;
    this.values = refusingUnavailableGpu(() => new ValueStore(document.texts, compute));
    this.model = new Model(document, this.values);
    this.cellMerge = new CellMerge(document, this.model, this.values);
    this.recalculator = new Recalculator(this.model, this.values, options.fastPath ?? 'auto', options.clock);
    this.#journal = options.journal;
    this.#standIn = document.standIn;
    this.#cpuReason = compute.cpuReason;
  }

  /** Why the GPU cannot be used, or null if it can. */
  get cpuReason(): string | null {
    return this.#cpuReason ?? (this.values.engine.gpuStatus().loss || null);
  }

  /** Makes one operation of what `edit` does, and returns what undoes it. */
  transact(edit: (transaction: Transaction) => void, authorship?: Authorship): Reversal[] {
    const transaction = new Transaction(this.document, {
      undoable: true,
      replica: authorship?.replica,
      parents: authorship?.parents,
    });
    try {
      edit(transaction);
      followHeaders(transaction);
      // Or else it would vanish again, with this edit, as soon as there is another sheet.
      if (this.#standIn !== undefined && !transaction.isEmpty)
        transaction.apply({ kind: 'showSheet', sheet: this.#standIn, visible: true });
      return transaction.inverse;
    } catch (error) {
      // Registers cannot be unwritten, so half an edit is followed by its inverse.
      for (const { change } of transaction.inverse) transaction.apply(change);
      throw error;
    } finally {
      if (!transaction.isEmpty) {
        const operation = transaction.commit();
        this.#journal?.(operation);
        this.absorb(operation);
      }
    }
  }

  /** Catches up with an operation that the document has applied. */
  absorb(operation: Operation): void {
    if (isCellEdit(operation)) this.cellMerge.merge([operation]);
    else this.#absorbChanges(operation.changes);
    this.model.disturbVolatile();
  }

  /** Takes in what is new in a batch. */
  take(batch: Batch): void {
    if (batch.isEmpty) return;
    const { cellMerge } = this;
    const ranks = cellMerge.begin(batch);
    this.document.take(batch, {
      afterChanges: (changes) => this.#absorbOthers(changes),
      afterWin: ({ sheet, column, rows, times, authors, values }, i) =>
        cellMerge.offer(sheet, rows[i]!, column, times[i]!, ranks[authors[i]!]!, values.get(i)),
    });
    cellMerge.end();
    this.model.disturbVolatile();
  }

  /** Takes in another replica's operation. */
  receive(operation: Operation): void {
    this.receiveAll([operation]);
  }

  /** Takes in other replicas' operations, in any order and with any repeats. */
  receiveAll(operations: readonly Operation[]): void {
    const edits: CellEdit[] = [];
    const others: Operation[] = [];
    try {
      this.document.receiveAll(operations, (operation) => {
        if (!isCellEdit(operation)) {
          others.push(operation);
          this.document.applyAll(operation);
        } else if (this.document.applyEdit(operation)) {
          edits.push(operation);
        }
      });
    } finally {
      // Those before a faulty one count as received, and would not be taken again.
      this.#absorbOthers(others.flatMap(({ changes }) => changes));
      this.cellMerge.merge(others.length > 0 ? edits.filter((edit) => this.#holds(edit)) : edits);
      if (edits.length + others.length > 0) this.model.disturbVolatile();
    }
  }

  recalculate(): RecalculationReport {
    return finish(this.#recalculation());
  }

  /** Lets the event loop run now and then. After an abort the values are stale until the next recalculation. */
  recalculateInSlices(pacing: Pacing): Promise<RecalculationReport> {
    return runInSlices(this.#recalculation(), pacing);
  }

  #holds({ stamp, changes: [{ sheet, row, column }] }: CellEdit): boolean {
    const held = this.document.sheet(sheet).cells.writtenAt(column, row)?.stamp;
    return held?.lamport === stamp.lamport && held.replica === stamp.replica;
  }

  /** Another replica's sort may bring back rows that were deleted here. */
  #absorbOthers(changes: readonly Change[]): void {
    this.#absorbChanges(
      changes.map((change) => (change.kind === 'sortLines' ? { ...change, kind: 'showLines', visible: true } : change)),
    );
  }

  #absorbChanges(changes: readonly Change[]): void {
    const [before, now] = [this.#standIn, this.document.standIn];
    this.#standIn = now;
    const swapped = before === now ? [] : [before, now].filter((sheet) => sheet !== undefined);
    this.model.absorb(changes.concat(swapped.map((sheet) => ({ kind: 'showSheet', sheet, visible: sheet === now }))));
  }

  *#recalculation(): Steps<RecalculationReport> {
    const steps = this.recalculator.run();
    for (;;) {
      const step = refusingUnavailableGpu(() => steps.next());
      if (step.done) return step.value;
      yield this.recalculator.progress;
    }
  }

  [Symbol.dispose](): void {
    this.recalculator[Symbol.dispose]();
    this.values.engine.close();
  }
}
