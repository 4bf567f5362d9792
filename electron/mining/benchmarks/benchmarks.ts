/** The miner's benchmarks. docs/mining-driver.md says what each measures. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import type { Outcome } from '../../ising/benchmarks/benchmarks.ts';
import { counted } from '../../platform/file-faults.ts';
import { quantile } from '../../workbook/benchmarks/bench-sheet.ts';
import type { Plan } from '../coordinator/coordinator.ts';
import { Trial, ratesBetween, type Progress } from './trial.ts';

const FULL_EFFORT = { reads: 128, sweeps: 29_568 };
const PROBES_ALONE =
  '[screen]\nprobe_reads_log2 = 2\nprobe_sweeps = 512\nkeep_denominator = 100000\naudit_denominator = 0';
const DIRECT_MODE = '[screen]\nenabled = false';

const WARM_UP_SECONDS = 3;
const ROUNDS = 10;

const backendOf = ({ backend }: ComputeOptions): Backend => (backend === 'cpu' ? 'cpu' : 'cuda');

async function steadyRates(
  compute: ComputeOptions,
  plan: Partial<Plan>,
  seconds: number,
): Promise<Progress & { on: string }> {
  await using trial = await Trial.start(compute, plan);
  await trial.working();
  await sleep(1000 * WARM_UP_SECONDS);
  const from = await trial.read();
  await sleep(1000 * seconds);
  return { ...ratesBetween(from, await trial.read()), on: trial.graphName };
}

/** Jobs finish in waves as wide as the device, so the time is that of whole waves. */
async function directRate(compute: ComputeOptions): Promise<Outcome> {
  await using trial = await Trial.start(compute, { work: 'plain', ...FULL_EFFORT });
  const waves = compute.backend === 'cpu' ? 2 : 6;
  const times: number[] = [];
  trial.coordinator.on('result', () => times.push(performance.now() / 1000));
  await trial.readWhen(({ results }) => results >= (2 + waves) * trial.width);
  const value = (waves * trial.width) / (times[(2 + waves) * trial.width - 1]! - times[2 * trial.width - 1]!);
  return { value, backend: backendOf(compute), note: `${waves * trial.width} plain jobs on ${trial.graphName}.` };
}

async function probeRate(compute: ComputeOptions): Promise<Outcome> {
  const { salts, on } = await steadyRates(compute, { backendToml: PROBES_ALONE }, 5);
  return { value: salts, backend: backendOf(compute), note: `On ${on}.` };
}

async function hitRate(compute: ComputeOptions): Promise<Outcome> {
  if (compute.backend === 'cpu') return { skipped: 'a CPU finds too few hits to count' };
  const [seconds, directSeconds] = [15, 30];
  const funnel = await steadyRates(compute, {}, seconds);
  const direct = await steadyRates(compute, { backendToml: DIRECT_MODE }, directSeconds);
  const summary = ({ hits, results, salts }: Progress, time: number): string =>
    `${counted(Math.round(hits * time))} hits in ${time} s, from ${counted(Math.round(salts))} salts and ${Math.round(results)} full solves a second`;
  const note =
    `On ${funnel.on}, ${summary(funnel, seconds)}. That is ${(funnel.hits / direct.hits).toFixed(1)} times ` +
    `Direct mode, with its ${summary(direct, directSeconds)}.`;
  return { value: funnel.hits, backend: 'cuda', note };
}

/** From the coordinator's Cancel, with every credit spent, until the device is given work of the next round. */
async function cancelTimes(compute: ComputeOptions, work: Plan['work']): Promise<number[]> {
  await using trial = await Trial.start(compute, { work, ...FULL_EFFORT });
  const times: number[] = [];
  while (times.length < ROUNDS) {
    await trial.working();
    await sleep(work === 'plain' ? 1000 : 400);
    const cancelledAt = process.hrtime.bigint();
    await trial.coordinator.newRound();
    await trial.working();
    const restartedAt = BigInt((await trial.coordinator.ping()).samplerStats.restarted_at_ns!);
    if (restartedAt <= cancelledAt) throw new Error('The miner went on with the cancelled round');
    times.push(Number(restartedAt - cancelledAt) / 1e6);
  }
  return times;
}

async function cancelTime(compute: ComputeOptions): Promise<Outcome> {
  const [leases, plain] = [await cancelTimes(compute, 'leases'), await cancelTimes(compute, 'plain')];
  const summary = (times: number[]): string =>
    `${quantile(times, 0.5).toFixed(1)} ms at the median and ${Math.max(...times).toFixed(1)} ms at most`;
  const note = `Of ${ROUNDS} rounds each, leases took ${summary(leases)}, and plain jobs ${summary(plain)}.`;
  return { value: Math.max(quantile(leases, 0.5), quantile(plain, 0.5)), backend: backendOf(compute), note };
}

export const MINING_BENCHMARKS = {
  'mining.direct.jobs_per_s': directRate,
  'mining.probe.salts_per_s': probeRate,
  'mining.hits_per_s': hitRate,
  'mining.cancel.ms': cancelTime,
};
