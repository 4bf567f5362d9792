/** The typed face of native/binding/covering_space.cpp and covering_fields.cpp. */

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
  /** No covering is smaller. */
  readonly fewestWords: number;
}

export interface CoveringExports {
  describeSpace(cell: NativeCell): Space;
}
