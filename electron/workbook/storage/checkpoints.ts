/**
 * The checkpoints of a .warp. One taken here is a place in the log, and costs a row. One that came from another copy is
 * no place in this log, so it is stored whole.
 */
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { CHECKPOINT_REASONS, type CheckpointReason, type WorkbookCheckpoint } from '../../api/checkpoints.ts';
import { Refusal } from '../../api/refusal.ts';
import { quoted } from '../../platform/file-faults.ts';
import { Document } from '../document/document.ts';
import type { Steps } from '../slices.ts';
import { foldCase } from '../values/coercion.ts';
import { encodeSince, readBatch } from './batch.ts';
import { asDamage, readParts, readUpTo } from './history.ts';
import { lengthOfLog } from './log.ts';
import { guarded } from './sqlite.ts';
import type { Tables } from './tables.ts';
import { thinnedOut } from './thinning.ts';

const AUTOMATIC_INTERVAL_MS = 10 * 60_000;
const LAST_DATE = 8.64e15;

const count = z.int().min(1);
const note = z.object({
  name: z.string().nullable(),
  reason: z.enum(CHECKPOINT_REASONS),
  time: z.int().min(0).max(LAST_DATE),
  /** The number of rows that the log had, or the rows of `checkpoint_part` that hold it. */
  place: z.union([count, z.object({ first: count, count })]),
});
type Stored = z.infer<typeof note> & { readonly id: string };

function parse([id, text]: [string, string]): Stored[] {
  try {
    return [{ ...note.parse(JSON.parse(text)), id }];
  } catch {
    return [];
  }
}

const rowOf = ({ place }: Stored): number => (typeof place === 'number' ? place : 0);
const describe = ({ id, name, reason, time, place }: Stored): WorkbookCheckpoint => ({
  id,
  name,
  reason,
  time,
  adopted: typeof place !== 'number',
});

export class Checkpoints {
  readonly #path: string;
  readonly #tables: Tables;
  /** Oldest first. Read when first needed, and again after a change, which may have been rolled back. */
  #cached: readonly Stored[] | undefined;

  constructor(path: string, tables: Tables) {
    this.#path = path;
    this.#tables = tables;
  }

  /** Newest first. */
  list(): WorkbookCheckpoint[] {
    return this.#all.map(describe).reverse();
  }

  /** Of the workbook as it is now. One with no name is thinned out in time. */
  take(reason: CheckpointReason, name: string | null = null): WorkbookCheckpoint {
    if (name !== null) this.#checkFree(name);
    return describe(this.#change(() => this.#add(reason, name)));
  }

  /** Naming an automatic checkpoint keeps it for good. */
  rename(id: string, name: string): WorkbookCheckpoint {
    const renamed = { ...this.#find(id), name };
    this.#checkFree(name, id);
    this.#change(() => this.#put(renamed));
    return describe(renamed);
  }

  remove(ids: readonly string[]): void {
    const doomed = ids.map((id) => this.#find(id));
    this.#change(() => doomed.forEach((checkpoint) => this.#drop(checkpoint)));
  }

  /** The workbook as it was. It numbers sheets and lines as `relative` does. */
  *read(id: string, relative: Document): Steps<Document> {
    const { place, name } = this.#find(id);
    const begin = (): Document => new Document(relative.id, relative);
    try {
      if (typeof place === 'number') return (yield* readUpTo(this.#tables, place, begin)).document;
      const document = begin();
      document.take(readBatch(document, readParts(this.#tables, 'checkpoint_part', place.first, place.count)));
      return document;
    } catch (error) {
      throw new Refusal(`Cannot read the checkpoint ${quoted(name ?? id)}: ${asDamage(error).message}.`);
    }
  }

  /** Takes on the named checkpoints of a copy whose operations are all in `document`. */
  *adopt(other: Checkpoints, document: Document): Steps<void> {
    for (const theirs of other.#all) {
      const ours = this.#all.find(({ id }) => id === theirs.id);
      if (theirs.name === null || (ours && ours.name !== null)) continue;
      let name = theirs.name;
      for (let copy = 2; this.#named(name); copy++) name = `${theirs.name} (${copy})`;
      const parts = ours ? [] : encodeSince(yield* other.read(theirs.id, document));
      this.#change(() => {
        const first = this.#tables.lastNumber('checkpoint_part') + 1;
        parts.forEach((part, index) => this.#tables.put('checkpoint_part', [first + index, part]));
        this.#put({ ...theirs, name, place: ours?.place ?? { first, count: parts.length } });
      });
    }
  }

  /** The lengths of the log that checkpoints stand for, in order. */
  get places(): number[] {
    return [...new Set(this.#all.map(rowOf))].filter((row) => row > 0).sort((a, b) => a - b);
  }

  get lastPlace(): number {
    return this.#all.reduce((last, checkpoint) => Math.max(last, rowOf(checkpoint)), 0);
  }

  /** Call in the transaction that is about to add to a log of `records` rows. */
  takeIfDue(records: number): void {
    const newest = this.#all.findLast(rowOf);
    if (newest && (newest.place === records || Math.abs(Date.now() - newest.time) < AUTOMATIC_INTERVAL_MS)) return;
    this.#add('time', null);
  }

  /** Call in the transaction that rewrites the log, with the new length for each of `places`. */
  move(lengths: ReadonlyMap<number, number>): void {
    for (const checkpoint of this.#all)
      this.#put({ ...checkpoint, place: lengths.get(rowOf(checkpoint)) ?? checkpoint.place });
  }

  get #all(): readonly Stored[] {
    return (this.#cached ??= guarded('open', this.#path, () => this.#tables.entries('checkpoint'))
      .flatMap(parse)
      .sort((a, b) => a.time - b.time));
  }

  #find(id: string): Stored {
    const found = this.#all.find((checkpoint) => checkpoint.id === id);
    if (!found) throw new Refusal('That checkpoint is no longer in the workbook.');
    return found;
  }

  #named(name: string): Stored | undefined {
    return this.#all.find((checkpoint) => checkpoint.name !== null && foldCase(checkpoint.name) === foldCase(name));
  }

  #checkFree(name: string, owner?: string): void {
    const taken = this.#named(name);
    if (taken && taken.id !== owner) throw new Refusal(`There is already a checkpoint named ${quoted(name)}.`);
  }

  #change<T>(work: () => T): T {
    return guarded('save', this.#path, () => this.#tables.atomically(work));
  }

  #add(reason: CheckpointReason, name: string | null): Stored {
    const all = this.#all;
    const now = Date.now();
    // Those of one millisecond keep their order.
    const time = all.reduce((free, other) => (other.time === free ? free + 1 : free), now);
    // The letter keeps it from being taken for a number.
    const id = `c${randomBytes(4).toString('hex')}`;
    const added = { id, name, reason, time, place: lengthOfLog(this.#tables) };
    const automatic = all.filter((checkpoint) => checkpoint.name === null);
    for (const checkpoint of thinnedOut(automatic, now)) this.#drop(checkpoint);
    this.#put(added);
    return added;
  }

  #put({ id, ...stored }: Stored): void {
    this.#cached = undefined;
    this.#tables.put('checkpoint', [id, JSON.stringify(stored)]);
  }

  #drop({ id, place }: Stored): void {
    this.#cached = undefined;
    this.#tables.remove('checkpoint', id);
    if (typeof place !== 'number')
      this.#tables.removeNumbered('checkpoint_part', place.first, place.first + place.count - 1);
  }
}
