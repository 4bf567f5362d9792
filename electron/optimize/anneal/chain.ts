/**
 * A move, built as an ejection chain: a step of one variable, and then steps of others that mend the rows it breaks.
 * That is a swap within a one-hot or cardinality row, an exchange of two jobs in an assignment, and one item for one or
 * more others in a knapsack, with no need to recognise any of them. Nothing changes until the move is made.
 */
import type { Random } from '../../workbook/numeric/random.ts';
import { poolOf, type Position } from './position.ts';
import { OBJECTIVE } from './table.ts';

/** An exchange in an assignment takes four steps. */
const LONGEST = 6;
/** How many members of a pool are tried for one that mends a second row as well. */
const LONGEST_SCAN = 128;
const NO_POOL = -1;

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
  #pool = NO_POOL;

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
    if (this.#pool === NO_POOL || this.length === LONGEST) return false;
    const position = this.#position;
    const pool = this.#pool;
    const size = position.poolSizes[pool]!;
    const { variables } = position.table.entries;
    let chosen = -1;
    let index = Math.floor(random.next() * size);
    for (let tries = Math.min(size, LONGEST_SCAN); tries > 0; tries--, index = index + 1 === size ? 0 : index + 1) {
      const entry = position.memberOf(pool, index);
      if (this.#holds(variables[entry]!)) continue;
      const suffices = this.harmed === 1 || this.#mendsAnother(entry);
      if (suffices || chosen < 0) chosen = entry;
      if (suffices) break;
    }
    const step = chosen < 0 ? 0 : this.#mendingStep(chosen, random);
    if (step !== 0) this.#append(variables[chosen]!, step);
    return step !== 0;
  }

  /** Adds the best answer of one variable that is multiplied by the first, which follows a valley of the objective. */
  follow(random: Random): boolean {
    const { point, slopes, table } = this.#position;
    const { starts, partners, entries, weights } = table.links;
    const first = this.variables[0]!;
    if (this.length > 1 || starts[first] === starts[first + 1]) return false;
    const link = random.between(starts[first]!, starts[first + 1]! - 1);
    const [partner, entry] = [partners[link]!, entries[link]!];
    const square = table.entries.squares[entry]!;
    const slope = slopes[entry]! + weights[link]! * this.steps[0]!;
    const lowest = square > 0 ? Math.round(-slope / (2 * square)) : slope > 0 ? -Infinity : Infinity;
    const step = this.#withinBounds(partner, lowest - point[partner]!);
    if (step !== 0) this.#append(partner, step);
    return step !== 0;
  }

  #holds(variable: number): boolean {
    for (let k = 0; k < this.length; k++) if (this.variables[k] === variable) return true;
    return false;
  }

  #mendsAnother(entry: number): boolean {
    const position = this.#position;
    const { starts, variables, rows } = position.table.entries;
    const direction = this.#needs[rows[entry]!]! * position.changeOf(entry, 1) > 0 ? 1 : -1;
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
    if (table.upper[variable]! - table.lower[variable]! === 1)
      return point[variable] === table.lower[variable] ? 1 : -1;
    const row = table.entries.rows[entry]!;
    const value = position.values[row]! + this.#changes[row]!;
    const slope = (position.changeOf(entry, 1) - position.changeOf(entry, -1)) / 2 || 1;
    const direction = this.#needs[row]! * Math.sign(slope);
    const size = Math.ceil(table.excess(row, value) / Math.abs(slope));
    const fallsShort = size > 1 && table.excess(row, value + direction * size * slope) > 0 && random.chance(0.5);
    return this.#withinBounds(variable, direction * (fallsShort ? size - 1 : size));
  }

  #withinBounds(variable: number, step: number): number {
    const { point, table } = this.#position;
    return Math.max(
      table.lower[variable]! - point[variable]!,
      Math.min(step, table.upper[variable]! - point[variable]!),
    );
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
    this.#pool = NO_POOL;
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
