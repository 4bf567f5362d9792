/** What a user feels: a client of `serve` edits A1 after a pause, and waits for the durable answer and its screen. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../api/devices.ts';
import { distPath } from '../platform/paths.ts';
import { areaNamed } from '../workbook/authoring.ts';
import { SAMPLES, SCREEN, quantile } from '../workbook/benchmarks/bench-sheet.ts';
import type { Benchmark } from '../workbook/benchmarks/bench-sheet.ts';
import { checkScreen, withSavedFill } from '../workbook/benchmarks/benchmarks.ts';
import { connect } from './serve/client.ts';

/** Long enough for clocks to drop and caches to cool. */
const IDLE_MS = 5000;

export const feltLatency: Benchmark = ({ backend: choice, device }) =>
  withSavedFill(async (path, workload) => {
    await using cleanup = new AsyncDisposableStack();
    const flags = ['--json', '--port', '0', '--backend', choice, '--device', String(device)];
    const server = spawn(process.execPath, [...process.execArgv, distPath('cli.js'), 'serve', path, ...flags], {
      env: { ...process.env, WARPSHEET_HOME: dirname(path) },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(server, 'exit');
    cleanup.defer(async () => {
      server.kill();
      await ended;
    });

    const announcement = await createInterface({ input: server.stdout })[Symbol.asyncIterator]().next();
    if (announcement.done) throw new Error('The server ended before it was ready');
    const client = await connect((JSON.parse(announcement.value) as { url: string }).url);
    cleanup.defer(() => client.close());
    const sheet = (await client.request('workbook.state', {})).sheets[0]!.id;
    // A client shows the sheet before it edits it.
    await client.request('sheet.view', { sheet, area: SCREEN });

    const times: number[] = [];
    let backend: Backend = 'cpu';
    for (let n = 1; n <= SAMPLES; n++) {
      const input = workload.input(n);
      await sleep(IDLE_MS);
      const started = performance.now();
      const { state, view } = await client.request('workbook.edit', {
        command: { type: 'enter', sheet, area: areaNamed('A1'), text: String(input) },
        view: { sheet, area: SCREEN },
      });
      times.push(performance.now() - started);
      checkScreen(view?.cells ?? [], workload.expected(input));
      backend = state.recalculation.backend;
    }
    console.error(`  each edit: ${times.map((time) => time.toFixed(1)).join(' ')} ms`);
    return { value: quantile(times, 0.95), backend };
  });
