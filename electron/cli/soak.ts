import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { settleBackend } from '../devices/inventory.ts';
import { judgeSoak, soak as sampleSoak, type SoakSample } from '../mining/benchmarks/soak.ts';
import { report, type OutputOptions } from './output.ts';

export interface SoakOptions extends ComputeOptions, OutputOptions {
  readonly time: number;
  readonly interval: number;
}

const MEBIBYTE = 2 ** 20;

/** A heading, and the number of a sample's units in one of its own. */
const COLUMNS: Record<keyof SoakSample, readonly [string, number]> = {
  seconds: ['seconds', 1],
  saltsPerSecond: ['salts/s', 1],
  jobsPerSecond: ['jobs/s', 1],
  hitsPerSecond: ['hits/s', 1],
  watts: ['watts', 1],
  megahertz: ['MHz', 1],
  celsius: ['°C', 1],
  deviceBytes: ['device MiB', MEBIBYTE],
  hostBytes: ['host MiB', MEBIBYTE],
};
const NAMES = Object.keys(COLUMNS) as (keyof SoakSample)[];

const line = (cellOf: (name: keyof SoakSample) => string): string =>
  NAMES.map((name) => cellOf(name).padStart(12)).join('');
const percent = (share: number | null): string =>
  share === null ? 'an unknown amount' : `${(100 * share).toFixed(1)}%`;

export async function soak(options: SoakOptions): Promise<void> {
  const count = Math.floor(options.time / options.interval);
  if (count < 2) throw new Refusal('A soak needs a --time of at least twice its --interval.');
  const { backend, device, cpuReason } = settleBackend(options);
  // With --json the log is progress, and stdout has the samples at the end.
  const log = options.json ? console.error : console.log;
  if (cpuReason !== null) console.error(`Mining on the CPU. ${cpuReason}`);
  log(line((name) => COLUMNS[name][0]));
  const samples: SoakSample[] = [];
  for await (const sample of sampleSoak({ backend, device }, options.interval)) {
    log(line((name) => (sample[name] === null ? '-' : (sample[name] / COLUMNS[name][1]).toFixed(1))));
    if (samples.push(sample) === count) break;
  }

  const verdict = judgeSoak(samples);
  report(options, { backend: cpuReason === null ? 'cuda' : 'cpu', ...verdict, samples }, () => [
    `${verdict.steady ? 'Steady' : 'Not steady'}: the rate stayed within ${percent(verdict.rateDeviation)} of its mean. ` +
      `Memory grew by ${percent(verdict.deviceGrowth)} on the device and ${percent(verdict.hostGrowth)} on the host.`,
  ]);
  if (!verdict.steady) process.exitCode = 1;
}
