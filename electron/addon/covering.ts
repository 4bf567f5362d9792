/** The typed face of native/binding/covering_space.cpp and covering_fields.cpp. */
import type { Field, Goal, Placement } from '../api/covering.ts';
import type { Backend } from '../api/devices.ts';

export interface NativeCell {
  readonly axes: readonly number[];
  readonly radius: number;
  /** The name of a shipped metric, or the path of a shared library. */
  readonly plugin: string;
}

/** Any axis can be reflected. These are worked out from the plugin's costs, so they hold for every metric. */
export interface AxisFacts {
  readonly size: number;
  /** Whether it can be rotated. */
  readonly wraps: boolean;
  /** Whether its values can be permuted at will. */
  readonly flat: boolean;
  /** Axes of one kind can be swapped. */
  readonly kind: number;
}

export interface Space {
  readonly axes: readonly AxisFacts[];
  readonly points: number;
  /** No ball is larger. It is exact for the shipped metrics, and whenever every axis wraps. */
  readonly ballSize: number;
  /** That of the ball round the point 0, which under the shipped metrics is the smallest. */
  readonly cornerBallSize: number;
  /** No covering is smaller. */
  readonly fewestWords: number;
}

/** The bytes of each field, and of the tables and buffers that stay on the device. */
export type Footprint = Readonly<Record<Field | 'working', number>>;

export type Placements = Readonly<Record<Field, Exclude<Placement, 'auto'>>>;

export interface FieldOptions {
  readonly backend: Backend;
  readonly device: number;
  readonly threads: number;
  readonly goal: Goal;
  readonly multiplicity: number;
  readonly placement: Placements;
  /** Stand-ins for the two 31-bit primes, so that a small cell can test the second. */
  readonly primes?: readonly [number, number] | undefined;
}

/**
 * A word's gain is what adding it would take off the shortfall of a covering. For a packing it is the size of a ball
 * less the excess that it would add. A word's loss is the gain that it would have once it was removed.
 */
export type Measure = 'gain' | 'loss';

/** The points above a value, and those at it whose rank is below a cut. */
export interface Threshold {
  readonly value: number;
  readonly rankCut: number;
  /** With zero, a point's rank is its index. Otherwise it is a hash below `HASHED_RANKS`. */
  readonly salt: number;
}

export const HASHED_RANKS = 2 ** 40;
export const MAX_EXTRACTED = 2 ** 18;
export const MAX_OWNERS = 2 ** 19;

/** An operation that returns nothing only begins its work. native/covering/fields.hpp says what each answers. */
export interface NativeFields {
  size(): number;
  holds(word: number): boolean;
  /** In no order. */
  words(): Float64Array;
  add(words: Float64Array): void;
  remove(words: Float64Array): void;
  violation(): void;
  gather(measure: Measure, points: Float64Array): void;
  ownedLosses(words: Float64Array): void;
  drift(words: Float64Array): void;
  map(measure: Measure): void;
  maximum(): void;
  histogram(field: Field, lowest: number, widthBits: number, bins: number): void;
  extract(threshold: Threshold, capacity: number): void;
  read(field: Field, points: Float64Array): void;
  /** Works for a few milliseconds. Returns the answer of the latest operation, or null if there is more to do. */
  advance(): Float64Array | null;
  close(): void;
}

export interface CoveringExports {
  describeSpace(cell: NativeCell): Space;
  fieldFootprint(cell: NativeCell): Footprint;
  readonly CoveringFields: new (cell: NativeCell, options: FieldOptions) => NativeFields;
}
