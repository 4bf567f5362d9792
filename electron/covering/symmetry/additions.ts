/** Ways to add the digits of an axis. One that only wraps is a cycle, but a flat one may be any abelian group. */
import type { AxisFacts } from '../../addon/covering.ts';
import { reflection } from './isometries.ts';
import { orderOf, type Permutation, primePowersOf, range } from './permutations.ts';

/** Eight digits are Z8, Z4 x Z2 and Z2 x Z2 x Z2 in these. */
export type Style = 'cyclic' | 'mixed' | 'elementary';

export interface AxisAddition {
  readonly factors: readonly { readonly prime: number; readonly order: number; readonly weight: number }[];
  /** A linear symmetry of high order. On a field it multiplies by a primitive element. */
  readonly scalar: Permutation;
  /** The symmetry that adds this digit. */
  shift(digit: number): Permutation;
}

function exponentsOf(exponent: number, style: Style): number[] {
  if (style === 'cyclic') return [exponent];
  if (style === 'elementary') return range(exponent).map(() => 1);
  return range(Math.ceil(exponent / 2)).map((pair) => Math.min(2, exponent - 2 * pair));
}

/** Primitive elements are common, so this many candidates hold one. */
const CANDIDATES = 40;

/** The best of some automorphisms of a product of cyclic groups of one prime, on its elements in mixed radix. */
function scalarOf(prime: number, orders: readonly number[]): Permutation {
  const size = orders.reduce((product, order) => product * order, 1);
  const strides = orders.map((_, place) => orders.slice(0, place).reduce((product, order) => product * order, 1));
  const digit = (element: number, place: number): number => Math.floor(element / strides[place]!) % orders[place]!;
  const isField = orders.every((order) => order === prime);
  const timesX = (polynomial: number, element: number, place: number): number =>
    digit(polynomial, place) * digit(element, orders.length - 1) + (place > 0 ? digit(element, place - 1) : 0);
  const candidates = range(Math.min(size, CANDIDATES))
    .filter((candidate) => candidate % prime !== 0)
    .map((candidate) =>
      range(size).map((element) =>
        orders.reduce((image, order, place) => {
          const value = isField ? timesX(candidate, element, place) : candidate * digit(element, place);
          return image + (value % order) * strides[place]!;
        }, 0),
      ),
    );
  return candidates.reduce((best, candidate) => (orderOf(candidate) > orderOf(best) ? candidate : best));
}

function circleOf({ size, wraps }: AxisFacts): AxisAddition {
  return {
    factors: primePowersOf(size).map(({ prime, exponent }) => ({
      prime,
      order: prime ** exponent,
      weight: size / prime ** exponent,
    })),
    scalar: wraps ? range(size).map((digit) => (size - digit) % size) : reflection(size),
    shift: (amount) => range(size).map((digit) => (wraps ? (digit + amount) % size : digit)),
  };
}

export function additionOf(axis: AxisFacts, style: Style): AxisAddition {
  if (!axis.flat) return circleOf(axis);
  let weight = 1;
  const parts = primePowersOf(axis.size).map(({ prime, exponent }) => {
    const orders = exponentsOf(exponent, style).map((part) => prime ** part);
    const stride = weight;
    const factors = orders.map((order) => ({ prime, order, weight: (weight *= order) / order }));
    return { stride, factors, scalar: scalarOf(prime, orders) };
  });
  const factors = parts.flatMap((part) => part.factors);
  const digits = range(axis.size);
  return {
    factors,
    scalar: digits.map((digit) =>
      parts.reduce(
        (image, { stride, scalar }) => image + scalar[Math.floor(digit / stride) % scalar.length]! * stride,
        0,
      ),
    ),
    shift: (amount) =>
      digits.map((digit) =>
        factors.reduce(
          (sum, { order, weight }) =>
            sum + ((Math.floor(digit / weight) + Math.floor(amount / weight)) % order) * weight,
          0,
        ),
      ),
  };
}

/** Those that differ on some axis. */
export function stylesOf(axes: readonly AxisFacts[]): Style[] {
  const exponents = axes.flatMap(({ size, flat }) => (flat ? primePowersOf(size).map(({ exponent }) => exponent) : []));
  return (['elementary', 'cyclic', 'mixed'] as const).slice(0, Math.max(1, ...exponents));
}
