/**
 * Sheets and inserted lines are named after the change that made them, so every replica knows them by the same names.
 * In memory they go by numbers, which mean nothing outside this process.
 */
import type { Stamp } from './registers.ts';

/** Each run of lines has this many keys to itself, so the lines of a run have consecutive keys. */
export const RUN_LENGTH = 2 ** 32;

export const nameOfStamp = ({ lamport, replica }: Stamp): string => `${lamport}.${replica}`;

/** `index` is the change's place in its operation. */
export const nameAfter = (stamp: Stamp, index: number): string => `${nameOfStamp(stamp)}.${index}`;

export const stampOfName = (name: string): Stamp => ({ lamport: parseInt(name), replica: name.split('.')[1] ?? '' });

/** Numbers names from 1 as they are met. Number 0 is the empty name. */
export class Numbering {
  readonly #names = [''];
  readonly #numbers = new Map([['', 0]]);

  numberOf(name: string): number {
    if (!this.#numbers.has(name)) this.#numbers.set(name, this.#names.push(name) - 1);
    return this.#numbers.get(name)!;
  }

  get size(): number {
    return this.#names.length;
  }

  truncate(size: number): void {
    for (const name of this.#names.splice(size)) this.#numbers.delete(name);
  }

  nameOf(number: number): string {
    return this.#names[number]!;
  }
}

/** An offset in the run that every sheet starts with, or the name of an inserted run and an offset in that. */
export type LineId = number | readonly [run: string, offset: number];

export class Identities {
  readonly sheets = new Numbering();
  readonly #runs = new Numbering();

  keyOf(id: LineId): number {
    return typeof id === 'number' ? id : this.#runs.numberOf(id[0]) * RUN_LENGTH + id[1];
  }

  idOf(key: number): LineId {
    return key < RUN_LENGTH ? key : [this.runOf(key), key % RUN_LENGTH];
  }

  runOf(key: number): string {
    return this.#runs.nameOf(Math.floor(key / RUN_LENGTH));
  }

  get runCount(): number {
    return this.#runs.size;
  }

  /** Returns a way to forget the names that are met from now on. */
  mark(): () => void {
    const [sheets, runs] = [this.sheets.size, this.#runs.size];
    return () => {
      this.sheets.truncate(sheets);
      this.#runs.truncate(runs);
    };
  }
}
