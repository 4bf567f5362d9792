import { describe, expect, it, vi } from 'vitest';
import { DerivingSearch } from '../../electron/optimize/deriving-search.ts';
import { Posed } from '../../electron/optimize/posed.ts';
import { takeSnapshot } from '../../electron/optimize/snapshot.ts';
import { CPU } from '../support/backends.ts';
import { sheet } from '../support/sheet.ts';
import { modelOf, solved, type Cells, type Stated } from './support/stated.ts';

const PLAN = { C1: '=3*A1+5*A2', C2: '=3*A1+2*A2' };
const SQUARES = { 'B1:B20': '=(A1-ROW())^2', C1: '=SUM(B1:B20)', C2: '=SUM(A1:A20)' };

function posed(cells: Cells, stated: Stated) {
  using book = sheet(cells);
  return new Posed(takeSnapshot(book.workbook.document), () => modelOf(stated));
}

describe('the choice of engine', () => {
  it('proves a linear model with HiGHS', () => {
    const answer = solved(PLAN, { max: 'C1', continuous: 'A1:A2', subjectTo: ['A1<=4', '12>=2*A2', 'C2<=18'] });
    expect(answer).toMatchObject({ status: 'optimal', objective: 36, values: [2, 6], engine: 'highs' });
  });

  it('anneals a quadratic model whose integers are bounded only by a row, and claims no proof', () => {
    const answer = solved(SQUARES, { min: 'C1', integer: 'A1:A20', subjectTo: ['C2=230'] });
    expect(answer).toMatchObject({ status: 'feasible', objective: 20, engine: 'annealing' });
  });

  it('names the cell that is neither linear nor quadratic', () => {
    const answer = solved({ B7: '=EXP(A1)', C1: '=B7-2*A1' }, { min: 'C1', continuous: 'A1' });
    expect(answer).toMatchObject({ status: 'feasible', engine: 'population' });
    expect(answer.reason).toMatch(/neither linear nor quadratic, as Sheet1!B7 /);
    expect(answer.values[0]).toBeCloseTo(Math.LN2, 6);
  });

  it('refuses an engine that cannot take the model', () => {
    const ask = (engine: 'highs' | 'enumeration') => () =>
      solved({ C1: '=EXP(A1)' }, { min: 'C1', continuous: 'A1' }, { engine });
    expect(ask('highs')).toThrow(/^HiGHS cannot take the model, as Sheet1!C1 /);
    expect(ask('enumeration')).toThrow('Enumeration cannot take the model, as Sheet1!A1 is continuous.');
  });
});

describe('a model with no solution', () => {
  it('is proved infeasible, with what fails at the nearest point', () => {
    const answer = solved(PLAN, { max: 'C1', integer: 'A1:A2', subjectTo: ['A1:A2<=4', 'C2>=27'] });
    expect(answer).toMatchObject({ status: 'infeasible', objective: null, values: [] });
    expect(answer.nearest).toEqual({ 'Sheet1!A1': 4, 'Sheet1!A2': 4 });
    expect(answer.violations).toEqual([
      { constraint: 'Sheet1!C2 >= 27', entry: 1, relation: '>=', left: 20, right: 27, by: 7 },
    ]);
  });

  it.each([
    ['bounds that contradict', ['A1>=5', 'A1<=3'], 2],
    ['a fraction for a whole number', ['A1=2.5'], 0.5],
    ['a constraint on constants', ['D1<=1'], 6],
  ])('is proved so for %s, whatever the objective', (_, subjectTo, by) => {
    for (const objective of ['=A1+A2', '=EXP(A1)+A2']) {
      const answer = solved({ C1: objective, D1: 7 }, { min: 'C1', integer: 'A1', continuous: 'A2', subjectTo });
      expect(answer.status).toBe('infeasible');
      expect(answer.violations.reduce((sum, violation) => sum + violation.by!, 0)).toBeCloseTo(by);
    }
  });

  it('is unknown where nothing proves it', () => {
    const answer = solved(
      { C1: '=A1', C2: '=SIN(A1)' },
      { min: 'C1', continuous: 'A1', subjectTo: ['C2>=1.5', 'A1<=9'] },
    );
    expect(answer).toMatchObject({ status: 'unknown', values: [], violations: [{ by: expect.closeTo(0.5, 6) }] });
  });

  it('says so if the objective is never a number', () => {
    const answer = solved({ C1: '=A1+D1', D1: '=NA()' }, { min: 'C1', binary: 'A1' });
    expect(answer.values).toEqual([]);
    expect(answer.verdict).toContain('the objective Sheet1!C1 is #N/A');
  });

  it('is unbounded if that is proved, and else names the cell that ran away', () => {
    expect(solved(PLAN, { max: 'C1', integer: 'A1:A2' })).toMatchObject({
      status: 'unbounded',
      objective: null,
      values: [],
    });
    expect(solved({ C1: '=SQRT(A1)' }, { max: 'C1', continuous: 'A1' }).verdict).toContain('Sheet1!A1 has grown huge');
  });
});

describe('a model', () => {
  it('keeps a cell from going negative unless it has a lower bound of its own, or that is lifted', () => {
    const cells = { C1: '=ABS(A1+3)+ABS(A2+3)' };
    const stated = { min: 'C1', integer: 'A1:A2', subjectTo: ['A2>=-2'] };
    expect(solved(cells, stated).values).toEqual([0, -2]);
    expect(solved(cells, { ...stated, more: { nonNegative: false } }).values).toEqual([-3, -2]);
  });

  it('may seek a value, or only to meet its constraints', () => {
    const objective = { goal: 'value', cell: 'C1', value: 10 } as const;
    const root = solved({ C1: '=A1^3+A1' }, { continuous: 'A1', more: { objective } });
    expect(root).toMatchObject({ status: 'optimal', objective: expect.closeTo(10, 5), values: [expect.closeTo(2, 6)] });
    const any = solved(PLAN, { integer: 'A1:A2', subjectTo: ['C1=31', 'C2=16'] });
    expect(any).toMatchObject({ status: 'feasible', objective: null, values: [2, 5] });
  });

  it('compares a row with a column, a range with one cell, and takes TRUE for 1', () => {
    const cells = { D1: 4, E1: 9, F1: 6, C1: '=A1+A2', C2: '=ISODD(A2)' };
    const subjectTo = ['A1:A2<=D1:E1', 'F1>=A1:A2', 'C2=TRUE'];
    expect(solved(cells, { max: 'C1', integer: 'A1:A2', subjectTo })).toMatchObject({
      status: 'optimal',
      values: [4, 5],
    });
  });

  it('counts a blank decision cell as the number that it will be', () => {
    const answer = solved({ C1: '=AVERAGE(A1:A4)' }, { max: 'C1', binary: 'A1:A4', subjectTo: ['SUM(A1:A4)<=3'] });
    expect(answer).toMatchObject({ status: 'optimal', objective: 0.75 });
  });

  it.each<[Cells, Stated, string]>([
    [{ A2: '=1+1' }, {}, 'The decision cell Sheet1!A2 holds a formula, which an answer would overwrite.'],
    [{ E1: '=SEQUENCE(3)' }, { binary: 'E2' }, 'Sheet1!E2 is part of an array'],
    [{}, { binary: 'A:A' }, '"A:A" has 16,777,216 cells, and the limit is 1,000,000.'],
    [{}, { binary: 'Plan!A1' }, 'there is no sheet named "Plan"'],
    [{}, { binary: 'amounts' }, '"amounts" is not a cell, a range or a defined name.'],
    [{}, { binary: '7' }, '"7" is not a cell or a range.'],
    [{}, { max: 'C1:C2' }, 'The objective must be one cell'],
    [{}, { max: 'H9', subjectTo: ['C2<=3'] }, 'The objective Sheet1!H9 is empty.'],
    [{ D1: 5 }, { max: 'D1' }, 'The objective Sheet1!D1 depends on no decision cell.'],
    [{ D1: '=1/0' }, { max: 'D1' }, 'The objective Sheet1!D1 is #DIV/0!, not a number.'],
    [{ D1: 'ten' }, { subjectTo: ['C2<=D1'] }, 'The constrained cell Sheet1!D1 is the text "ten", not a number.'],
    [{}, { subjectTo: ['A1:A2<=D1:D3'] }, '"A1:A2" is 2 by 1 cells, but "D1:D3" is 3 by 1.'],
    [{}, { allDifferent: 'A1:A3' }, 'Sheet1!A3 is to differ from other cells, but it is not a decision cell.'],
    [{}, { subjectTo: ['SUMM(A1:A2)<=1'] }, '"SUMM(A1:A2)" has a function or a name that is not known'],
    [{ D1: "'=C1" }, { max: 'D1' }, 'not a number; a CSV file brings in no formulas'],
    [{ D1: '=RAND()', D2: '=D1+1' }, { subjectTo: ['C2<=D2'] }, 'Sheet1!D1 draws new random numbers at every edit'],
    [
      {},
      { more: { decisions: [{ cells: 'A1', kind: 'integer', lower: 1.2, upper: 1.8 }] } },
      'no whole value from 1.2',
    ],
  ])('is refused with the place and the cause (%#)', (cells, stated, message) => {
    expect(() => posed({ ...PLAN, ...cells }, { max: 'C1', binary: 'A1:A2', ...stated })).toThrow(message);
  });

  it.each<[Cells, Stated, string]>([
    [{}, { integer: 'A2:A3' }, 'Sheet1!A2 is in several decision ranges'],
    [{ A1: '?' }, {}, 'The decision cell Sheet1!A1 holds the text "?"'],
    [{ D1: '=YEAR(TODAY())' }, { subjectTo: ['C2<=D1'] }, 'Sheet1!D1 reads the clock'],
    [{ D1: 5 }, { max: 'D1', subjectTo: ['C2>=1'] }, 'The objective Sheet1!D1 depends on no decision cell, so any'],
  ])('has a note on what may be a slip (%#)', (cells, stated, note) => {
    using model = posed({ ...PLAN, F1: '=RAND()', ...cells }, { max: 'C1', binary: 'A1:A2', ...stated });
    expect(model.resolved.notes).toEqual([expect.stringContaining(note)]);
  });
});

describe('a proof by HiGHS', () => {
  const quickly = (stated: Stated) => solved(PLAN, { continuous: 'A1:A2', ...stated }, { engine: 'highs' });

  it.each<[string, Stated]>([
    ['unbounded, for a coefficient that it drops', { max: 'C1', subjectTo: ['A1*1E-14+A2<=1'] }],
    ['optimal, for the same', { max: 'A2', subjectTo: ['A2-A1*1E-14<=1'] }],
    ['unbounded, for a limit that it takes for none', { max: 'C1', subjectTo: ['C2<=1E21'] }],
  ])('is not taken for %s', (_, stated) => expect(quickly(stated).status).toBe('feasible'));

  it('stands where those cannot count', () => {
    const answer = quickly({ max: 'C1', subjectTo: ['C2<=18', 'A1*COS(PI()/2)+A2<=6', 'A1+A2<=1E30'] });
    expect(answer).toMatchObject({ status: 'optimal', objective: 36 });
  });
});

describe('the verdict', () => {
  const HELD = 'Sheet1!A2 was not allowed below 0';
  const FIT = { C1: '=(A1-2)^2+(A2+3)^2' };

  it('names a cell that only the default kept from going negative, where that may be a slip', () => {
    expect(solved(FIT, { min: 'C1', continuous: 'A1:A2' }).verdict).toContain(HELD);
    expect(solved(PLAN, { min: 'C1', continuous: 'A2', subjectTo: ['A2<=-2'] }).verdict).toContain(HELD);
    expect(solved(PLAN, { min: 'C1', continuous: 'A1:A2', subjectTo: ['C2>=3'] }).verdict).not.toContain(HELD);
  });
});

describe('a model that is derived within its job', () => {
  it('shows its progress, keeps its start meanwhile, and goes on after a pause', () => {
    const cells = { 'B1:B20000': '=$A$1*ROW()+$A$2', C1: '=SUM(B1:B20000)' };
    using model = posed(cells, { max: 'C1', binary: 'A1:A2' });
    const open = () => new DerivingSearch(model, { engine: 'auto' }, CPU, { seconds: 600, extended: false });
    using paused = open();
    // On so slow a clock each step derives one piece.
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 6));
    while (paused.progress().fraction === 0) paused.step();
    clock.mockRestore();
    const { fraction, ...progress } = paused.progress();
    expect(progress).toMatchObject({ seconds: 0, counters: { stage: 'deriving', status: 'feasible' } });
    expect([fraction < 1, paused.best.objective, paused.plan.facts.engine]).toEqual([true, 0, undefined]);

    using resumed = open();
    expect(resumed.progress().fraction).toBe(fraction);
    while (resumed.step() === null);
    expect([resumed.best.objective, resumed.plan.facts.engine]).toEqual([(20_000 * 20_001) / 2 + 20_000, 'highs']);
  });
});

describe('the gate', () => {
  it('judges a point by the sheet, once it is whole and within its bounds', () => {
    using model = posed(PLAN, { max: 'C1', integer: 'A1', continuous: 'A2', subjectTo: ['C2<=10', 'A1<=2'] });
    expect(model.gate.check([7.2, 2])).toMatchObject({ point: Float64Array.of(2, 2), objective: 16 });
    expect(model.gate.check([1.6, 2.0000004]).objective).not.toBeNull();
    expect(model.gate.check([1.6, 2.000001]).objective).toBeNull();
    expect(model.gate.checkTidied(Float64Array.of(1, 0.1 + 0.2)).point[1]).toBe(0.3);
  });
});
