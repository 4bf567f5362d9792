/** Opens a miner's driver, in every mode that needs one. */
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../api/refusal.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Driver, DriverOptions } from '../driver/driver.ts';
import { DRIVER_LIMITS } from '../driver/limits.ts';
import { openDriver } from '../driver/open.ts';
import { MILLI } from '../wire/coefficients.ts';
import type { Identity } from './capabilities.ts';
import { ExitCode, MinerExit } from './exit.ts';
import type { Log } from './log.ts';

const DEFAULT_SCORE_THREADS = 4;
const MAX_SCORE_THREADS = 256;

/** A device that has failed may never finish closing, and the exit frees it anyway. */
const CLOSE_LIMIT_MS = 2000;

export interface DeviceOptions extends Identity, Pick<DriverOptions, 'impatient'> {
  readonly device: number;
  readonly stall?: DriverOptions['stall'];
  readonly log: Log;
}

export function scoreThreads(env = process.env): number {
  const asked = Number(env.QUIP_SCORE_THREADS);
  return Number.isInteger(asked) && asked >= 1 ? Math.min(asked, MAX_SCORE_THREADS) : DEFAULT_SCORE_THREADS;
}

function open({ algorithm, backend, device, maxNodes = 0, stall = {}, impatient, log }: DeviceOptions): Driver {
  if (maxNodes > DRIVER_LIMITS.maxNodes) {
    const limit = counted(DRIVER_LIMITS.maxNodes);
    throw new MinerExit(ExitCode.noDevice, `The device cannot hold ${counted(maxNodes)} nodes: its limit is ${limit}.`);
  }
  try {
    return openDriver({ algorithm, compute: { backend, device }, scoreThreads: scoreThreads(), stall, impatient, log });
  } catch (error) {
    throw new MinerExit(ExitCode.noDevice, messageOf(error));
  }
}

/** A driver takes nothing on its device until it has work, so only work shows that the device can be used. */
async function checkDevice(driver: Driver): Promise<void> {
  const graph = { nodes: 2, heads: Uint32Array.of(0), tails: Uint32Array.of(1) };
  const model = { graph, fields: new Int32Array(2), couplings: Int32Array.of(MILLI) };
  try {
    await driver.sample(model, { reads: 1, sweeps: 1, sweepsPerBeta: 1, seed: 0n }, new AbortController().signal);
  } catch (error) {
    throw new MinerExit(ExitCode.noDevice, `${driver.deviceName} cannot run: ${messageOf(error)}`);
  }
}

export async function withDriver<T>(options: DeviceOptions, work: (driver: Driver) => T | Promise<T>): Promise<T> {
  const driver = open(options);
  try {
    return await work(driver);
  } finally {
    const closed = Promise.resolve(driver[Symbol.asyncDispose]()).catch((error: unknown) =>
      options.log('warn', `The device did not close: ${messageOf(error)}`),
    );
    await Promise.race([closed, delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
  }
}

/** For work that someone is waiting for: the device is tried first, and nothing waits for its memory. */
export const withCheckedDriver = <T>(options: DeviceOptions, work: (driver: Driver) => T | Promise<T>): Promise<T> =>
  withDriver({ ...options, impatient: true }, async (driver) => {
    await checkDevice(driver);
    return work(driver);
  });
