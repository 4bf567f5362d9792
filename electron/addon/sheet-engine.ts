/** The addon's sheet engine. */
import type { BackendChoice } from '../api/devices.ts';

/** One program, for a run of rows in one column. native/sheet/strip.hpp gives the layout of the arrays. */
export interface NativeStrip {
  readonly sheet: number;
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
  readonly code: Uint8Array;
  readonly constants: Float64Array;
  readonly ranges: Int32Array;
}

export interface NativeRun {
  /** If this is not all of the strips, the next is complete but for `deferredRows`, and the rest must run again. */
  readonly completed: number;
  readonly deferredRows: Int32Array;
  /** 1 for each strip that ran on the GPU. */
  readonly onGpu: Uint8Array;
}

/** A workbook's values, wherever they are, and the fast evaluators. Arrays of values hold NaN boxes. */
export interface SheetEngine {
  /** Null for a blank; undefined for anything else that is not a number. */
  number(sheet: number, column: number, row: number): number | null | undefined;
  /** Column after column. */
  read(sheet: number, left: number, right: number, top: number, bottom: number, values: Float64Array): void;
  write(sheet: number, column: number, top: number, bottom: number, values: Float64Array): void;
  /** Repeats the first of `values`. */
  fill(sheet: number, column: number, top: number, bottom: number, values: Float64Array): void;
  /** Keeps the sheet's memory for refilling it, until `trim`. */
  clearSheet(sheet: number): void;
  trim(): void;
  /** Every row from this one on is blank. */
  filledEnd(sheet: number, column: number): number;
  setTextRanks(ranks: Uint32Array): void;
  /** Takes a left operand, a right one and their result for each. Returns how many were new. */
  learnConcatenations(values: Float64Array): number;
  /** Drops the ranks and the concatenations. */
  forgetTexts(): void;
  run(strips: readonly NativeStrip[]): NativeRun;
  /** Runs strips of the same rows one row at a time, and returns how many rows were done before a deferral. */
  sweep(strips: readonly NativeStrip[], upward: boolean): number;
  /** The architecture is zero until a GPU is in use. `loss` says why the GPU was given up, or is empty. */
  gpuStatus(): { kernelArchitecture: number; loss: string };
  close(): void;
}

export interface SheetExports {
  readonly SheetEngine: new (backend: BackendChoice, device: number, threads: number) => SheetEngine;
}
