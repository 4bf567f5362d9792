/** A solve is divided by seeds. */
import { ISING_JOBS } from '../../ising/job.ts';
import type { Problem } from '../../jobs/kind.ts';
import { counted } from '../../platform/file-faults.ts';
import { seedOf, type Division } from '../division.ts';
import { spreading, type Divider } from './spreading.ts';

function objectionTo(problem: Problem, solution: Uint8Array, objective: number): string | undefined {
  const variables = Number(problem.facts.variables);
  if (solution.length !== variables)
    return `it has ${counted(solution.length)} values for ${counted(variables)} variables`;
  if (solution.some((bit) => bit > 1)) return 'it has a value that no variable can take';
  const scored = problem.inspect(solution, 0, {}).objective!;
  return scored === objective ? undefined : `it claims the objective ${objective}, and scores ${scored}`;
}

export const bySeeds: Divider = (problem, reading) => {
  const division: Division = {
    tallies: ['updates', 'rounds'],
    traits: ['algorithm', 'precision', 'tier', 'couplers', 'reads', 'bytes', 'coefficients'],
    task(index, _, settings) {
      const seed = seedOf(settings, index);
      return { kind: 'ising', name: `seed ${seed}`, reading, settings: { ...settings, seed } };
    },
    *verify(_, { solution, objective }) {
      yield;
      return objectionTo(problem, solution, objective);
    },
  };
  // The workers' devices are not known here, so only the smallest search is planned.
  return {
    division,
    senseOnQueue: ({ sense }) => problem.plan({ sense, reads: 1 }, { backend: 'cpu', device: 0 }).sense,
  };
};

export const SPREAD_ISING_JOBS = spreading(ISING_JOBS, bySeeds);
