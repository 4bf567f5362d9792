/** How miners and solver jobs give way. docs/yielding.md explains it. Loads and shares are percentages. */
import { z } from 'zod';
import type { MinerStatus } from './mining.ts';

export const yieldSettings = z.object({
  /** The load from other programs above which to give way. At 100, no load is too much. */
  ceiling: z.int().min(1).max(100),
  /** The share of a GPU's memory that is left free. */
  reserve: z.int().min(0).max(90),
  /** In degrees Celsius, or null for none. */
  temperatureLimit: z.int().min(40).max(110).nullable(),
  /** Whether miners wait until the user has been away for `idleMinutes`. */
  onlyWhenIdle: z.boolean(),
  idleMinutes: z.number().positive().max(1440),
});
export type YieldSettings = z.infer<typeof yieldSettings>;

export const DEFAULT_YIELD_SETTINGS: YieldSettings = {
  ceiling: 25,
  reserve: 5,
  temperatureLimit: 85,
  onlyWhenIdle: false,
  idleMinutes: 5,
};

/** From the mildest. `paused` frees the processors, and `released` the memory too. Work goes on from where it stood. */
export const HOLDS = ['running', 'paused', 'released'] as const;
export type Hold = (typeof HOLDS)[number];

/** Each cause, with the words for what is being given way to. */
export const YIELD_CAUSES = {
  edit: 'an edit of the sheet',
  job: 'a solver job',
  load: 'another program’s load',
  newcomer: 'a program that has just opened the GPU',
  look: 'a measurement of other programs',
  memory: 'another program’s need for memory',
  temperature: 'the temperature limit',
  user: 'your use of the computer',
} as const;
export type YieldCause = keyof typeof YIELD_CAUSES;

export const yielding = z.object({
  hold: z.enum(HOLDS).exclude(['running']),
  cause: z.enum(Object.keys(YIELD_CAUSES) as YieldCause[]),
  /** A sentence with the figures behind it. */
  reason: z.string().max(300),
});
export type Yielding = z.infer<typeof yielding>;

/** What the user has asked of a miner. A parked one holds nothing on its device, and stays connected. */
export const MINER_WISHES = ['running', 'paused', 'parked'] as const;
export type MinerWish = (typeof MINER_WISHES)[number];

export interface Miner {
  /** Lasts as long as its process. */
  readonly id: string;
  readonly pid: number;
  readonly wish: MinerWish;
  /** Null unless it wishes to run and is giving way. */
  readonly yielding: Yielding | null;
  readonly status: MinerStatus;
}

/** Whose load is held against the ceiling: that of each other process, that of the whole device, or none. */
export type Attribution = 'process' | 'device' | 'unavailable';

export const ATTRIBUTION_NOTES: Readonly<Record<Attribution, string>> = {
  process: 'The driver reports the load of each program, and Warpsheet’s own is left out.',
  device:
    'The driver cannot say which program causes the load, as in a container or WSL2. ' +
    'The whole GPU’s load is used, and only while another program has the GPU open.',
  unavailable: 'The driver does not say who else uses the GPU, so other programs are not given way to.',
};

/** A figure that the driver does not give is null, never zero. */
export interface GpuReadings {
  readonly device: number;
  readonly attribution: Attribution;
  /** Of the whole GPU. */
  readonly load: number | null;
  /** Of other programs, over the last two seconds. While they share the GPU with us it shows less than they want. */
  readonly otherLoad: number | null;
  /** How many other programs have the GPU open. */
  readonly others: number | null;
  readonly memory: { readonly freeBytes: number; readonly totalBytes: number } | null;
  readonly watts: number | null;
  /** Of the multiprocessors. */
  readonly megahertz: number | null;
  readonly celsius: number | null;
}

/** One stretch of giving way to one cause. Times are milliseconds since 1970. */
export interface Yield extends Yielding {
  readonly kind: 'miner' | 'job';
  /** The miner's label, or the job's id. */
  readonly who: string;
  readonly from: number;
  /** Null while it lasts. */
  readonly until: number | null;
}
