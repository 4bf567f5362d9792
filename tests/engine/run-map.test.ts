import { expect, it } from 'vitest';
import { RunMap } from '../../electron/workbook/document/run-map.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

it('a run map holds what an array would, across many pages of runs', () => {
  const random = new Random(3);
  const size = 6000;
  const runs = new RunMap<number>();
  const plain = Array<number | undefined>(size).fill(undefined);
  let mostRuns = 0;
  for (let step = 0; step < 8000; step++) {
    const start = random.between(0, size - 1);
    const end = Math.min(size, start + random.between(1, random.chance(0.002) ? 3000 : 3));
    const value = random.chance(0.2) ? undefined : step;
    runs.set(start, end, value);
    plain.fill(value, start, end);
    if (step % 100 !== 0) continue;
    const seen = Array<number | undefined>(size).fill(undefined);
    const all = runs.within(0, size);
    for (const run of all) seen.fill(run.value, run.start, run.end);
    expect(seen).toEqual(plain);
    expect(runs.get(start)).toBe(plain[start]);
    mostRuns = Math.max(mostRuns, all.length);
  }
  expect(mostRuns).toBeGreaterThan(1000);
});
