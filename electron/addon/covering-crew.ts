/** The typed face of native/binding/covering_crew.cpp. native/covering/search explains each field. */
import type { Goal } from '../api/covering.ts';
import type { NativeCell } from './covering.ts';

export const MAX_EXHAUSTIVE_POINTS = 1024;
/** A trial needs this much for each point of the space, or for each coset if it has translations. */
export const BYTES_PER_NODE = 16;

/** Takes the digit d on axis i to the digit `values[i][d]` on axis `coordinates[i]`. */
export interface Isometry {
  readonly coordinates: readonly number[];
  readonly values: readonly (readonly number[])[];
}

/** A cyclic factor of an axis, of prime-power order. Its generator adds `weight` to the digit. */
export interface Factor {
  readonly axis: number;
  readonly order: number;
  readonly weight: number;
}

/** A coordinate for each factor. */
export type Vector = readonly number[];

export interface Translations {
  readonly factors: readonly Factor[];
  readonly generators: readonly Vector[];
  readonly scalars: readonly Isometry[];
  readonly order: number;
  readonly tunings: number;
  readonly loose: readonly number[];
}

export interface Group {
  readonly generators: readonly Isometry[];
  readonly translations: Translations | null;
}

export interface Trial extends Group {
  readonly seed: number;
  readonly dissolves: boolean;
  readonly start: Float64Array;
  readonly patience: number;
  readonly mostWork: number;
  readonly target: number;
  readonly longestList: number;
  readonly bytes: number;
}

export interface Exhaustion {
  readonly seed: number;
  readonly generators: readonly Isometry[];
  readonly size: number;
  readonly path: readonly number[];
  readonly work: number;
}

interface Report {
  readonly id: number;
  /** A unit is about a nanosecond of one core. */
  readonly work: number;
  readonly words: Float64Array;
}

export interface Finding extends Report {
  readonly size: number;
  readonly order: number;
  readonly moves: number;
  readonly translations: readonly Vector[];
}

export interface Exhausted extends Report {
  readonly complete: boolean;
  readonly path: number[];
  readonly nodes: number;
}

export interface NativeCrew {
  attempt(id: number, trial: Trial): void;
  exhaust(id: number, exhaustion: Exhaustion): void;
  take(waitMs: number, inOrder: boolean): Finding | Exhausted | null;
  /** Makes every task end as soon as it has something to show. */
  hurry(): void;
  /** Abandons the tasks and joins the threads. */
  close(): void;
}

export interface CoveringCrewExports {
  readonly CoveringCrew: new (
    cell: NativeCell,
    options: { multiplicity: number; goal: Goal; threads: number },
  ) => NativeCrew;
}
