import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import type { Batch, SamplerOptions } from '../../electron/addon/ising.ts';
import { checkQuality, plainEnergies } from '../../electron/ising/checks/quality.ts';
import { ISING_SELF_TESTS } from '../../electron/ising/checks/selftest.ts';
import { UNIT, graphOf, randomBatch, regularGraph, zephyrGraph } from '../../electron/ising/generated.ts';
import { Sampler } from '../../electron/ising/sampler.ts';
import { finish } from '../../electron/platform/work.ts';
import { geometricBetas } from '../../electron/ising/temperatures.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { itOnEachBackend } from '../support/backends.ts';

const OPTIONS: SamplerOptions = {
  backend: 'cpu',
  device: 0,
  threads: 1,
  method: 'msa',
  tier: 'spill',
  reads: 40,
  seed: 1,
};

describe('the self-test', () => {
  for (const [name, test] of Object.entries(ISING_SELF_TESTS))
    itOnEachBackend(name, (compute) => expect(test(compute)).toBeTypeOf('string'));
});

describe('the check of quality notices', () => {
  const random = new Random(1);
  const batch = randomBatch(regularGraph(400, 8, random), UNIT, random);
  const betas = geometricBetas([0.2, 4], 200);
  const plain = plainEnergies(batch, betas, 40);

  it('reads that had fewer sweeps', () => {
    using sampler = new Sampler(batch, OPTIONS);
    finish(sampler.anneal(geometricBetas([0.2, 4], 20)));
    expect(() => checkQuality(sampler, batch, plain)).toThrow('the reads have a mean energy of');
  });

  it('a read that is the mirror image of another', () => {
    using sampler = new Sampler(batch, OPTIONS);
    finish(sampler.anneal(betas));
    const mirrored = sampler.spins().map((lanes, i) => (i < 400 ? (lanes & ~2) | ((~lanes & 1) << 1) : lanes));
    sampler.native.writeWords(0, 0, mirrored);
    expect(() => checkQuality(sampler, batch, plain)).toThrow('1 of 40 reads are copies');
  });
});

it('multi-spin reads that start as copies part', () => {
  const random = new Random(1);
  const batch = randomBatch(regularGraph(400, 8, random), UNIT, random);
  using sampler = new Sampler(batch, { ...OPTIONS, reads: 256 });
  finish(sampler.startFrom(() => new Uint32Array(400)));
  finish(sampler.sweep(1, new Float64Array(20).fill(0.6)));
  expect(new Set(Array.from({ length: 256 }, (_, read) => sampler.assignmentOf(read).join(''))).size).toBe(256);
});

it("the generated Zephyr graph has the published size of D-Wave's", () => {
  const { heads, tails } = zephyrGraph(12, 4800, new Random(1));
  expect(new Set(Array.from(heads, (head, k) => [head, tails[k]].toSorted().join())).size).toBe(45_864);
});

describe('the addon refuses', () => {
  const pair: Batch = randomBatch(graphOf(2, [[0, 1]]), UNIT, new Random(1));
  const open = (changes: Partial<Batch>, options: Partial<SamplerOptions> = {}) =>
    new (addon().IsingSampler)({ ...pair, ...changes }, { ...OPTIONS, ...options });

  it.each<[string, () => unknown]>([
    ['must join two of the variables', () => open({ tails: Uint32Array.of(2) })],
    ['must join two of the variables', () => open({ tails: Uint32Array.of(0) })],
    ['differ in length', () => open({ problems: 2 })],
    ['typed array of the right kind', () => open({ precision: 'float32' })],
    ['too large for its precision', () => open({ couplings: Int32Array.of(2) })],
    ['too large for the kernels', () => open({ fields: Int32Array.of(2 ** 29, 0) })],
    ['at most 24 bits', () => open({ fields: Int32Array.of(2 ** 24, 0) })],
    ['number of reads', () => open({}, { reads: 0 })],
    ['end of the span', () => open({}).measure(0, 3)],
    ['multiple of 32', () => open({}).measure(1, 2)],
    ['above zero', () => open({}).sweep(0, Float64Array.of(NaN), 0, 2)],
    ['Each read needs one value', () => open({}).readEnergies(new Float64Array(39))],
    ['no such words', () => open({}).readWords(0, 2, new Uint32Array(2))],
    ['no such words', () => open({}).writeWords(1, 0, new Uint32Array(2))],
    ['share one temperature', () => open({}).setLadder(new Float64Array(40).fill(1))],
  ])('what is met with "%s"', (complaint, call) => expect(call).toThrow(complaint));

  it('a sampler that was closed', () => {
    const sampler = open({});
    sampler.close();
    expect(() => sampler.measure(0, 2)).toThrow('The sampler is closed.');
  });
});
