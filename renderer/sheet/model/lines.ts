/** Where the rows or the columns of a sheet lie. Its size follows how often theirs changes, however many are hidden. */
import { clamp } from '../../../electron/api/numbers.ts';
import type { SizeRun } from '../../../electron/api/formatting.ts';
import { LineSet } from '../../../electron/api/line-set.ts';

export { clamp };

/** Shown lines of one size. A line's place is the number of shown lines before it. */
interface Stretch {
  readonly place: number;
  readonly offset: number;
  readonly pixels: number;
}

/** The runs with one more over them. */
export function resized(runs: readonly SizeRun[], run: SizeRun): SizeRun[] {
  return [
    ...runs
      .filter(({ first }) => first < run.first)
      .map((each) => ({ ...each, last: Math.min(each.last, run.first - 1) })),
    run,
    ...runs
      .filter(({ last }) => last > run.last)
      .map((each) => ({ ...each, first: Math.max(each.first, run.last + 1) })),
  ];
}

export class Lines {
  readonly count: number;
  readonly hidden: LineSet;
  readonly #stretches: Stretch[] = [];

  /** The runs are in order, and do not overlap. */
  constructor(count: number, usualPixels: number, runs: readonly SizeRun[] = [], hidden = LineSet.EMPTY) {
    this.count = count;
    this.hidden = hidden;
    let [place, offset] = [0, 0];
    const reach = (end: number, pixels: number): void => {
      const shown = this.hidden.countOutsideBefore(end) - place;
      if (shown > 0 || end === count) this.#stretches.push({ place, offset, pixels });
      [place, offset] = [place + shown, offset + shown * pixels];
    };
    for (const { first, last, pixels } of runs) {
      reach(first, usualPixels);
      reach(last + 1, Math.max(Math.round(pixels), 1));
    }
    reach(count, usualPixels);
  }

  /** `count` gives the length of the whole sheet. */
  start(line: number): number {
    const place = this.hidden.countOutsideBefore(line);
    const stretch = this.#lastWith('place', place);
    return stretch.offset + (place - stretch.place) * stretch.pixels;
  }

  size(line: number): number {
    return this.start(line + 1) - this.start(line);
  }

  /** The nearest shown line. */
  at(offset: number): number {
    const stretch = this.#lastWith('offset', offset);
    return this.#lineAt(stretch.place + Math.floor((offset - stretch.offset) / stretch.pixels));
  }

  /** That many shown lines on, or back, as far as there are any. */
  step(line: number, by: number): number {
    return this.#lineAt(this.hidden.countOutsideBefore(by > 0 ? line + 1 : line) + (by > 0 ? by - 1 : by));
  }

  /** The shown lines from one to another. */
  between(first: number, last: number): number[] {
    const start = this.hidden.countOutsideBefore(first);
    return Array.from({ length: this.hidden.countOutsideBefore(last + 1) - start }, (_, index) =>
      this.#lineAt(start + index),
    );
  }

  #lineAt(place: number): number {
    return Math.min(
      this.hidden.nthOutside(clamp(place, 0, this.hidden.countOutsideBefore(this.count) - 1)),
      this.count - 1,
    );
  }

  #lastWith(field: 'place' | 'offset', atMost: number): Stretch {
    let [low, high] = [0, this.#stretches.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#stretches[middle]![field] <= atMost) low = middle;
      else high = middle - 1;
    }
    return this.#stretches[low]!;
  }
}
