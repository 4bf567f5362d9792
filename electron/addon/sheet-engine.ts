/** The addon's sheet engine. */
import type { BackendChoice } from '../api/devices.ts';

/** A strip that is complete but for some rows, which are left to the reference. */
export interface Shortfall {
  readonly strip: number;
  readonly rows: Int32Array;
}

/** Where a strip ran. The lanes from `Streams` on are the GPU's streams. */
export const Lane = { Cpu: 0, Worker: 1, Streams: 2 } as const;
/** For each strip: its lane, and how many milliseconds before the end of the call it started and ended. */
export const TIMING_FIELDS = 3;

/** Which cells the resident worker keeps in shared memory. */
export const Caching = { DirtyOnly: 0, DirtyAndDependencies: 1, FullRow: 2 } as const;

export interface NativeWebProgram {
  readonly code: Uint8Array;
  readonly constants: Float64Array;
  readonly operandCount: number;
}

export interface NativeWeb {
  readonly programs: readonly NativeWebProgram[];
  readonly programOfNode: Uint32Array;
  /** A sheet, a column and a row for each node's own cell, and then for each of its operands. */
  readonly cells: Int32Array;
}

export interface NativeWebRun {
  readonly evaluated: number;
  readonly onGpu: boolean;
  /** Those of the evaluated that are left to the reference, each after those that it reads. */
  readonly deferredNodes: Uint32Array;
}

export interface WorkerCounts {
  readonly sent: number;
  readonly processed: number;
  readonly launches: number;
  readonly deaths: number;
  readonly resident: boolean;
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
  /** Fills `places` with those of the updates whose values were stored, by column and row, and returns their count. */
  merge(columns: Int32Array, updates: Float64Array, places: Uint32Array): number;
  /** Of the latest update merged into the cell, or zero. */
  stamp(sheet: number, column: number, row: number): bigint;
  forgetStamps(): void;
  setTextRanks(ranks: Uint32Array): void;
  /** Takes a left operand, a right one and their result for each. Returns how many were new. */
  learnConcatenations(values: Float64Array): number;
  /** Drops the ranks and the concatenations. */
  forgetTexts(): void;
  /** Runs packed strips as if in order. Those after a shortfall must be run again. It times as many as there is room for. */
  run(strips: Float64Array, timings?: Float64Array): Shortfall | undefined;
  /** Runs strips of the same rows one row at a time, and returns how many rows were done before a deferral. */
  sweep(strips: Float64Array, upward: boolean): number;
  /** Returns the number that names it. */
  addWeb(web: NativeWeb): number;
  removeWeb(web: number): void;
  isAcyclic(web: number): boolean;
  readersInWeb(
    web: number,
    sheet: number,
    left: number,
    right: number,
    top: number,
    bottom: number,
    limit: number,
  ): number[];
  runWeb(web: number): NativeWebRun;
  /** What has become of the WAIT edges between strips so far. */
  waitCounts(): { kept: number; dropped: number; demoted: number };
  /** For measuring the alternatives. With no caching given, the worker finds the quickest. */
  tune(reducesWaits: boolean, caching?: number): void;
  /** The architecture is zero until a GPU is in use. `loss` says why the GPU was given up, or is empty. */
  gpuStatus(): { kernelArchitecture: number; bytesDownloaded: number; loss: string; worker: WorkerCounts };
  close(): void;
}

/** The first two take that many updates. The last three befall the worker when it is next launched. */
export const RigAction = {
  EditCells: 0,
  SyncBatch: 1,
  NoOp: 2,
  Shutdown: 3,
  Pause: 4,
  RetireEarly: 5,
  Die: 6,
  Stall: 7,
} as const;

/** The GPU's resident worker and its merge, over one column and with no workbook around them. */
export interface SheetRig {
  /** Takes an action and a count of updates for each. Returns the most commands that were in the ring at once. */
  play(commands: Int32Array, updates: Float64Array): number;
  timeRoundTrips(seconds: Float64Array): void;
  /** Returns seconds. */
  merge(updates: Float64Array, aggregates: boolean): { onDevice: number; withTransfer: number };
  read(values: Float64Array, stamps: BigUint64Array): void;
  clear(): void;
  workerCounts(): WorkerCounts;
  close(): void;
}

export interface SheetExports {
  readonly SheetRig: new (device: number, cells: number) => SheetRig;
  readonly SheetEngine: new (backend: BackendChoice, device: number, threads: number) => SheetEngine;
}
