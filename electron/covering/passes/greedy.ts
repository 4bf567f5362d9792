/**
 * Exact lazy greedy. Gains only fall as words are added, so those of the last map are bounds. A leader is placed once its
 * gain, measured afresh, beats every other bound. When that takes too long to find out, a new map is cheaper.
 *
 * An orbit is judged by its gain for each word, which is at most the map's. Its balls overlap, so that bound can be
 * loose even in a new map; the best of the orbits that were tried is then placed, to keep the work in proportion.
 */
import { clamp } from '../../ising/numbers.ts';
import type { Work } from '../../platform/work.ts';
import { singleWords, WORDS_PER_PAUSE, type Site } from './atoms.ts';
import { Heap } from './heap.ts';
import { leadersOf, MOST_WANTED, type Leaders } from './leaders.ts';

export interface Filling {
  /**
   * A covering stops short of passing this size. A packing goes on until it has reached it, whatever the excess.
   * With none, a covering is completed and a packing takes what fits.
   */
  readonly size?: number;
  /** Breaks ties by index and not at random. That tiles a grid, and gives the lexicographic packings. */
  readonly inOrder?: boolean;
  readonly barred?: ReadonlySet<number>;
}

interface Candidate {
  readonly point: number;
  readonly rank: number;
  gain: number;
  /** The size of the code when the gain was exact. */
  asOf: number;
}

/** A map costs about as much as gathers that visit this many times the points of the space. */
const MAP_COST = 1.5;
/** Each word from one map takes more gathers than the last. A new map is made once they pass this share of its cost. */
const PATIENCE = 1 / 8;
const FIRST_BATCH = 8;
const FEWEST_WANTED = 64;

const precedes = (a: Candidate, b: Candidate): boolean => a.gain > b.gain || (a.gain === b.gain && a.rank < b.rank);

class Greedy {
  readonly #site: Site;
  readonly #filling: Filling;
  readonly #size: number;
  readonly #covers: boolean;
  readonly #least: number;
  readonly #gathersPerMap: number;
  /** Of a covering. */
  #shortfall = Infinity;

  constructor(site: Site, filling: Filling) {
    const { cell, space } = site.fields;
    this.#site = site;
    this.#filling = filling;
    this.#size = filling.size ?? Infinity;
    this.#covers = cell.goal === 'covering';
    this.#least = this.#covers ? 1 : filling.size === undefined ? space.ballSize : 0;
    this.#gathersPerMap = Math.ceil((MAP_COST * space.points) / space.ballSize);
  }

  *run(): Work {
    const { fields, random } = this.#site;
    if (this.#covers) this.#shortfall = yield* fields.violation();
    let depth: number | undefined;
    while (!this.#isDone()) {
      yield* fields.map('gain');
      const salt = this.#filling.inOrder ? 0 : random.between(1, 2 ** 32 - 1);
      const before = fields.size;
      const useful = Math.min(this.#gathersPerMap, FEWEST_WANTED * (this.#size - before));
      // The leaders may all be held, or overlap themselves. Only a code that must be completed looks further.
      for (let wanted = clamp(useful, FEWEST_WANTED, MOST_WANTED / 4); ; wanted = Math.min(8 * wanted, MOST_WANTED)) {
        const leaders = yield* leadersOf(fields, { wanted, least: this.#least, salt, depth });
        if (!leaders) return;
        depth = leaders.depth;
        yield* this.#placeFrom(leaders);
        if (fields.size > before) break;
        if (this.#size < Infinity || leaders.rest < this.#least || wanted === MOST_WANTED) return;
      }
    }
  }

  #isDone(): boolean {
    return this.#shortfall === 0 || this.#site.fields.size >= this.#size;
  }

  *#placeFrom({ points, values, rest }: Leaders): Work {
    const { fields, atomOf } = this.#site;
    const asOf = atomOf === singleWords ? fields.size : -1;
    const heap = new Heap(precedes);
    for (let rank = 0; rank < points.length; rank++) {
      if (rank % WORDS_PER_PAUSE === 0) yield;
      heap.push({ point: points[rank]!, rank, gain: values[rank]!, asOf });
    }
    for (let bar = -Infinity; !this.#isDone(); bar = rest) {
      const best = yield* this.#bestIn(heap, bar);
      if (!best) return;
      const atom = atomOf(best.point);
      yield* fields.add(atom);
      this.#shortfall -= Math.round(best.gain * atom.length);
    }
  }

  /** Takes out the best candidate, unless it is below the bar. A new map has no bar, since another would be no use. */
  *#bestIn(heap: Heap<Candidate>, bar: number): Work<Candidate | undefined> {
    const { size } = this.#site.fields;
    const patience = Math.max(4 * FIRST_BATCH, PATIENCE * this.#gathersPerMap);
    const isStale = (candidate?: Candidate) =>
      candidate !== undefined && candidate.asOf !== size && candidate.gain >= bar;
    let [tried, kept] = [0, 0];
    for (let top = heap.top(); top && top.gain >= bar; top = heap.top()) {
      if (top.asOf === size) {
        heap.pop();
        if (this.#isEligible(top.point)) return top;
      } else if (tried < patience || (bar === -Infinity && kept === 0)) {
        const batch: Candidate[] = [];
        const batchSize = clamp(2 * tried, FIRST_BATCH, patience);
        while (batch.length < batchSize && isStale(heap.top())) batch.push(heap.pop()!);
        const useful = yield* this.#measure(batch);
        for (const candidate of useful) heap.push(candidate);
        tried += batch.length;
        kept += useful.length;
      } else if (bar === -Infinity) {
        heap.pop();
      } else {
        break;
      }
    }
    return undefined;
  }

  #isEligible(point: number): boolean {
    return !this.#site.fields.holds(point) && this.#filling.barred?.has(point) !== true;
  }

  /** Returns those that are still of use. */
  *#measure(batch: readonly Candidate[]): Work<Candidate[]> {
    const { fields, atomOf } = this.#site;
    const points = new Float64Array(batch.map(({ point }) => point));
    const gains = yield* atomOf === singleWords ? fields.gather('gain', points) : this.#tryOrbits(points);
    const { size } = fields;
    for (const [index, candidate] of batch.entries()) [candidate.gain, candidate.asOf] = [gains[index]!, size];
    return batch.filter(({ gain }) => (this.#covers ? gain > 0 : gain >= this.#least));
  }

  /** An orbit that cannot be placed has a gain of minus infinity. */
  *#tryOrbits(points: Float64Array): Work<Float64Array> {
    const { fields, atomOf } = this.#site;
    const room = this.#covers ? this.#size - fields.size : Infinity;
    const before = yield* fields.violation();
    const gains = new Float64Array(points.length).fill(-Infinity);
    for (const [index, point] of points.entries()) {
      if (!this.#isEligible(point)) continue;
      const orbit = atomOf(point);
      if (orbit.length > room) continue;
      yield* fields.add(orbit);
      const drop = (before - (yield* fields.violation())) / orbit.length;
      yield* fields.remove(orbit);
      gains[index] = this.#covers ? drop : fields.space.ballSize + drop;
    }
    return gains;
  }
}

/** Adds atoms, each the best that there is at its turn. */
export const fill = (site: Site, filling: Filling = {}): Work => new Greedy(site, filling).run();
