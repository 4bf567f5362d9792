/** What any installed copy must be able to do, however it got there. */
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { asGset, cutOf, everyCut, tangle } from '../support/max-cut.ts';

/** These tests change the system or build for minutes, so on a person's own machine they must be asked for. */
export const MAY_INSTALL = process.env.CI === 'true' || process.env.WARPSHEET_TEST_INSTALL === '1';

/** The PATH of someone who has no checkout, and so the machine's own Node. */
export const MACHINE_PATH = process.env
  .PATH!.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);

/** What a program prints. It must succeed. */
export function output(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, error, stdout, stderr } = spawnSync(program, args, { maxBuffer: 2 ** 28, ...options });
  expect(status, `${program} ${args.join(' ')}: ${error ?? stderr}`).toBe(0);
  return String(stdout);
}

const GRAPH = tangle(12);
const BEST_CUT = Math.max(...everyCut(GRAPH));

/** Recalculates, optimises, solves and starts a miner. `folder` holds the commands; '' leaves it to the PATH. */
export function expectCommandsToWork(folder: string, options: SpawnSyncOptions & { cwd: string }): void {
  const json = (...args: string[]) => JSON.parse(output(join(folder, 'warpsheet'), [...args, '--json'], options));
  writeFileSync(join(options.cwd, 'prices.csv'), '3,4\n');
  writeFileSync(join(options.cwd, 'graph'), asGset(GRAPH));

  json('recalc', 'prices.csv', '--set', 'C1==A1*B1', '--out', 'prices.warp');
  expect(json('recalc', 'prices.warp', '--set', 'A1=5').sheets[0].cells).toEqual({ A1: 5, B1: 4, C1: 20 });

  // HiGHS is WebAssembly, which a thread loads from beside the bundles.
  const model = ['--maximize', 'C1', '--integer', 'A1', '--subject-to', 'C1<=30'];
  expect(json('optimize', 'prices.warp', ...model)).toMatchObject({ status: 'optimal', objective: 28 });

  const { objective, assignment } = json('solve', 'graph', '--time', '1');
  expect([objective, cutOf(GRAPH, assignment)]).toEqual([BEST_CUT, BEST_CUT]);

  expect(JSON.parse(output(join(folder, 'warpsheet-miner-gibbs'), ['--capabilities'], options))).toMatchObject({
    algorithm: expect.stringMatching(/gibbs/i),
  });
}
