import type { Backend, ComputeOptions } from '../api/devices.ts';
import { FIELD_BENCHMARKS } from '../covering/benchmarks/fields.ts';
import { QUALITY_BENCHMARKS } from '../covering/benchmarks/quality.ts';
import { inventory, settleBackend } from '../devices/inventory.ts';
import { ISING_BENCHMARKS, type Outcome } from '../ising/benchmarks/benchmarks.ts';
import { MINING_BENCHMARKS } from '../mining/benchmarks/benchmarks.ts';
import { PORTFOLIO_BENCHMARKS } from '../optimize/benchmarks/portfolio.ts';
import { SHEET_BENCHMARKS } from '../workbook/benchmarks/benchmarks.ts';
import { feltLatency } from './felt-latency.ts';
import { report, type OutputOptions } from './output.ts';
import { selectByPrefix } from './selection.ts';
import { SYNC_BENCHMARKS } from './sync/benchmarks.ts';
import { YIELD_BENCHMARKS } from './yielding/benchmarks.ts';

const BENCHMARKS: Readonly<Record<string, (compute: ComputeOptions) => Outcome | Promise<Outcome>>> = {
  ...SHEET_BENCHMARKS,
  'sheet.felt.p95_ms': feltLatency,
  ...SYNC_BENCHMARKS,
  ...ISING_BENCHMARKS,
  ...PORTFOLIO_BENCHMARKS,
  ...FIELD_BENCHMARKS,
  ...QUALITY_BENCHMARKS,
  ...MINING_BENCHMARKS,
  ...YIELD_BENCHMARKS,
};

const shown = (value: number): string => (value < 1e6 ? String(value) : value.toExponential());

export async function bench(prefix: string | undefined, options: ComputeOptions & OutputOptions): Promise<void> {
  const { backend, device } = settleBackend(options);
  const { cpu, gpus } = inventory();
  const processor = `${cpu.name} (${cpu.threads} threads, ${cpu.vectors})`;
  const results: Record<string, number> = {};
  const backends: Record<string, Backend> = {};
  const notes: Record<string, string> = {};
  for (const [name, benchmark] of selectByPrefix('benchmark', BENCHMARKS, prefix)) {
    console.error(`Running ${name}`);
    const measurement = await benchmark({ backend, device });
    if ('skipped' in measurement) {
      console.error((notes[name] = `Skipped: ${measurement.skipped}.`));
      continue;
    }
    if (measurement.note) console.error((notes[name] = measurement.note));
    results[name] = Number(measurement.value.toPrecision(4));
    backends[name] = measurement.backend;
  }
  const used = backend === 'cpu' ? processor : gpus[device]!.name;
  report(options, { device: used, cpu: processor, results, backends, notes }, () => [
    used,
    ...Object.entries(results).map(
      ([name, value]) => `${name.padEnd(42)}${shown(value).padStart(9)}  ${backends[name]!}`,
    ),
  ]);
}
