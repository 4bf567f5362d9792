import { describe, expect, it } from 'vitest';
import { solverSettings } from '../../electron/api/ising.ts';
import { capacity } from '../../electron/ising/capacity.ts';
import type { Resources } from '../../electron/ising/footprint.ts';
import { INT8, UNIT, modelOf, randomBatch, randomGraph, regularGraph } from '../../electron/ising/generated.ts';
import type { Model } from '../../electron/ising/model.ts';
import { prepareOn } from '../../electron/ising/plan.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { CPU } from '../support/backends.ts';
import type { Settings } from './support.ts';

const CARD: Resources = {
  backend: 'cuda',
  device: 0,
  name: 'Small Card',
  availableBytes: 2 ** 33,
  instances: 30,
  sharedBytes: 2 ** 16,
};

const random = new Random(1);
const regular = (variables: number, coefficients = UNIT) =>
  modelOf(randomBatch(regularGraph(variables, 20, random), coefficients, random));
const complete = (variables: number) => modelOf(randomBatch(randomGraph(variables, 1, random), INT8, random));

const plan = (problem: Model, settings: Settings = {}, availableBytes = CARD.availableBytes) =>
  prepareOn({ ...CARD, availableBytes }, problem, solverSettings.parse(settings), null).plan;

describe('on a card with 64 KB of shared memory, auto', () => {
  it('keeps multi-spin reads on the chip while 16 bytes a spin fit beside the table', () => {
    expect(plan(regular(3968))).toMatchObject({ algorithm: 'msa', tier: 'shared', reads: 30 * 128 });
    expect(plan(regular(3969))).toMatchObject({ algorithm: 'msa', tier: 'spill' });
  });

  it('gives weighted and complete graphs to the scalar kernels', () => {
    expect(plan(regular(3969, INT8))).toMatchObject({ algorithm: 'sa', tier: 'shared', precision: 'int8' });
    expect(plan(complete(200))).toMatchObject({ algorithm: 'sa', tier: 'dense' });
  });

  it('takes fewer reads where memory is short', () => {
    const { reads, bytes } = plan(regular(3968), {}, 2 ** 20);
    expect(reads).toBeLessThan(30 * 128);
    expect(bytes).toBeLessThanOrEqual(2 ** 20);
  });
});

it.each([
  ['degree 20', regular, 9000],
  ['complete', complete, 900],
])('a refusal names the largest %s model that fits', (_, make, variables) => {
  const attempt = (size: number) => plan(make(size), { reads: 128 }, 2 ** 19);
  let named = 0;
  try {
    attempt(variables);
  } catch (error) {
    expect((error as Error).message).toMatch(/on the Small Card/);
    named = Number(/has ([\d,]+) variables/.exec((error as Error).message)![1]!.replace(',', ''));
  }
  expect(attempt(named).variables).toBe(named);
  expect(() => attempt(named + 1)).toThrow('the largest like it that fits');
});

describe('the capacity grid', () => {
  it('has four precisions by three graphs for each algorithm, all within memory and unmeasured', () => {
    const { grids, instances, availableBytes } = capacity(CPU);
    expect(grids.map(({ algorithm, cells }) => [algorithm, cells.length])).toEqual(
      ['sa', 'gibbs', 'msa', 'pt'].map((algorithm) => [algorithm, 12]),
    );
    for (const { family, variables, couplers, bytesPerInstance, slowdown } of grids.flatMap(({ cells }) => cells)) {
      expect(couplers).toBe((variables * { degree20: 20, degree60: 60, complete: variables - 1 }[family]) / 2);
      expect(bytesPerInstance * instances).toBeLessThanOrEqual(availableBytes);
      expect(slowdown).toBeNull();
    }
  });

  it('is capped by the most nodes allowed', () => {
    const [grid] = capacity(CPU, { maxNodes: 2000, algorithm: 'sa' }).grids;
    expect(new Set(grid!.cells.map(({ variables }) => variables))).toEqual(new Set([2000]));
  });

  it("measures each tier against the device's first", () => {
    const [grid] = capacity(CPU, { measure: true, algorithm: 'msa' }).grids;
    const slowdownOf = (wanted: string) => grid!.cells.find(({ tier }) => tier === wanted)!.slowdown;
    expect(slowdownOf('spill')).toBe(1);
    expect(slowdownOf('dense')).toBeGreaterThan(0);
  });
});
