/**
 * A deletion names rows, and a sort moves records among them. Where neither had seen the other, the deletion would take
 * a record that nobody meant to delete, so it is void in those rows.
 */
import type { Causality } from './causality.ts';
import type { Lines } from './changes.ts';
import { isLater, type Stamp } from './registers.ts';

interface Noted {
  readonly lines: Lines;
  readonly stamp: Stamp;
}

export function sharedLines(a: Lines, b: Lines): Lines | undefined {
  const first = Math.max(a.first, b.first);
  const count = Math.min(a.first + a.count, b.first + b.count) - first;
  return a.sheet === b.sheet && a.axis === b.axis && count > 0
    ? { sheet: a.sheet, axis: a.axis, first, count }
    : undefined;
}

/** Both methods return the parts of deletions that are now void, each with its deletion's stamp. */
export class SortedLines {
  readonly #causality: Causality;
  readonly #sorts: Noted[] = [];
  readonly #deletions: Noted[] = [];

  constructor(causality: Causality) {
    this.#causality = causality;
  }

  noteSort(sort: Noted): Noted[] {
    this.#sorts.push(sort);
    return this.#concurrentWith(sort, this.#deletions);
  }

  noteDeletion(deletion: Noted): Noted[] {
    this.#deletions.push(deletion);
    return this.#concurrentWith(deletion, this.#sorts).map(({ lines }) => ({ lines, stamp: deletion.stamp }));
  }

  #concurrentWith({ lines, stamp }: Noted, others: readonly Noted[]): Noted[] {
    // An operation that is not recorded yet is in the making here, and has seen everything.
    if (this.#causality.clockOf(stamp.replica) < stamp.lamport) return [];
    let hasSeen: ((other: Stamp) => boolean) | undefined;
    return others.flatMap((other) => {
      const shared = other.stamp.replica !== stamp.replica && sharedLines(lines, other.lines);
      if (!shared) return [];
      const areOrdered = isLater(stamp, other.stamp)
        ? (hasSeen ??= this.#causality.seenBy([stamp]))(other.stamp)
        : this.#causality.seenBy([other.stamp])(stamp);
      return areOrdered ? [] : { lines: shared, stamp: other.stamp };
    });
  }
}
