import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { NativeCrew, Trial } from '../../electron/addon/covering-crew.ts';
import { cell as cellSchema, type Cell } from '../../electron/api/covering.ts';
import { axesOf } from '../../electron/covering/checks/selftest.ts';
import { describeSpace } from '../../electron/covering/engine/space.ts';
import { drawSubgroup, trivialGroup } from '../../electron/covering/symmetry/families.ts';
import { orbitFinder, symmetriesOf } from '../../electron/covering/symmetry/isometries.ts';
import { range } from '../../electron/covering/symmetry/permutations.ts';
import { distanceOf } from '../../electron/covering/verifier/distances.ts';
import { digitsOf } from '../../electron/covering/verifier/points.ts';
import { isValid } from '../../electron/covering/verifier/verify.ts';
import { finish } from '../../electron/platform/work.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { attempt, crewFor, drawnGroups, exhaust, TRIAL } from './crew-support.ts';
import type { Case } from './field-support.ts';

const passes = (cell: Cell, words: Float64Array): boolean => finish(isValid(cell, words));

describe('a trial', () => {
  it.each<[string, Case, number[]]>([
    ['lists', { axes: axesOf(2, 11), radius: 1 }, [2, 8, 64]],
    ['kept rows of bits', { axes: [8, 8, 4, 6, 3], radius: 2 }, [4, 16, 64]],
    ['shifted rows of bits', { axes: [6, 6, 5, 5, 4, 4, 3], radius: 4 }, [2, 4]],
    ['a torus', { metric: 'lee', axes: [12, 12, 8], radius: 2 }, [2, 8, 32]],
    ['a grid', { metric: 'grid_linf', axes: [11, 11], radius: 1, multiplicity: 2 }, [2, 4]],
    ['a triple covering', { axes: [4, 4, 3, 3, 3], radius: 1, multiplicity: 3 }, [2, 8, 32]],
    ['a packing', { axes: [4, 4, 3, 3, 3], radius: 1, goal: 'packing' }, [2, 4, 8]],
    ['a double packing', { metric: 'lee', axes: [9, 9], radius: 2, goal: 'packing', multiplicity: 2 }, [2, 4]],
  ])('on %s gives valid unions of orbits', (_, input, orders) => {
    const cell = cellSchema.parse(input);
    const found = drawnGroups(cell, orders)
      .map((group) => ({ group, ...attempt(cell, group) }))
      .filter(({ size }) => size > 0);
    expect(found.length).toBeGreaterThanOrEqual(orders.length);
    for (const { group, words, size, order } of found) {
      expect(words).toHaveLength(size);
      expect(passes(cell, words)).toBe(true);
      const [orbitOf, code] = [orbitFinder(describeSpace(cell), group.generators), new Set(words)];
      expect(words.every((word) => orbitOf(word).every((mate) => code.has(mate)))).toBe(true);
      if (group.generators.length === 0) expect(size % order).toBe(0);
    }
  });

  it.each<[Case, number]>([
    [{ axes: axesOf(4, 6), radius: 3 }, 16],
    [{ axes: [7, 5, 4, 3, 2, 2], radius: 3 }, 12],
    [{ axes: axesOf(2, 11), radius: 3 }, 24],
    [{ axes: [13, 12, 11, 11], radius: 2 }, 60],
  ])('slides the digits of %j to a cover of at most %i words', (input, target) => {
    const cell = cellSchema.parse(input);
    const { words } = attempt(cell, { patience: 100, mostWork: 1e9, target });
    expect(words.length).toBeLessThanOrEqual(target);
    expect(passes(cell, words)).toBe(true);
  });

  it('tunes its translations to a Hamming code', () => {
    const cell = cellSchema.parse({ axes: axesOf(2, 15), radius: 1 });
    const { translations } = drawnGroups(cell, [2048])[0]!;
    expect(attempt(cell, { translations }).size).toBeGreaterThan(2048);
    expect(attempt(cell, { translations: { ...translations!, tunings: 2000 } }).size).toBe(2048);
  });

  it('does no worse under a subgroup than the words that it starts from', () => {
    const cell = cellSchema.parse({ axes: axesOf(3, 7), radius: 1 });
    const random = new Random(1);
    for (const group of drawnGroups(cell, [8, 32])) {
      const parent = attempt(cell, group);
      const translations = group.translations && { ...group.translations, generators: parent.translations, order: 1 };
      const subgroup = drawSubgroup({ ...group, translations }, random);
      expect(attempt(cell, { ...subgroup, start: parent.words, patience: 0 }).size).toBeLessThanOrEqual(parent.size);
    }
  });

  it('finds nothing where it would take more memory than it may', () => {
    expect(attempt(cellSchema.parse({ axes: axesOf(2, 16), radius: 1 }), { bytes: 2 ** 20 }).size).toBe(0);
  });

  it('shows what it has when it is hurried', () => {
    const cell = cellSchema.parse({ axes: axesOf(2, 10), radius: 1 });
    const crew = crewFor(cell);
    crew.attempt(0, { ...TRIAL, patience: 1e9, mostWork: 1e15 });
    expect(crew.take(20, true)).toBeNull();
    crew.hurry();
    expect(passes(cell, crew.take(60_000, true)!.words)).toBe(true);
    crew.close();
  });

  it('is abandoned by a close, as a proof is', async () => {
    const cell = cellSchema.parse({ axes: axesOf(2, 10), radius: 3 });
    const sends: ((crew: NativeCrew) => void)[] = [
      (crew) => crew.attempt(0, { ...TRIAL, patience: 1e6, mostWork: 1e12 }),
      (crew) => crew.exhaust(0, { seed: 0, generators: [], size: 11, path: [], work: 1e12 }),
    ];
    for (const send of sends) {
      const crew = crewFor(cell);
      send(crew);
      await setTimeout(30);
      crew.close();
      expect(() => crew.take(0, false)).toThrow('closed');
    }
  });

  it('throws at wrong arguments', () => {
    const cell = cellSchema.parse({ axes: [4, 3], radius: 1 });
    const translations = trivialGroup(describeSpace(cell)).translations!;
    const crew = crewFor(cell);
    const send = (trial: Partial<Trial>) => () => crew.attempt(0, { ...TRIAL, ...trial });
    expect(send({ start: Float64Array.of(12) })).toThrow('outside the space');
    expect(send({ generators: [{ coordinates: [1, 0], values: [range(4), range(3)] }] })).toThrow('not alike');
    expect(send({ generators: [{ coordinates: [0, 1], values: [[0, 0, 1, 2], range(3)] }] })).toThrow('permutation');
    expect(send({ translations: { ...translations, generators: [[0, 2, 0]] } })).toThrow('within each factor');
    send({ translations: { ...translations, factors: translations.factors.slice(1) } })();
    expect(() => crew.take(60_000, true)).toThrow('miss a digit');
    crew.close();
    expect(send({})).toThrow('closed');
  });
});

/** Tries every set of words. */
function optimumOf({ axes, radius, metric, goal, multiplicity }: Cell): number {
  const points = range(axes.reduce((product, size) => product * size)).map((point) => digitsOf(point, axes));
  const balls = points.map((a) =>
    points.reduce((bits, b, at) => bits | (+(distanceOf(metric)(a, b, axes) <= radius) << at), 0),
  );
  const ones = new Uint8Array(2 ** points.length);
  let best = goal === 'covering' ? Infinity : 0;
  for (let code = 1; code < ones.length; code++) ones[code] = ones[code >> 1]! + (code & 1);
  ones.forEach((size, code) => {
    if (goal === 'covering' && balls.every((ball) => ones[code & ball]! >= multiplicity)) best = Math.min(best, size);
    if (goal === 'packing' && balls.every((ball) => ones[code & ball]! <= multiplicity)) best = Math.max(best, size);
  });
  return best;
}

describe('an exhaustive search', () => {
  const spaces: [string, number[]][] = [
    ['hamming', [2, 2, 2, 2]],
    ['hamming', [3, 3, 2]],
    ['hamming', [4, 4]],
    ['lee', [6, 3]],
    ['torus_linf', [4, 4]],
    ['grid_linf', [4, 4]],
    ['grid_linf', [2, 9]],
  ];

  it.each(spaces)('agrees with brute force for %s on %j', (metric, axes) => {
    for (const [goal, further] of [
      ['covering', -1],
      ['packing', 1],
    ] as const) {
      for (const multiplicity of [1, 2, 3]) {
        const cell = cellSchema.parse({ metric, axes, radius: 1, goal, multiplicity });
        const [size, generators] = [optimumOf(cell), symmetriesOf(describeSpace(cell))];
        const { words } = exhaust(cell, { size, generators });
        expect(words).toHaveLength(size);
        expect(passes(cell, words)).toBe(true);
        expect(exhaust(cell, { size: size + further, generators })).toMatchObject({
          complete: true,
          words: { length: 0 },
        });
      }
    }
  });

  const cell = cellSchema.parse({ axes: axesOf(2, 6), radius: 1 });
  const generators = symmetriesOf(describeSpace(cell));

  it('is spared most of its nodes by symmetry', () => {
    const [plain, spared] = [exhaust(cell, { size: 10 }), exhaust(cell, { size: 10, generators })];
    expect(plain.complete && spared.complete).toBe(true);
    expect(spared.nodes * 20).toBeLessThan(plain.nodes);
  });

  it('comes to the same end in slices', () => {
    for (const size of [11, 12]) {
      const whole = exhaust(cell, { size, generators });
      let [slice, slices] = [exhaust(cell, { size, generators, work: 1 }), 1];
      for (; !slice.complete && slice.words.length === 0; slices++) {
        slice = exhaust(cell, { size, generators, path: slice.path, work: 2e6 });
      }
      expect(slices).toBeGreaterThan(1);
      expect([slice.complete, slice.words]).toEqual([size === 11, whole.words]);
    }
  });
});
