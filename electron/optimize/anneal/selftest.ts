/** The annealing engine's self-tests. */
import type { ComputeOptions } from '../../api/devices.ts';
import { finish } from '../../platform/work.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { Random } from '../../workbook/numeric/random.ts';
import type { Point } from '../task.ts';
import { ANNEALING } from './engine.ts';
import { FAMILIES, bruteForce, objectiveIfFeasible, type SmallModel } from './generated.ts';
import { Qubo } from './qubo.ts';
import { FOR_SAMPLING, sample } from './sampling.ts';

export function annealed({ task, programme }: SmallModel, compute: ComputeOptions, seed = 1): Point {
  using engine = ANNEALING.start(task, programme, { compute, seed, seconds: 10, isPatient: false });
  while (engine.step() === null);
  return engine.best!;
}

function checkOptimal(name: string, model: SmallModel, points: readonly Point[]): void {
  const optimum = bruteForce(model);
  const found = points.map((point) => objectiveIfFeasible(model, point));
  const reaches = (value: number | null): boolean =>
    value === optimum || Math.abs((value ?? NaN) - (optimum ?? NaN)) < 1e-9;
  if (!found.some(reaches)) throw new Error(`the ${name} model missed its optimum of ${String(optimum)}`);
}

const wholeSearch: SelfTest = (compute) => {
  const families = Object.entries(FAMILIES);
  for (const [name, make] of families) {
    const model = make(new Random(1));
    checkOptimal(name, model, [annealed(model, compute)]);
  }
  return `a model of each of ${families.length} kinds has the optimum that brute force finds`;
};

/** The walk alone would solve these, and so hide a sampler that was wrong. */
const samplersAlone: SelfTest = (compute) => {
  for (const name of ['cardinality', 'assignment'] as const) {
    const model = FAMILIES[name](new Random(2));
    const qubo = new Qubo(model.task, model.programme, FOR_SAMPLING);
    const points: Point[] = [];
    // They start far too low, so that tuning has to find them.
    let exponents = qubo.rows.map(() => -6);
    for (let seed = 0; seed < 16; seed++) {
      const found = finish(sample(qubo, { exponents, sweeps: 500, seed, timeLimit: 60 }, compute));
      points.push(...found.points);
      exponents = found.exponents;
    }
    checkOptimal(name, model, points);
  }
  return 'with tuned penalties, the reads reach the optimum with no repair';
};

export const ANNEALING_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'optimize.anneal.search': wholeSearch,
  'optimize.anneal.samplers': samplersAlone,
};
