import { expect, it } from 'vitest';
import { judgeSoak, type SoakSample } from '../../electron/mining/benchmarks/soak.ts';
import { shell } from '../cli/support.ts';

const UNKNOWN = { seconds: 0, jobsPerSecond: 0, hitsPerSecond: 0, watts: null, megahertz: null, celsius: null };

const samplesOf = (rates: number[], hostBytes: number[]): SoakSample[] =>
  rates.map((saltsPerSecond, i) => ({ ...UNKNOWN, saltsPerSecond, deviceBytes: null, hostBytes: hostBytes[i]! }));

it.each([
  ['an even run', [100, 101, 99, 100], [50, 52, 49, 52], true],
  ['a rate that decays', [103, 101, 99, 97], [50, 50, 50, 50], false],
  ['a leak', [100, 100, 100, 100], [50, 52, 54, 56], false],
  ['no work at all', [0, 0, 0, 0], [50, 50, 50, 50], false],
])('judges %s', (_, rates, hostBytes, steady) => {
  expect(judgeSoak(samplesOf(rates, hostBytes))).toMatchObject({ steady, deviceGrowth: null });
});

it('logs a sample for each interval, with nothing made up for a CPU', () => {
  const { stdout } = shell().run(['soak', '--backend', 'cpu', '--time', '2', '--interval', '1', '--json']);
  const { samples } = JSON.parse(stdout) as { samples: SoakSample[] };
  expect(samples.map(({ watts, deviceBytes }) => [watts, deviceBytes])).toEqual([
    [null, null],
    [null, null],
  ]);
  expect(samples[1]!.hostBytes).toBeGreaterThan(2 ** 24);
});
