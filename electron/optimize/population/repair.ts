/**
 * Mends the linear rows over whole numbers by a chain of changes. Each takes a broken row and the change in it that
 * leaves least broken, so a one-hot row swaps its choice, a count swaps a member and an assignment swaps a pair.
 */
import type { Random } from '../../workbook/numeric/random.ts';
import { excessOf, toleranceAt, type Point } from '../task.ts';
import { activityOf, type LinearRow } from './linear-rows.ts';
import type { Space } from './space.ts';

/** How many of a row's variables are weighed for one change. */
const MAX_WEIGHED = 64;

interface Entry {
  readonly row: number;
  readonly weight: number;
}

export class Repair {
  readonly #space: Space;
  readonly #random: Random;
  readonly #rows: readonly LinearRow[];
  /** One over each row's largest weight. */
  readonly #scales: Float64Array;
  /** Empty for a variable that is not to be changed here. */
  readonly #columns: Entry[][];
  readonly #activities: Float64Array;
  readonly #isChanged: Uint8Array;

  constructor(space: Space, random: Random) {
    const [integers, continuous] = [new Set(space.integers), new Set(space.continuous)];
    this.#space = space;
    this.#random = random;
    this.#rows = space.linearRows.filter(
      ({ variables }) =>
        variables.some((each) => integers.has(each)) && !variables.some((each) => continuous.has(each)),
    );
    this.#scales = Float64Array.from(
      this.#rows,
      ({ weights }) => 1 / weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0),
    );
    this.#columns = Array.from(space.lower, () => []);
    this.#rows.forEach(({ variables, weights }, row) =>
      variables.forEach((variable, k) => {
        if (integers.has(variable)) this.#columns[variable]!.push({ row, weight: weights[k]! });
      }),
    );
    this.#activities = new Float64Array(this.#rows.length);
    this.#isChanged = new Uint8Array(space.lower.length);
  }

  /** What differs from `origin` is the move that is being tried, and is not taken back. It may fall short. */
  apply(point: Point, origin = point): void {
    if (this.#rows.length === 0) return;
    for (let row = 0; row < this.#rows.length; row++) this.#activities[row] = activityOf(this.#rows[row]!, point);
    for (const variable of this.#space.integers) this.#isChanged[variable] = +(point[variable] !== origin[variable]);
    for (let row; (row = this.#brokenRow()) !== undefined && this.#ease(row, point););
  }

  #excessIn(row: number, change = 0): number {
    const { relation, constant } = this.#rows[row]!;
    const excess = excessOf(relation, this.#activities[row]! + change);
    return excess > toleranceAt(constant) ? excess : 0;
  }

  #brokenRow(): number | undefined {
    const { length } = this.#rows;
    const first = this.#random.between(0, length - 1);
    for (let i = first; i < first + length; i++) if (this.#excessIn(i % length) > 0) return i % length;
    return undefined;
  }

  /** Returns whether any variable could move. None moves twice, which ends the chain. */
  #ease(row: number, point: Point): boolean {
    const { variables, weights, relation } = this.#rows[row]!;
    const { length } = variables;
    let [chosen, chosenStep, least, ties, weighed] = [-1, 0, Infinity, 0, 0];
    for (let i = 0, k = this.#random.between(0, length - 1); i < length && weighed < MAX_WEIGHED; i++) {
      k = k + 1 === length ? 0 : k + 1;
      const variable = variables[k]!;
      if (this.#isChanged[variable] || this.#columns[variable]!.length === 0) continue;
      const exact = -this.#activities[row]! / weights[k]!;
      const size = relation === '=' ? Math.round(Math.abs(exact)) : Math.ceil(Math.abs(exact) - toleranceAt(0));
      const step = this.#space.clamp(variable, point[variable]! + Math.sign(exact) * (size || 1)) - point[variable]!;
      if (step === 0) continue;
      weighed++;
      const harm = this.#harmOf(variable, step);
      if (harm < least) ties = 0;
      if (harm > least || !this.#random.chance(1 / ++ties)) continue;
      [chosen, chosenStep, least] = [variable, step, harm];
    }
    if (chosen < 0) return false;
    point[chosen]! += chosenStep;
    this.#isChanged[chosen] = 1;
    for (const { row, weight } of this.#columns[chosen]!) this.#activities[row]! += weight * chosenStep;
    return true;
  }

  #harmOf(variable: number, step: number): number {
    let harm = 0;
    for (const { row, weight } of this.#columns[variable]!)
      harm += (this.#excessIn(row, weight * step) - this.#excessIn(row)) * this.#scales[row]!;
    return harm;
  }
}
