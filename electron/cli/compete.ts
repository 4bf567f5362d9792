/** Another program that wants the GPU, for trying and timing how miners and jobs give way. It joins no home. */
import { createInterface } from 'node:readline';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { addon, isGpuUnavailable } from '../addon/addon.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { inventory, settleBackend } from '../devices/inventory.ts';
import { resourcesOf } from '../ising/footprint.ts';
import { UNIT, randomBatch, regularGraph } from '../ising/generated.ts';
import { Sampler, samplerOptions } from '../ising/sampler.ts';
import { finish } from '../platform/work.ts';
import { Random } from '../workbook/numeric/random.ts';

export interface CompeteOptions extends ComputeOptions {
  /** Both are percentages. */
  readonly load: number;
  readonly memory: number;
}

/** One line of the output. Times are milliseconds since 1970. */
export type CompetitorEvent =
  | { readonly event: 'wants'; readonly at: number }
  | { readonly event: 'worked'; readonly at: number; readonly from: number; readonly launches: number };

/** Each launch fills the GPU for a few milliseconds, and is waited for. */
const SPINS = 2048;
const BETAS = new Float64Array(128).fill(0.5);
const REPORT_MS = 100;
const MEMORY_PATIENCE_MS = 10_000;

const now = (): number => performance.timeOrigin + performance.now();
const say = (event: CompetitorEvent): void => console.log(JSON.stringify(event));

async function occupy(device: number, percent: number): Promise<void> {
  const mebibytes = Math.ceil((inventory().gpus[device]!.memoryBytes * percent) / 100 / 2 ** 20);
  for (const deadline = now() + MEMORY_PATIENCE_MS; now() < deadline;) {
    try {
      addon().occupyGpuMemory(device, mebibytes);
      return;
    } catch (error) {
      if (!isGpuUnavailable(error)) throw error;
    }
    await delay(20);
  }
  throw new Refusal(`The GPU does not have ${percent}% of its memory free.`);
}

/** Runs until it is ended. The lines `rest` and `work` on stdin stop and start its work, and its context stays. */
export async function compete({ device, load, memory }: CompeteOptions): Promise<never> {
  const resources = resourcesOf(settleBackend({ backend: 'cuda', device }));
  const random = new Random(1);
  const batch = randomBatch(regularGraph(SPINS, 20, random), UNIT, random, resources.instances);

  say({ event: 'wants', at: now() });
  if (memory > 0) await occupy(device, memory);
  using sampler = new Sampler(batch, samplerOptions(resources, { method: 'msa', tier: 'shared', reads: 128, seed: 1 }));
  finish(sampler.startAtRandom(0));

  const mood = { isResting: false };
  createInterface(process.stdin).on('line', (line) => {
    if (line === 'work') say({ event: 'wants', at: now() });
    mood.isResting = line === 'rest';
  });
  const timer = new Int32Array(new SharedArrayBuffer(4));
  for (let fastestMs = Infinity; ;) {
    while (mood.isResting) await delay(5);
    const from = now();
    let launches = 0;
    for (; now() - from < REPORT_MS; launches++) {
      const began = now();
      sampler.native.sweep(1, BETAS, 0, SPINS);
      fastestMs = Math.min(fastestMs, now() - began);
      if (load < 100) Atomics.wait(timer, 0, 0, (fastestMs * (100 - load)) / load);
    }
    say({ event: 'worked', at: now(), from, launches });
    await nextTurn();
  }
}
