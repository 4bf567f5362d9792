/** The people who work in one engine. Each guest writes under a replica id of its own, so undo spares the others. */
import { Editor } from './editing/editor.ts';
import { newReplicaId } from './document/document.ts';
import type { Workbook } from './workbook.ts';

/** The history of the guest who has been away the longest is forgotten. */
const MAX_GUESTS = 128;

export class Editors {
  readonly #workbook: Workbook;
  readonly #own: Editor;
  readonly #guests = new Map<string, Editor>();

  constructor(workbook: Workbook) {
    this.#workbook = workbook;
    this.#own = new Editor(workbook);
  }

  of(guest: string | undefined): Editor {
    if (guest === undefined) return this.#own;
    const editor = this.#guests.get(guest) ?? new Editor(this.#workbook, newReplicaId());
    this.#guests.delete(guest);
    this.#guests.set(guest, editor);
    if (this.#guests.size > MAX_GUESTS) this.#guests.delete(this.#guests.keys().next().value!);
    return editor;
  }

  writesAs(replica: string): boolean {
    return [this.#own, ...this.#guests.values()].some((editor) => editor.replica === replica);
  }
}
