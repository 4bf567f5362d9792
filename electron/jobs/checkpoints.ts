/** A job's checkpoints. `N.checkpoint` holds the best solution so far, and `N.state` what the search needs to go on. */
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckpointEntry, CheckpointSummary, History } from '../api/jobs.ts';
import type { Candidate } from './kind.ts';
import { readSealed, writeSealed } from './sealed-file.ts';
import { thin } from './thinning.ts';

export const MAX_CHECKPOINTS = 24;
const MAX_STATE_BYTES = 256 * 2 ** 20;
/** However large they are, there is one to fall back on. */
const MIN_STATES = 2;

type Header = CheckpointSummary & { readonly history: History };
export type CheckpointContent = Header & Candidate;
export type Checkpoint = CheckpointContent & { readonly number: number };

type Part = 'checkpoint' | 'state';

export class Checkpoints {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Newest first, intact or not. */
  numbers(part: Part = 'checkpoint'): number[] {
    return readdirSync(this.#folder)
      .filter((name) => name.endsWith(`.${part}`) && /^\d+\.\w+$/.test(name))
      .map((name) => parseInt(name))
      .sort((a, b) => b - a);
  }

  /** Undefined if it is absent or damaged. */
  read(number: number): Checkpoint | undefined {
    const file = readSealed<Header>(this.#path(number, 'checkpoint'));
    return file && { ...file.header, number, solution: file.body };
  }

  /** The newest that is intact. */
  newest(onDamaged?: (number: number) => void): Checkpoint | undefined {
    return this.#firstIntact(this.numbers(), (number) => this.read(number), onDamaged);
  }

  /** The newest intact state that is no later than checkpoint `last`. */
  stateAt(last: number, onDamaged?: (number: number) => void): Uint8Array | undefined {
    const numbers = this.numbers('state').filter((number) => number <= last);
    return this.#firstIntact(numbers, (number) => readSealed(this.#path(number, 'state'))?.body, onDamaged);
  }

  entries(): CheckpointEntry[] {
    return this.numbers().flatMap((number): CheckpointEntry[] => {
      const hasState = existsSync(this.#path(number, 'state'));
      const checkpoint = this.read(number);
      if (!checkpoint) return existsSync(this.#path(number, 'checkpoint')) ? [{ number, summary: null, hasState }] : [];
      const { history, solution, number: _, ...summary } = checkpoint;
      return [{ number, summary, hasState }];
    });
  }

  /**
   * Only the holder of the job's lock may add. The solution goes first, since it is what must not be lost. Waiting for
   * the disk at every improvement would starve a young search, so only a checkpoint with a state does.
   */
  add({ solution, ...header }: CheckpointContent, save?: () => Uint8Array): void {
    const number = Math.max(0, ...this.numbers(), ...this.numbers('state')) + 1;
    writeSealed(this.#path(number, 'checkpoint'), header, solution, { flush: save !== undefined });
    if (save) writeSealed(this.#path(number, 'state'), {}, save());
    this.#prune();
  }

  #prune(): void {
    const numbers = this.numbers().reverse();
    const kept = new Set(thin(numbers, MAX_CHECKPOINTS, (number) => number));
    for (const number of numbers) if (!kept.has(number)) rmSync(this.#path(number, 'checkpoint'));

    let bytes = 0;
    for (const [index, number] of this.numbers('state').entries()) {
      const path = this.#path(number, 'state');
      if (kept.has(number)) bytes += statSync(path).size;
      if (index >= MIN_STATES && (!kept.has(number) || bytes > MAX_STATE_BYTES)) rmSync(path);
    }
  }

  #firstIntact<T>(
    numbers: readonly number[],
    read: (number: number) => T | undefined,
    onDamaged?: (number: number) => void,
  ): T | undefined {
    for (const number of numbers) {
      const content = read(number);
      if (content) return content;
      onDamaged?.(number);
    }
    return undefined;
  }

  #path(number: number, part: Part): string {
    return join(this.#folder, `${number}.${part}`);
  }
}
