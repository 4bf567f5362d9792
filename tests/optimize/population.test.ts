import { describe, expect, it } from 'vitest';
import { POPULATION_SELF_TESTS } from '../../electron/optimize/population/selftest.ts';
import { Posed } from '../../electron/optimize/posed.ts';
import { ModelSearch } from '../../electron/optimize/search.ts';
import { takeSnapshot } from '../../electron/optimize/snapshot.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { sheet } from '../support/sheet.ts';
import { modelOf, solved } from './support/stated.ts';

describe('the population search', () => {
  itOnEachBackend('passes its self-test', async (compute) => {
    expect(await POPULATION_SELF_TESTS['optimize.population']!(compute)).toContain('known optima');
  });

  it('fits a curve whose parameters differ in size and have no bounds', () => {
    const cells = {
      'B1:B12': '=60*ROW()',
      'C1:C12': '=(240*(1-EXP(-0.0005*B1))-$A$1*(1-EXP(-$A$2*B1)))^2',
      D1: '=SUM(C1:C12)',
    };
    const { values } = solved(cells, { min: 'D1', continuous: 'A1:A2' });
    expect(values).toEqual([expect.closeTo(240, 3), expect.closeTo(0.0005, 8)]);
  });

  it('meets linear equations to the last digits, and finds a corner', () => {
    // Each share is in proportion to its weight, but for the last, which its bound holds down.
    const cells = { 'B1:B4': '=ROW()*LN(A1)', C1: '=SUM(B1:B4)', C2: '=SUM(A1:A4)' };
    const { values } = solved(cells, { max: 'C1', continuous: 'A1:A4', subjectTo: ['C2=7', 'A4<=1'] });
    expect(values).toEqual([1, 2, 3, 1].map((share) => expect.closeTo(share, 5)));
    expect(values.reduce((sum, value) => sum + value)).toBeCloseTo(7, 12);
  });

  it('takes whole numbers, an order and a continuous cell together', () => {
    const cells = { C1: '=ABS(A1-7.4)+(A2-A1/3)^2*EXP(A1/9)+SUMPRODUCT(B1:B3,{1;3;2})' };
    const answer = solved(cells, { min: 'C1', integer: 'A1,B1:B3', continuous: 'A2', allDifferent: 'B1:B3' });
    expect(answer.values).toEqual([7, 3, 1, 2, expect.closeTo(7 / 3, 5)]);
  });

  it('keeps to one-hot rows and columns, where chance would never meet them', () => {
    const cells = {
      'A10:F10': '=SUM(A1:A6)',
      'J1:J6': '=SUM(A1:F1)',
      'K1:K6': '=ABS(SUMPRODUCT(A1:F1,{1,2,3,4,5,6})+ROW()-7)',
      L1: '=SUM(K1:K6)',
    };
    const answer = solved(cells, { min: 'L1', binary: 'A1:F6', subjectTo: ['A10:F10=1', 'J1:J6=1'] });
    expect(answer).toMatchObject({ engine: 'population', objective: 0 });
  });

  it('gives the same answer for the same seed', () => {
    const answerFor = (seed: number) =>
      solved({ C1: '=ABS(SIN(A1*A2)-0.3)' }, { min: 'C1', continuous: 'A1:A2', subjectTo: ['A1:A2<=9'] }, { seed })
        .values;
    expect(answerFor(5)).toEqual(answerFor(5));
    expect(answerFor(6)).not.toEqual(answerFor(5));
  });
});

describe('an enumeration', () => {
  it('still proves the best when it is stopped and restored on the way', () => {
    using book = sheet({ C1: '=ABS(SUMPRODUCT(A1:A5,{1;10;100;1000;10000})-1234.25)' });
    const model = modelOf({ min: 'C1', integer: 'A1:A5', subjectTo: ['A1:A5<=9'] });
    using posed = new Posed(takeSnapshot(book.workbook.document), () => model);
    const start = (state?: Uint8Array) =>
      new ModelSearch(posed, { engine: 'enumeration' }, CPU, { seconds: 100, extended: false, state });
    using first = start();
    while (!(Number(first.progress().counters.tried) > 2000)) expect(first.step()).toBeNull();
    using second = start(first.save());
    while (second.step() === null);
    const { status, candidates } = second.progress().counters;
    expect([status, second.best.objective]).toEqual(['optimal', 0.25]);
    expect(candidates).toBeLessThan(99_000);
  });
});
