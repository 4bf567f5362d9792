/**
 * How well a miner gives way. A coordinator starts the miner and feeds it leases through its socket, and a `serve` in
 * the same home governs it. docs/yielding.md says what each figure measures.
 */
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import { DEFAULT_YIELD_SETTINGS, type YieldSettings } from '../../api/yielding.ts';
import { changeYieldSettings } from '../../devices/yield-settings.ts';
import type { Outcome } from '../../ising/benchmarks/benchmarks.ts';
import { Trial } from '../../mining/benchmarks/trial.ts';
import { quantile } from '../../workbook/benchmarks/bench-sheet.ts';
import { withSavedFill } from '../../workbook/benchmarks/benchmarks.ts';
import { Competitor } from './competitor.ts';
import { editorAt, startServing } from '../served-sheet.ts';

/** The speed is taken from the end of the time allowed until well after a newcomer's grace or a look has ended. */
const ALLOWED_MS = 2000;
const WATCHED_MS = 4000;
const SOLO = { fromMs: 700, toMs: 2200 };
const FULL_SPEED = 0.95;

/** The first edit of each burst meets a miner at work, so the 99th percentile is among those. */
const BURSTS = 15;
const EDITS_A_BURST = 8;

/** The worst of three ways to want the GPU. */
async function regained(compute: ComputeOptions): Promise<Outcome> {
  if (compute.backend === 'cpu') return { skipped: 'it needs a GPU' };
  await using cleanup = new AsyncDisposableStack();
  const home = cleanup.use(mkdtempDisposableSync(join(tmpdir(), 'warpsheet-bench-'))).path;
  await startServing(['--example'], compute, home, cleanup);

  const waking = cleanup.use(new Competitor(compute, home));
  const solo = await waking.speed(SOLO.fromMs + (await waking.setUpMs()), SOLO.toMs + (await waking.setUpMs()));
  waking.rest();
  const mining = cleanup.use(await Trial.start(compute, {}, home));

  const trials: { share: number; note: string }[] = [];
  async function trial(name: string, settings: Partial<YieldSettings>, arrive: () => Competitor): Promise<void> {
    changeYieldSettings(home, { ...DEFAULT_YIELD_SETTINGS, ...settings });
    await mining.working();
    await sleep(500);
    await mining.working();
    await using competitor = arrive();
    const share = (await competitor.speed(ALLOWED_MS, WATCHED_MS)) / solo;
    const reachedMs = competitor.reachedAfterMs(FULL_SPEED * solo);
    const reached = reachedMs === undefined ? 'never at full speed' : `full speed after ${reachedMs.toFixed(0)} ms`;
    trials.push({
      share,
      note: `${name}: ${share.toFixed(3)}, ${reached} (${(await mining.read()).reason ?? 'no yield'})`,
    });
  }
  await trial('An open context wakes under a ceiling of 70', { ceiling: 70 }, () => waking.work());
  await trial('A new process', {}, () => new Competitor(compute, home));
  // With a fifth to be left free, the miner must give up its memory however little it holds.
  await trial('A new process takes 80% of the memory', { reserve: 20 }, () => new Competitor(compute, home, 80));
  await mining.working();

  const note = `${trials.map(({ note }) => note).join('. ')}. The miner went on by itself after each, on ${mining.graphName}.`;
  return { value: Math.min(...trials.map(({ share }) => share)), backend: 'cuda', note };
}

const sheetEdit = (compute: ComputeOptions): Promise<Outcome> =>
  withSavedFill(async (path, workload) => {
    await using cleanup = new AsyncDisposableStack();
    const edit = await editorAt(await startServing([path], compute, dirname(path), cleanup), cleanup);
    const inputs = Array.from({ length: EDITS_A_BURST }, (_, n) => workload.input(n + 1));
    const answers = inputs.map((input) => workload.expected(input));
    const mining = cleanup.use(await Trial.start(compute, {}, dirname(path)));

    const bursts: number[][] = [];
    let backend: Backend = 'cpu';
    while (bursts.length < BURSTS) {
      await mining.working();
      const times: number[] = [];
      for (const [n, input] of inputs.entries()) {
        const outcome = await edit(input, answers[n]!);
        times.push(outcome.ms);
        backend = outcome.backend;
      }
      bursts.push(times);
    }
    const firsts = bursts.map(([first]) => first!);
    const note =
      `${BURSTS} bursts of ${EDITS_A_BURST} edits while mining on ${mining.graphName}. The first edits, which meet the miner ` +
      `at work, took ${quantile(firsts, 0.5).toFixed(1)} ms at the median and ${Math.max(...firsts).toFixed(1)} ms at most.`;
    return { value: quantile(bursts.flat(), 0.99), backend, note };
  });

export const YIELD_BENCHMARKS = { 'yield.regained': regained, 'yield.sheet_edit.p99_ms': sheetEdit };
