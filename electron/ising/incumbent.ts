/** The best assignment so far, always scored against the user's own model. */
import type { Sense } from '../api/ising.ts';
import { Scorer, isBetter, type Assignment, type Model, type Solution } from './model.ts';
import type { Sampler } from './sampler.ts';
import type { Work } from '../platform/work.ts';

export class Incumbent {
  best: Solution | null = null;

  readonly #scorer: Scorer;
  readonly #sense: Sense;
  /** Scored ahead, so that a stop never waits for it. */
  readonly #lastResort: Solution;
  #lowestEnergy = Infinity;

  constructor(model: Model, sense: Sense) {
    this.#scorer = new Scorer(model);
    this.#sense = sense;
    const zeros = new Uint8Array(model.names.length);
    this.#lastResort = { objective: this.#scorer.objectiveOf(zeros), assignment: zeros };
  }

  *offer(assignment: Assignment): Work {
    const objective = yield* this.#scorer.score(assignment);
    if (!this.best || isBetter(this.#sense, objective, this.best.objective)) this.best = { objective, assignment };
  }

  /** Only a read with a lower energy than any before it is fetched from the device. */
  *offerLowest(sampler: Sampler): Work {
    const { energies } = sampler;
    let lowest = 0;
    for (let read = 1; read < energies.length; read++) if (energies[read]! < energies[lowest]!) lowest = read;
    const energy = energies[lowest]!;
    if (energy >= this.#lowestEnergy) return;
    yield* this.offer(yield* sampler.fetch(lowest));
    this.#lowestEnergy = energy;
  }

  /** Makes sure that there is a best. */
  settle(): void {
    this.best ??= this.#lastResort;
  }

  /** The share of the measured reads that are as low as any has been. The margin is for sums of floats. */
  agreement({ energies }: Sampler, exact: boolean): number {
    const level = this.#lowestEnergy + (exact ? 0 : 1e-6 * Math.abs(this.#lowestEnergy));
    return energies.filter((energy) => energy <= level).length / energies.length;
  }

  reaches(target: number | undefined): boolean {
    return target !== undefined && this.best !== null && !isBetter(this.#sense, target, this.best.objective);
  }
}
