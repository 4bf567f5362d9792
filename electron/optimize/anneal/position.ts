/** A point, with the value and the slopes of every row there, kept current as single variables change. */
import type { Point } from '../task.ts';
import { OBJECTIVE, startsOf, type Table } from './table.ts';

/** A point is judged first by the sum of what its rows fail by, and then by the objective that is minimised. */
export interface Score {
  readonly shortfall: number;
  readonly objective: number;
}

export interface Scored extends Score {
  readonly point: Point;
}

/** Smaller gains may be rounding. */
const RELATIVE_GAIN = 1e-14;

const isClearlyBelow = (value: number, than: number): boolean => value + RELATIVE_GAIN * Math.abs(value) < than;

export const beats = (score: Score, other: Score): boolean =>
  isClearlyBelow(score.shortfall, other.shortfall) ||
  (!isClearlyBelow(other.shortfall, score.shortfall) && isClearlyBelow(score.objective, other.objective));

/** Each row has two pools: the entries whose variables have room to raise it, and those with room to lower it. */
export const poolOf = (row: number, lowers: boolean): number => 2 * row + (lowers ? 1 : 0);

const ABSENT = -1;

export class Position implements Score {
  readonly table: Table;
  readonly point: Point;
  /** Of each row. */
  readonly values: Float64Array;
  /** Of each entry: its linear weight, plus its products with other variables as they stand. */
  readonly slopes: Float64Array;
  readonly poolSizes: Int32Array;
  shortfall = 0;

  readonly #poolStarts: Int32Array;
  readonly #members: Int32Array;
  /** Where in `#members` each entry is, for either of its row's pools. */
  readonly #seats: Int32Array;
  /** Whether an entry's row rises with its variable. For a quadratic row, that is judged half way between the bounds. */
  readonly #rises: Uint8Array;
  #brokenRows = 0;

  constructor(table: Table) {
    const { entries, lower, upper, least } = table;
    this.table = table;
    this.point = new Float64Array(lower.length);
    this.values = new Float64Array(least.length);
    this.slopes = new Float64Array(entries.rows.length);
    this.poolSizes = new Int32Array(2 * least.length);
    const room = new Int32Array(2 * least.length);
    for (const row of entries.rows) for (const lowers of [false, true]) room[poolOf(row, lowers)]!++;
    this.#poolStarts = startsOf(room);
    this.#members = new Int32Array(2 * entries.rows.length);
    this.#seats = new Int32Array(2 * entries.rows.length).fill(ABSENT);
    this.#rises = new Uint8Array(entries.rows.length);

    this.#evaluate(lower.map((bound, variable) => (bound + upper[variable]!) / 2));
    for (let entry = 0; entry < this.#rises.length; entry++) this.#rises[entry] = Number(this.changeOf(entry, 1) >= 0);
  }

  get objective(): number {
    return this.values[OBJECTIVE]!;
  }

  /** Works everything out afresh, which also clears the rounding that steps have left. */
  load(point: Point): void {
    this.#evaluate(point);
    for (let variable = 0; variable < point.length; variable++) this.#reseat(variable);
    const excesses = this.values.map((value, row) => this.table.excess(row, value));
    this.shortfall = excesses.reduce((sum, excess) => sum + excess);
    this.#brokenRows = excesses.filter((excess) => excess > 0).length;
  }

  isBroken(row: number): boolean {
    return this.table.excess(row, this.values[row]!) > 0;
  }

  /** What a step of the entry's variable would add to the entry's row. */
  changeOf(entry: number, step: number): number {
    const { variables, squares } = this.table.entries;
    return step * (this.slopes[entry]! + squares[entry]! * (2 * this.point[variables[entry]!]! + step));
  }

  memberOf(pool: number, index: number): number {
    return this.#members[this.#poolStarts[pool]! + index]!;
  }

  shift(variable: number, step: number): void {
    const { table, values } = this;
    const { starts, rows } = table.entries;
    for (let entry = starts[variable]! + 1; entry < starts[variable + 1]!; entry++) {
      const row = rows[entry]!;
      const before = table.excess(row, values[row]!);
      const after = table.excess(row, values[row]! + this.changeOf(entry, step));
      this.#brokenRows += Number(after > 0) - Number(before > 0);
      this.shortfall += after - before;
    }
    // Rounding must not decide whether the point is feasible.
    this.shortfall = this.#brokenRows === 0 ? 0 : Math.max(this.shortfall, Number.MIN_VALUE);
    this.#add(variable, step);
    this.#reseat(variable);
  }

  #evaluate(point: Point): void {
    this.point.fill(0);
    this.values.fill(0);
    this.slopes.set(this.table.entries.linear);
    for (let variable = 0; variable < point.length; variable++)
      if (point[variable] !== 0) this.#add(variable, point[variable]!);
  }

  #add(variable: number, step: number): void {
    const { values, slopes } = this;
    const { starts, rows } = this.table.entries;
    for (let entry = starts[variable]!; entry < starts[variable + 1]!; entry++)
      values[rows[entry]!]! += this.changeOf(entry, step);
    const { starts: linkStarts, entries, weights } = this.table.links;
    for (let link = linkStarts[variable]!, end = linkStarts[variable + 1]!; link < end; link++)
      slopes[entries[link]!]! += step * weights[link]!;
    this.point[variable]! += step;
  }

  #reseat(variable: number): void {
    const { entries, lower, upper } = this.table;
    const canRise = this.point[variable]! < upper[variable]!;
    const canFall = this.point[variable]! > lower[variable]!;
    for (let entry = entries.starts[variable]! + 1; entry < entries.starts[variable + 1]!; entry++) {
      const rises = this.#rises[entry] === 1;
      this.#seat(entry, !rises, canRise);
      this.#seat(entry, rises, canFall);
    }
  }

  #seat(entry: number, lowers: boolean, belongs: boolean): void {
    const seat = this.#seats[poolOf(entry, lowers)]!;
    if (belongs === (seat !== ABSENT)) return;
    const pool = poolOf(this.table.entries.rows[entry]!, lowers);
    const end = this.#poolStarts[pool]! + (belongs ? this.poolSizes[pool]!++ : --this.poolSizes[pool]!);
    if (belongs) {
      this.#members[end] = entry;
    } else {
      const last = (this.#members[seat] = this.#members[end]!);
      this.#seats[poolOf(last, lowers)] = seat;
    }
    this.#seats[poolOf(entry, lowers)] = belongs ? end : ABSENT;
  }
}
