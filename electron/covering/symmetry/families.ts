/** The kinds of group that a search tries by itself. */
import type { Group, Isometry } from '../../addon/covering-crew.ts';
import type { Space } from '../../addon/covering.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { drawAction } from './actions.ts';
import { stylesOf } from './additions.ts';
import { AffineSpace, fewerTranslations, ORDER_SLACK, type Traits } from './affine.ts';
import { followedBy, orderOfIsometry, powerOf } from './isometries.ts';
import { divisorsOf, range } from './permutations.ts';
import { drawSmallGroup, MAX_GROUP_ORDER, type SmallGroup } from './small-group.ts';

export interface Family {
  readonly name: string;
  /** Whether it needs a table of the whole space, of a quotient with its orbits, or of a quotient alone. */
  readonly tables: 'space' | 'orbits' | 'quotient';
  /** Where a perfect code would have this size. Orbits can be short, so a good group may be larger than its code. */
  highestOrder(idealSize: number): number;
  /** A group of about this order, or null if this draw missed it. */
  draw(order: number, random: Random): Group | null;
}

/** These families take too long to draw on axes of more digits. */
const WIDEST_PERMUTED = 64;
const WIDEST_TWISTED = 4096;

function permutationFamily(space: Space): Family {
  const degree = Math.max(4, space.axes.length, ...space.axes.map(({ size }) => size));
  // A table costs more than an action, so each serves a few draws.
  const latest = new Map<number, SmallGroup | null>();
  return {
    name: 'permutations',
    tables: 'space',
    highestOrder: (ideal) => Math.min(8 * ideal, MAX_GROUP_ORDER),
    draw(order, random) {
      const lowest = Math.max(2, order / ORDER_SLACK);
      const kept = random.chance(0.7) ? latest.get(order) : null;
      const group = kept ?? drawSmallGroup(lowest, order * ORDER_SLACK, degree, random);
      latest.set(order, group);
      const action = group && drawAction(space, group, random);
      return action && action.order >= lowest ? { generators: action.generators, translations: null } : null;
    },
  };
}

function affineFamilies(space: Space): Family[] {
  const wraps = space.axes.every((axis) => axis.wraps);
  return stylesOf(space.axes).flatMap((style) => {
    const affine = new AffineSpace(space, style);
    const translations = (name: string, traits: Traits): Family => ({
      name: `${style} ${name}`,
      tables: traits.folded ? 'orbits' : 'quotient',
      highestOrder: (ideal) => (traits.folded ? 16 : 6) * ideal,
      draw: (order, random) => affine.drawTranslations(order, traits, random),
    });
    const twisted: Family = {
      name: `${style} twisted`,
      tables: wraps ? 'orbits' : 'space',
      highestOrder: (ideal) => (wraps ? 3 * ideal : 2) * space.axes.length,
      draw: (order, random) => affine.drawTwisted(order, random),
    };
    const twists = space.axes.every(({ size }) => size <= WIDEST_TWISTED) ? [twisted] : [];
    if (!wraps) return twists;
    const linear = style === 'elementary' && affine.hasExtension;
    return [
      translations('additive', { linear: false }),
      ...(space.axes.length > 2 ? [translations('partial', { linear, partial: true })] : []),
      ...(linear ? [translations('linear', { linear })] : []),
      ...(space.axes.some(({ size }) => size > 2) ? [translations('scaled', { linear, folded: true })] : []),
      ...twists,
    ];
  });
}

export function familiesOf(space: Space): Family[] {
  const isPermuted = space.axes.every(({ flat, size }) => flat && size <= WIDEST_PERMUTED);
  return [...affineFamilies(space), ...(isPermuted ? [permutationFamily(space)] : [])];
}

export const trivialGroup = (space: Space): Group =>
  space.axes.every(({ wraps }) => wraps)
    ? new AffineSpace(space, 'elementary').trivial
    : { generators: [], translations: null };

function randomElement(generators: readonly Isometry[], random: Random): Isometry {
  const element = range(random.between(4, 9))
    .map(() => random.pick(generators))
    .reduce(followedBy);
  return random.chance(0.5) ? element : powerOf(element, random.pick(divisorsOf(orderOfIsometry(element), 12)));
}

/** A code under a group is also one under each subgroup, where it has more freedom to shrink. */
export function drawSubgroup({ generators, translations }: Group, random: Random): Group {
  if (translations?.generators.length && (generators.length === 0 || random.chance(0.5))) {
    // The generators would close the translations up again.
    return { generators: [], translations: fewerTranslations(translations, random) };
  }
  const kept = generators.length === 0 ? 0 : random.between(1, Math.min(3, generators.length));
  const elements = range(kept).map(() => randomElement(generators, random));
  return { generators: elements.filter((element) => orderOfIsometry(element) > 1), translations };
}
