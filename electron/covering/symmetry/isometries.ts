/** The symmetries of a space. They follow from what its plugin says of each axis, so no metric is named here. */
import type { Isometry } from '../../addon/covering-crew.ts';
import type { AxisFacts, Space } from '../../addon/covering.ts';
import type { Generator } from '../../api/covering.ts';
import { Refusal } from '../../api/refusal.ts';
import { isPermutation, orderOf, type Permutation, range, rotation, composed } from './permutations.ts';

const identityOf = ({ axes }: Space): Isometry => ({
  coordinates: range(axes.length),
  values: axes.map(({ size }) => range(size)),
});

export const followedBy = (first: Isometry, second: Isometry): Isometry => ({
  coordinates: composed(first.coordinates, second.coordinates),
  values: first.values.map((images, axis) => composed(images, second.values[first.coordinates[axis]!]!)),
});

/** The exponent is at least 1. */
export function powerOf(isometry: Isometry, exponent: number): Isometry {
  if (exponent === 1) return isometry;
  const even = powerOf(followedBy(isometry, isometry), Math.floor(exponent / 2));
  return exponent % 2 === 0 ? even : followedBy(even, isometry);
}

/** That of its action on the pairs of an axis and a digit. */
export function orderOfIsometry({ coordinates, values }: Isometry): number {
  let pairs = 0;
  const firstPairs = values.map(({ length }) => (pairs += length) - length);
  return orderOf(values.flatMap((images, axis) => images.map((image) => firstPairs[coordinates[axis]!]! + image)));
}

/** The lists of axes that can be swapped with each other. */
export const kindsOf = ({ axes }: Space): number[][] => [
  ...Map.groupBy(range(axes.length), (axis) => axes[axis]!.kind).values(),
];

export const reflection = (size: number): number[] => range(size).reverse();

/** Generators of the whole group. */
export function symmetriesOf(space: Space): Isometry[] {
  const identity = identityOf(space);
  const swap = (size: number): number[] => [1, 0, ...range(size).slice(2)];
  return kindsOf(space).flatMap((kind) => {
    const first = kind[0]!;
    const { size, wraps, flat } = space.axes[first]!;
    const onValues = [flat ? swap(size) : reflection(size), ...(wraps ? [rotation(size)] : [])];
    const onAxes = kind.length > 1 ? [swap(kind.length), rotation(kind.length)] : [];
    return [
      ...onValues.map((images) => ({ ...identity, values: identity.values.with(first, images) })),
      ...onAxes.map((images) => ({
        ...identity,
        coordinates: identity.coordinates.map((axis) => kind[images[kind.indexOf(axis)] ?? -1] ?? axis),
      })),
    ];
  });
}

function keepsDistances(images: Permutation, { size, wraps, flat }: AxisFacts): boolean {
  if (flat) return true;
  const stepsBy = (step: number): boolean =>
    images.every((image, digit) => {
      const slip = image - images[0]! - step * digit;
      return (wraps ? slip % size : slip) === 0;
    });
  return stepsBy(1) || stepsBy(-1);
}

/** Fills in the parts that a user left out, and refuses what is not a symmetry. */
export function isometriesOf(generators: readonly Generator[], space: Space): Isometry[] {
  const { axes } = space;
  const identity = identityOf(space);
  return generators.map(({ coordinates = identity.coordinates, values = identity.values }, index) => {
    const refuse = (fault: string): never => {
      throw new Refusal(`Generator ${index + 1} ${fault}.`);
    };
    if (!isPermutation(coordinates, axes.length)) refuse(`must have each coordinate from 0 to ${axes.length - 1} once`);
    if (values.length !== axes.length) refuse(`must have a list of values for each of the ${axes.length} axes`);
    axes.forEach((facts, axis) => {
      const [target, images] = [coordinates[axis]!, values[axis]!];
      if (axes[target]!.kind !== facts.kind) refuse(`takes coordinate ${axis} to ${target}, which is not like it`);
      if (!isPermutation(images, facts.size)) {
        refuse(`must have each value from 0 to ${facts.size - 1} once for coordinate ${axis}`);
      }
      if (!keepsDistances(images, facts)) {
        refuse(`changes distances: coordinate ${axis} can only be ${facts.wraps ? 'rotated or ' : ''}reflected`);
      }
    });
    return { coordinates, values };
  });
}

/** Finds orbits one at a time, with no table of the space. */
export function orbitFinder({ axes }: Space, generators: readonly Isometry[]): (word: number) => Float64Array {
  const strides = axes.map((_, axis) => axes.slice(axis + 1).reduce((stride, { size }) => stride * size, 1));
  const imageOf = (word: number, { coordinates, values }: Isometry): number =>
    values.reduce(
      (image, images, axis) =>
        image + images[Math.floor(word / strides[axis]!) % images.length]! * strides[coordinates[axis]!]!,
      0,
    );
  return (word) => {
    const orbit = new Set([word]);
    for (const member of orbit) for (const generator of generators) orbit.add(imageOf(member, generator));
    return Float64Array.from(orbit);
  };
}
