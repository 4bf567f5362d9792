/** The one door to native code. native/binding checks every argument again. */
import { createRequire } from 'node:module';
import type { BackendChoice } from '../api/devices.ts';
import { distPath } from '../platform/paths.ts';

export interface NativeGpu {
  readonly name: string;
  readonly memoryBytes: number;
  readonly sharedMemoryBytes: number;
  readonly major: number;
  readonly minor: number;
  readonly multiprocessors: number;
  readonly watchdog: boolean;
}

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

interface Addon {
  findGpus(): { found: NativeGpu[]; driverCuda: number; absence: string; constrained: boolean };
  freeGpuMemory(device: number): number;
  driverVersion(): string;
  vectorExtension(): string;
  readonly SheetEngine: new (backend: BackendChoice, device: number, threads: number) => SheetEngine;
}

let loaded: Addon | undefined;

export function addon(): Addon {
  return (loaded ??= createRequire(import.meta.url)(distPath('warpsheet.node')) as Addon);
}

/** Whether the GPU refused work while staying sound. Any other failure of it poisons the process. */
export const isGpuUnavailable = (error: unknown): error is Error =>
  error instanceof Error && 'code' in error && error.code === 'GPU_UNAVAILABLE';
