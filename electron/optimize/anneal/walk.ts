/** Annealing in the model's own variables, by chains that keep its rows. A row may be broken for a while, at a price. */
import { clamp } from '../../api/numbers.ts';
import type { Work } from '../../platform/work.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import type { Point } from '../task.ts';
import { Chain } from './chain.ts';
import type { Cooling } from './cooling.ts';
import { Position, beats, type Scored } from './position.ts';
import { OBJECTIVE, type Table } from './table.ts';

const SHORTEST_SWEEP = 32;
const MOVES_AT_ONCE = 256;

/** Once it is cold, few variables can move at all. So some moves start from one of those that last did. */
const RECENT = { count: 256, share: 0.5 };
const FOLLOWING_SHARE = 0.25;

/** A penalty stays within this factor of its first value. Those that rise so far in vain are all set back. */
const PENALTY_RANGE = 1e6;

export class Walk {
  readonly position: Position;
  /** How many moves it tries in a sweep. */
  readonly sweepLength: number;
  moves = 0;

  readonly #penalties: Float64Array;
  readonly #chain: Chain;
  readonly #recent = new Int32Array(RECENT.count);
  #made = 0;
  /** The best of this run. Its point is brought up to date from a list of the variables that have changed since. */
  readonly #record: { readonly point: Point; shortfall: number; objective: number };
  readonly #changed: Int32Array;
  readonly #isChanged: Uint8Array;
  #changedCount = 0;

  constructor(table: Table) {
    const { lower, least, free } = table;
    this.position = new Position(table);
    this.sweepLength = free.length === 0 ? 0 : Math.max(free.length, least.length, SHORTEST_SWEEP);
    this.#penalties = new Float64Array(least.length);
    this.#chain = new Chain(this.position, this.#penalties);
    this.#record = { point: lower.slice(), shortfall: Infinity, objective: Infinity };
    this.#changed = new Int32Array(lower.length);
    this.#isChanged = new Uint8Array(lower.length);
  }

  /** Moves there. */
  score(point: Point): Scored {
    this.position.load(point);
    return { point, shortfall: this.position.shortfall, objective: this.position.objective };
  }

  /** The best point of the latest run, which ends it. */
  conclude(): Scored {
    return this.score(this.#record.point.slice());
  }

  *anneal(from: Point, { hot, cold, sweeps }: Cooling, random: Random): Work<Scored> {
    this.#startAt(from);
    const first = this.#firstPenalties(hot);
    this.#penalties.set(first);
    const growth = 1 + Math.min(0.3, 3 / Math.sqrt(sweeps));
    const patience = Math.log(PENALTY_RANGE) / Math.log(growth);
    for (let sweep = 0, vainSweeps = 0; sweep < sweeps; sweep++) {
      yield* this.#sweep(hot * (cold / hot) ** (sweep / sweeps), random);
      this.#adapt(first, growth);
      vainSweeps = this.position.shortfall === 0 ? 0 : vainSweeps + 1;
      if (vainSweeps < patience) continue;
      this.#penalties.set(first);
      vainSweeps = 0;
    }
    return this.conclude();
  }

  /** Takes only moves that do no harm, and puts the rows before the objective. */
  *descend(from: Point, sweeps: number, random: Random): Work<Scored> {
    this.#startAt(from);
    this.#penalties.set(this.#firstPenalties(0).map((penalty) => penalty * PENALTY_RANGE));
    for (let sweep = 0; sweep < sweeps; sweep++) yield* this.#sweep(0, random);
    return this.conclude();
  }

  /** By how much some whole chains from a point would change the objective, in ascending order and without zeros. */
  *survey(from: Point, count: number, random: Random): Work<Float64Array> {
    const chain = this.#chain;
    const { free } = this.position.table;
    this.position.load(from);
    const sizes = new Float64Array(free.length === 0 ? 0 : count);
    for (let k = 0; k < sizes.length; k++) {
      if (k % MOVES_AT_ONCE === 0) yield;
      chain.begin(free[random.between(0, free.length - 1)]!, random);
      while (chain.mend(random));
      sizes[k] = Math.abs(chain.objectiveChange);
    }
    const noise = 1e-9 * (sizes.sort()[Math.floor(0.9 * sizes.length)] ?? 0);
    return sizes.filter((size) => size > noise);
  }

  #startAt(point: Point): void {
    const { shortfall, objective } = this.score(point);
    Object.assign(this.#record, { shortfall, objective }).point.set(point);
    this.#made = 0;
  }

  /** A typical step that breaks a row then costs what such a step could gain, and is unlikely at this temperature. */
  #firstPenalties(temperature: number): Float64Array {
    const { position } = this;
    const { starts, variables, rows } = position.table.entries;
    const sizeOf = (entry: number): number =>
      Math.max(Math.abs(position.changeOf(entry, 1)), Math.abs(position.changeOf(entry, -1)));
    const [gains, changes] = [new Float64Array(this.#penalties.length), new Float64Array(this.#penalties.length)];
    let largest = 0;
    rows.forEach((row, entry) => {
      const gain = sizeOf(starts[variables[entry]!]!) + temperature;
      largest = Math.max(largest, gain);
      gains[row]! += gain;
      changes[row]! += sizeOf(entry);
    });
    return gains.map((gain, row) => (gain || largest || 1) / (changes[row]! || 1));
  }

  /** Broken rows grow dearer and the others cheaper, so that the walk keeps to the edge of what is feasible. */
  #adapt(first: Float64Array, growth: number): void {
    const penalties = this.#penalties;
    const decay = growth ** (this.position.shortfall === 0 ? -1 : -1 / penalties.length);
    for (let row = OBJECTIVE + 1; row < penalties.length; row++) {
      const penalty = penalties[row]! * (this.position.isBroken(row) ? growth : decay);
      penalties[row] = clamp(penalty, first[row]! / PENALTY_RANGE, first[row]! * PENALTY_RANGE);
    }
  }

  *#sweep(temperature: number, random: Random): Work {
    for (let left = this.sweepLength; left > 0; left -= MOVES_AT_ONCE) {
      yield;
      this.#try(Math.min(left, MOVES_AT_ONCE), temperature, random);
    }
  }

  /** A chain grows until the Metropolis rule accepts it, or it can grow no more. */
  #try(count: number, temperature: number, random: Random): void {
    const chain = this.#chain;
    const { free } = this.position.table;
    for (let k = 0; k < count; k++) {
      const isRecent = this.#made >= RECENT.count && random.chance(RECENT.share);
      const choices = isRecent ? this.#recent : free;
      chain.begin(choices[Math.floor(random.next() * choices.length)]!, random);
      const allowance = -temperature * Math.log(1 - random.next());
      while (chain.cost > allowance) {
        const grew = chain.harmed > 0 ? chain.mend(random) : random.chance(FOLLOWING_SHARE) && chain.follow(random);
        if (!grew) break;
      }
      if (chain.cost <= allowance) this.#make();
    }
    this.moves += count;
  }

  #make(): void {
    const { position } = this;
    const { variables, steps, length } = this.#chain;
    for (let k = 0; k < length; k++) {
      const variable = variables[k]!;
      position.shift(variable, steps[k]!);
      this.#recent[this.#made++ % RECENT.count] = variable;
      if (this.#isChanged[variable] === 0) this.#changed[this.#changedCount++] = variable;
      this.#isChanged[variable] = 1;
    }
    const record = this.#record;
    if (!beats(position, record)) return;
    record.shortfall = position.shortfall;
    record.objective = position.objective;
    while (this.#changedCount > 0) {
      const variable = this.#changed[--this.#changedCount]!;
      record.point[variable] = position.point[variable]!;
      this.#isChanged[variable] = 0;
    }
  }
}
