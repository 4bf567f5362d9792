/** The solvers' self-tests. */
import type { Method } from '../../addon/ising.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { ALGORITHMS, solverSettings, type SolverSettings } from '../../api/ising.ts';
import { messageOf } from '../../api/refusal.ts';
import { counted } from '../../platform/file-faults.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { largestShape } from '../capacity.ts';
import { fits, resourcesOf, tiersOf, withFreeMemory } from '../footprint.ts';
import { INT8, UNIT, modelOf, randomBatch, randomGraph, regularGraph } from '../generated.ts';
import type { Model } from '../model.ts';
import { prepareOn } from '../plan.ts';
import { Sampler, samplerOptions } from '../sampler.ts';
import { finish } from '../../platform/work.ts';
import { Solver } from '../solver.ts';
import { geometricBetas, wholeRange } from '../temperatures.ts';
import { checkBoltzmann } from './boltzmann.ts';
import { checkEnergies, checkParity } from './parity.ts';
import { checkQuality, plainEnergies } from './quality.ts';

const METHODS: readonly Method[] = ['sa', 'gibbs', 'msa'];

/** The host's memory is not ours to fill. */
const CPU_BYTES_FILLED = 16 * 2 ** 20;

const equalQuality: SelfTest = (compute) => {
  const resources = resourcesOf(compute);
  const random = new Random(1);
  const details = [UNIT, INT8].map((coefficients) => {
    const batch = randomBatch(regularGraph(600, 12, random), coefficients, random);
    const betas = geometricBetas(wholeRange(batch), 200);
    const options = samplerOptions(resources, { method: 'msa', tier: tiersOf(resources)[0]!, reads: 256, seed: 1 });
    using sampler = new Sampler(batch, options);
    finish(sampler.anneal(betas));
    return checkQuality(sampler, batch, plainEnergies(batch, betas, 64));
  });
  return details.join('; ');
};

/** Takes so many reads that a model of modest size fills all the memory that may be used. */
const capacityLimit: SelfTest = (compute) => {
  const free = withFreeMemory(resourcesOf(compute));
  const resources = free.backend === 'cpu' ? { ...free, availableBytes: CPU_BYTES_FILLED } : free;
  const reads = 256 * Math.ceil(resources.availableBytes / 2 ** 21);
  const settings = solverSettings.parse({ algorithm: 'msa', reads });
  const { variables } = largestShape('degree20', 'binary', (shape) => fits(shape, 'msa', reads, resources));
  const prepare = (size: number) => {
    const random = new Random(size);
    return prepareOn(resources, modelOf(randomBatch(regularGraph(size, 20, random), UNIT, random)), settings, null);
  };

  const { encoding, options, plan } = prepare(variables);
  using sampler = new Sampler(encoding.batch, options);
  if (sampler.native.bytes() !== plan.bytes) throw new Error('the bytes allocated are not those counted');
  finish(sampler.anneal(Float64Array.of(1)));
  checkEnergies(sampler, encoding.batch, 0, [0, reads - 1]);
  try {
    prepare(variables + 1);
  } catch (error) {
    if (!messageOf(error).includes(`has ${counted(variables)} variables`)) throw error;
    return `${counted(variables)} variables ran in ${counted(plan.bytes)} bytes, and one more was refused`;
  }
  throw new Error(`${counted(variables + 1)} variables were not refused`);
};

/** Everything that a solve ends with but its time. With `resume`, it is saved and rebuilt every few steps. */
function outcome(model: Model, settings: SolverSettings, compute: ComputeOptions, resume: boolean): string {
  for (let state: Uint8Array | undefined, steps = 1; ; steps++) {
    using solver = new Solver(model, settings, compute, state);
    // Each life is a step longer, so that even the slowest start is outlived.
    for (let step = 0; solver.step() && !(resume && step >= steps);) step++;
    if (solver.stopped) return JSON.stringify([solver.best, solver.progress().distribution]);
    state = solver.save();
  }
}

const wholeSolve =
  (algorithm: SolverSettings['algorithm']): SelfTest =>
  (compute) => {
    const random = new Random(2);
    const model = modelOf(randomBatch(randomGraph(300, 0.03, random), { ...INT8, largestField: 50 }, random));
    const settings = solverSettings.parse({ algorithm, reads: 70, sweeps: 600, rounds: 2, seed: 5 });
    if (outcome(model, settings, compute, true) !== outcome(model, settings, { ...compute, backend: 'cpu' }, false))
      throw new Error('a solve that was saved and resumed ended unlike an unbroken one on the CPU');
    return 'saved and resumed, it ends as an unbroken solve on the CPU does';
  };

const each = <Name extends string>(prefix: string, names: readonly Name[], test: (name: Name) => SelfTest) =>
  Object.fromEntries(names.map((name) => [`${prefix}.${name}`, test(name)]));

export const ISING_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  ...each('ising.parity', METHODS, (method) => (compute) => checkParity(method, resourcesOf(compute))),
  ...each('ising.boltzmann', ALGORITHMS, (algorithm) => (compute) => checkBoltzmann(algorithm, resourcesOf(compute))),
  ...each('ising.solve', ['auto', ...ALGORITHMS] as const, wholeSolve),
  'ising.quality.msa': equalQuality,
  'ising.capacity': capacityLimit,
};
