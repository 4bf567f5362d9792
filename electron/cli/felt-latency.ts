/** What a user feels: a client of `serve` edits A1 after a pause, and waits for the durable answer and its screen. */
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../api/devices.ts';
import { SAMPLES, quantile, type Benchmark } from '../workbook/benchmarks/bench-sheet.ts';
import { withSavedFill } from '../workbook/benchmarks/benchmarks.ts';
import { editorAt, startServing } from './served-sheet.ts';

/** Long enough for clocks to drop and caches to cool. */
const IDLE_MS = 5000;

export const feltLatency: Benchmark = (compute) =>
  withSavedFill(async (path, workload) => {
    await using cleanup = new AsyncDisposableStack();
    const edit = await editorAt(await startServing([path], compute, dirname(path), cleanup), cleanup);

    const times: number[] = [];
    let backend: Backend = 'cpu';
    for (let n = 1; n <= SAMPLES; n++) {
      const input = workload.input(n);
      const expected = workload.expected(input);
      await sleep(IDLE_MS);
      const outcome = await edit(input, expected);
      times.push(outcome.ms);
      backend = outcome.backend;
    }
    console.error(`  each edit: ${times.map((time) => time.toFixed(1)).join(' ')} ms`);
    return { value: quantile(times, 0.95), backend };
  });
