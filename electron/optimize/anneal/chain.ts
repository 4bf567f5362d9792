/**
 * A move, built as an ejection chain: a step of one variable, and then steps of others that mend the rows it breaks.
 * That is a swap within a one-hot or cardinality row, an exchange of two jobs in an assignment, and one item for one or
 * more others in a knapsack, with no need to recognise any of them. Nothing changes until the move is made.
 */
import { clamp } from '../../api/numbers.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { poolOf, type Position } from './position.ts';
import { OBJECTIVE } from './table.ts';

/** An exchange in an assignment takes four steps. */
const LONGEST = 6;
/** How many members of a pool are tried for one that mends a second row as well. */
const LONGEST_SCAN = 128;
const MOST_RIVALS = 6;
const NONE = -1;

export class Chain {
  readonly variables = new Int32Array(LONGEST);
  readonly steps = new Float64Array(LONGEST);
  length = 0;
  /** What it adds to the objective and the penalties. */
  cost = 0;
  /** How many rows it leaves further from their limits than they were. */
  harmed = 0;

  readonly #position: Position;
  readonly #penalties: Float64Array;
  /** What it adds to each row. Only those listed in `#touched` are not zero. */
  readonly #changes: Float64Array;
  readonly #touched: Int32Array;
  readonly #isTouched: Uint8Array;
  /** For each touched row, 1 if it is harmed and must rise, -1 if it must fall, and else 0. */
  readonly #needs: Int8Array;
  #touchedCount = 0;
  /** The smallest pool that could mend a harmed row. */
  #pool = NONE;

  /** `penalties` are what a unit of each row's excess costs. Their owner may change them between moves. */
  constructor(position: Position, penalties: Float64Array) {
    const rows = penalties.length;
    this.#position = position;
    this.#penalties = penalties;
    this.#changes = new Float64Array(rows);
    this.#touched = new Int32Array(rows);
    this.#isTouched = new Uint8Array(rows);
    this.#needs = new Int8Array(rows);
  }

  get objectiveChange(): number {
    return this.#changes[OBJECTIVE]!;
  }

  /** Starts anew, with a random step of a free variable. Steps of every order of magnitude are as likely. */
  begin(variable: number, random: Random): void {
    for (let k = 0; k < this.#touchedCount; k++) {
      const row = this.#touched[k]!;
      this.#changes[row] = this.#isTouched[row] = this.#needs[row] = 0;
    }
    this.length = this.#touchedCount = 0;
    const { point, table } = this.#position;
    const above = table.upper[variable]! - point[variable]!;
    const below = point[variable]! - table.lower[variable]!;
    const rises = below === 0 || (above > 0 && random.chance(0.5));
    const room = rises ? above : below;
    const size = room === 1 ? 1 : Math.min(room, Math.floor((2 * room) ** random.next()));
    this.#append(variable, rises ? size : -size);
  }

  /** Adds a step that mends a harmed row. Returns false if there is no such row, or no such step. */
  mend(random: Random): boolean {
    if (this.harmed === 0 || this.length === LONGEST) return false;
    const entry = this.harmed === 1 ? this.#cheapMender(random) : this.#doubleMender(random);
    return (
      entry !== NONE && this.#extend(this.#position.table.entries.variables[entry]!, this.#mendingStep(entry, random))
    );
  }

  /** Adds the best answer of a variable that multiplies the first, which follows a valley between two integers. */
  follow(random: Random): boolean {
    const { point, slopes, table } = this.#position;
    const { starts, partners, entries, weights } = table.links;
    const first = this.variables[0]!;
    if (this.length > 1 || table.isBinary(first) || starts[first] === starts[first + 1]) return false;
    const link = random.between(starts[first]!, starts[first + 1]! - 1);
    const [partner, entry] = [partners[link]!, entries[link]!];
    const square = table.entries.squares[entry]!;
    const slope = slopes[entry]! + weights[link]! * this.steps[0]!;
    const lowest = square > 0 ? Math.round(-slope / (2 * square)) : slope > 0 ? -Infinity : Infinity;
    return this.#extend(partner, lowest - point[partner]!);
  }

  /** Of a few members of the pool, the one that costs the objective least for what it mends. */
  #cheapMender(random: Random): number {
    const position = this.#position;
    const { starts, variables } = position.table.entries;
    const size = position.poolSizes[this.#pool]!;
    let chosen = NONE;
    let lowest = Infinity;
    for (let left = Math.min(size, random.between(1, MOST_RIVALS)); left > 0; left--) {
      const entry = position.memberOf(this.#pool, Math.floor(random.next() * size));
      if (this.#holds(variables[entry]!)) continue;
      const direction = this.#directionOf(entry);
      const price =
        position.changeOf(starts[variables[entry]!]!, direction) / Math.abs(position.changeOf(entry, direction));
      if (chosen !== NONE && !(price < lowest)) continue;
      chosen = entry;
      lowest = price;
    }
    return chosen;
  }

  /** A member of the pool that mends a second row as well, or else any. */
  #doubleMender(random: Random): number {
    const position = this.#position;
    const size = position.poolSizes[this.#pool]!;
    const first = Math.floor(random.next() * size);
    let fallback = NONE;
    for (let k = 0; k < Math.min(size, LONGEST_SCAN); k++) {
      const entry = position.memberOf(this.#pool, first + k < size ? first + k : first + k - size);
      if (this.#holds(position.table.entries.variables[entry]!)) continue;
      if (this.#mendsAnother(entry)) return entry;
      if (fallback === NONE) fallback = entry;
    }
    return fallback;
  }

  /** Which way the entry's variable must go to mend the entry's row. */
  #directionOf(entry: number): number {
    const position = this.#position;
    const rise = position.changeOf(entry, 1) - position.changeOf(entry, -1);
    return this.#needs[position.table.entries.rows[entry]!]! * rise >= 0 ? 1 : -1;
  }

  #holds(variable: number): boolean {
    for (let k = 0; k < this.length; k++) if (this.variables[k] === variable) return true;
    return false;
  }

  #mendsAnother(entry: number): boolean {
    const position = this.#position;
    const { starts, variables, rows } = position.table.entries;
    const direction = this.#directionOf(entry);
    const variable = variables[entry]!;
    for (let other = starts[variable]! + 1; other < starts[variable + 1]!; other++) {
      const need = this.#needs[rows[other]!]!;
      if (need !== 0 && other !== entry && need * position.changeOf(other, direction) > 0) return true;
    }
    return false;
  }

  /** Long enough to bring the entry's row back within its limits. One that overshoots may be a unit shorter. */
  #mendingStep(entry: number, random: Random): number {
    const position = this.#position;
    const { point, table } = position;
    const variable = table.entries.variables[entry]!;
    if (table.isBinary(variable)) return point[variable] === table.lower[variable] ? 1 : -1;
    const row = table.entries.rows[entry]!;
    const value = position.values[row]! + this.#changes[row]!;
    const slope = (position.changeOf(entry, 1) - position.changeOf(entry, -1)) / 2 || 1;
    const direction = this.#directionOf(entry);
    const size = Math.ceil(table.excess(row, value) / Math.abs(slope));
    const fallsShort = size > 1 && table.excess(row, value + direction * size * slope) > 0 && random.chance(0.5);
    return direction * (fallsShort ? size - 1 : size);
  }

  /** By as much of a step as the variable's bounds allow, if that is any. */
  #extend(variable: number, wanted: number): boolean {
    const { point, table } = this.#position;
    const step = clamp(wanted, table.lower[variable]! - point[variable]!, table.upper[variable]! - point[variable]!);
    if (step !== 0) this.#append(variable, step);
    return step !== 0;
  }

  #append(variable: number, step: number): void {
    const position = this.#position;
    const { table } = position;
    const { starts, rows } = table.entries;
    const changes = this.#changes;
    for (let entry = starts[variable]!; entry < starts[variable + 1]!; entry++) {
      const row = rows[entry]!;
      changes[row]! += position.changeOf(entry, step);
      if (this.#isTouched[row] === 0) this.#touched[this.#touchedCount++] = row;
      this.#isTouched[row] = 1;
    }
    const { partners, entries, weights } = table.links;
    const end = table.links.starts[variable + 1]!;
    for (let k = 0; k < this.length; k++) {
      const earlier = this.variables[k]!;
      for (let link = table.firstLink(variable, earlier); link < end && partners[link] === earlier; link++)
        changes[rows[entries[link]!]!]! += weights[link]! * step * this.steps[k]!;
    }
    this.variables[this.length] = variable;
    this.steps[this.length++] = step;
    this.#assess();
  }

  #assess(): void {
    const { table, values, poolSizes } = this.#position;
    let cost = this.objectiveChange;
    let smallest = Infinity;
    this.harmed = 0;
    // The first that was touched is the objective.
    for (let k = 1; k < this.#touchedCount; k++) {
      const row = this.#touched[k]!;
      const value = values[row]! + this.#changes[row]!;
      const growth = table.excess(row, value) - table.excess(row, values[row]!);
      cost += this.#penalties[row]! * growth;
      this.#needs[row] = 0;
      if (growth <= 0) continue;
      const isOver = value > table.most[row]!;
      const pool = poolOf(row, isOver);
      this.#needs[row] = isOver ? -1 : 1;
      this.harmed++;
      if (poolSizes[pool]! >= smallest) continue;
      smallest = poolSizes[pool]!;
      this.#pool = pool;
    }
    this.cost = cost;
  }
}
