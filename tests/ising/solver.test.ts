import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { ALGORITHMS } from '../../electron/api/ising.ts';
import { Crossover } from '../../electron/ising/crossover.ts';
import { distributionOf } from '../../electron/ising/distribution.ts';
import { readModel } from '../../electron/ising/files/read-model.ts';
import { INT8, UNIT, modelOf, randomBatch, randomGraph, regularGraph } from '../../electron/ising/generated.ts';
import { Sampler } from '../../electron/ising/sampler.ts';
import { finish } from '../../electron/platform/work.ts';
import { spinFormOf } from '../../electron/ising/spin-form.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { itOnEachBackend } from '../support/backends.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';
import { model, plainObjective, solve, start } from './support.ts';

const random = new Random(1);
const GLASS = modelOf(randomBatch(regularGraph(300, 6, random), INT8, random));
const SHORT = { reads: 32, sweeps: 20 };
const ENDLESS = { reads: 32, sweeps: 1e12 };

/** The betas of every sweep, in order. */
function betasOf(settings: object): number[] {
  const spy = vi.spyOn(Sampler.prototype, 'sweep');
  solve(model('ising', [0, 0], [[0, 1, 10]]), settings);
  const betas = spy.mock.calls.flatMap(([, some]) => [...some]);
  spy.mockRestore();
  return betas.map((beta) => Number((beta / 10).toFixed(9)));
}

describe('the settings', () => {
  it('give the schedule, in the units of the objective', () => {
    expect(betasOf({ sweeps: 4, betaRange: [1, 8] })).toEqual([1, 2, 4, 8]);
    expect(betasOf({ sweeps: 3, betaRange: [1, 8], schedule: 'linear' })).toEqual([1, 4.5, 8]);
    expect(betasOf({ sweeps: 5, betaRange: [1, 9], sweepsPerBeta: 2 })).toEqual([1, 1, 3, 3, 9]);
    expect(betasOf({ sweeps: 1, betaRange: [1, 9], rounds: 2 })).toEqual([9, 9]);
  });

  it('give the reads and sweeps that are counted', () => {
    const found = solve(GLASS, { reads: 45, sweeps: 7, rounds: 3, betaRange: [0.001, 0.1] });
    expect(found).toMatchObject({ updates: 45 * 7 * 3 * 300, rounds: 3, fraction: 1, stopped: 'rounds' });
    expect(found.distribution!.counts.reduce((a, b) => a + b)).toBe(45);
  });

  it('fix the answer by the seed', () => {
    const assignment = (seed: number) => solve(GLASS, { ...SHORT, seed }).assignment;
    expect(assignment(1)).toEqual(assignment(1));
    expect(assignment(1)).not.toEqual(assignment(2));
  });

  it("may override the model's sense", () => {
    const problem = model('qubo', [2, -3], [[0, 1, 5]]);
    expect([solve(problem).objective, solve(problem, { sense: 'max' }).objective]).toEqual([-3, 4]);
  });

  it('start the reads from the given states, in turn', () => {
    // Either aligned state is a trap when cold.
    const magnet = model(
      'ising',
      [1, 0, 0],
      [
        [0, 1, -9],
        [1, 2, -9],
      ],
    );
    const settings = { algorithm: 'sa', reads: 40, sweeps: 5, betaRange: [50, 50] };
    const { distribution } = solve(magnet, { ...settings, startStates: ['111', '000', '111', '111'] });
    expect(distribution).toEqual({ first: -19, width: 2, counts: [10, 30] });
  });

  it('never end worse than a start state', () => {
    const good = solve(GLASS, { reads: 32, sweeps: 1000 });
    const melted = solve(GLASS, { ...SHORT, betaRange: [1e-6, 1e-6], startStates: [good.assignment.join('')] });
    expect(melted.objective).toBe(good.objective);
  });

  it.each([
    [{ startStates: ['01'] }, 'Start state 1 has 2 values, and the model has 300 variables.'],
    [{ maxNodes: 299 }, 'The model has 300 variables, and the cap that was set is 299.'],
  ])('%j are refused', (settings, reason) => expect(() => start(GLASS, settings)).toThrow(reason));
});

describe('a solve stops', () => {
  it('at its target', () => {
    const found = solve(GLASS, { target: -20_000 });
    expect(found.stopped).toBe('target');
    expect(found.objective).toBeLessThanOrEqual(-20_000);
  });

  it.each([1e-9, 0.1])('after %d s, with an answer', (timeLimit) => {
    const found = solve(GLASS, { ...ENDLESS, timeLimit });
    expect(found).toMatchObject({ stopped: 'time', objective: plainObjective(GLASS, found.assignment) });
  });

  it('by itself on an easy model', () => {
    expect(solve(model('qubo', [1, -1], [[0, 1, 3]]))).toMatchObject({ stopped: 'converged', objective: -1 });
  });

  it('on a model with no terms', () => {
    expect(solve(model('maxcut', [0, 0], [], { offset: 7 })).objective).toBe(7);
  });

  it.each([0, 20])('when cancelled after %d steps, and keeps its best', (steps) => {
    using solver = start(GLASS, { timeLimit: 1000 });
    for (let step = 0; step < steps; step++) solver.step();
    const before = solver.best?.objective ?? Infinity;
    solver.cancel();
    expect([solver.stopped, solver.step()]).toEqual(['cancelled', false]);
    expect(solver.best!.objective).toBeLessThanOrEqual(before);
    expect(solver.best!.objective).toBe(plainObjective(GLASS, solver.best!.assignment));
  });
});

describe('a saved state', () => {
  it.each(ALGORITHMS)('of %s goes on exactly, from between any two native calls', (algorithm) => {
    const settings = { algorithm, reads: 20, sweeps: 6, sweepsPerBeta: 2, betaRange: [0.002, 0.02] };
    const { assignment, distribution } = solve(GLASS, settings);
    // Time stands still just long enough for a step to begin, and then races. So a step is one call, of 32 spins.
    let [now, readings] = [0, 0];
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += ++readings > 2 ? 10 : 0));
    const states = [];
    {
      using solver = start(GLASS, settings);
      for (readings = 0; solver.step(); readings = 0) states.push(solver.save());
    }
    clock.mockRestore();
    expect(states.length).toBeGreaterThan(60);
    for (const state of states) expect(solve(GLASS, settings, state)).toMatchObject({ assignment, distribution });
  });

  it('carries its best and its counts into other settings', () => {
    const first = solve(GLASS, { reads: 32, sweeps: 500 });
    const second = solve(GLASS, { algorithm: 'gibbs', reads: 3, sweeps: 1, betaRange: [1e-6, 1e-6] }, first.state);
    expect(second).toMatchObject({ objective: first.objective, updates: first.updates + 900, rounds: 1 });
    expect(second.seconds).toBeGreaterThan(first.seconds);
  });

  it('is refused if it is damaged, newer or of another model', () => {
    const { state } = solve(GLASS, SHORT);
    for (const length of [0, 6, 40, state.length - 1])
      expect(() => start(GLASS, SHORT, state.subarray(0, length))).toThrow('The saved state is damaged.');
    expect(() => start(GLASS, SHORT, state.with(0, 2))).toThrow('from a newer version');
    expect(() => start(model('qubo', [1], []), SHORT, state)).toThrow('of another model');
  });
});

describe('crossover', () => {
  it('takes each patch from the state that has it better', () => {
    const chain = model(
      'ising',
      [-1, 0, 0, 0, 0, 0],
      [0, 1, 2, 3, 4].map((i) => [i, i + 1, -1]),
    );
    const crossover = new Crossover(spinFormOf(chain, 'min'));
    const child = finish(crossover.merge(Uint8Array.of(1, 1, 1, 1, 0, 0), Uint8Array.of(1, 0, 1, 1, 1, 1)));
    expect(child.join('')).toBe('111111');
  });

  it('is no worse than either parent', () => {
    const batch = randomBatch(randomGraph(60, 0.05, random), { ...UNIT, largestField: 1 }, random);
    const crossover = new Crossover(batch);
    const energyOf = (bits: Uint8Array) => plainObjective(modelOf(batch), bits);
    const draw = () => Uint8Array.from({ length: 60 }, () => random.between(0, 1));
    for (let trial = 0; trial < 200; trial++) {
      const parents = [draw(), draw()] as const;
      const child = finish(crossover.merge(...parents));
      expect(energyOf(child)).toBeLessThanOrEqual(Math.min(...parents.map(energyOf)));
    }
  });
});

it('costs that a huge penalty rounds away still decide the answer', () => {
  // Ten groups of four, in each of which exactly one must be chosen. The cheapest of group g costs g.
  const penalty = 1e12;
  const linear = Array.from({ length: 40 }, (_, i) => (i >> 2) + ((i + (i >> 2)) % 4) - penalty);
  const clashes = linear.flatMap((_, i) =>
    [1, 2, 3].filter((d) => (i % 4) + d < 4).map((d) => [i, i + d, 2 * penalty] as const),
  );
  const found = solve(model('qubo', linear, clashes, { offset: 10 * penalty }), { reads: 64, rounds: 3 });
  expect(found).toMatchObject({ objective: 45, plan: { exact: false } });
});

it('a distribution has a bin for each level, in the order of the objective', () => {
  const distribution = distributionOf(Float64Array.of(-10, -2, -10, -14), { constant: 100, step: -0.5 });
  expect(distribution).toEqual({ first: 101, width: 2, counts: [1, 0, 2, 1] });
});

describeWithShared('ising', 'with no tuning, a solve reaches the best-known value of', () => {
  for (const [file, format, sense, target] of [
    ['gset/G1.txt.gz', 'gset', 'max', 11_624],
    ['gset/G11.txt', 'gset', 'max', 564],
    ['biqmac/t2g20_5555', 'gset', 'max', 24_838_942],
    ['biqmac/bqp500-1.sparse', 'biqmac-sparse', 'min', -116_586],
    ['biqmac/be100.1.sparse', 'biqmac-sparse', 'min', -19_412],
    ['qbsolv/bqp1000_1.qubo.gz', 'qbsolv', 'max', 371_438],
  ] as const) {
    itOnEachBackend(file, (compute) => {
      const problem = readModel(readFileSync(sharedPath('ising', file)), file, { format, sense }).model;
      expect(solve(problem, { target, timeLimit: 100 }, undefined, compute).objective).toBe(target);
    });
  }
});
