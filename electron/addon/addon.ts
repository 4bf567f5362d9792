/** The one door to native code. native/binding checks every argument again. */
import { createRequire } from 'node:module';
import { distPath } from '../platform/paths.ts';
import type { CoveringCrewExports } from './covering-crew.ts';
import type { CoveringExports } from './covering.ts';
import type { IsingExports } from './ising.ts';
import type { GpuSample } from './nvml.ts';
import type { MiningExports } from './mining.ts';
import type { SheetExports } from './sheet-engine.ts';
import type { TaskGraphClass } from './task-graph.ts';
import type { VerifierClass } from './verifier.ts';

export interface NativeGpu {
  readonly name: string;
  readonly memoryBytes: number;
  readonly sharedMemoryBytes: number;
  readonly major: number;
  readonly minor: number;
  readonly multiprocessors: number;
  readonly watchdog: boolean;
  readonly uuid: string;
}

interface Addon extends CoveringCrewExports, CoveringExports, IsingExports, MiningExports, SheetExports {
  findGpus(): { found: NativeGpu[]; driverCuda: number; absence: string; constrained: boolean };
  freeGpuMemory(device: number): number;
  /** Destroys this process's CUDA context. False, with nothing done, while an engine is using it. */
  releaseGpu(device: number): boolean;
  /** Takes memory until the process ends. */
  occupyGpuMemory(device: number, mebibytes: number): void;
  /** With the loads that are stamped later than `since`. It creates no CUDA context. */
  sampleGpu(uuid: string, since: bigint): Promise<GpuSample>;
  driverVersion(): string;
  vectorExtension(): string;
  readonly TaskGraph: TaskGraphClass;
  readonly Verifier: VerifierClass;
}

let loaded: Addon | undefined;

export function addon(): Addon {
  // The variable names another build, such as the one with sanitizers.
  return (loaded ??= createRequire(import.meta.url)(
    process.env.WARPSHEET_ADDON ?? distPath('warpsheet.node'),
  ) as Addon);
}

/** Undefined in a process that has run no native code, and so holds nothing on a GPU. */
export const loadedAddon = (): Addon | undefined => loaded;

/** Whether the GPU refused work while staying sound. Any other failure of it poisons the process. */
export const isGpuUnavailable = (error: unknown): error is Error =>
  error instanceof Error && 'code' in error && error.code === 'GPU_UNAVAILABLE';
