import { describe, expect, it } from 'vitest';
import { cell as cellSchema, coveringSettings } from '../../electron/api/covering.ts';
import { SEARCH_SELF_TESTS, solveChecked } from '../../electron/covering/checks/search.ts';
import { axesOf } from '../../electron/covering/checks/selftest.ts';
import { CoveringSolver, planSearch } from '../../electron/covering/solver.ts';
import { range } from '../../electron/covering/symmetry/permutations.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import type { Case } from './field-support.ts';

const hamming = (size: number, count: number, radius: number) =>
  cellSchema.parse({ axes: axesOf(size, count), radius });
const DEFAULTS = coveringSettings.parse({});
/** So short that the search ends with its first code. */
const AT_ONCE = { timeLimit: 0.001 };

describe('the covering solver', () => {
  for (const [name, test] of Object.entries(SEARCH_SELF_TESTS)) itOnEachBackend(`passes ${name}`, test);

  it.each<Case>([
    { axes: [2], radius: 0 },
    { axes: [2, 2], radius: 5 },
    { axes: [3, 3], radius: 1, multiplicity: 5 },
    { axes: [3, 3], radius: 1, multiplicity: 9, goal: 'packing' },
    { axes: [11, 7, 6, 4, 2], radius: 2 },
    { axes: axesOf(9, 8), radius: 3 },
    { metric: 'lee', axes: [65_536], radius: 100 },
    { metric: 'torus_linf', axes: [200, 3, 90], radius: 2 },
    { metric: 'grid_linf', axes: [500, 400], radius: 30 },
  ])('gives a valid code for %j, however short its time', (input) => {
    expect(solveChecked(cellSchema.parse(input), AT_ONCE, CPU).words.length).toBeGreaterThan(0);
  });

  it.each<[Case, number]>([
    [{ axes: axesOf(2, 20), radius: 25 }, 1],
    [{ axes: axesOf(2, 19), radius: 9 }, 2],
    [{ metric: 'grid_linf', axes: [33, 33, 11], radius: 5, goal: 'packing' }, 9],
  ])('runs the field passes on a CPU for the large balls of %j', (input, target) => {
    using solver = new CoveringSolver(cellSchema.parse(input), { ...DEFAULTS, target }, CPU);
    while (solver.progress().counters.maps === undefined && solver.step() === null);
    expect(solver.progress().counters.maps).toBeGreaterThan(0);
    while (solver.step() === null);
    expect(solver.best!.words).toHaveLength(target);
  });

  it("goes below Kéri's 246 words for K6(7,3)", () => {
    expect(solveChecked(hamming(6, 7, 3), { target: 245 }, CPU).end).toBe('target');
  });

  it('repeats itself for a seed, and not for another', () => {
    const wordsFor = (seed: number) => solveChecked(hamming(2, 9, 1), { seed, target: 64 }, CPU).words;
    expect(wordsFor(5)).toEqual(wordsFor(5));
    expect(wordsFor(5)).not.toEqual(wordsFor(6));
  });

  it('keeps to a group that it is given, or to none', () => {
    const cell = hamming(10, 3, 1);
    const { words } = solveChecked(cell, { symmetry: [{ coordinates: [1, 2, 0] }], timeLimit: 0.1 }, CPU);
    expect(words.map((word) => (word % 10) * 100 + Math.floor(word / 10)).sort()).toEqual(words);
    expect(solveChecked(cell, { symmetry: 'none', timeLimit: 0.1 }, CPU).origin).toBe('local search');
  });

  it('goes on from words, whether they are valid or not', () => {
    const cell = hamming(3, 6, 1);
    const { words } = solveChecked(cell, { target: 81 }, CPU);
    expect(solveChecked(cell, { target: 81 }, CPU, { words })).toMatchObject({ words, origin: 'the starting words' });
    expect(solveChecked(cell, { target: 81 }, CPU, { words: Float64Array.from(range(9)) }).end).toBe('target');
  });

  it('goes on from its saved state, and refuses another', () => {
    const cell = hamming(2, 12, 1);
    using first = new CoveringSolver(cell, DEFAULTS, CPU);
    while (Number(first.progress().counters.trials ?? 0) < 40) first.step();
    const state = first.save();
    using second = new CoveringSolver(cell, DEFAULTS, CPU, { state });
    expect(second.best).toEqual(first.best);
    expect(second.save()).toEqual(state);
    const target = first.best!.words.length - 1;
    expect(solveChecked(cell, { target: Math.max(target, 384) }, CPU, { state }).end).toBe('target');

    const resume =
      (bytes: Uint8Array, other = cell) =>
      () =>
        new CoveringSolver(other, DEFAULTS, CPU, { state: bytes });
    expect(resume(state, hamming(2, 12, 2))).toThrow('The saved state is of another cell.');
    expect(resume(state.subarray(0, -8))).toThrow('The saved state is damaged.');
    expect(resume(state.with(0, 2))).toThrow('The saved state is from a newer version of Warpsheet.');
  });

  it('plans ten billion points without fields, and refuses what fits nowhere or has no code', () => {
    expect(planSearch(hamming(10, 10, 4), DEFAULTS, CPU).hostBytes).toBeGreaterThan(0);
    expect(() => planSearch(hamming(16, 10, 5), DEFAULTS, CPU)).toThrow(/needs .* TiB of memory/);
    expect(() => planSearch({ ...hamming(2, 3, 1), multiplicity: 5 }, DEFAULTS, CPU)).toThrow('only 4 words');
  });
});
