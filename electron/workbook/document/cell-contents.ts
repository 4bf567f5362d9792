/**
 * What the cells of a sheet hold. A cell keeps every write that no other has superseded: the latest is its content,
 * and the rest are its rivals. That set does not depend on the order in which the writes come.
 *
 * Fills and pastes are runs, and so are their rivals. A constant written to one cell lies over the runs, in
 * `SingleCells`, unless it is concurrent with them.
 */
import { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import type { TextPool } from '../values/text-pool.ts';
import type { Causality } from './causality.ts';
import type { Content } from './changes.ts';
import { CellRegisters, isLater, type Stamp, type Written } from './registers.ts';
import { RunMap, type Run } from './run-map.ts';
import { SingleCells, type Page } from './single-cells.ts';

/** The latest first. */
export type Writes = readonly Written<Content>[];

interface ContentColumn {
  readonly winners: RunMap<Written<Content>>;
  readonly rivals: RunMap<Writes>;
  readonly singles: SingleCells;
}

export class CellContents extends CellRegisters<Content> {
  /** For each column that has ever had rivals, a number that grows when they may have changed. */
  readonly contests = new Map<number, number>();
  readonly #causality: Causality;
  readonly #columns = new Map<number, ContentColumn>();
  readonly #box: Boxes;
  readonly #boxWords: Uint32Array;

  constructor(causality: Causality, texts: TextPool) {
    super();
    this.#causality = causality;
    this.#box = new Boxes(texts, 1);
    this.#boxWords = new Uint32Array(this.#box.doubles.buffer);
  }

  /** Makes it if need be. */
  column(key: number): ContentColumn {
    let column = this.#columns.get(key);
    if (!column) {
      column = { winners: this.runsOf(key), rivals: new RunMap(), singles: new SingleCells(this.#causality) };
      this.#columns.set(key, column);
    }
    return column;
  }

  override write(key: number, start: number, end: number, written: Written<Content>): void {
    const { stamp, content } = written;
    if (content.kind === 'scalar' && end - start === 1) {
      this.writeScalar(key, start, stamp, content.value);
      return;
    }
    this.#sinkSingles(key, start, end, stamp);
    this.#writeRun(key, start, end, written);
  }

  /** Returns whether it is now the cell's content. */
  writeScalar(key: number, row: number, { lamport, replica }: Stamp, value: Scalar): boolean {
    this.#box.set(0, value);
    return this.writeOne(key, row, this.#causality.authorOf(replica), lamport, this.#boxWords, 0);
  }

  /** The same, for the boxed constant at `index`. */
  writeOne(key: number, row: number, author: number, time: number, values: Uint32Array, index: number): boolean {
    const { winners, rivals, singles } = this.column(key);
    const page = singles.pageOf(row);
    const entry = page.seek(row);
    if (entry < page.length && page.row(entry) === row) {
      const before = page.losers;
      const wins = singles.offer(page, entry, author, time, values, index);
      if (page.losers !== before || page.skip(entry, row) > entry + 1) this.#noteContest(key);
      return wins;
    }
    const beneath = winners.get(row);
    if (!beneath || (this.#replaces(author, time, beneath.stamp) && !rivals.get(row))) {
      page.insert(entry, row, author, time, values, index);
      return true;
    }
    this.#boxWords.set(values.subarray(2 * index, 2 * index + 2));
    const written = this.#boxed(author, time);
    this.#writeRun(key, row, row + 1, written);
    return winners.get(row) === written;
  }

  override writtenAt(key: number, row: number): Written<Content> | undefined {
    const page = this.#columns.get(key)?.singles.findPage(row);
    const entry = page?.seek(row) ?? 0;
    return page && page.skip(entry, row) > entry ? this.#single(page, entry) : super.writtenAt(key, row);
  }

  override within(key: number, start: number, end: number): Run<Written<Content>>[] {
    const runs = super.within(key, start, end);
    const pages = this.#columns.get(key)?.singles.pagesIn(start, end) ?? [];
    if (pages.length === 0) return runs;
    const found: Run<Written<Content>>[] = [];
    let [next, done] = [0, start];
    const takeRunsUpTo = (row: number): void => {
      for (let run = runs[next]; run && run.start < row; run = runs[++next]) {
        const part = { start: Math.max(run.start, done), end: Math.min(run.end, row), value: run.value };
        if (part.start < part.end) found.push(part);
        if (run.end > row) return;
      }
    };
    for (const page of pages) {
      for (let entry = page.seek(start), last = page.seek(end); entry < last; entry = page.skip(entry, done - 1)) {
        const row = page.row(entry);
        takeRunsUpTo(row);
        found.push({ start: row, end: (done = row + 1), value: this.#single(page, entry) });
      }
    }
    takeRunsUpTo(end);
    return found;
  }

  /** The cells that have rivals, in no order, each with its winner first. */
  *contested(key: number, start: number, end: number): Generator<Run<Writes>> {
    if (!this.contests.has(key)) return;
    const { winners, rivals, singles } = this.column(key);
    for (const losing of rivals.within(start, end))
      for (const run of winners.within(losing.start, losing.end)) yield { ...run, value: [run.value, ...losing.value] };
    for (const page of singles.pagesIn(start, end)) {
      for (let entry = page.seek(start) + 1, last = page.losers > 0 ? page.seek(end) : 0; entry < last; entry++) {
        const row = page.row(entry);
        if (row !== page.row(entry - 1)) continue;
        yield { start: row, end: row + 1, value: this.#singles(page, entry - 1) };
        entry = page.skip(entry, row);
      }
    }
  }

  /** Within one operation the later write wins. */
  #replaces(author: number, time: number, held: Stamp): boolean {
    const other = this.#causality.authorOf(held.replica);
    return (other === author && held.lamport === time) || this.#causality.supersedes(author, time, other, held.lamport);
  }

  /** Before a run is written, the single cells that it has not seen become runs, and the others go. */
  #sinkSingles(key: number, start: number, end: number, { lamport, replica }: Stamp): void {
    const { winners, rivals, singles } = this.column(key);
    const author = this.#causality.authorOf(replica);
    const pages = singles.pagesIn(start, end);
    for (const page of pages) {
      if (page.losers > 0) this.#noteContest(key);
      for (let entry = page.seek(start), last = page.seek(end); entry < last;) {
        const row = page.row(entry);
        const next = page.skip(entry, row);
        if (next > entry + 1 || !this.#causality.supersedes(author, lamport, page.author(entry), page.time(entry))) {
          const [winner, ...losers] = this.#singles(page, entry);
          winners.set(row, row + 1, winner);
          if (losers.length > 0) rivals.set(row, row + 1, losers);
        }
        entry = next;
      }
    }
    if (pages.length > 0) singles.erase(start, end);
  }

  #writeRun(key: number, start: number, end: number, written: Written<Content>): void {
    const { winners, rivals } = this.column(key);
    if (!winners.first(start, end)) {
      winners.set(start, end, written);
      return;
    }
    const { lamport, replica } = written.stamp;
    const author = this.#causality.authorOf(replica);
    const standing = (held: Written<Content>): boolean => !this.#replaces(author, lamport, held.stamp);
    let won = start;
    const settle = (from: number, to: number, held: Writes): void => {
      if (from >= to) return;
      const left = held.filter(standing);
      const isStale = left.some(({ stamp }) =>
        this.#causality.supersedes(this.#causality.authorOf(stamp.replica), stamp.lamport, author, lamport),
      );
      const all = isStale ? held : [written, ...left].sort((a, b) => (isLater(a.stamp, b.stamp) ? -1 : 1));
      if (all.length > 1 || held.length > 1) {
        rivals.set(from, to, all.length > 1 ? all.slice(1) : undefined);
        this.#noteContest(key);
      }
      if (all[0] === written) return;
      winners.set(won, from, written);
      won = to;
    };
    for (const { start: from, end: to, value: winner } of winners.within(start, end)) {
      let next = from;
      for (const losing of rivals.within(from, to)) {
        settle(next, losing.start, [winner]);
        settle(losing.start, (next = losing.end), [winner, ...losing.value]);
      }
      settle(next, to, [winner]);
    }
    winners.set(won, end, written);
  }

  #noteContest(key: number): void {
    this.contests.set(key, (this.contests.get(key) ?? 0) + 1);
  }

  #singles(page: Page, first: number): Written<Content>[] {
    const length = page.skip(first, page.row(first)) - first;
    return Array.from({ length }, (_, i) => this.#single(page, first + i));
  }

  #single(page: Page, entry: number): Written<Content> {
    page.copyValue(entry, this.#boxWords, 0);
    return this.#boxed(page.author(entry), page.time(entry));
  }

  #boxed(author: number, lamport: number): Written<Content> {
    const stamp = { lamport, replica: this.#causality.replicaOf(author) };
    return { stamp, content: { kind: 'scalar', value: this.#box.get(0) } };
  }
}
