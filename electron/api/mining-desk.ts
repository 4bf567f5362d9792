/** What a client may ask about mining, and what it is told. docs/mining.md explains the figures. */
import { z } from 'zod';
import { computeOptions } from './devices.ts';
import { DRIVER_BUCKETS, MINER_ALGORITHMS } from './mining.ts';
import {
  MINER_WISHES,
  YIELD_CAUSES,
  yieldSettings,
  type GpuReadings,
  type Miner,
  type Yield,
  type YieldSettings,
} from './yielding.ts';

/** Work ends in bursts, so a rate is taken over this long. */
export const PACE_SECONDS = 5;
export const HISTORY_SECONDS = 600;

export const RATES = ['jobs', 'salts', 'hits'] as const;
export type Rate = (typeof RATES)[number];

export const BUDGET_SHARES = [...DRIVER_BUCKETS, 'unaccounted'] as const;
export type BudgetShare = (typeof BUDGET_SHARES)[number];

const minerId = z.string().max(64);
const algorithm = z.enum(MINER_ALGORITHMS);

const practice = z.object({ algorithm, compute: computeOptions });
export type PracticeRequest = z.infer<typeof practice>;

export const miningRequests = {
  'mining.detail': z.object({ id: minerId.optional() }),
  /** Answers once the new miner is listed, or has been stopped. */
  'mining.practise': practice,
  'mining.endPractice': z.object({}),
  /** With no id it means every miner. The app's own practice is ended, not parked. */
  'mining.steer': z.object({ id: minerId.optional(), wish: z.enum(MINER_WISHES) }),
  'mining.configure': yieldSettings.partial(),
  /** The lines of a coordinator's configuration that make it start our miner. */
  'mining.snippet': z.object({ algorithm }),
};

export interface MiningResults {
  'mining.detail': MiningDetail;
  'mining.practise': null;
  'mining.endPractice': null;
  'mining.steer': null;
  'mining.configure': null;
  'mining.snippet': { toml: string };
}

/** Counts a second, and shares of the driver's time that add up to one. */
export interface Pace extends Readonly<Record<Rate, number>> {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly budget: Readonly<Record<BudgetShare, number>>;
}

export interface ListedMiner extends Miner {
  /** Whether it is the practice that this app started. */
  readonly isOwn: boolean;
  /** Null until it has been heard from twice. */
  readonly pace: Pace | null;
}

export interface MiningState {
  readonly miners: readonly ListedMiner[];
  readonly practice: 'off' | 'starting' | 'on';
  readonly settings: YieldSettings;
}

export interface MiningDetail {
  /** By the app's clock, which need not be the client's. */
  readonly now: number;
  /** Of the miner that was named, oldest first. */
  readonly history: readonly Pace[];
  readonly gpus: readonly GpuReadings[];
  readonly yields: readonly Yield[];
}

/** From the busiest. */
export const ACTIVITIES = {
  mining: 'Mining',
  waiting: 'Waiting for work',
  yielding: 'Giving way',
  paused: 'Paused',
  parked: 'Stopped',
} as const;
export type Activity = keyof typeof ACTIVITIES;

export function activityOf({ wish, yielding, status, pace }: ListedMiner): Activity {
  if (wish !== 'running') return wish;
  if (yielding) return 'yielding';
  return status.driver.open > 0 || pace?.jobs || pace?.salts ? 'mining' : 'waiting';
}

export const isPractice = ({ status }: Miner): boolean => status.coordinator === null;

/** All miners in a few words, for the status bar and the tray. Undefined when there are none. */
export function summaryOf(miners: readonly ListedMiner[]): { activity: Activity; text: string } | undefined {
  const rank = (miner: ListedMiner) => Object.keys(ACTIVITIES).indexOf(activityOf(miner));
  const [busiest] = miners.toSorted((a, b) => rank(a) - rank(b));
  if (!busiest) return undefined;
  const activity = activityOf(busiest);
  const subject = miners.filter((miner) => activityOf(miner) === activity).every(isPractice)
    ? 'Practice mining'
    : 'Mining';
  const predicate = {
    mining: 'is on',
    waiting: 'is waiting for work',
    yielding: `gives way to ${YIELD_CAUSES[busiest.yielding?.cause ?? 'load']}`,
    paused: 'is paused',
    parked: 'is stopped',
  }[activity];
  return { activity, text: `${subject} ${predicate}` };
}
