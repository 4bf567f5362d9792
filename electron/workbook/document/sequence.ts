/** The order of a sheet's rows or columns, or of the sheets: an RGA list of runs of consecutive keys. */
import { ORIGIN, isLater, winner, type Stamp, type Written } from './registers.ts';
import { firstWhere } from './run-map.ts';

interface Run {
  readonly key: number;
  count: number;
  readonly inserted: Stamp;
  /** Deleted items stay, as places to insert after and for undo to bring back. */
  visible: Written<boolean>;
  /** How many visible items come before. */
  position: number;
}

/** Items that are consecutive both by key and by position. */
export interface Stretch {
  readonly key: number;
  readonly position: number;
  readonly count: number;
}

/** What a key or position corresponds to. The `count` items from it on correspond in the same way. */
export interface Location {
  /** For an absent item, the position that it would take. */
  readonly index: number;
  readonly present: boolean;
  readonly count: number;
}

export class Sequence {
  readonly #runs: Run[] = [];
  readonly #limit: number;
  #index: { visible: Run[]; byKey: Run[] } | undefined;

  /** Starts with the keys from 0 to `initial`. Items past position `limit` are off the grid, and count as absent. */
  constructor(initial: number, limit: number) {
    this.#limit = limit;
    if (initial > 0) this.insert(null, 0, initial, ORIGIN);
  }

  /** Of inserts at one place, the latest comes first. */
  insert(after: number | null, key: number, count: number, stamp: Stamp): void {
    let at = after === null ? 0 : this.#splitAfter(after);
    while (at < this.#runs.length && isLater(this.#runs[at]!.inserted, stamp)) at++;
    this.#runs.splice(at, 0, { key, count, inserted: stamp, visible: { stamp, content: true }, position: 0 });
    this.#index = undefined;
  }

  setVisible(key: number, count: number, visible: Written<boolean>): void {
    if (this.#runs.some((run) => run.key < key && key < run.key + run.count)) this.#splitAfter(key - 1);
    this.#splitAfter(key + count - 1);
    for (const run of this.#runs) {
      if (run.key >= key && run.key < key + count) run.visible = winner(run.visible, visible);
    }
    this.#index = undefined;
  }

  /** The visible items, those off the grid included. */
  get length(): number {
    const last = this.#indexed().visible.at(-1);
    return last ? last.position + last.count : 0;
  }

  /** The visible items in order, those off the grid included. */
  get shown(): Stretch[] {
    return this.#indexed().visible.map(({ key, position, count }) => ({ key, position, count }));
  }

  /** Of all items, the deleted included. */
  get firstKey(): number | undefined {
    return this.#runs[0]?.key;
  }

  /** Whether the item was ever inserted. */
  has(key: number): boolean {
    return this.visibilityWithin(key, key + 1).length > 0;
  }

  /** The registers that say which of those keys are deleted, in the order of the keys. */
  visibilityWithin(start: number, end: number): { start: number; end: number; value: Written<boolean> }[] {
    const { byKey } = this.#indexed();
    return byKey
      .slice(
        firstWhere(byKey, (run) => run.key + run.count > start),
        firstWhere(byKey, (run) => run.key >= end),
      )
      .map(({ key, count, visible }) => ({
        start: Math.max(key, start),
        end: Math.min(key + count, end),
        value: visible,
      }));
  }

  /** Finds the key at a position. */
  at(position: number): Location {
    if (position < 0) return { index: 0, present: false, count: -position };
    const { visible } = this.#indexed();
    const run = visible[firstWhere(visible, (candidate) => candidate.position + candidate.count > position)];
    if (!run || position >= this.#limit) return { index: 0, present: false, count: Infinity };
    const offset = position - run.position;
    return { index: run.key + offset, present: true, count: Math.min(run.count - offset, this.#limit - position) };
  }

  /** Finds the position of a key. */
  locate(key: number): Location {
    const { byKey } = this.#indexed();
    const run = byKey[firstWhere(byKey, (candidate) => candidate.key + candidate.count > key)];
    if (!run || run.key > key) return { index: this.#limit, present: false, count: run ? run.key - key : Infinity };
    const count = run.key + run.count - key;
    const position = run.visible.content ? run.position + key - run.key : run.position;
    if (!run.visible.content || position >= this.#limit)
      return { index: Math.min(position, this.#limit), present: false, count };
    return { index: position, present: true, count: Math.min(count, this.#limit - position) };
  }

  /** The items at the positions from `first` to `last`, in that order. */
  stretchesAt(first: number, last: number): Stretch[] {
    return walk(first, last + 1, (position) => this.at(position)).map(([position, key, count]) => ({
      key,
      position,
      count,
    }));
  }

  /** Those of `count` consecutive keys that are on the grid, in the order of their keys. */
  stretchesOf(first: number, count: number): Stretch[] {
    return walk(first, first + count, (key) => this.locate(key)).map(([key, position, length]) => ({
      key,
      position,
      count: length,
    }));
  }

  /** Ends a run at the key, and returns the place of the next run. */
  #splitAfter(key: number): number {
    const at = this.#runs.findIndex((run) => run.key <= key && key < run.key + run.count);
    const run = this.#runs[at];
    if (!run) throw new Error('A change names a line or sheet that does not exist');
    const kept = key - run.key + 1;
    if (kept < run.count) this.#runs.splice(at + 1, 0, { ...run, key: key + 1, count: run.count - kept });
    run.count = kept;
    return at + 1;
  }

  #indexed(): { visible: Run[]; byKey: Run[] } {
    if (this.#index) return this.#index;
    let position = 0;
    for (const run of this.#runs) {
      run.position = position;
      if (run.visible.content) position += run.count;
    }
    const visible = this.#runs.filter((run) => run.visible.content);
    return (this.#index = { visible, byKey: this.#runs.toSorted((a, b) => a.key - b.key) });
  }
}

function walk(start: number, end: number, find: (at: number) => Location): [from: number, to: number, count: number][] {
  const found: [number, number, number][] = [];
  for (let at = start; at < end;) {
    const location = find(at);
    const count = Math.min(location.count, end - at);
    if (location.present) found.push([at, location.index, count]);
    at += count;
  }
  return found;
}
