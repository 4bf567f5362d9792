import { describe, expect, it, vi } from 'vitest';
import { randomPoints } from '../../electron/covering/checks/parity.ts';
import { ReferenceFields } from '../../electron/covering/checks/reference.ts';
import { axesOf } from '../../electron/covering/checks/selftest.ts';
import type { Fields } from '../../electron/covering/engine/fields.ts';
import { Descent, type DescentOptions, type DescentState } from '../../electron/covering/passes/descent.ts';
import { fill } from '../../electron/covering/passes/greedy.ts';
import { leadersOf } from '../../electron/covering/passes/leaders.ts';
import { checkDrift, lnsRound } from '../../electron/covering/passes/lns.ts';
import { Losses } from '../../electron/covering/passes/losses.ts';
import { complete, peel } from '../../electron/covering/passes/peel.ts';
import { ruinBy, type Ruin } from '../../electron/covering/passes/ruin.ts';
import { isValid } from '../../electron/covering/verifier/verify.ts';
import { finish } from '../../electron/platform/work.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { open, siteOf, type Case } from './field-support.ts';

const everyPoint = ({ space }: Fields) => Float64Array.from({ length: space.points }, (_, point) => point);

/** Runs a descent until it ends, reaches the size, or has made so many rounds. */
function descend(
  fields: Fields,
  rounds: number,
  options: Partial<DescentOptions> & { size?: number } = {},
  saved?: DescentState,
) {
  const codes: Float64Array[] = [];
  const descent = new Descent(fields, { seed: 1, onSolved: (words) => codes.push(words), ...options }, saved);
  const work = descent.run();
  let ended = false;
  const arrived = () => codes.some(({ length }) => length === options.size);
  while (!ended && !arrived() && descent.counters.rounds < rounds) ended = work.next().done === true;
  for (const words of codes) expect(finish(isValid(fields.cell, words))).toBe(true);
  return { descent, codes, ended, best: codes.at(-1)?.length };
}

describe('the leaders of a map', () => {
  it.each([0, 5])('are its top, and bound the rest, with the salt %i', (salt) => {
    using fields = open({ axes: axesOf(6, 6), radius: 3 });
    for (const size of [0, 1, 4, 30]) {
      finish(fields.assign(randomPoints(fields.space.points, size, new Random(size))));
      finish(fields.map('gain'));
      const map = finish(fields.read('map', everyPoint(fields)));
      const { points, values, rest } = finish(leadersOf(fields, { wanted: 40, least: 1, salt }))!;
      expect(points.length).toBeGreaterThanOrEqual(20);
      expect(points.length).toBeLessThanOrEqual(80);
      expect(values).toEqual(points.map((point) => map[point]!));
      expect(Math.min(...values)).toBeGreaterThanOrEqual(rest);
      expect(map.findIndex((value, point) => value > rest && !points.includes(point))).toBe(-1);
    }
  });
});

describe('greedy', () => {
  it.each<Case>([
    { axes: axesOf(4, 5), radius: 2 },
    { axes: axesOf(3, 6), radius: 1, multiplicity: 3 },
    { axes: [7, 8, 9], radius: 2, metric: 'lee' },
    { axes: [25, 25], radius: 2, metric: 'grid_linf' },
  ])('places a word of the highest gain at every turn: %j', (input) => {
    using fields = open(input);
    const added = vi.spyOn(fields, 'add');
    finish(fill(siteOf(fields)));
    const reference = new ReferenceFields(fields.cell);
    const free = new Set(everyPoint(fields));
    const gainOf = (point: number) => reference.measure('gain', point, 0);
    for (const [words] of added.mock.calls) {
      expect(gainOf(words[0]!)).toBe(Math.max(...Array.from(free, gainOf)));
      reference.change(words, 1);
      free.delete(words[0]!);
    }
    expect(reference.violation()).toBe(0);
    expect(fields.maps).toBeLessThan(fields.size);
  });

  it('in order, packs the Hamming and Golay lexicodes', () => {
    for (const [length, radius, size] of [
      [15, 1, 2048],
      [18, 3, 128],
    ] as const) {
      using fields = open({ axes: axesOf(2, length), radius, goal: 'packing' });
      finish(fill(siteOf(fields), { inOrder: true }));
      expect(fields.size).toBe(size);
    }
  });

  it('says when no multiple covering exists', () => {
    using fields = open({ axes: [5, 5], radius: 1, metric: 'grid_linf', multiplicity: 5 });
    expect(() => finish(complete(siteOf(fields)))).toThrow('No code covers every point 5 times');
  });
});

describe('ruin', () => {
  /** On a line of 100 points: four crowded words, and others that leave a hole from 63 to 81. */
  const WORDS = Float64Array.of(2, 7, 12, 17, 22, 27, 32, 33, 34, 35, 40, 45, 50, 55, 60, 84, 89, 94, 97);
  const removedBy = (ruin: Ruin, count: number, seed: number) => {
    using fields = open({ axes: [100], radius: 2, metric: 'grid_linf' });
    finish(fields.add(WORDS));
    const removed = [...finish(ruinBy(siteOf(fields, seed), ruin, count))];
    expect(fields.size).toBe(WORDS.length - count);
    return removed.sort((a, b) => a - b);
  };
  const seeds = Array.from({ length: 40 }, (_, seed) => seed);

  it('takes mostly words of low loss', () => {
    expect(seeds.filter((seed) => [33, 34].includes(removedBy('low', 1, seed)[0]!)).length).toBeGreaterThan(20);
  });

  it('takes neighbours for a cluster, and the rim of a hole', () => {
    for (const seed of seeds) {
      const [first, , last] = removedBy('cluster', 3, seed);
      expect(WORDS.indexOf(last!) - WORDS.indexOf(first!)).toBe(2);
      expect([60, 84]).toContain(removedBy('hole', 1, seed)[0]);
    }
  });

  it('takes any word at random', () => {
    expect(new Set(seeds.flatMap((seed) => removedBy('random', 4, seed))).size).toBe(WORDS.length);
  });
});

describe('peel', () => {
  it.each(['covering', 'packing'] as const)('leaves a valid %s of the whole space', (goal) => {
    using fields = open({ axes: [4, 5, 6], radius: 1, goal, multiplicity: 2 });
    finish(fields.add(everyPoint(fields)));
    finish(peel(siteOf(fields)));
    const words = fields.words();
    expect(finish(isValid(fields.cell, words))).toBe(true);
    const spare = words.filter((word) =>
      finish(
        isValid(
          fields.cell,
          words.filter((other) => other !== word),
        ),
      ),
    );
    expect(spare.length).toBe(goal === 'covering' ? 0 : words.length);
  });
});

describe('losses', () => {
  it('settle on the way that measured fastest', () => {
    using fields = open({ axes: [5, 5, 5], radius: 1 });
    finish(complete(siteOf(fields)));
    const owned = vi.spyOn(fields, 'ownedLosses');
    const [map, gather] = [fields.map.bind(fields), fields.gather.bind(fields)];
    let clock = 0;
    using now = vi.spyOn(performance, 'now').mockImplementation(() => clock);
    fields.map = function* (measure) {
      clock += 5;
      yield* map(measure);
    };
    fields.gather = function* (measure, points) {
      clock += 9;
      return yield* gather(measure, points);
    };
    const losses = new Losses(fields);
    const answers = Array.from({ length: 20 }, () => finish(losses.of(fields.words())).join());
    expect(new Set(answers).size).toBe(1);
    expect(owned).toHaveBeenCalledTimes(20 - 2 * 3);
  });
});

describe('LNS', () => {
  it('keeps the size and the counts, and lowers the shortfall', () => {
    using fields = open({ axes: axesOf(3, 5), radius: 1 });
    const site = siteOf(fields);
    finish(fields.add(randomPoints(243, 24, site.random)));
    const before = finish(fields.violation());
    const violations = Array.from({ length: 200 }, () => finish(lnsRound(site, 24)));
    const reference = new ReferenceFields(fields.cell);
    reference.change(fields.words(), 1);
    expect(fields.size).toBe(24);
    expect(violations.at(-1)).toBe(reference.violation());
    expect(violations.at(-1)).toBeLessThan(before / 2);
  });

  it('stops when the counts have drifted from the words', () => {
    using fields = open({ axes: [4, 4], radius: 1 });
    finish(fields.add(Float64Array.of(0, 5)));
    finish(checkDrift(fields));
    vi.spyOn(fields, 'words').mockReturnValue(Float64Array.of(0));
    expect(() => finish(checkDrift(fields))).toThrow('drifted at 7 points');
  });
});

describe('a descent', () => {
  it.each<[string, Case, number]>([
    ['the ternary Hamming code', { axes: axesOf(3, 4), radius: 1 }, 9],
    ['a perfect Lee code', { axes: [13, 13], radius: 2, metric: 'lee' }, 13],
    ['a tiling of a grid', { axes: [200, 100], radius: 2, metric: 'grid_linf' }, 40 * 20],
    ['the least cover of a 7 by 7 torus by kings', { axes: [7, 7], radius: 1, metric: 'torus_linf' }, 7],
    ['the binary Hamming code as a packing', { axes: axesOf(2, 7), radius: 1, goal: 'packing' }, 16],
  ])('ends at %s', (_, input, size) => {
    using fields = open(input);
    expect(descend(fields, 20_000)).toMatchObject({ best: size, ended: true });
  });

  it.each<[string, Case, number]>([
    ['K2(6,1)', { axes: axesOf(2, 6), radius: 1 }, 12],
    ['A(8,3), which beats the lexicode', { axes: axesOf(2, 8), radius: 1, goal: 'packing' }, 20],
  ])('reaches %s', (_, input, size) => {
    using fields = open(input);
    expect(descend(fields, 20_000, { size }).best).toBe(size);
  });

  it('restarts when it is stuck, and reports only improvements', () => {
    using fields = open({ axes: axesOf(2, 5), radius: 1 });
    const { descent, codes, best } = descend(fields, 3000);
    expect(descent.counters.restarts).toBeGreaterThan(0);
    expect(best).toBe(7);
    expect(new Set(codes.map(({ length }) => length)).size).toBe(codes.length);
  });

  it('goes on from a save as it would have without one', () => {
    const input = { axes: [3, 4, 5, 6], radius: 1 };
    using whole = open(input);
    using first = open(input);
    using second = open(input);
    const saved = JSON.parse(JSON.stringify(descend(first, 70).descent.save())) as DescentState;
    expect(descend(second, 200, {}, saved).descent.save()).toEqual(descend(whole, 200).descent.save());
  });

  it.each(['covering', 'packing'] as const)('keeps a %s a union of orbits', (goal) => {
    using fields = open({ axes: axesOf(3, 5), radius: 1, goal });
    const rotated = (word: number) => (word % 81) * 3 + Math.floor(word / 81);
    const orbitOf = (word: number) => {
      const orbit = new Set([word]);
      for (const member of orbit) orbit.add(rotated(member));
      return Float64Array.from(orbit);
    };
    const { codes } = descend(fields, 150, { orbitOf });
    expect(codes.length).toBeGreaterThan(0);
    for (const words of codes) expect(words.map(rotated).sort()).toEqual(words);
  });
});
