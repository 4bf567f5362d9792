/** The ways in which new candidates come about. Each is within its bounds, and meets the linear rows if it can. */
import type { Random } from '../../workbook/numeric/random.ts';
import type { Point } from '../task.ts';
import { Projection } from './projection.ts';
import { Repair } from './repair.ts';
import type { Space } from './space.ts';

/** Most models list what stands in each place, but some list the place of each thing. */
const SHARE_BY_VALUE = 0.2;
const LONGEST_BLOCK = 3;
const PARTNER_TRIES = 32;

/** Where place `k` of an order takes its item from. */
type Rearrangement = (k: number) => number;

export class Moves {
  readonly space: Space;
  readonly random: Random;
  /** The continuous variables and the integers. */
  readonly scalars: readonly number[];
  readonly #repair: Repair;
  readonly #projection: Projection;

  constructor(space: Space, random: Random) {
    this.space = space;
    this.random = random;
    this.scalars = [...space.continuous, ...space.integers];
    this.#repair = new Repair(space, random);
    this.#projection = new Projection(space, space.linearRows);
  }

  mended(point: Point, origin?: Point): Point {
    this.#repair.apply(point, origin);
    this.#projection.apply(point);
    return point;
  }

  /** An integer is rounded up as often as its fraction says, so that small steps are not lost. */
  place(point: Point, variable: number, value: number): void {
    const { isInteger } = this.space.task.variables[variable]!;
    point[variable] = this.space.clamp(variable, isInteger ? Math.floor(value + this.random.next()) : value);
  }

  /** Anywhere within `reach` times the size of each value of `centre`, and with every order shuffled. */
  scattered(centre: Point, reach: number): Point {
    const { space, random } = this;
    const point = centre.slice();
    for (const variable of this.scalars) {
      const radius = reach * Math.max(1, Math.abs(centre[variable]!));
      const from = space.clamp(variable, centre[variable]! - radius);
      const to = space.clamp(variable, centre[variable]! + radius);
      const half = space.task.variables[variable]!.isInteger ? 0.5 : 0;
      this.place(point, variable, from - half + random.next() * (to - from + 2 * half));
    }
    for (const set of space.permutations)
      for (let k = set.length - 1; k > 0; k--) exchange(point, set[k]!, set[random.between(0, k)]!);
    return this.mended(point);
  }

  /** With its continuous values moved by up to `reach` of their size, and a few discrete moves. */
  shaken(centre: Point, reach: number): Point {
    const point = centre.slice();
    for (const variable of this.space.continuous) {
      const size = Math.abs(centre[variable]!) || Math.min(1, this.space.widthOf(variable));
      this.place(point, variable, centre[variable]! + reach * size * (2 * this.random.next() - 1));
    }
    for (let moves = this.random.between(2, 4); moves > 0; moves--) this.move(point);
    return this.mended(point, centre);
  }

  neighbour(origin: Point): Point {
    const point = origin.slice();
    this.move(point);
    return this.mended(point, origin);
  }

  /** One move on an integer or an order, if there are any. The point is not mended. */
  move(point: Point): void {
    const { integers, permutations, discreteCount } = this.space;
    let index = this.random.between(0, discreteCount - 1);
    if (index < integers.length) {
      this.#moveInteger(point, integers[index]!);
      return;
    }
    index -= integers.length;
    const set = permutations.find(({ length }) => (index -= length) < 0);
    if (set) this.#reorder(point, set);
  }

  /** Order crossover: a stretch of each order stays, and the other items follow the mate's order. */
  cross(point: Point, mate: Point): void {
    for (const set of this.space.permutations) {
      const [first, last] = this.#stretchOf(set);
      const kept = new Set(set.slice(first, last + 1).map((variable) => point[variable]));
      const others = set.map((variable) => mate[variable]!).filter((value) => !kept.has(value));
      others.forEach((value, k) => (point[set[k < first ? k : k + kept.size]!] = value));
    }
  }

  #moveInteger(point: Point, variable: number): void {
    const { space, random } = this;
    const value = point[variable]!;
    const sign = value === space.lower[variable] || (value < space.upper[variable]! && random.chance(0.5)) ? 1 : -1;
    const kind = random.next();
    const partner = kind < 0.5 ? this.#partnerOf(point, value) : undefined;
    // Steps of every order of size are equally likely, so a wide range is crossed quickly and still searched finely.
    const reach = Math.min(space.widthOf(variable), Math.max(16, 2 * Math.abs(value)));
    const step = sign * (random.chance(0.5) ? 1 : Math.floor((reach + 1) ** random.next()));
    if (partner !== undefined && kind < 0.25) {
      point[variable] = space.clamp(variable, point[partner]!);
      point[partner] = space.clamp(partner, value);
      return;
    }
    point[variable] = space.clamp(variable, value + step);
    if (partner !== undefined) point[partner] = space.clamp(partner, point[partner]! - step);
  }

  #partnerOf(point: Point, value: number): number | undefined {
    for (let tries = 0; tries < PARTNER_TRIES; tries++) {
      const partner = this.random.pick(this.space.integers);
      if (point[partner] !== value) return partner;
    }
    return undefined;
  }

  #stretchOf({ length }: readonly number[]): [first: number, last: number] {
    const one = this.random.between(0, length - 1);
    const other = (one + this.random.between(1, length - 1)) % length;
    return one < other ? [one, other] : [other, one];
  }

  /** Swaps the ends of a stretch, reverses it, or turns it so that a block goes from one end to the other. */
  #rearrangement(first: number, last: number): Rearrangement {
    const { random } = this;
    const kind = random.next();
    if (kind < 0.2) return (k) => (k === first ? last : k === last ? first : k);
    if (kind < 0.55) return (k) => first + last - k;
    const length = last - first + 1;
    const block = random.between(1, kind < 0.9 ? Math.min(LONGEST_BLOCK, length - 1) : length - 1);
    const turn = random.chance(0.5) ? block : length - block;
    return (k) => first + ((k - first + turn) % length);
  }

  #reorder(point: Point, set: readonly number[]): void {
    const [first, last] = this.#stretchOf(set);
    const source = this.#rearrangement(first, last);
    if (this.random.chance(SHARE_BY_VALUE)) {
      for (const variable of set) {
        const k = point[variable]! - 1;
        if (k >= first && k <= last) point[variable] = source(k) + 1;
      }
      return;
    }
    const items = [];
    for (let k = first; k <= last; k++) items.push(point[set[source(k)]!]!);
    for (let k = first; k <= last; k++) point[set[k]!] = items[k - first]!;
  }
}

export function exchange(point: Point, one: number, other: number): void {
  const value = point[one]!;
  point[one] = point[other]!;
  point[other] = value;
}
