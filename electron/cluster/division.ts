import type { Facts } from '../api/jobs.ts';
import type { Settings } from '../jobs/kind.ts';
import type { Order, Scored } from './protocol.ts';

/** Yields every few hundredths of a second, and returns a phrase on what is wrong, if anything is. */
export type Verification = Generator<unknown, string | undefined, undefined>;

/** How one kind of job is cut into tasks, and how their results are checked and put together. */
export interface Division {
  /** Where the problem fixes the number of tasks, each has a problem of its own. Otherwise they all race on one. */
  readonly count?: number;
  /** The counters that are added up over the tasks. */
  readonly tallies: readonly string[];
  /** The facts and counters that are taken from the task with the best result. A worker can set no others. */
  readonly traits: readonly string[];
  /** `among` is how many tasks there were when this one was made. */
  task(index: number, among: number, settings: Settings): Pick<Order, 'kind' | 'name' | 'reading' | 'settings'>;
  verify(index: number, result: Scored): Verification;
  /** With `count`, the job's solution from the best of each task. */
  gather?(bests: readonly (Scored | undefined)[]): Scored;
  /** No objective is better. */
  readonly bound?: number | undefined;
}

/** The first task has the job's own seed, and so searches as the job would by itself. */
export const seedOf = ({ seed }: Settings, index: number): number => (Number(seed) + index) % 2 ** 32;

export const picked = (facts: Facts | undefined, names: readonly string[]): Facts =>
  Object.fromEntries(Object.entries(facts ?? {}).filter(([name]) => names.includes(name)));
