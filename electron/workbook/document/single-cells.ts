/**
 * The constants that were written one at a time into a column, in 20 bytes each and with no object of their own. A
 * cell has an entry for each write that no other has superseded, the winner first.
 */
import type { Causality } from './causality.ts';
import { firstWhere } from './run-map.ts';

const PAGE_ROWS = 2 ** 10;
const AUTHOR_BITS = 22;
export const MAX_AUTHORS = 2 ** AUTHOR_BITS;
/** The row in the page above the author, and then the time and the boxed value, each with its low word first. */
const WORDS = 5;
const WORD = 2 ** 32;

/** Entries in the order of their rows. */
export class Page {
  readonly firstRow: number;
  length = 0;
  /** How many entries are not their cell's first. */
  losers = 0;
  #words = new Uint32Array(2 * WORDS);

  constructor(firstRow: number) {
    this.firstRow = firstRow;
  }

  row(entry: number): number {
    return this.firstRow + (this.#words[WORDS * entry]! >>> AUTHOR_BITS);
  }

  author(entry: number): number {
    return this.#words[WORDS * entry]! & (MAX_AUTHORS - 1);
  }

  time(entry: number): number {
    return this.#words[WORDS * entry + 1]! + WORD * this.#words[WORDS * entry + 2]!;
  }

  copyValue(entry: number, to: Uint32Array, index: number): void {
    to[2 * index] = this.#words[WORDS * entry + 3]!;
    to[2 * index + 1] = this.#words[WORDS * entry + 4]!;
  }

  /** The first entry at or after the row. */
  seek(row: number): number {
    if (this.length === 0 || this.row(this.length - 1) < row) return this.length;
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.row(middle) >= row) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The first entry from this one on that is not of the row. */
  skip(entry: number, row: number): number {
    while (entry < this.length && this.row(entry) === row) entry++;
    return entry;
  }

  reserve(more: number): void {
    if (WORDS * (this.length + more) <= this.#words.length) return;
    const words = new Uint32Array(WORDS * Math.max(this.length + more, Math.ceil(1.25 * this.length)));
    words.set(this.#words);
    this.#words = words;
  }

  insert(entry: number, row: number, author: number, time: number, values: Uint32Array, index: number): void {
    this.reserve(1);
    if (entry < this.length) this.#words.copyWithin(WORDS * (entry + 1), WORDS * entry, WORDS * this.length);
    this.length++;
    this.set(entry, row, author, time, values, index);
  }

  set(entry: number, row: number, author: number, time: number, values: Uint32Array, index: number): void {
    const words = this.#words;
    const at = WORDS * entry;
    words[at] = ((row - this.firstRow) << AUTHOR_BITS) | author;
    words[at + 1] = time;
    words[at + 2] = time / WORD;
    words[at + 3] = values[2 * index]!;
    words[at + 4] = values[2 * index + 1]!;
  }

  copy(from: number, to: number): void {
    for (let word = 0; word < WORDS; word++) this.#words[WORDS * to + word] = this.#words[WORDS * from + word]!;
  }

  remove(start: number, end: number): void {
    if (start === end) return;
    this.#words.copyWithin(WORDS * start, WORDS * end, WORDS * this.length);
    this.length -= end - start;
  }
}

const pageNumberOf = (row: number): number => Math.floor(row / PAGE_ROWS);

export class SingleCells {
  readonly #causality: Causality;
  /** In order, and by their numbers. */
  readonly #pages: Page[] = [];
  readonly #numbered = new Map<number, Page>();

  constructor(causality: Causality) {
    this.#causality = causality;
  }

  /** The pages that may hold any of the rows, in order. */
  pagesIn(start: number, end: number): Page[] {
    const pages = this.#pages;
    return pages.slice(
      firstWhere(pages, (page) => page.firstRow + PAGE_ROWS > start),
      firstWhere(pages, (page) => page.firstRow >= end),
    );
  }

  findPage(row: number): Page | undefined {
    return this.#numbered.get(pageNumberOf(row));
  }

  /** Makes it if need be. */
  pageOf(row: number): Page {
    let page = this.findPage(row);
    if (page) return page;
    this.#numbered.set(pageNumberOf(row), (page = new Page(PAGE_ROWS * pageNumberOf(row))));
    this.#pages.splice(
      firstWhere(this.#pages, ({ firstRow }) => firstRow > row),
      0,
      page,
    );
    return page;
  }

  /** Makes room for writes to these rows, which are in order, so that no page grows by guesses. */
  reserve(rows: Float64Array): void {
    for (let first = 0, end = 0; first < rows.length; first = end) {
      const page = this.pageOf(rows[first]!);
      while (end < rows.length && rows[end]! < page.firstRow + PAGE_ROWS) end++;
      page.reserve(end - first);
    }
  }

  /** Offers a write to a cell whose entries begin at `first`. Returns whether it is now the winner. */
  offer(page: Page, first: number, author: number, time: number, values: Uint32Array, index: number): boolean {
    const causality = this.#causality;
    const row = page.row(first);
    const end = page.skip(first, row);
    for (let held = first; held < end; held++)
      if (causality.supersedes(page.author(held), page.time(held), author, time)) return false;

    // Those that still stand close up, so that the rest of the page moves only if their number changes.
    let [place, standing] = [first, first];
    for (let held = first; held < end; held++) {
      const [other, otherTime] = [page.author(held), page.time(held)];
      if (other === author || causality.supersedes(author, time, other, otherTime)) continue;
      if (otherTime === time ? causality.replicaOf(other) > causality.replicaOf(author) : otherTime > time) place++;
      page.copy(held, standing++);
    }
    page.losers += standing + 1 - end;
    if (standing === end) {
      page.insert(place, row, author, time, values, index);
    } else {
      for (let held = standing; held > place; held--) page.copy(held - 1, held);
      page.set(place, row, author, time, values, index);
      page.remove(standing + 1, end);
    }
    return place === first;
  }

  /** Forgets the rows from `start` up to `end`. */
  erase(start: number, end: number): void {
    const pages = this.pagesIn(start, end);
    for (const page of pages) {
      const [from, to] = [page.seek(start), page.seek(end)];
      for (let entry = from + 1; entry < to; entry++) if (page.row(entry) === page.row(entry - 1)) page.losers--;
      page.remove(from, to);
      if (page.length === 0) this.#numbered.delete(pageNumberOf(page.firstRow));
    }
    if (pages.every((page) => page.length > 0)) return;
    const kept = pages.filter((page) => page.length > 0);
    this.#pages.splice(this.#pages.indexOf(pages[0]!), pages.length, ...kept);
  }
}
