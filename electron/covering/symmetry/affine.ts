/** Groups that respect an addition of the space: translations, and isometries that are affine. */
import type { Factor, Group, Isometry, Translations, Vector } from '../../addon/covering-crew.ts';
import type { Space } from '../../addon/covering.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { additionOf, type AxisAddition, type Style } from './additions.ts';
import { kindsOf, orderOfIsometry, powerOf } from './isometries.ts';
import { divisorsOf, gcd, orderOf, raised, range, shuffled, composed } from './permutations.ts';

/** A drawn order may be this many times more or less than the one asked for. */
export const ORDER_SLACK = 1.5;

const LONGEST_CYCLE = 400;

export interface Traits {
  /** Whether the translations are closed under the scalars. */
  readonly linear: boolean;
  /** Whether some scalars are part of the group. */
  readonly folded?: boolean;
  /** Whether the translations leave some axes alone, as those of a direct sum of two codes may. */
  readonly partial?: boolean;
}

export class AffineSpace {
  readonly #space: Space;
  readonly #axes: readonly AxisAddition[];
  readonly #factors: readonly (Factor & { readonly prime: number })[];
  readonly #scalar: Isometry;
  readonly #scalarOrder: number;

  constructor(space: Space, style: Style) {
    this.#space = space;
    const ofKind = space.axes.map((axis, index) => (axis.kind === index ? additionOf(axis, style) : null));
    this.#axes = space.axes.map(({ kind }) => ofKind[kind]!);
    this.#factors = this.#axes.flatMap(({ factors }, axis) => factors.map((factor) => ({ axis, ...factor })));
    this.#scalar = { coordinates: range(space.axes.length), values: this.#axes.map(({ scalar }) => scalar) };
    this.#scalarOrder = orderOfIsometry(this.#scalar);
  }

  /** Whether some axis is a field that is larger than its prime. */
  get hasExtension(): boolean {
    return this.#factors.some((factor) => factor.order === factor.prime && this.#partOf(factor).length > 1);
  }

  /** The group with no element but the identity. It is a quotient all the same, whose rows can be shifted. */
  get trivial(): Group {
    return { generators: [], translations: this.#translations({}) };
  }

  /** A subgroup in systematic form: each generator leads in one factor, and is random in those where none does. */
  drawTranslations(order: number, { linear, folded, partial }: Traits, random: Random): Group | null {
    const fold = folded ? random.pick(divisorsOf(this.#scalarOrder, LONGEST_CYCLE)) : 1;
    const count = this.#axes.length;
    const axes = shuffled(range(count), random).slice(partial ? random.between(1, Math.ceil(count / 2)) : 0);
    const leads = this.#drawLeads(axes, order / fold, linear, random);
    if (!leads) return null;
    const loose = range(this.#factors.length).filter(
      (index) => axes.includes(this.#factors[index]!.axis) && leads[index]! < this.#factors[index]!.order,
    );
    const generators = leads.flatMap((lead, own): Vector[] => {
      const factor = this.#factors[own]!;
      if (lead === 1 || (linear && this.#partOf(factor)[0] !== factor)) return [];
      const coordinate = ({ order }: Factor, index: number): number => {
        if (index === own) return order / lead;
        const choices = leads[index] === 1 && loose.includes(index) ? gcd(lead, order) : 1;
        return random.between(0, choices - 1) * (order / choices);
      };
      return [this.#factors.map(coordinate)];
    });
    return {
      generators: fold > 1 ? [powerOf(this.#scalar, this.#scalarOrder / fold)] : [],
      translations: this.#translations({ generators, loose, scalars: linear ? [this.#scalar] : [] }),
    };
  }

  /** One isometry, and translations that it keeps: cyclic and quasi-twisted codes, and the glides of a torus. */
  drawTwisted(order: number, random: Random): Group | null {
    const twist = this.#drawTwist(random);
    const twistOrder = orderOfIsometry(twist);
    const cycles = divisorsOf(twistOrder, Math.min(order * ORDER_SLACK, LONGEST_CYCLE)).slice(1);
    if (cycles.length === 0) return null;
    const cycle = Math.max(random.pick(cycles), random.pick(cycles));
    const generators = [powerOf(twist, twistOrder / cycle)];
    if (!this.#space.axes.every(({ wraps }) => wraps)) return { generators, translations: null };
    const scalars = this.hasExtension && random.chance(0.5) ? [this.#scalar] : [];
    return {
      generators,
      translations: this.#translations({ scalars, order: Math.floor((order * ORDER_SLACK) / cycle) }),
    };
  }

  #translations(parts: Partial<Translations>): Translations {
    return { factors: this.#factors, generators: [], scalars: [], order: 1, tunings: 0, loose: [], ...parts };
  }

  /** The factors of the same prime on the same axis. */
  #partOf({ axis, prime }: { axis: number; prime: number }): Factor[] {
    return this.#factors.filter((factor) => factor.axis === axis && factor.prime === prime);
  }

  /** The order of the generator that leads in each factor, or 1. Null if their product is not near the order. */
  #drawLeads(axes: readonly number[], order: number, wholeParts: boolean, random: Random): number[] | null {
    const primes = new Set(this.#factors.map(({ prime }) => prime));
    const shareOf = (): number => (primes.size === 1 ? 1 : random.pick([0, 0, 1, 1, random.next()]));
    const shares = new Map([...primes].map((prime) => [prime, shareOf()]));
    const isShallow = !wholeParts && random.chance(0.3);
    const leads = this.#factors.map(() => 1);
    let room = order * ORDER_SLACK;
    for (const axis of axes) {
      for (const [prime, share] of shares) {
        const part = this.#partOf({ axis, prime });
        const size = part.reduce((product, factor) => product * factor.order, 1);
        if (!random.chance(share) || (wholeParts && size > room)) continue;
        for (const factor of part) {
          const depths = divisorsOf(factor.order, room);
          const lead = isShallow ? random.pick(depths) : depths.at(-1)!;
          leads[this.#factors.findIndex((other) => other === factor)] = lead;
          room /= lead;
        }
      }
    }
    return room <= ORDER_SLACK ** 2 ? leads : null;
  }

  /** The axes go round in cycles whose lengths divide one number. Each cycle scales and shifts a digit as it closes. */
  #drawTwist(random: Random): Isometry {
    const kinds = kindsOf(this.#space);
    const most = Math.max(...kinds.map(({ length }) => length));
    const filling = Math.max(1, Math.floor((most - random.between(0, 1)) / random.between(1, 3)));
    const period = random.chance(0.6) ? filling : random.between(1, most);
    const [isShifted, isEven, evenPower] = [random.chance(0.5), random.chance(0.5), random.between(0, LONGEST_CYCLE)];
    const coordinates = range(this.#axes.length);
    const values = this.#space.axes.map(({ size }) => range(size));
    for (const left of kinds) {
      const addition = this.#axes[left[0]!]!;
      while (left.length > 0) {
        const lengths = divisorsOf(period, left.length);
        const cycle = left.splice(0, random.chance(0.8) ? lengths.at(-1)! : random.pick(lengths));
        cycle.forEach((axis, place) => (coordinates[axis] = cycle[(place + 1) % cycle.length]!));
        const scale = raised(addition.scalar, isEven ? evenPower : random.between(1, orderOf(addition.scalar)));
        values[cycle[0]!] = composed(scale, addition.shift(isShifted ? random.between(0, scale.length - 1) : 0));
      }
    }
    return { coordinates, values };
  }
}

/** The translations of a random subgroup. They are a chain of steps of prime order, as a finding lists them. */
export function fewerTranslations(translations: Translations, random: Random): Translations {
  const generators = shuffled(translations.generators, random);
  const dropped = generators.pop() ?? [];
  const mixed = generators.map((generator) => {
    const times = random.between(0, 2 ** 16);
    return translations.factors.map(({ order }, index) => (generator[index]! + times * dropped[index]!) % order);
  });
  return { ...translations, generators: mixed };
}
