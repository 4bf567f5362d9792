import * as fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Highs } from 'highs';
import type { Constraint, Decision, OptimizationModel } from '../../electron/api/optimize.ts';
import { derive } from '../../electron/optimize/derive/derive.ts';
import type { Engine } from '../../electron/optimize/engine.ts';
import { HIGHS } from '../../electron/optimize/highs/engine.ts';
import { loadHighs } from '../../electron/optimize/highs/load.ts';
import { lpText } from '../../electron/optimize/highs/lp-file.ts';
import { valueAt, type Polynomial, type Programme } from '../../electron/optimize/programme.ts';
import { resolve } from '../../electron/optimize/resolve.ts';
import type { Task } from '../../electron/optimize/task.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

interface Problem {
  readonly task: Task;
  readonly programme: Programme<Polynomial>;
}

/** `A1 <= 3`, or `A1:A3 allDifferent`. */
function constraintOf(text: string): Constraint {
  const [left, relation, right] = text.split(' ');
  return { left, relation, right } as Constraint;
}

function problemIn(book: TestSheet, model: OptimizationModel): Problem {
  const { task } = resolve(book.workbook, model);
  return { task, programme: derive(book.workbook, task) as Programme<Polynomial> };
}

/** The objective is in Z1. */
function pose(
  goal: 'min' | 'max',
  cells: Parameters<typeof sheet>[0],
  decisions: Decision[],
  ...constraints: string[]
): Problem {
  using book = sheet({ ...Object.fromEntries(decisions.map((decision) => [decision.cells, 0])), ...cells });
  return problemIn(book, {
    objective: { goal, cell: 'Z1' },
    decisions,
    constraints: constraints.map(constraintOf),
    nonNegative: false,
  });
}

const start = ({ task, programme }: Problem): Engine =>
  HIGHS.start(task, programme, { compute: { backend: 'cpu', device: 0 }, seed: 1, seconds: 60, isPatient: false });

function solve(problem: Problem) {
  expect(HIGHS.objection(problem.task, problem.programme)).toBeUndefined();
  using engine = start(problem);
  let ending;
  while (!(ending = engine.step()));
  const { best, bound } = engine;
  return { ending, bound, best: best && [...best], objective: best && valueAt(problem.programme.objective, best) };
}

const near = (x: number): unknown => expect.closeTo(x, 6);
const positive = (cells: string, kind: Decision['kind'] = 'continuous'): Decision[] => [{ cells, kind, lower: 0 }];
const free = (cells: string): Decision[] => [{ cells, kind: 'continuous' }];
const binary = (cells: string): Decision[] => [{ cells, kind: 'binary' }];

describe('a linear model', () => {
  it.each([1, 1e-12, 1e16])('reaches the vertex with amounts scaled by %d', (unit) => {
    const cells = { C1: unit, Z1: '=C1*(3*A1+5*A2+7)', B1: '=C1*(3*A1+2*A2-18)' };
    const { ending, best, bound } = solve(pose('max', cells, positive('A1:A2'), 'A1 <= 4', 'A2 <= 6', 'B1 <= 0'));
    expect({ ending, best, bound: bound! / unit }).toEqual({
      ending: 'optimal',
      best: [near(2), near(6)],
      bound: near(43),
    });
  });

  it.each([
    ['unbounded', 'continuous', 'B1 <= 1'],
    ['unbounded', 'integer', 'B1 = 4'],
    ['infeasible', 'integer', 'B1 = 1'],
    ['infeasible', 'continuous', 'B2 <= -1'],
    ['infeasible', 'continuous', 'C1 <= 1'],
  ] as const)('is %s over %s cells with %s', (ending, kind, constraint) => {
    const cells = { Z1: '=SUM(A1:A4)', B1: '=2*A1-2*A2', B2: '=A1+A2', C1: 2 };
    expect(solve(pose('max', cells, positive('A1:A4', kind), constraint)).ending).toBe(ending);
  });

  it('pays a fixed cost behind a very large coefficient', () => {
    const cells = { Z1: '=1000*B1+A1+2000*A2', C1: '=A1-1E7*B1', C2: '=A1+A2' };
    const answer = solve(pose('min', cells, [...positive('A1:A2'), ...binary('B1')], 'C1 <= 0', 'C2 >= 1'));
    expect(answer).toMatchObject({ ending: 'optimal', objective: near(1001) });
  });

  it('orders cells that must all differ', () => {
    const answer = solve(
      pose('max', { Z1: '=SUMPRODUCT(A1:A4,{5;-1;9;2})' }, positive('A1:A4', 'integer'), 'A1:A4 allDifferent'),
    );
    expect(answer).toMatchObject({ ending: 'optimal', best: [3, 1, 4, 2].map(near) });
  });

  it('keeps its incumbent and its bound when it is stopped', () => {
    // A market split, which is notoriously hard to prove.
    const cells = {
      'A2:AX7': '=MOD(ROW()^3*COLUMN()^2*37+COLUMN()^3*11,97)',
      'BB2:BB7': '=SUMPRODUCT(A2:AX2,A$9:AX$9)-SUM(A2:AX2)/2',
    };
    const problem = pose('max', { ...cells, Z1: '=SUM(BB2:BB7)' }, binary('A9:AX9'), 'BB2:BB7 <= 0');
    using engine = start(problem);
    while (!engine.best || engine.bound === null) expect(engine.step()).toBeNull();
    engine.stop();
    expect(engine.step()).not.toBe('optimal');
    expect(engine.bound).toBeGreaterThan(valueAt(problem.programme.objective, engine.best));
  });
});

describe('a quadratic model', () => {
  it('finds the least variance, where each weight goes as the inverse of its own', () => {
    const cells = { Z1: '=SUMPRODUCT(A1:A3^2,{1;2;4})/1E6', B1: '=SUM(A1:A3)' };
    const answer = solve(pose('min', cells, positive('A1:A3'), 'B1 = 1'));
    expect(answer).toMatchObject({ ending: 'optimal', best: [4 / 7, 2 / 7, 1 / 7].map(near) });
  });

  it('fits a line by least squares', () => {
    const answer = solve(pose('max', { Z1: '=-SUMXMY2(A1+A2*{1;2;3},{1000;3000;2000})' }, free('A1:A2')));
    expect(answer).toMatchObject({ ending: 'optimal', best: [1000, 500].map(near) });
  });

  it('tells infeasible from unbounded', () => {
    const cells = { Z1: '=(A1-A2)^2-A1', B1: '=A1+A2' };
    expect(solve(pose('min', cells, positive('A1:A2'))).ending).toBe('unbounded');
    expect(solve(pose('min', cells, positive('A1:A2'), 'B1 <= -1')).ending).toBe('infeasible');
    expect(solve(pose('min', cells, positive('A1:A2'), 'B1 <= 2'))).toMatchObject({
      ending: 'optimal',
      objective: near(-1.0625),
    });
  });

  it('switches a bounded cell on with a binary one', () => {
    const decisions = [{ cells: 'A1:A2', kind: 'continuous', lower: -3, upper: 5 } as const, ...binary('B1')];
    const answer = solve(pose('min', { Z1: '=IF(B1=1,2*A1+1,-A2)' }, decisions, 'A2 <= 4'));
    expect(answer).toMatchObject({ ending: 'optimal', objective: near(-5) });
  });

  it.each([
    ['=A1^2+A2^2+3*A1*A2', free('A1:A2'), 'the objective is not convex'],
    [
      '=A1^2',
      positive('A1', 'integer'),
      'it has whole numbers, and multiplies Sheet1!A1 by Sheet1!A1, neither of them binary',
    ],
    ['=A1*B1', [...positive('A1'), ...binary('B1')], 'Sheet1!A1 lacks a bound, and is multiplied by a binary cell'],
    ['=SUM(A1:A30)^2', binary('A1:A30'), 'it has whole numbers and more than 200 products of decisions'],
  ])('objects to %s', (formula, decisions, objection) => {
    const { task, programme } = pose('min', { Z1: formula }, decisions);
    expect(HIGHS.objection(task, programme)).toBe(objection);
  });

  it('equals brute force on random binary models', () => {
    const weights = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 6, maxLength: 6 });
    const property = fc.property(weights, weights, weights, (u, v, w) => {
      const sum = (list: number[]): string => `SUMPRODUCT(A1:A6,{${list.join(';')}})`;
      const at = (list: number[], bits: number): number =>
        list.reduce((total, x, i) => total + x * ((bits >> i) & 1), 0);
      const feasible = Array.from({ length: 64 }, (_, bits) => bits).filter((bits) => at(w, bits) <= 3);
      const answer = solve(pose('max', { Z1: `=${sum(u)}*${sum(v)}`, B1: `=${sum(w)}` }, binary('A1:A6'), 'B1 <= 3'));
      const most = Math.max(...feasible.map((bits) => at(u, bits) * at(v, bits)));
      expect(answer).toMatchObject({ ending: 'optimal', objective: near(most) });
    });
    fc.assert(property, { seed: 9, numRuns: 3 });
  });
});

describe('an LP file, read back by HiGHS', () => {
  let highs: Highs;
  beforeAll(async () => {
    highs = await loadHighs();
  });
  const textOf = ({ task, programme }: Problem): string => [...lpText(task, programme)].join('');
  const readBack = (problem: Problem) => highs.solve(textOf(problem), { output_flag: false });

  it('keeps every kind of cell and bound, and the constant', () => {
    const decisions: Decision[] = [
      ...binary('A1:A2'),
      { cells: 'A3', kind: 'integer', lower: -4, upper: 7 },
      { cells: 'A4', kind: 'continuous', upper: -2 },
      ...free('A5:A6'),
      ...positive('A7:A9', 'integer'),
    ];
    const cells = { Z1: '=A1+A2-A3+A4-1E-3*A5+A7-A9+10', B1: '=2*A3-A5', B2: '=A1*0' };
    const problem = pose('max', cells, decisions, 'A2 = 0', 'B1 = 1', 'B2 <= 1', 'A7:A9 allDifferent');
    expect(readBack(problem)).toMatchObject({ Status: 'Optimal', ObjectiveValue: near(1 + 4 - 2 + 0.009 + 2 + 10) });
  });

  it('keeps a quadratic objective over many lines', () => {
    const problem = pose('min', { Z1: '=SUMSQ(A1:A30-2)+(SUM(A1:A30)-29)^2' }, free('A1:A30'));
    expect(
      Math.max(
        ...textOf(problem)
          .split('\n')
          .map(({ length }) => length),
      ),
    ).toBeLessThan(256);
    expect(readBack(problem).ObjectiveValue).toBeCloseTo(31, 4);
  });

  it('writes the products of a row unhalved', () => {
    const problem = pose('min', { Z1: '=A1', B1: '=A1^2-3*A1*A2+A2+1' }, free('A1:A2'), 'B1 <= 5');
    expect(textOf(problem)).toContain('c1: + 1 Sheet1_A2 + [ + 1 Sheet1_A1 ^ 2 - 3 Sheet1_A1 * Sheet1_A2 ] <= 4');
  });

  it('makes names safe and keeps them apart', () => {
    const names = ['2 + 2 <= 5', 'End', 'Información', '計画', '予算'];
    using book = sheet();
    for (const name of names) book.run({ type: 'addSheet', sheet: undefined, name });
    const cells = names.map((name) => `'${name}'!A1`);
    book.set('Z1', `=${cells.join('+')}`);
    const decisions = cells.map((cell, i) => ({ cells: cell, kind: 'continuous', upper: i }) as const);
    const result = readBack(
      problemIn(book, { objective: { goal: 'max', cell: 'Z1' }, decisions, constraints: [], nonNegative: true }),
    );
    expect(Object.keys(result.Columns)).toEqual(['_2_2_5_A1', '_End_A1', '_Informacion_A1', '_A1', '_A1_5']);
    expect(result.ObjectiveValue).toBe(10);
  });
});
