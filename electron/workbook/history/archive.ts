/** The past states of an open workbook. It keeps the last that were asked for, since they are read a page at a time. */
import { NOW } from '../../api/checkpoints.ts';
import type { Document } from '../document/document.ts';
import type { Plan } from '../editing/plan.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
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
