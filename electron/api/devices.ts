import { z } from 'zod';
import { spread, type Spread } from './cluster.ts';

export const backendChoice = z.enum(['auto', 'cpu', 'cuda']);
export type BackendChoice = z.infer<typeof backendChoice>;
export type Backend = 'cpu' | 'cuda';

/** Where to compute. `auto` may fall back to the CPU; `cuda` never does. */
export interface ComputeOptions {
  readonly backend: BackendChoice;
  readonly device: number;
  /** Makes a campaign of a solve or a covering search. */
  readonly spread?: Spread;
  /** Why it is `cpu`, where that was not the user's choice. */
  readonly cpuReason?: string | null;
}

export const computeOptions = z.object({
  backend: backendChoice,
  device: z.int().min(0).max(1023),
  spread: spread.optional(),
});

export interface Gpu {
  readonly index: number;
  readonly name: string;
  readonly memoryBytes: number;
  /** Such as "9.0". */
  readonly computeCapability: string;
  readonly multiprocessors: number;
  readonly sharedMemoryBytes: number;
  /** Whether a display watchdog ends long kernels. */
  readonly watchdog: boolean;
}

export interface Inventory {
  readonly cpu: { readonly name: string; readonly threads: number; readonly vectors: string };
  readonly gpus: readonly Gpu[];
  /** The NVIDIA driver's version and the newest CUDA it runs; null without a driver. */
  readonly driver: { readonly version: string; readonly cuda: string } | null;
  /** A sentence on why no GPU can be used; null when one can. */
  readonly cpuReason: string | null;
  /** Whether the constrained profile is forced. */
  readonly constrained: boolean;
}
