/**
 * Lets an abstract group act on a space whose digits can be permuted at will. In any such action, an orbit of axes is
 * the cosets of a subgroup, and an orbit of digits on them is the cosets of a subgroup of that. So drawing subgroups can
 * reach every action, where random permutations would almost always generate a vast group.
 */
import type { Isometry } from '../../addon/covering-crew.ts';
import type { Space } from '../../addon/covering.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { kindsOf } from './isometries.ts';
import { range } from './permutations.ts';
import type { SmallGroup } from './small-group.ts';

/** The best of a few draws, so that long orbits are likelier than short ones. */
function subgroupOf(
  group: SmallGroup,
  parent: readonly number[],
  highestIndex: number,
  random: Random,
): readonly number[] {
  let smallest = parent;
  for (let draws = highestIndex === 1 ? 0 : random.between(1, 8); draws > 0; draws--) {
    const generators: number[] = [];
    let members = [0];
    while (members.length * highestIndex < parent.length || (members.length < parent.length && random.chance(0.15))) {
      generators.push(random.pick(parent));
      members = group.span(generators);
    }
    if (members.length < smallest.length) smallest = members;
  }
  return smallest;
}

/** An element of each left coset, and the coset of each element. */
function cosetsOf(group: SmallGroup, subgroup: readonly number[]): { leaders: number[]; cosetOf: Int32Array } {
  const leaders: number[] = [];
  const cosetOf = new Int32Array(group.order).fill(-1);
  for (let element = 0; element < group.order; element++) {
    if (cosetOf[element] !== -1) continue;
    for (const member of subgroup) cosetOf[group.product(element, member)] = leaders.length;
    leaders.push(element);
  }
  return { leaders, cosetOf };
}

/** `order` is that of the group of isometries, which is less than the abstract group's if some elements move nothing. */
export function drawAction(space: Space, group: SmallGroup, random: Random): { generators: Isometry[]; order: number } {
  const generators = group.generators.map(() => ({
    coordinates: space.axes.map(() => 0),
    values: space.axes.map((): number[] => []),
  }));
  let idle = range(group.order);
  for (const left of kindsOf(space)) {
    const { size } = space.axes[left[0]!]!;
    while (left.length > 0) {
      const axisFixers = subgroupOf(group, range(group.order), left.length, random);
      const axisCosets = cosetsOf(group, axisFixers);
      const axes = left.splice(0, axisCosets.leaders.length);
      const axisOf = (element: number): number => axes[axisCosets.cosetOf[element]!]!;
      const used = space.axes.map(() => 0);
      while (used[axes[0]!]! < size) {
        const { leaders, cosetOf } = cosetsOf(group, subgroupOf(group, axisFixers, size - used[axes[0]!]!, random));
        const digits = leaders.map((leader) => used[axisOf(leader)]!++);
        leaders.forEach((leader, coset) => {
          idle = idle.filter((element) => cosetOf[group.product(element, leader)] === coset);
          generators.forEach(({ coordinates, values }, index) => {
            const moved = group.product(group.generators[index]!, leader);
            coordinates[axisOf(leader)] = axisOf(moved);
            values[axisOf(leader)]![digits[coset]!] = digits[cosetOf[moved]!]!;
          });
        });
      }
    }
  }
  return { generators, order: group.order / idle.length };
}
