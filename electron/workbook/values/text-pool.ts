/** Gives each text an id. Texts that differ only in case share one, so that native code can match keys by it. */
import { Refusal } from '../../api/refusal.ts';
import { counted } from '../../platform/file-faults.ts';
import { Kind, MAX_SPELLINGS, highWord, type TextTable } from './boxes.ts';
import { compareFolded, foldCase, readBoolean, readNumber } from './coercion.ts';

/** Something that keeps the ids of computed texts. */
export interface TextHolder {
  /** Sets the flag of each id that it still needs. */
  markTexts(needed: Uint8Array): void;
  /** Every other id may now go to another text. */
  forgetTexts(): void;
}

/** What native code must know of a text in order to tell when it can do without the characters. */
function kindOfText(folded: string): number {
  if (readNumber(folded)) return Kind.NumericText;
  const special = folded === '' || /^[<>=#]|[*?~]/.test(folded) || readBoolean(folded) !== undefined;
  return special ? Kind.SpecialText : Kind.PlainText;
}

/** All that a Map can hold. */
const MAX_TEXTS = 2 ** 24;

export class TextPool implements TextTable {
  readonly holders = new Set<TextHolder>();
  /** Grows whenever an id gets a text. */
  revision = 0;
  /** For the results of formulas, which unlike the document's texts last only while a holder needs them. */
  readonly computed: TextTable = {
    box: (text, words, at) => this.#intern(text, words, at),
    text: (id, spelling) => this.text(id, spelling),
  };

  readonly #ids = new Map<string, number>();
  readonly #kinds: number[] = [];
  readonly #permanent: boolean[] = [];
  /** Nearly every text has one spelling. */
  readonly #spellings: (string | string[])[] = [];
  readonly #freeIds: number[] = [];

  constructor() {
    this.box('', new Uint32Array(2), 0);
  }

  get size(): number {
    return this.#ids.size;
  }

  box(text: string, words: Uint32Array, at: number): void {
    this.#intern(text, words, at);
    this.#permanent[words[at]!] = true;
  }

  text(id: number, spelling: number): string | undefined {
    const known = this.#spellings[id];
    return typeof known === 'string' ? known : known?.[spelling];
  }

  /** The place of each id in sort order, from 1. A free id has none. */
  ranks(): Uint32Array {
    const ranks = new Uint32Array(this.#kinds.length);
    [...this.#ids.keys()].sort(compareFolded).forEach((folded, place) => (ranks[this.#ids.get(folded)!] = place + 1));
    return ranks;
  }

  /** Drops the computed texts that nothing needs. */
  collect(): void {
    const needed = Uint8Array.from(this.#permanent, Number);
    for (const holder of this.holders) holder.markTexts(needed);
    for (const [folded, id] of this.#ids) {
      if (needed[id]) continue;
      this.#ids.delete(folded);
      this.#spellings[id] = [];
      this.#freeIds.push(id);
    }
    for (const holder of this.holders) holder.forgetTexts();
  }

  #intern(text: string, words: Uint32Array, at: number): void {
    const folded = foldCase(text);
    let id = this.#ids.get(folded);
    if (id === undefined) {
      if (this.#ids.size === MAX_TEXTS)
        throw new Refusal(`A workbook can hold at most ${counted(MAX_TEXTS)} different texts.`);
      id = this.#freeIds.pop() ?? this.#kinds.length;
      this.#ids.set(folded, id);
      this.#kinds[id] = kindOfText(folded);
      this.#permanent[id] = false;
      this.#spellings[id] = text;
      this.revision++;
    }
    words[at] = id;
    words[at + 1] = highWord(this.#kinds[id]!, this.#spellings[id] === text ? 0 : this.#spellingOf(id, text));
  }

  #spellingOf(id: number, text: string): number {
    const known = this.#spellings[id]!;
    const spellings = typeof known === 'string' ? (this.#spellings[id] = [known]) : known;
    const found = spellings.indexOf(text);
    if (found >= 0) return found;
    if (spellings.length === MAX_SPELLINGS) {
      throw new Refusal(
        `A workbook can hold "${text.slice(0, 40)}" in at most ${MAX_SPELLINGS} mixes of upper and lower case.`,
      );
    }
    return spellings.push(text) - 1;
  }
}
