/** A value for each of some runs of whole numbers. */

export interface Run<T> {
  readonly start: number;
  /** Exclusive. */
  readonly end: number;
  readonly value: T;
}

const PAGE_RUNS = 128;

/** The first index below `length` that passes, for a test that fails and then passes. */
export function firstIndex(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first index whose item passes, for a test that fails and then passes along the array. */
export function firstWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Runs are kept in order, in pages, so that a write among millions moves few of them. */
export class RunMap<T> {
  /** None is empty. */
  #pages: Run<T>[][] = [];

  get isEmpty(): boolean {
    return this.#pages.length === 0;
  }

  /** The first run that overlaps, not clipped. */
  first(start: number, end: number): Run<T> | undefined {
    const page = this.#pages[this.#pageEndingAfter(start)];
    const run = page?.[firstWhere(page, (candidate) => candidate.end > start)];
    return run && run.start < end ? run : undefined;
  }

  get(at: number): T | undefined {
    return this.first(at, at + 1)?.value;
  }

  /** The runs that overlap, clipped and in order. */
  within(start: number, end: number): Run<T>[] {
    const found: Run<T>[] = [];
    for (let index = this.#pageEndingAfter(start); index < this.#pages.length; index++) {
      const page = this.#pages[index]!;
      for (let i = found.length > 0 ? 0 : firstWhere(page, (run) => run.end > start); i < page.length; i++) {
        const run = page[i]!;
        if (run.start >= end) return found;
        found.push({ start: Math.max(run.start, start), end: Math.min(run.end, end), value: run.value });
      }
    }
    return found;
  }

  /** As `within`, with the gaps as runs too. */
  tiling(start: number, end: number): Run<T | undefined>[] {
    const found: Run<T | undefined>[] = [];
    for (const run of this.within(start, end)) {
      if (run.start > start) found.push({ start, end: run.start, value: undefined });
      found.push(run);
      start = run.end;
    }
    if (start < end) found.push({ start, end, value: undefined });
    return found;
  }

  copy(): RunMap<T> {
    const copy = new RunMap<T>();
    copy.#pages = this.#pages.map((page) => [...page]);
    return copy;
  }

  /** Undefined leaves a gap. */
  set(start: number, end: number, value: T | undefined): void {
    if (start >= end) return;
    const firstPage = Math.max(Math.min(this.#pageEndingAfter(start), this.#pages.length - 1), 0);
    let pageCount = 1;
    while ((this.#pages[firstPage + pageCount]?.[0]?.start ?? Infinity) < end) pageCount++;
    const runs =
      pageCount === 1 ? (this.#pages[firstPage] ?? []) : this.#pages.slice(firstPage, firstPage + pageCount).flat();

    const from = firstWhere(runs, (run) => run.end > start);
    const to = firstWhere(runs, (run) => run.start >= end);
    const replacement: Run<T>[] = value === undefined ? [] : [{ start, end, value }];
    if (from < to && runs[from]!.start < start)
      replacement.unshift({ start: runs[from]!.start, end: start, value: runs[from]!.value });
    if (from < to && runs[to - 1]!.end > end)
      replacement.push({ start: end, end: runs[to - 1]!.end, value: runs[to - 1]!.value });
    runs.splice(from, to - from, ...replacement);

    const pages = runs.length > 2 * PAGE_RUNS ? [runs, runs.splice(runs.length >> 1)] : runs.length > 0 ? [runs] : [];
    if (pageCount !== 1 || pages.length !== 1 || runs !== this.#pages[firstPage])
      this.#pages.splice(firstPage, pageCount, ...pages);
  }

  #pageEndingAfter(at: number): number {
    return firstWhere(this.#pages, (page) => page[page.length - 1]!.end > at);
  }
}
