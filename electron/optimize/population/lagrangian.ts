/** The augmented Lagrangian: one smooth function whose minimum, as its multipliers settle, meets the rows. */
import type { Relation } from '../../api/optimize.ts';
import { excessOf } from '../task.ts';
import type { Scored } from './scoring.ts';
import { isMeasurable, type Slopes } from './slopes.ts';

const FIRST_PENALTY = 10;
const PENALTY_GROWTH = 5;
/** The penalty stays while each round leaves no more than this share of the last one's failure. */
const ENOUGH_PROGRESS = 0.25;

const scaleOf = (slopes: Float64Array): number => 1 / (Math.hypot(...slopes) || 1);

export class Lagrangian {
  readonly #relations: readonly Relation[];
  /** These make the cost and each row about as steep as one another. */
  readonly #costScale: number;
  readonly #rowScales: Float64Array;
  #multipliers: Float64Array;
  #penalty = FIRST_PENALTY;
  #failure = Infinity;

  constructor(relations: readonly Relation[], { cost, rows }: Slopes) {
    this.#relations = relations;
    this.#costScale = scaleOf(cost);
    this.#rowScales = Float64Array.from(rows, scaleOf);
    this.#multipliers = new Float64Array(rows.length);
  }

  valueAt(at: Scored): number {
    if (!isMeasurable(at)) return Infinity;
    const pulls = this.#pullsAt(at).reduce((sum, pull, row) => sum + pull ** 2 - this.#multipliers[row]! ** 2, 0);
    return this.#costScale * at.cost + pulls / (2 * this.#penalty);
  }

  gradientAt({ at, cost, rows }: Slopes): Float64Array {
    const gradient = cost.map((slope) => this.#costScale * slope);
    this.#pullsAt(at).forEach((pull, row) => {
      if (pull !== 0) rows[row]!.forEach((slope, k) => (gradient[k]! += pull * this.#rowScales[row]! * slope));
    });
    return gradient;
  }

  /** How far the point is from the worst row, in the frame's units. */
  failureAt({ differences }: Scored): number {
    return this.#rowScales.reduce(
      (worst, scale, row) => Math.max(worst, scale * excessOf(this.#relations[row]!, differences![row]!)),
      0,
    );
  }

  /** Learns from a minimum. */
  update(at: Scored): void {
    const failure = this.failureAt(at);
    this.#multipliers = this.#pullsAt(at);
    if (failure > ENOUGH_PROGRESS * this.#failure) this.stiffen();
    this.#failure = failure;
  }

  stiffen(): void {
    this.#penalty *= PENALTY_GROWTH;
  }

  /** The derivative by each scaled row. An inequality pulls only one way. */
  #pullsAt({ differences }: Scored): Float64Array {
    return this.#multipliers.map((multiplier, row) => {
      const pull = multiplier + this.#penalty * this.#rowScales[row]! * differences![row]!;
      return excessOf(this.#relations[row]!, pull) > 0 ? pull : 0;
    });
  }
}
