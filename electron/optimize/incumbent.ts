/** The best point that has been through the gate. */
import type { Candidate } from '../jobs/kind.ts';
import type { Checked } from './gate.ts';
import type { Posed } from './posed.ts';
import type { Point } from './task.ts';

/** A solution is stored as the values of its variables, as doubles. */
export const pointIn = (solution: Uint8Array): Point => new Float64Array(Uint8Array.from(solution).buffer);

/** While improvements come faster than this allows, only the newest is checked. */
const SEARCHING_PER_CHECKING = 4;

export class Incumbent {
  /** With no objective, it is the point that fails least. */
  candidate: Candidate;
  readonly #posed: Posed;
  #best: Checked;
  #latest: { readonly proposed: Point; readonly checked: Checked } | undefined;
  #nextCheckAt = 0;

  constructor(posed: Posed, stored: Candidate | undefined) {
    this.#posed = posed;
    this.#best = stored ? posed.gate.check(pointIn(stored.solution)) : posed.start;
    this.candidate = candidateOf(this.#best);
  }

  get point(): Point {
    return this.#best.point;
  }

  get isFeasible(): boolean {
    return this.#best.objective !== null;
  }

  /** Passes a point over if the last check was too recent. */
  consider(proposed: Point | null): void {
    if (proposed && performance.now() >= this.#nextCheckAt) this.check(proposed);
  }

  check(proposed: Point): Checked {
    if (proposed === this.#latest?.proposed) return this.#latest.checked;
    const began = performance.now();
    const checked = this.#posed.gate.checkTidied(proposed);
    this.#nextCheckAt = performance.now() + SEARCHING_PER_CHECKING * (performance.now() - began);
    this.#latest = { proposed, checked };
    if (this.#isImprovement(checked)) [this.#best, this.candidate] = [checked, candidateOf(checked)];
    return checked;
  }

  #isImprovement({ objective, shortfall }: Checked): boolean {
    const best = this.#best;
    if (objective === null || best.objective === null) return shortfall < best.shortfall;
    const sense = this.#posed.task.objective?.sense;
    return sense === 'min' ? objective < best.objective : sense === 'max' && objective > best.objective;
  }
}

export const candidateOf = ({ objective, point }: Checked): Candidate => ({
  objective,
  solution: new Uint8Array(point.buffer),
});
