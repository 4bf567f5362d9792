/** The check of a code against its whole space, a range of slabs at a time. native/verifier/verifier.hpp explains it. */
import type { Metric } from '../api/covering.ts';

export const MAX_DILATED_RADIUS = 16;
export const SLABS_PER_GROUP = 64;
export const MAX_EXAMPLES = 10;

export interface Tally {
  /** Points with no word near them, and with one. */
  readonly bare: number;
  readonly once: number;
  /** Points with fewer words near them than the least, or more than the most. */
  readonly faults: number;
  readonly largest: number;
  /** The first faults. */
  readonly examples: readonly number[];
}

export interface NativeVerifier {
  readonly slabs: number;
  count(first: number, end: number, threads: number, least: number, most: number): Tally;
  covers(first: number, end: number, threads: number): boolean;
  close(): void;
}

/** The words are in rising order. */
export type VerifierClass = new (
  metric: Metric,
  axes: readonly number[],
  radius: number,
  words: Float64Array,
) => NativeVerifier;
