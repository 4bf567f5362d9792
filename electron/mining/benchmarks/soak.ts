/** Mines for a long time, and watches whether the rate holds and the memory stays flat. */
import { setTimeout as sleep } from 'node:timers/promises';
import { addon } from '../../addon/addon.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { gpuUuid } from '../../devices/inventory.ts';
import { residentBytesOf } from '../../platform/processes.ts';
import { Trial, ratesBetween } from './trial.ts';

/** For the cutoffs, the compiled code and the heap to settle. */
const WARM_UP_SECONDS = 10;

const MOST_RATE_DEVIATION = 0.02;
/** A garbage-collected heap rises and falls by about this much. */
const MOST_MEMORY_GROWTH = 0.05;

/** Whatever the system does not tell is null. */
export interface SoakSample {
  readonly seconds: number;
  readonly saltsPerSecond: number;
  readonly jobsPerSecond: number;
  readonly hitsPerSecond: number;
  readonly watts: number | null;
  readonly megahertz: number | null;
  readonly celsius: number | null;
  readonly deviceBytes: number | null;
  readonly hostBytes: number | null;
}

export interface SoakVerdict {
  /** The furthest that a sample's salts a second lie from their mean, as a share of it. */
  readonly rateDeviation: number;
  /** From the peak of the first half of the samples to that of the second, as shares. */
  readonly deviceGrowth: number | null;
  readonly hostGrowth: number | null;
  readonly steady: boolean;
}

export function judgeSoak(samples: readonly SoakSample[]): SoakVerdict {
  const rates = samples.map(({ saltsPerSecond }) => saltsPerSecond);
  const mean = rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  const rateDeviation = mean > 0 ? rates.reduce((most, rate) => Math.max(most, Math.abs(rate / mean - 1)), 0) : 1;
  const growthOf = (name: 'deviceBytes' | 'hostBytes'): number | null => {
    const peak = (some: readonly SoakSample[]): number => some.reduce((most, one) => Math.max(most, one[name] ?? 0), 0);
    const half = Math.ceil(samples.length / 2);
    const [early, late] = [peak(samples.slice(0, half)), peak(samples.slice(half))];
    return early > 0 && late > 0 ? late / early - 1 : null;
  };
  const [deviceGrowth, hostGrowth] = [growthOf('deviceBytes'), growthOf('hostBytes')];
  const flat = Math.max(deviceGrowth ?? 0, hostGrowth ?? 0) <= MOST_MEMORY_GROWTH;
  return { rateDeviation, deviceGrowth, hostGrowth, steady: flat && rateDeviation <= MOST_RATE_DEVIATION };
}

async function readDevice(
  compute: ComputeOptions,
): Promise<Pick<SoakSample, 'watts' | 'megahertz' | 'celsius' | 'deviceBytes'>> {
  const uuid = gpuUuid(compute);
  if (uuid === null) return { watts: null, megahertz: null, celsius: null, deviceBytes: null };
  const { milliwatts, megahertz, celsius, freeBytes, totalBytes } = await addon().sampleGpu(uuid, 0n);
  return {
    watts: milliwatts === null ? null : milliwatts / 1000,
    megahertz,
    celsius,
    deviceBytes: freeBytes === null || totalBytes === null ? null : totalBytes - freeBytes,
  };
}

/** Yields a sample at the end of each interval, for as long as it is asked. */
export async function* soak(compute: ComputeOptions, intervalSeconds: number): AsyncGenerator<SoakSample> {
  await using trial = await Trial.start(compute);
  await trial.working();
  await sleep(1000 * Math.min(WARM_UP_SECONDS, intervalSeconds));
  const start = await trial.read();
  for (let [last, count] = [start, 1]; ; count++) {
    await sleep(1000 * (start.seconds + count * intervalSeconds) - performance.now());
    const now = await trial.read();
    const { salts, results, hits } = ratesBetween(last, now);
    last = now;
    yield {
      seconds: now.seconds - start.seconds,
      saltsPerSecond: salts,
      jobsPerSecond: results,
      hitsPerSecond: hits,
      ...(await readDevice(compute)),
      hostBytes: residentBytesOf(trial.pid) ?? null,
    };
  }
}
