/** Moves the continuous variables of a point the least way that meets some linear rows, within their bounds. */
import { excessOf, type Point } from '../task.ts';
import { activityOf, type LinearRow } from './linear-rows.ts';
import type { Space } from './space.ts';

/** Each pass pins the variables that have met a bound, and takes on the rows that the last one broke. */
const MAX_PASSES = 16;
const MAX_ITERATIONS = 48;
const ROUNDING = 1e-14;

export class Projection {
  readonly #space: Space;
  readonly #rows: readonly LinearRow[];
  /** One over the length of each row, so that all count alike. */
  readonly #scales: Float64Array;
  readonly #isFree: Uint8Array;
  readonly #isTight: Uint8Array;
  readonly #residuals: Float64Array;
  readonly #image: Float64Array;
  readonly #slope: Float64Array;
  readonly #direction: Float64Array;

  constructor(space: Space, rows: readonly LinearRow[]) {
    const continuous = new Set(space.continuous);
    const lengthOf = ({ variables, weights }: LinearRow): number =>
      Math.sqrt(weights.reduce((sum, weight, k) => (continuous.has(variables[k]!) ? sum + weight ** 2 : sum), 0));
    this.#space = space;
    this.#rows = rows.filter((row) => lengthOf(row) > 0);
    this.#scales = Float64Array.from(this.#rows, (row) => 1 / lengthOf(row));
    this.#isTight = new Uint8Array(this.#rows.length);
    this.#residuals = new Float64Array(this.#rows.length);
    this.#image = new Float64Array(this.#rows.length);
    this.#isFree = new Uint8Array(space.lower.length);
    this.#slope = new Float64Array(space.lower.length);
    this.#direction = new Float64Array(space.lower.length);
  }

  /** It may fall short, if the rows are hard to meet. */
  apply(point: Point): void {
    if (this.#rows.length === 0) return;
    const space = this.#space;
    this.#isTight.fill(0);
    for (const variable of space.continuous) this.#isFree[variable] = 1;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const tight = this.#tightRows(point);
      if (!tight || !this.#solve(point, tight)) return;
      for (const variable of space.continuous) {
        const value = space.clamp(variable, point[variable]!);
        if (value !== point[variable]) this.#isFree[variable] = 0;
        point[variable] = value;
      }
    }
  }

  /** The rows to be met as equations, whose residuals it sets. Null if none fails. */
  #tightRows(point: Point): number[] | null {
    const tight = [];
    let fails = false;
    for (let index = 0; index < this.#rows.length; index++) {
      const row = this.#rows[index]!;
      const activity = activityOf(row, point);
      const isBroken = excessOf(row.relation, activity) > ROUNDING * (1 + Math.abs(row.constant));
      fails ||= isBroken;
      if (!isBroken && row.relation !== '=' && !this.#isTight[index]) continue;
      this.#isTight[index] = 1;
      this.#residuals[index] = -activity * this.#scales[index]!;
      tight.push(index);
    }
    return fails ? tight : null;
  }

  /** Conjugate gradients on the normal equations, which reach the shortest step. Returns whether the point moved. */
  #solve(point: Point, tight: readonly number[]): boolean {
    const { continuous } = this.#space;
    const [direction, image] = [this.#direction, this.#image];
    direction.fill(0);
    const first = this.#findSlope(tight);
    const iterations = Math.min(2 * tight.length - 1, MAX_ITERATIONS);
    for (let done = 0, now = first, before = Infinity; done < iterations && now > ROUNDING ** 2 * first; done++) {
      for (const variable of continuous)
        direction[variable] = this.#slope[variable]! + (now / before) * direction[variable]!;
      let curvature = 0;
      for (const index of tight) {
        const { variables, weights } = this.#rows[index]!;
        let sum = 0;
        for (let k = 0; k < variables.length; k++) sum += weights[k]! * direction[variables[k]!]!;
        curvature += (image[index] = sum * this.#scales[index]!) ** 2;
      }
      const step = now / curvature;
      if (!Number.isFinite(step)) break;
      for (const variable of continuous) point[variable]! += step * direction[variable]!;
      for (const index of tight) this.#residuals[index]! -= step * image[index]!;
      before = now;
      now = this.#findSlope(tight);
    }
    return first > 0;
  }

  /** Returns its squared length. */
  #findSlope(tight: readonly number[]): number {
    const [slope, isFree] = [this.#slope, this.#isFree];
    slope.fill(0);
    for (const index of tight) {
      const { variables, weights } = this.#rows[index]!;
      const factor = this.#residuals[index]! * this.#scales[index]!;
      for (let k = 0; k < variables.length; k++) slope[variables[k]!]! += isFree[variables[k]!]! * factor * weights[k]!;
    }
    let sum = 0;
    for (const variable of this.#space.continuous) sum += slope[variable]! ** 2;
    return sum;
  }
}
