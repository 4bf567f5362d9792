/** What a field can mean. */
import type { Scalar } from '../../values/scalar.ts';

export interface Reading {
  readonly value: Scalar;
  readonly format?: string;
}

/** The two things on which countries differ, with the two answers to each. */
export const CONVENTIONS = {
  decimalMark: ['point', 'comma'],
  dateOrder: ['day-first', 'month-first'],
} as const;

export type Convention = keyof typeof CONVENTIONS;

/** A place in a convention's answers. */
export type Answer = 0 | 1;

/**
 * A field whose meaning depends on a convention, read under each answer. With one reading, as `31/01/2024` has, it is
 * evidence for that answer. With two, as `01/02/2024` has, it needs evidence from elsewhere.
 */
export interface Fork {
  readonly convention: Convention;
  readonly readings: readonly [Reading | undefined, Reading | undefined];
}

export const isFork = (meaning: Reading | Fork): meaning is Fork => 'convention' in meaning;

export function fork(convention: Convention, first?: Reading, second?: Reading): Fork | undefined {
  return (first ?? second) ? { convention, readings: [first, second] } : undefined;
}
