/** The past states of an open workbook. It keeps the last that were asked for, since they are read a page at a time. */
import { NOW } from '../../api/checkpoints.ts';
import { ANSWER_PREVIEW } from '../../api/optimize-sheet.ts';
import { Document } from '../document/document.ts';
import type { Plan } from '../editing/plan.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import { encodeSince, readBatch } from '../storage/batch.ts';
import { Comparison } from './comparison.ts';
import { planRestore } from './restoring.ts';

export class Archive {
  readonly #book: OpenWorkbook;
  #comparison: { readonly key: string; readonly value: Comparison } | undefined;
  #preview: { readonly id: string; readonly book: OpenWorkbook } | undefined;

  constructor(book: OpenWorkbook) {
    this.#book = book;
  }

  async compare(from: string, to: string): Promise<Comparison> {
    const key = JSON.stringify([from, to, [from, to].includes(NOW) && this.#book.revision]);
    if (this.#comparison?.key !== key) {
      this.#comparison = undefined;
      const [first, second] = [await this.#read(from), await this.#read(to)];
      this.#comparison = { key, value: await this.#book.pace('Comparing', Comparison.of(first, second)) };
    }
    return this.#comparison.value;
  }

  /** The workbook at a checkpoint, recalculated and read-only. */
  async preview(id: string): Promise<OpenWorkbook> {
    if (id === NOW) return this.#book;
    if (this.#preview?.id !== id) {
      this.release();
      this.#preview = { id, book: await this.#book.lookAt(await this.#read(id)) };
    }
    return this.#preview.book;
  }

  /** Has `work` edit a copy of the workbook as it is, which is then the preview of an answer. */
  async tryOut<T>(work: (copy: OpenWorkbook) => T): Promise<T> {
    this.release();
    const { document: original } = this.#book.workbook;
    const document = new Document(original.id, original);
    document.take(readBatch(document, encodeSince(original)));
    this.#preview = { id: ANSWER_PREVIEW.id, book: await this.#book.lookAt(document) };
    using onFailure = new DisposableStack();
    onFailure.defer(() => this.release());
    const result = work(this.#preview.book);
    onFailure.move();
    return result;
  }

  /** Takes a checkpoint of the workbook as it is, since undo does not outlast the sitting. */
  async planRestore(id: string): Promise<Plan> {
    const { file } = this.#book;
    const plan = await this.#book.pace('Restoring', planRestore(file.document, await this.#read(id)));
    file.checkpoints.take('restore');
    return plan;
  }

  release(): void {
    this.#preview?.book.workbook[Symbol.dispose]();
    this.#preview = this.#comparison = undefined;
  }

  async #read(id: string): Promise<Document> {
    const { document, checkpoints } = this.#book.file;
    return id === NOW ? document : this.#book.pace('Reading the checkpoint', checkpoints.read(id, document));
  }
}
