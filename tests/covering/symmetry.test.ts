import { describe, expect, it } from 'vitest';
import type { Isometry } from '../../electron/addon/covering-crew.ts';
import { cell as cellSchema, pointsOf, type Generator } from '../../electron/api/covering.ts';
import { describeSpace } from '../../electron/covering/engine/space.ts';
import { luby, mostOwed } from '../../electron/covering/local/shares.ts';
import { drawAction } from '../../electron/covering/symmetry/actions.ts';
import { additionOf } from '../../electron/covering/symmetry/additions.ts';
import * as isometries from '../../electron/covering/symmetry/isometries.ts';
import { orderOf, range } from '../../electron/covering/symmetry/permutations.ts';
import { SmallGroup } from '../../electron/covering/symmetry/small-group.ts';
import { distanceOf } from '../../electron/covering/verifier/distances.ts';
import { digitsOf } from '../../electron/covering/verifier/points.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { drawnGroups } from './crew-support.ts';

const cellOf = (metric: string, axes: number[]) => cellSchema.parse({ metric, axes, radius: 1 });
const spaceOf = (metric: string, axes: number[]) => describeSpace(cellOf(metric, axes));

function groupOrder(generators: readonly Isometry[]): number {
  const elements = new Map(generators.map((element) => [JSON.stringify(element), element]));
  for (const element of elements.values()) {
    for (const generator of generators) {
      const product = isometries.followedBy(element, generator);
      elements.set(JSON.stringify(product), product);
    }
  }
  return elements.size;
}

describe('the symmetries of a space', () => {
  it.each([
    ['hamming', [3, 3, 3], 6 ** 3 * 6],
    ['hamming', [4, 2, 2], 24 * 2 ** 2 * 2],
    ['lee', [5, 5], 10 ** 2 * 2],
    ['torus_linf', [6, 5], 12 * 10],
    ['grid_linf', [4, 4], 8],
  ])('of %s on %j number %i', (metric, axes, order) => {
    expect(groupOrder(isometries.symmetriesOf(spaceOf(metric, axes)))).toBe(order);
  });

  it.each([
    ['hamming', [8, 8, 8, 6, 6, 9]],
    ['lee', [12, 12, 12, 5]],
    ['torus_linf', [9, 9]],
    ['grid_linf', [7, 7, 4]],
  ])('that are drawn for %s on %j keep distances', (metric, axes) => {
    const [distance, random] = [distanceOf(metric), new Random(1)];
    const drawn = drawnGroups(cellOf(metric, axes), [2, 4, 16, 64]).flatMap(({ generators, translations }) => [
      ...generators,
      ...(translations?.scalars ?? []),
    ]);
    expect(drawn.length).toBeGreaterThan(1);
    for (const { coordinates, values } of drawn) {
      const moved = (digits: number[]) =>
        range(axes.length).map((to) => values[coordinates.indexOf(to)]![digits[coordinates.indexOf(to)]!]!);
      for (let pairs = 0; pairs < 20; pairs++) {
        const [a, b] = range(2).map(() => digitsOf(random.between(0, pointsOf(axes) - 1), axes)) as [
          number[],
          number[],
        ];
        expect(distance(moved(a), moved(b), axes)).toBe(distance(a, b, axes));
      }
    }
  });

  it('include actions of an abstract group, whose order is told rightly', () => {
    const symmetric = SmallGroup.generatedBy(
      [
        [1, 2, 3, 0],
        [1, 0, 2, 3],
      ],
      1,
      100,
    )!;
    const random = new Random(1);
    const actions = range(30).map(() => drawAction(spaceOf('hamming', [3, 3, 3, 3, 2]), symmetric, random));
    expect(actions.map(({ order }) => order)).toEqual(actions.map(({ generators }) => groupOrder(generators)));
    expect(Math.max(...actions.map(({ order }) => order))).toBe(24);
  });

  it.each([4, 5, 8, 9, 16, 25, 27])('include a primitive element of the field of %i', (size) => {
    expect(orderOf(additionOf({ size, wraps: true, flat: true, kind: 0 }, 'elementary').scalar)).toBe(size - 1);
  });
});

describe('a group that the user gives', () => {
  it('has the orbits of its generators', () => {
    const space = spaceOf('hamming', [10, 10, 10]);
    const orbitOf = isometries.orbitFinder(space, isometries.isometriesOf([{ coordinates: [1, 2, 0] }], space));
    expect([...orbitOf(123)]).toEqual([123, 312, 231]);
    expect([...orbitOf(777)]).toEqual([777]);
  });

  it.each<[Generator, string]>([
    [{ coordinates: [0, 0] }, 'must have each coordinate from 0 to 1 once'],
    [{ coordinates: [1, 0] }, 'takes coordinate 0 to 1, which is not like it'],
    [{ values: [range(5)] }, 'must have a list of values for each of the 2 axes'],
    [{ values: [range(5), [0, 1, 2, 4]] }, 'must have each value from 0 to 3 once for coordinate 1'],
    [{ values: [[1, 0, 2, 3, 4], range(4)] }, 'changes distances: coordinate 0 can only be rotated or reflected'],
  ])('is refused for %j', (generator, fault) => {
    expect(() => isometries.isometriesOf([{}, generator], spaceOf('lee', [5, 4]))).toThrow(`Generator 2 ${fault}.`);
  });
});

describe('the sharing of work', () => {
  it('restarts as Luby does', () => {
    expect(range(15).map(luby)).toEqual([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
  });

  it('goes by rank, and starves nothing', () => {
    const contenders = [30, 10, 20].map((cost) => ({ cost, spent: 0 }));
    for (let turn = 0; turn < 1100; turn++) mostOwed(contenders, 1, () => 1)!.spent++;
    expect(contenders.map(({ spent }) => spent)).toEqual([200, 600, 300]);
  });
});
