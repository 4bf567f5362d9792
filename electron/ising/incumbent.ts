/** The best assignment so far, always scored against the user's own model. */
import type { Sense } from '../api/ising.ts';
import { isBetter, objectiveOf, type Assignment, type Model, type Solution } from './model.ts';
import type { Sampler } from './sampler.ts';

export class Incumbent {
  best: Solution | null = null;

  readonly #model: Model;
  readonly #sense: Sense;
  #lowestEnergy = Infinity;

  constructor(model: Model, sense: Sense) {
    this.#model = model;
    this.#sense = sense;
  }

  offer(assignment: Assignment): void {
    const objective = objectiveOf(this.#model, assignment);
    if (!this.best || isBetter(this.#sense, objective, this.best.objective)) this.best = { objective, assignment };
  }

  /** Only a read with a lower energy than any before it is fetched from the device. */
  offerLowest(sampler: Sampler): void {
    const { energies } = sampler;
    let lowest = 0;
    for (let read = 1; read < energies.length; read++) if (energies[read]! < energies[lowest]!) lowest = read;
    if (energies[lowest]! >= this.#lowestEnergy) return;
    this.#lowestEnergy = energies[lowest]!;
    this.offer(sampler.assignmentOf(lowest));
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
