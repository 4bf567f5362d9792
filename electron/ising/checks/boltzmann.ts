/** At a fixed temperature, each sampler must visit the states of a small model as often as Boltzmann's law says. */
import type { Batch } from '../../addon/ising.ts';
import type { Algorithm, Tier } from '../../api/ising.ts';
import { tiersOf, type Resources } from '../footprint.ts';
import { graphOf, modelOf } from '../generated.ts';
import { Ladders } from '../ladders.ts';
import { objectiveOf } from '../model.ts';
import { methodOf } from '../plan.ts';
import { Sampler, samplerOptions } from '../sampler.ts';
import { finish } from '../../platform/work.ts';
import { across } from '../temperatures.ts';

// prettier-ignore
const GRAPH = graphOf(5, [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4], [4, 0], [1, 4]]);

const problem = (precision: Batch['precision'], fields: number[], couplings: number[]): Batch => {
  const Values = precision === 'float32' ? Float32Array : Int32Array;
  return { ...GRAPH, problems: 1, precision, fields: Values.from(fields), couplings: Values.from(couplings) };
};

const FIELDS = [3, 0, -5, 2, 0];
const COUPLINGS = [4, 7, 5, -3, 6, 2, -1];
const large = (values: number[]): number[] => values.map((value) => value * 1e6 + 0.25);

const MODELS = [
  { batch: problem('binary', [1, 0, 0, -1, 0], [1, 1, 1, -1, 1, 1, -1]), beta: 0.4 },
  { batch: problem('int8', FIELDS, COUPLINGS), beta: 0.09 },
  { batch: problem('float32', large(FIELDS), large(COUPLINGS)), beta: 0.09e-6 },
];

const [CHAINS, SAMPLES_EACH, SWEEPS_APART] = [32, 300, 8];

/** Chance passes this once in a million times, at 31 degrees of freedom. */
const CHI_SQUARED_LIMIT = 83.6;

/** The test must be sharp enough to reject a beta that is off by this factor. */
const WRONG = 1.2;

/** The reads of a multi-spin team share their noise, so a team gives one independent chain. A ladder has 8 rungs. */
const READS_PER_CHAIN: Record<Algorithm, number> = { sa: 1, gibbs: 1, msa: 256, pt: 8 };

function visits(algorithm: Algorithm, batch: Batch, beta: number, tier: Tier, resources: Resources): number[] {
  const { variables } = batch;
  const spacing = READS_PER_CHAIN[algorithm];
  const reads = CHAINS * spacing;
  using sampler = new Sampler(batch, samplerOptions(resources, { method: methodOf(algorithm), tier, reads, seed: 1 }));
  const ladders = algorithm === 'pt' ? new Ladders(reads, variables, across([beta / 8, beta], 'geometric')) : null;
  const betas = new Float64Array(SWEEPS_APART).fill(beta);
  const counts = new Array<number>(2 ** variables).fill(0);
  finish(sampler.startAtRandom(0));
  for (let sample = -2, clock = 1; sample < SAMPLES_EACH; sample++, clock += SWEEPS_APART) {
    if (ladders) sampler.native.setLadder(ladders.betas());
    finish(sampler.sweep(clock, betas));
    ladders?.exchange(finish(sampler.measure()), 1, clock);
    const words = sampler.spins();
    for (let chain = 0; sample >= 0 && chain < CHAINS; chain++) {
      const read = ladders?.holders[(chain + 1) * spacing - 1] ?? chain * spacing + ((chain * 41) % spacing);
      const word = words.subarray((read >> 5) * variables, ((read >> 5) + 1) * variables);
      counts[word.reduce((state, lanes, i) => state | (((lanes >>> read) & 1) << i), 0)]!++;
    }
  }
  return counts;
}

function chiSquared(counts: readonly number[], batch: Batch, beta: number): number {
  const model = modelOf(batch);
  const bitsOf = (state: number): Uint8Array => Uint8Array.from(model.names, (_, i) => (state >> i) & 1);
  const weights = counts.map((_, state) => Math.exp(-beta * objectiveOf(model, bitsOf(state))));
  const scale = (CHAINS * SAMPLES_EACH) / weights.reduce((a, b) => a + b);
  return weights.reduce((sum, weight, state) => sum + (counts[state]! - scale * weight) ** 2 / (scale * weight), 0);
}

export function checkBoltzmann(algorithm: Algorithm, resources: Resources): string {
  const found: number[] = [];
  for (const { batch, beta } of MODELS) {
    if (algorithm === 'msa' && batch.precision === 'float32') continue;
    // Whole numbers give the same samples in every tier.
    for (const tier of tiersOf(resources).slice(0, batch.precision === 'float32' ? undefined : 1)) {
      const counts = visits(algorithm, batch, beta, tier, resources);
      const misfit = chiSquared(counts, batch, beta);
      const which = `${batch.precision} couplings in the ${tier} tier`;
      if (misfit > CHI_SQUARED_LIMIT) throw new Error(`${which} give a chi-squared of ${misfit.toFixed(0)}`);
      if (chiSquared(counts, batch, beta * WRONG) <= CHI_SQUARED_LIMIT)
        throw new Error(`${which} fit a beta ${WRONG} times as large too`);
      found.push(Math.round(misfit));
    }
  }
  return `chi-squared ${found.join(', ')} at 31 degrees of freedom`;
}
