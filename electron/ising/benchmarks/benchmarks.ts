/** The solvers' benchmarks. docs/solvers.md says what each measures. */
import type { Method } from '../../addon/ising.ts';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import { solverSettings } from '../../api/ising.ts';
import { freeGpuMemory } from '../../devices/inventory.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { checkEnergies } from '../checks/parity.ts';
import { checkQuality, plainEnergies } from '../checks/quality.ts';
import { encode } from '../encoding.ts';
import { resourcesOf, shapeOf, tierOf } from '../footprint.ts';
import { INT8, UNIT, modelOf, randomBatch, randomGraph, regularGraph, type Coefficients } from '../generated.ts';
import { isBetter, type Model } from '../model.ts';
import { Sampler, samplerOptions } from '../sampler.ts';
import { finish } from '../../platform/work.ts';
import { Solver } from '../solver.ts';
import { spinFormOf } from '../spin-form.ts';
import { geometricBetas, wholeRange } from '../temperatures.ts';
import { aglais, instances, type Instance } from './data.ts';

export type Outcome = { value: number; backend: Backend; note?: string } | { skipped: string };
export type Benchmark = (compute: ComputeOptions) => Outcome;

const NO_DATA = { skipped: 'WARPSHEET_DATA does not name a folder with these instances under ising/' };

export function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

export const medianOf = (count: number, measure: () => number): number =>
  Array.from({ length: count }, measure).sort((a, b) => a - b)[count >> 1]!;

/** Whole anneals, from drawing the spins to reading their energies. */
const updateRate =
  (method: Method, coefficients: Coefficients, reads: number, problemsPerMultiprocessor: number): Benchmark =>
  (compute) => {
    const resources = resourcesOf(compute);
    const { backend, instances } = resources;
    const [problems, sweeps] = backend === 'cuda' ? [problemsPerMultiprocessor * instances, 2048] : [instances, 128];
    const { name, graph } = aglais();
    const batch = randomBatch(graph, coefficients, new Random(1), problems);
    const { largestCoupling } = coefficients;
    const betas = geometricBetas([0.1 / largestCoupling, 6 / largestCoupling], sweeps);
    const tier = tierOf(shapeOf(batch), method, resources);
    using sampler = new Sampler(batch, samplerOptions(resources, { method, tier, reads, seed: 1 }));
    const seconds = medianOf(3, () => secondsOf(() => finish(sampler.anneal(betas))));

    checkEnergies(sampler, batch, problems - 1, [0, reads - 1]);
    // The heat bath is another chain, with its own energies at equal sweeps.
    const quality = method === 'gibbs' ? [] : [checkQuality(sampler, batch, plainEnergies(batch, betas, 8))];
    const note = [`${problems} problems on ${name}, ${tier} tier`, ...quality].join('; ');
    return { value: (problems * reads * graph.variables * sweeps) / seconds, backend, note };
  };

function unitModel(variables: number, chance: number): Model {
  const random = new Random(1);
  return modelOf(randomBatch(randomGraph(variables, chance, random), UNIT, random));
}

const msaOverScalar: Benchmark = () => {
  const g22 = instances().find(({ name }) => name === 'G22');
  const model = g22?.read() ?? unitModel(2000, 0.01);
  const { batch } = encode(spinFormOf(model, model.sense), 'msa');
  const betas = geometricBetas(wholeRange(batch), 1000);
  const [reads, plainReads] = [256, 8];
  const options = { backend: 'cpu', device: 0, threads: 1, method: 'msa', tier: 'spill', reads, seed: 1 } as const;
  using sampler = new Sampler(batch, options);
  let plain: Float64Array = new Float64Array();
  const value = medianOf(5, () => {
    const scalar = secondsOf(() => (plain = plainEnergies(batch, betas, plainReads))) / plainReads;
    return scalar / (secondsOf(() => finish(sampler.anneal(betas))) / reads);
  });
  checkEnergies(sampler, batch, 0, [0, reads - 1]);
  const name = g22 ? 'G22' : 'a generated graph in place of G22';
  return { value, backend: 'cpu', note: `${name}; ${checkQuality(sampler, batch, plain)}` };
};

const memory: Benchmark = (compute) => {
  const resources = resourcesOf(compute);
  const { backend, device } = resources;
  const random = new Random(1);
  const batch = randomBatch(regularGraph(200_000, 40, random), UNIT, random, 48);
  const freeBefore = backend === 'cuda' ? freeGpuMemory(device) : 0;
  using sampler = new Sampler(batch, samplerOptions(resources, { method: 'msa', tier: 'spill', reads: 128, seed: 1 }));
  finish(sampler.anneal(Float64Array.of(0.2, 1)));
  checkEnergies(sampler, batch, 47, [127]);
  const bytes = backend === 'cuda' ? freeBefore - freeGpuMemory(device) : sampler.native.bytes();
  return { value: bytes / 2 ** 30, backend, note: '48 problems of 128 reads on one graph' };
};

/** With default settings, but stopping at the best-known value. The time includes preparing the model. */
function solve(instance: Instance, compute: ComputeOptions): { gap: number; seconds: number; backend: Backend } {
  const { bestKnown: target } = instance;
  const model = instance.read();
  const start = performance.now();
  using solver = new Solver(model, solverSettings.parse({ target }), compute);
  while (solver.step());
  const { objective } = solver.best!;
  const gap = isBetter(model.sense, target, objective) ? Math.abs(objective / target - 1) : 0;
  return { gap, seconds: (performance.now() - start) / 1000, backend: solver.plan.backend };
}

const smallInstances: Benchmark = (compute) => {
  const small = instances().filter(({ variables }) => variables <= 2000);
  if (small.length === 0) return NO_DATA;
  const results = small.map((instance) => ({ name: instance.name, ...solve(instance, compute) }));
  const note = results.map(({ name, gap, seconds }) => `${name} ${gap > 0 ? 'missed' : `${seconds.toFixed(2)} s`}`);
  return { value: results.filter(({ gap }) => gap > 0).length, backend: results[0]!.backend, note: note.join(', ') };
};

const gapOn =
  (wanted: string): Benchmark =>
  (compute) => {
    const instance = instances().find(({ name }) => name === wanted);
    if (!instance) return NO_DATA;
    const { gap, seconds, backend } = solve(instance, compute);
    return { value: 100 * gap, backend, note: `after ${seconds.toFixed(1)} s` };
  };

/** The longest that a request to cancel could have waited: a step, and then the last look. */
const cancelDelay: Benchmark = (compute) => {
  let longest = 0;
  const random = new Random(1);
  const huge = modelOf(randomBatch(regularGraph(2_000_000, 4, random), UNIT, random));
  for (const model of [unitModel(4000, 0.005), unitModel(1000, 1), huge]) {
    using solver = new Solver(model, solverSettings.parse({ timeLimit: 100 }), compute);
    // The first steps load the kernels.
    while (solver.progress().distribution === null) solver.step();
    let step = 0;
    const end = performance.now() + (model === huge ? 4000 : 1000);
    while (performance.now() < end)
      step = Math.max(
        step,
        secondsOf(() => solver.step()),
      );
    longest = Math.max(longest, step + secondsOf(() => solver.cancel()));
  }
  return {
    value: 1000 * longest,
    backend: resourcesOf(compute).backend,
    note: 'on a sparse, a dense and a very large model',
  };
};

export const ISING_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'ising.msa.updates_per_s': updateRate('msa', UNIT, 128, 4),
  'ising.sa.updates_per_s': updateRate('sa', INT8, 256, 1),
  'ising.gibbs.updates_per_s': updateRate('gibbs', INT8, 256, 1),
  'ising.cpu.msa_over_scalar': msaOverScalar,
  'ising.cancel.ms': cancelDelay,
  'ising.memory.gib': memory,
  'ising.quality.small.missed': smallInstances,
  'ising.quality.G55.gap_percent': gapOn('G55'),
  'ising.quality.G81.gap_percent': gapOn('G81'),
};
