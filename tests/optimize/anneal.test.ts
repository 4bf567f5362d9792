import { describe, expect, it } from 'vitest';
import { Chain } from '../../electron/optimize/anneal/chain.ts';
import { ANNEALING } from '../../electron/optimize/anneal/engine.ts';
import {
  FAMILIES,
  binaries,
  bruteForce,
  modelOf,
  objectiveIfFeasible,
  polynomial,
  type SmallModel,
} from '../../electron/optimize/anneal/generated.ts';
import { Position } from '../../electron/optimize/anneal/position.ts';
import { ANNEALING_SELF_TESTS, annealed } from '../../electron/optimize/anneal/selftest.ts';
import { Table } from '../../electron/optimize/anneal/table.ts';
import type { EngineStart } from '../../electron/optimize/engine.ts';
import { valueAt } from '../../electron/optimize/programme.ts';
import { excessOf, type Variable } from '../../electron/optimize/task.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';

const START: EngineStart = { compute: CPU, seed: 1, seconds: 10, isPatient: false };
const started = ({ task, programme }: SmallModel, start: Partial<EngineStart> = {}) =>
  ANNEALING.start(task, programme, { ...START, ...start });
const ones = (count: number, where = (_: number) => true) =>
  polynomial(Array.from({ length: count }, (_, index) => Number(where(index))));

function ending(model: SmallModel) {
  using engine = started(model);
  for (;;) {
    const end = engine.step();
    if (end) return { end, best: [...engine.best!] };
  }
}

describe('moves', () => {
  it.each(Object.entries(FAMILIES))('cost what they change, in a %s model', (_, make) => {
    const random = new Random(1);
    const { task, programme } = make(random);
    const table = new Table(task, programme);
    const position = new Position(table);
    const chain = new Chain(position, new Float64Array(table.least.length).fill(2));
    const objective = () => (task.objective!.sense === 'max' ? -1 : 1) * valueAt(programme.objective, position.point);
    const shortfall = () =>
      programme.rows.reduce((sum, row, k) => sum + excessOf(task.rows[k]!.relation, valueAt(row, position.point)), 0);
    position.load(table.lower);
    for (let move = 0; move < 300; move++) {
      const before = objective() + 2 * shortfall();
      chain.begin(random.pick([...table.free]), random);
      while (chain.mend(random) || chain.follow(random));
      for (let k = 0; k < chain.length; k++) position.shift(chain.variables[k]!, chain.steps[k]!);
      expect(chain.cost).toBeCloseTo(objective() + 2 * shortfall() - before, 4);
      expect(position.shortfall).toBeCloseTo(shortfall(), 4);
      expect(position.point.every((value, k) => value >= table.lower[k]! && value <= table.upper[k]!)).toBe(true);
    }
  });

  it('exchange two jobs of an assignment', () => {
    const lines = [0, 1, 2, 3, 4].flatMap((line) => [
      ones(25, (k) => k % 5 === line),
      ones(25, (k) => Math.floor(k / 5) === line),
    ]);
    const { task, programme } = modelOf(
      binaries(25),
      'min',
      ones(25),
      lines.map((line) => [line, '=', 1]),
    );
    const position = new Position(new Table(task, programme));
    position.load(Float64Array.from({ length: 25 }, (_, k) => Number(k % 6 === 0)));
    const [chain, random] = [new Chain(position, new Float64Array(11)), new Random(1)];
    for (let variable = 0; variable < 25; variable++) {
      chain.begin(variable, random);
      while (chain.mend(random));
      expect([chain.length, chain.harmed]).toEqual([4, 0]);
    }
  });
});

describe('the annealing engine', () => {
  it.each(Object.entries(FAMILIES))('equals brute force on %s models', (_, make) => {
    for (let seed = 10; seed < 14; seed++) {
      const model = make(new Random(seed));
      expect(objectiveIfFeasible(model, annealed(model, CPU, seed))).toBeCloseTo(bruteForce(model)!, 7);
    }
  });

  itOnEachBackend('tunes the penalties of its samplers', ANNEALING_SELF_TESTS['optimize.anneal.samplers']!);

  it('finds a point among integers of a wide range', () => {
    // (x - y - 7)² + (y - 123456)², less its constant, with x + y at least 300001.
    const objective = polynomial([-14, 14 - 246_912], (i, j) => [1, -2, 2][i + j]!);
    const bounds = [
      [-1e6, 1e6],
      [0, 1e6],
    ] as const;
    const cost = (y: number) => (300_001 - 2 * y - 7) ** 2 + (y - 123_456) ** 2;
    const y = [144_688, 144_689, 144_690].toSorted((a, b) => cost(a) - cost(b))[0]!;
    expect(ending(modelOf(bounds, 'min', objective, [[ones(2), '>=', 300_001]])).best).toEqual([300_001 - y, y]);
  });

  it('proves that a row cannot hold, and comes as near as it can', () => {
    const objective = polynomial([1, 2, 3], () => 1);
    expect(ending(modelOf(binaries(3), 'min', objective, [[ones(3), '>=', 4]]))).toEqual({
      end: 'infeasible',
      best: [1, 1, 1],
    });
    expect(ending(modelOf(binaries(3), 'min', objective, [[polynomial([2, 4, 6]), '=', 5]])).end).toBe('infeasible');
  });

  it('ends at once if the bounds fix every cell', () => {
    expect(
      ending(
        modelOf(
          [[2, 2]],
          'min',
          polynomial([1], () => 1),
          [],
        ),
      ),
    ).toEqual({ end: 'converged', best: [2] });
  });

  it('goes on from a saved state, and refuses a damaged one', () => {
    const model = FAMILIES.knapsack(new Random(1));
    using first = started(model, { isPatient: true });
    while (Number(first.counters().rounds) < 3) first.step();
    using second = started(model, { best: first.best!, state: first.save() });
    expect([second.best, second.counters()]).toEqual([first.best, first.counters()]);
    while (second.step() === null);
    expect(objectiveIfFeasible(model, second.best!)).toBeCloseTo(bruteForce(model)!, 7);
    expect(() => started(model, { state: first.save().subarray(3) })).toThrow('The saved state is damaged.');
  });

  it('picks the same of many equal answers for the same seed', () => {
    const model = modelOf(
      binaries(12),
      'min',
      polynomial(new Array(12).fill(0), () => 1),
      [[ones(12), '=', 6]],
    );
    expect(annealed(model, CPU, 5)).toEqual(annealed(model, CPU, 5));
    expect(annealed(model, CPU, 5)).not.toEqual(annealed(model, CPU, 6));
  });

  it('leaves out the samplers where the penalties would be too many terms', () => {
    const weights = Array.from({ length: 3000 }, (_, index) => index);
    const model = modelOf(binaries(3000), 'max', polynomial(weights), [[ones(3000), '<=', 3]]);
    expect(ANNEALING.place(model.task, model.programme, CPU).facts).toEqual({});
    using engine = started(model);
    while (Number(engine.counters().rounds) < 1) engine.step();
    expect([objectiveIfFeasible(model, engine.best!), engine.counters().reads]).toEqual([2999 + 2998 + 2997, 0]);
  });

  it.each<[Partial<Variable>, string]>([
    [{ isInteger: false }, 'Sheet1!A1 is continuous'],
    [{ upper: Infinity }, 'Sheet1!A1 has no upper bound'],
    [{ lower: -Infinity }, 'Sheet1!A1 has no lower bound'],
  ])('objects to a variable with %o', (change, clause) => {
    const { task, programme } = modelOf(binaries(1), 'min', ones(1), []);
    expect(ANNEALING.objection({ ...task, variables: [{ ...task.variables[0]!, ...change }] }, programme)).toBe(clause);
  });
});
