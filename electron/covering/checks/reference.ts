/** The fields by brute force, from the plain definition of each metric. It is for small cells only. */
import type { Measure } from '../../addon/covering.ts';
import { pointsOf, type Cell } from '../../api/covering.ts';
import { distanceOf } from '../verifier/distances.ts';
import { digitsOf } from '../verifier/points.ts';

export class ReferenceFields {
  readonly counts: Float64Array;
  readonly #cell: Cell;
  readonly #digits: number[][];
  readonly #distance: ReturnType<typeof distanceOf>;
  readonly #balls = new Map<number, number[]>();

  constructor(cell: Cell) {
    this.#cell = cell;
    this.#digits = Array.from({ length: pointsOf(cell.axes) }, (_, point) => digitsOf(point, cell.axes));
    this.#distance = distanceOf(cell.metric);
    this.counts = new Float64Array(this.#digits.length);
  }

  ball(centre: number): number[] {
    const known = this.#balls.get(centre);
    if (known) return known;
    const { axes, radius } = this.#cell;
    const ball: number[] = [];
    this.#digits.forEach((digits, point) => {
      if (this.#distance(this.#digits[centre]!, digits, axes) <= radius) ball.push(point);
    });
    this.#balls.set(centre, ball);
    return ball;
  }

  change(words: Iterable<number>, by: 1 | -1): void {
    for (const word of words) for (const point of this.ball(word)) this.counts[point]! += by;
  }

  violation(): number {
    const { goal, multiplicity } = this.#cell;
    const sign = goal === 'covering' ? -1 : 1;
    return this.counts.reduce((sum, count) => sum + Math.max(0, sign * (count - multiplicity)), 0);
  }

  /** A packing's measures count down from `ballSize`. */
  measure(measure: Measure, centre: number, ballSize: number): number {
    const { goal, multiplicity } = this.#cell;
    const ball = this.ball(centre);
    const wanting = ball.filter((point) => this.counts[point]! - (measure === 'loss' ? 1 : 0) < multiplicity).length;
    return goal === 'covering' ? wanting : ballSize - (ball.length - wanting);
  }
}
