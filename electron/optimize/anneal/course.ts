/** What a constrained search has learnt and how far it has got, which is all that it saves. */
import { z } from 'zod';
import { Refusal } from '../../api/refusal.ts';
import { stateFrom } from '../stepping.ts';

const amount = z.number().nonnegative();

const course = z.object({
  /** Of the walk. */
  rounds: amount,
  sweeps: amount,
  /** Which kind of round is next. */
  turn: z.int().nonnegative(),
  /** How many rounds the best has stood through, and how many of those reached it from a random start. */
  standing: amount,
  hits: amount,
  /** Of the samplers. */
  samplings: amount,
  samplerSweeps: amount,
  exponents: z.array(z.int()),
  /** Work done, for the counters. */
  moves: amount,
  updates: amount,
  reads: amount,
  feasibleReads: amount,
});
export type Course = z.infer<typeof course>;

const FIRST_SWEEPS = 64;

export const newCourse = (rows: number): Course => ({
  rounds: 0,
  sweeps: FIRST_SWEEPS,
  turn: 0,
  standing: 0,
  hits: 0,
  samplings: 0,
  samplerSweeps: FIRST_SWEEPS,
  exponents: new Array<number>(rows).fill(0),
  moves: 0,
  updates: 0,
  reads: 0,
  feasibleReads: 0,
});

export function decodeCourse(bytes: Uint8Array, rows: number): Course {
  try {
    return course.refine(({ exponents }) => exponents.length === rows).parse(stateFrom(bytes));
  } catch (cause) {
    throw new Refusal('The saved state is damaged.', { cause });
  }
}
