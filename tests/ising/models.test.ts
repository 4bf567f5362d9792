import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ALGORITHMS, solverSettings } from '../../electron/api/ising.ts';
import { encode } from '../../electron/ising/encoding.ts';
import { modelOf } from '../../electron/ising/generated.ts';
import { objectiveOf, type Model } from '../../electron/ising/model.ts';
import { ExactSum } from '../../electron/ising/numbers.ts';
import { checkFit } from '../../electron/ising/plan.ts';
import { spinFormOf } from '../../electron/ising/spin-form.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { everyAssignment, model, plainObjective, solve, type Settings } from './support.ts';

const whole = (largest: number) => fc.integer({ min: -largest, max: largest });
const WEIGHTS = [
  whole(1),
  whole(100),
  whole(2e9),
  whole(5000).map((cents) => cents / 100),
  whole(1e6).map((n) => n * Math.PI + Math.sin(n)),
];

/** With repeated pairs, and terms of a variable with itself. */
const smallModels = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(...WEIGHTS))
  .chain(([size, weight]) =>
    fc
      .tuple(
        fc.constantFrom('ising', 'qubo', 'maxcut'),
        fc.array(weight, { minLength: size, maxLength: size }),
        fc.array(fc.tuple(fc.nat(size - 1), fc.nat(size - 1), weight), { maxLength: 40, size: 'max' }),
        fc.record({ sense: fc.constantFrom('min', 'max'), offset: weight }),
      )
      .map((parts) => model(...parts)),
  );

const tolerance = ({ offset, linear, weights }: Model, share: number) =>
  share * [offset, ...linear, ...weights].reduce((sum, value) => sum + Math.abs(value), 0);

const fit = (problem: Model, settings: Settings = {}) => checkFit(problem, solverSettings.parse(settings), CPU);

describe('an objective', () => {
  it('adds decimals as decimals', () => {
    expect(objectiveOf(model('qubo', [0.1, 0.2], []), Uint8Array.of(1, 1))).toBe(0.3);
  });

  it('keeps a small term between two large ones', () => {
    expect(objectiveOf(model('qubo', [1e30, Math.PI, -1e30], []), Uint8Array.of(1, 1, 1))).toBe(Math.PI);
  });

  it('is the exact sum, rounded once', () => {
    const term = fc.tuple(whole(2 ** 30), fc.nat(90)).map(([digits, shift]) => BigInt(digits) << BigInt(shift));
    const check = (terms: bigint[]) => {
      const sum = new ExactSum();
      sum.addAll(Float64Array.from(terms, Number));
      expect(sum.value()).toBe(Number(terms.reduce((a, b) => a + b, 0n)));
    };
    fc.assert(fc.property(fc.array(term), check), {
      seed: 1,
      numRuns: 2000,
      examples: [[[1n, 2n ** 60n, 2n ** 113n]]],
    });
  });
});

it('every energy of an encoding converts back to the objective', () => {
  const check = (problem: Model, method: 'sa' | 'msa') => {
    const { batch, constant, step, rounding } = encode(spinFormOf(problem, problem.sense), method);
    expect(step > 0).toBe(problem.sense === 'min');
    for (const bits of everyAssignment(problem)) {
      const error = constant + step * plainObjective(modelOf(batch), bits) - plainObjective(problem, bits);
      expect(Math.abs(error)).toBeLessThanOrEqual(tolerance(problem, rounding === null ? 1e-14 : 1e-5));
    }
  };
  fc.assert(fc.property(smallModels, fc.constantFrom('sa', 'msa'), check), { seed: 1, numRuns: 150 });
});

for (const algorithm of ['auto', ...ALGORITHMS]) {
  itOnEachBackend(`${algorithm} finds what trying every assignment finds`, (compute) => {
    const check = (problem: Model) => {
      const found = solve(problem, { algorithm, reads: 32, sweeps: 100 }, undefined, compute);
      const optimum = Math[problem.sense](...everyAssignment(problem).map((bits) => plainObjective(problem, bits)));
      expect(Math.abs(found.objective - optimum)).toBeLessThanOrEqual(tolerance(problem, 1e-6));
      expect(found.objective).toBe(objectiveOf(problem, found.assignment));
    };
    fc.assert(fc.property(smallModels, check), { seed: 2, numRuns: 60 });
  });
}

describe('the precision', () => {
  const chain = (...weights: number[]) =>
    model(
      'ising',
      [0, ...weights].map(() => 0),
      weights.map((weight, i) => [i, i + 1, weight]),
    );

  it.each([
    [[1000, -1000], 'binary', true],
    [[0.003, -0.003], 'binary', true],
    [[2 ** -40, 3 * 2 ** -40], 'int8', true],
    [[12.7, 0.1], 'int8', true],
    [[128, 1], 'int32', true],
    [[2 ** 29 - 2, 1], 'int32', true],
    [[2 ** 29, 1], 'float32', true],
    [[2 ** 29 + 1, 1], 'float32', false],
    [[Math.PI, Math.E], 'float32', false],
    [[1e100, 1e-100], 'float32', false],
  ])('of %j is %s', (weights, precision, exact) => {
    expect(fit(chain(...weights))).toMatchObject({ plan: { precision, exact } });
    expect(fit(chain(...weights), { exact: true }).fits).toBe(exact);
  });

  it('that exact mode cannot have is refused with the cause', () => {
    expect(fit(chain(2 ** 24, 1), { exact: true, algorithm: 'msa' })).toEqual({
      fits: false,
      reason:
        "The model cannot be held exactly: a local field reaches 16,777,217 times the coefficients' greatest common divisor, and msa holds 16,777,215.",
    });
  });
});
