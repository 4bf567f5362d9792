/** Every kernel and tier against the reference, and against the CPU for the reads that the reference is too slow for. */
import { isDeepStrictEqual } from 'node:util';
import type { Batch, Graph, Method } from '../../addon/ising.ts';
import type { Precision, Tier } from '../../api/ising.ts';
import { messageOf } from '../../api/refusal.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { LANES, bytesOf, resourcesOf, shapeOf, sharedBytesOf, tiersOf, type Resources } from '../footprint.ts';
import { graphOf, modelOf, problemOf, randomBatch, randomGraph, regularGraph } from '../generated.ts';
import { objectiveOf } from '../model.ts';
import { Sampler, samplerOptions } from '../sampler.ts';
import { finish } from '../../platform/work.ts';
import { geometricBetas, wholeRange } from '../temperatures.ts';
import { referenceRead } from './reference.ts';

type Case = readonly [graph: (random: Random) => Graph, Precision, largestCoupling: number, largestField: number];

const sparse = (random: Random): Graph => randomGraph(333, 0.025, random);
const star = (): Graph =>
  graphOf(
    310,
    Array.from({ length: 300 }, (_, leaf) => [305, leaf]),
  );

/** Between them, these reach each width of sum. The floats are whole, so that no order of addition rounds them. */
const CASES: Readonly<Record<string, Case>> = {
  'one spin': [() => graphOf(1, []), 'binary', 1, 3],
  'unit couplings': [sparse, 'binary', 1, 0],
  'unit couplings with fields': [sparse, 'binary', 1, 2],
  'unit couplings of high degree': [(random) => randomGraph(150, 0.6, random), 'binary', 1, 40],
  'a hub and loose spins': [star, 'binary', 1, 1],
  'small weights': [sparse, 'int8', 7, 7],
  'int8 weights': [sparse, 'int8', 127, 500],
  'a complete graph': [(random) => randomGraph(97, 1, random), 'int8', 100, 100],
  'int32 weights': [sparse, 'int32', 500_000, 500_000],
  'the largest weights': [sparse, 'int32', 25_000_000, 25_000_000],
  'float weights': [sparse, 'float32', 100_000, 100_000],
  'wide colours': [(random) => regularGraph(2500, 6, random), 'binary', 1, 0],
  // Its dense form is too wide for a GPU block to keep the local fields on the chip.
  'many spins': [(random) => regularGraph(8300, 4, random), 'binary', 1, 0],
};

const [PROBLEMS, READS, SWEEPS, SEED] = [2, 300, 12, 4_000_000_007];

/** A larger one would take minutes, and reach no other code. */
const LARGEST_DENSE_ON_CPU = 1000;

/** One from each end, and from either side of the edge of a word, a GPU group and a team. */
const CHECKED_READS = [0, 31, 32, 127, 128, 255, 256, READS - 1];

/** Throws unless the measured energies of these reads are what the problem scores them at. */
export function checkEnergies(sampler: Sampler, batch: Batch, problem: number, reads: readonly number[]): void {
  const model = modelOf(problemOf(batch, problem));
  for (const read of reads) {
    const measured = sampler.energies[(problem * sampler.energies.length) / batch.problems + read];
    const scored = objectiveOf(model, sampler.assignmentOf(read, problem));
    if (measured !== scored) throw new Error(`read ${read} was measured at ${measured}, and scores ${scored}`);
  }
}

/** A problem's reads, without the spare lanes of the last word. */
function readsOf(sampler: Sampler, variables: number, problem: number): Uint32Array {
  const lastWord = Math.floor(READS / LANES) * variables;
  return sampler.spins(problem).map((lanes, i) => (i < lastWord ? lanes : lanes % 2 ** (READS % LANES)));
}

function checkTier(batch: Batch, method: Method, tier: Tier, resources: Resources): unknown {
  const betas = geometricBetas(wholeRange(batch), SWEEPS);
  using sampler = new Sampler(batch, samplerOptions(resources, { method, tier, reads: READS, seed: SEED }));
  const { native } = sampler;
  const [counted, allocated] = [bytesOf(shapeOf(batch), method, tier, READS, resources), native.bytes()];
  if (allocated !== counted) throw new Error(`${counted} bytes were counted, and ${allocated} allocated`);

  // The sampler cuts up its first sweeps, and the rest go in one call.
  finish(sampler.startAtRandom(0));
  finish(sampler.sweep(1, betas.subarray(0, 2)));
  native.sweep(3, betas.subarray(2), 0, batch.variables);
  finish(sampler.measure());

  const problem = PROBLEMS - 1;
  checkEnergies(sampler, batch, problem, CHECKED_READS);
  for (const read of CHECKED_READS) {
    const expected = referenceRead({ batch, order: native.order(), method, seed: SEED, problem, read, betas });
    if (!isDeepStrictEqual(sampler.assignmentOf(read, problem), expected))
      throw new Error(`read ${read} differs from the reference`);
  }
  return [sampler.energies, readsOf(sampler, batch.variables, 0), readsOf(sampler, batch.variables, problem)];
}

function holds(tier: Tier, batch: Batch, method: Method, resources: Resources): boolean {
  if (tier === 'shared') return sharedBytesOf(shapeOf(batch), method, resources) <= resources.sharedBytes;
  return tier === 'spill' || resources.backend === 'cuda' || batch.variables <= LARGEST_DENSE_ON_CPU;
}

export function checkParity(method: Method, resources: Resources): string {
  const cpu = resourcesOf({ backend: 'cpu', device: 0 });
  let runs = 0;
  for (const [name, [graph, precision, largestCoupling, largestField]] of Object.entries(CASES)) {
    const random = new Random(name.length);
    const batch = randomBatch(graph(random), { precision, largestCoupling, largestField }, random, PROBLEMS);
    if (method === 'msa' && (precision === 'float32' || largestCoupling >= 2 ** 24)) continue;
    const tiers = tiersOf(resources).filter((tier) => holds(tier, batch, method, resources));
    let tier: Tier = 'spill';
    try {
      const onCpu = checkTier(batch, method, tier, cpu);
      for (tier of tiers) {
        if (!isDeepStrictEqual(checkTier(batch, method, tier, resources), onCpu))
          throw new Error("the reads differ from those of the CPU's sparse path");
        runs++;
      }
    } catch (error) {
      throw new Error(`${name}, ${tier} tier: ${messageOf(error)}`, { cause: error });
    }
  }
  return `${runs} runs of ${PROBLEMS * READS} reads, alike in every tier`;
}
