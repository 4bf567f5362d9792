/** Where the driver's time went, a window at a time. When the rate falls, look for the share that grew. */
import { appendFileSync } from 'node:fs';
import { DRIVER_BUCKETS, type DriverBucket } from '../../api/mining.ts';
import { messageOf } from '../../api/refusal.ts';
import type { Log } from './log.ts';

const DEFAULT_WINDOW_SECONDS = 60;
const MAX_WINDOW_SECONDS = 86_400;

/** As the network's own miners print them, so that what reads their logs reads ours. */
const SHORT_NAMES: Partial<Record<string, string>> = { upload: 'ul', download: 'dl', unaccounted: 'unacct' };

/** Counts since the start. */
export interface Reading {
  readonly uptimeSeconds: number;
  readonly attempts: number;
  readonly seconds: Readonly<Record<DriverBucket, number>>;
}

interface BudgetWindow {
  readonly window: number;
  readonly uptimeSeconds: number;
  readonly seconds: number;
  readonly attemptsPerSecond: number;
  readonly percent: Readonly<Record<DriverBucket | 'unaccounted', number>>;
}

const rounded = (value: number): number => Math.round(1000 * value) / 1000;

/** The fraction of `seconds` that went to each bucket, between two readings of their totals. */
export function budgetShares(from: Reading['seconds'], to: Reading['seconds'], seconds: number): [string, number][] {
  const spent = DRIVER_BUCKETS.map((name) => [name, Math.max(0, to[name] - from[name])] as const);
  const claimed = spent.reduce((sum, [, time]) => sum + time, 0);
  // A stretch is booked when it ends, so the buckets may claim more than the window.
  const whole = Math.max(seconds, claimed);
  return [...spent, ['unaccounted', whole - claimed] as const].map(([name, time]) => [name, time / whole]);
}

function budgetWindow(window: number, from: Reading, to: Reading): BudgetWindow {
  const seconds = to.uptimeSeconds - from.uptimeSeconds;
  const percent = budgetShares(from.seconds, to.seconds, seconds).map(([name, share]) => [name, rounded(100 * share)]);
  return {
    window,
    uptimeSeconds: rounded(to.uptimeSeconds),
    seconds: rounded(seconds),
    attemptsPerSecond: rounded((to.attempts - from.attempts) / seconds),
    percent: Object.fromEntries(percent) as BudgetWindow['percent'],
  };
}

function budgetLine({ window, uptimeSeconds, attemptsPerSecond, percent }: BudgetWindow): string {
  const shares = Object.entries(percent).map(([name, share]) => `${SHORT_NAMES[name] ?? name}=${share.toFixed(1)}%`);
  const minutes = (uptimeSeconds / 60).toFixed(1);
  return `[budget] win=${window} up=${minutes}min att/s=${attemptsPerSecond.toFixed(2)} | ${shares.join(' ')}`;
}

/** Does nothing unless QUIP_DRIVER_BUDGET is 1. */
export function reportBudget(read: () => Reading, log: Log, env = process.env): Disposable | undefined {
  if (env.QUIP_DRIVER_BUDGET !== '1') return undefined;
  let period = Number(env.QUIP_DRIVER_BUDGET_WINDOW ?? DEFAULT_WINDOW_SECONDS);
  if (!(period >= 0.01 && period <= MAX_WINDOW_SECONDS)) {
    log('warn', `QUIP_DRIVER_BUDGET_WINDOW is ignored: it must be from 0.01 to ${MAX_WINDOW_SECONDS} seconds.`);
    period = DEFAULT_WINDOW_SECONDS;
  }
  const path = env.QUIP_DRIVER_BUDGET_OUT;
  let windows = 0;
  let last = read();
  return setInterval(() => {
    const window = budgetWindow(++windows, last, (last = read()));
    log('info', budgetLine(window));
    try {
      if (path) appendFileSync(path, `${JSON.stringify(window)}\n`);
    } catch (error) {
      log('warn', `The budget could not be saved: ${messageOf(error)}`);
    }
  }, 1000 * period).unref();
}
