/** Settings, progress and capacity of the Ising solvers. docs/solvers.md explains each. */
import { z } from 'zod';
import type { Backend } from './devices.ts';
import type { Distribution, Sense } from './jobs.ts';

export type { Distribution, Sense };

export const ALGORITHMS = ['sa', 'gibbs', 'msa', 'pt'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

export const PRECISIONS = ['binary', 'int8', 'int32', 'float32'] as const;
export type Precision = (typeof PRECISIONS)[number];

export const GRAPH_FAMILIES = ['degree20', 'degree60', 'complete'] as const;
export type GraphFamily = (typeof GRAPH_FAMILIES)[number];

/** Sparse with the spins in shared memory, sparse with them in the device's main memory, or a full matrix. */
export type Tier = 'shared' | 'spill' | 'dense';

const count = (highest: number) => z.int().min(1).max(highest);
const beta = z.number().positive();

/** Whatever is left out is chosen from the model and the device. */
export const solverSettings = z.strictObject({
  algorithm: z.enum(['auto', ...ALGORITHMS]).default('auto'),
  /** Overrides the model's own. */
  sense: z.enum(['min', 'max']).optional(),
  /** How many states are annealed side by side. */
  reads: count(2 ** 24).optional(),
  /** Of each round. Left out, each round is longer than the last. */
  sweeps: count(2 ** 40).optional(),
  /** For `pt`, the sweeps between exchanges. */
  sweepsPerBeta: count(2 ** 20).optional(),
  /** How many times the reads start afresh. Left out, it is once if `sweeps` is given, and else as time allows. */
  rounds: count(2 ** 30).optional(),
  schedule: z.enum(['geometric', 'linear']).default('geometric'),
  /** The first and last inverse temperature, per unit of the objective. */
  betaRange: z
    .tuple([beta, beta])
    .refine(([first, last]) => first <= last, 'The first beta must not be above the last.')
    .optional(),
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .default(0),
  /** A 0 or 1 for each variable, in the model's order, with 0 for a spin of -1. The reads take them in turn. */
  startStates: z
    .array(z.string().regex(/^[01]*$/, 'A start state holds only the digits 0 and 1.'))
    .min(1)
    .optional(),
  /** Seconds of solving, those before a resume included. */
  timeLimit: z.number().positive().max(1e9).optional(),
  /** An objective that is good enough to stop at. */
  target: z.number().optional(),
  /** Refuses a model whose coefficients the kernels would have to round. */
  exact: z.boolean().default(false),
  /** Refuses a model with more variables. */
  maxNodes: count(2 ** 31).optional(),
});
export type SolverSettings = z.infer<typeof solverSettings>;

/** How a model will be solved. */
export interface SolverPlan {
  readonly backend: Backend;
  /** A sentence on why the GPU is not used; null when it is. */
  readonly cpuReason: string | null;
  readonly algorithm: Algorithm;
  readonly precision: Precision;
  /** False if the kernels see rounded coefficients. Reported objectives are exact either way. */
  readonly exact: boolean;
  readonly tier: Tier;
  readonly variables: number;
  readonly couplers: number;
  readonly reads: number;
  readonly bytes: number;
  readonly availableBytes: number;
}

export type FitCheck =
  | { readonly fits: true; readonly plan: SolverPlan }
  /** `reason` is the sentence that a solve would be refused with. */
  | { readonly fits: false; readonly reason: string };

/** `converged`: with no limit set, longer rounds kept ending at the same best. */
export type StopReason = 'target' | 'time' | 'rounds' | 'converged' | 'cancelled';

export interface SolverProgress {
  /** These count from the first start, across resumes. */
  readonly seconds: number;
  readonly updates: number;
  /** How many have ended. */
  readonly rounds: number;
  /** From 0 to 1. */
  readonly fraction: number;
  /** Null until the reads are first measured. */
  readonly distribution: Distribution | null;
}

/** The largest model of one precision and family. */
export interface CapacityCell {
  readonly precision: Precision;
  readonly family: GraphFamily;
  readonly variables: number;
  readonly couplers: number;
  readonly bytesPerInstance: number;
  readonly tier: Tier;
  /** Time for one update in this tier, over that in the device's first tier. Null unless measured. */
  readonly slowdown: number | null;
}

export interface CapacityGrid {
  readonly algorithm: Algorithm;
  /** Of all instances together. */
  readonly reads: number;
  readonly cells: readonly CapacityCell[];
}

export interface Capacity {
  readonly backend: Backend;
  readonly cpuReason: string | null;
  readonly device: string;
  readonly availableBytes: number;
  /** One for each multiprocessor or CPU thread. Each anneals its own reads of the one model. */
  readonly instances: number;
  readonly maxNodes: number | null;
  readonly grids: readonly CapacityGrid[];
}
