import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { runScenarioTrial } from '../../electron/workbook/checks/scenario-checks.ts';
import type { Question } from '../../electron/workbook/scenarios/question.ts';
import { Boxes } from '../../electron/workbook/values/boxes.ts';
import { isError, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { finish } from '../../electron/platform/work.ts';
import { itOnEachBackend } from '../support/backends.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

function prepare({ workbook }: TestSheet, inputs: string, outputs: string, options: Partial<Question> = {}) {
  const placesOf = (names: string) =>
    names.split(' ').map((name) => ({ sheet: 1, row: areaNamed(name).top, column: areaNamed(name).left }));
  return workbook.recalculator.prepareScenarios({ inputs: placesOf(inputs), outputs: placesOf(outputs), ...options });
}

/** One input, and for each of its values one output. */
function ask(s: TestSheet, input: string, output: string, values: Scalar[], options: Partial<Question> = {}) {
  const { texts } = s.workbook.values;
  using scenarios = prepare(s, input, output, options);
  const outputs = new Boxes(texts, values.length);
  const report = finish(scenarios.evaluate({ count: values.length, inputs: Boxes.of(texts, values), outputs }));
  const results = values.map((_, i) => outputs.get(i)).map((value) => (isError(value) ? value.code : value));
  return { results, ...report };
}

describe('a batch equals one at a time, and that equals typing', () => {
  const trials = [
    ['short ranges', 25, { rows: 14, formulaColumns: 5, tangled: false }],
    ['ranges past a block of rows', 2, { rows: 300, formulaColumns: 2, tangled: false }],
    ['cycles, OFFSET and spills', 15, { rows: 8, formulaColumns: 4, tangled: true }],
  ] as const;
  for (const [title, seeds, shape] of trials) {
    itOnEachBackend(title, (compute) => {
      const reports = Array.from({ length: seeds }, (_, seed) =>
        runScenarioTrial({ seed, shape, scenarios: 6, compute }),
      );
      expect(reports.flat().some(({ cellsBy, alone }) => alone === 0 && cellsBy.cpu + cellsBy.cuda > 0)).toBe(true);
    });
  }
});

describe('stays in native code', () => {
  const model = { A1: 1, 'B1:B600': '=ROW()', 'C1:C600': '=B1*$A$1/7', 'D1:D600': '=MOD(B1,3)' };
  it.each([
    'SUM(C1:C600)',
    'SUM(0.1,C3:C9,A1,C2:D400)',
    'AVERAGE(C:C)',
    'MAX(C1:C600)-MIN(C5:C9,3)',
    'SUMPRODUCT(C1:C600,D1:D600)',
    'SUMPRODUCT((C1:C99>A1)*D1:D99)',
    'SUMIFS(C:C,D:D,1,C:C,">"&A1)',
    'COUNTIF(C:C,"<>2")',
    'VLOOKUP(9,C1:D40,2)',
    'IFERROR(VLOOKUP(2,C:D,2,FALSE),-1)',
    'INDEX(B1:C9,A1,2)',
    'XLOOKUP(3,C1:C30,B1:B30,0,-1)',
    'NPV(A1/100,C1:C30)+STDEV(C1:D9)+MEDIAN(C1:C9)',
    'PMT(A1/100,12,C600)',
    'A1*ROWS(C1:C9)+ROW(C5)',
    'A1+LEN(TEXT(B2,"0.0"))',
  ])('%s', (formula) => {
    using s = sheet({ ...model, F1: `=${formula}` });
    const values = [2, 3, 7];
    const { results, cellsBy, alone } = ask(s, 'A1', 'F1', values);
    expect([cellsBy.reference, alone]).toEqual([0, 0]);
    expect(results).toEqual(values.map((value) => (s.set('A1', value), s.value('F1'))));
  });
});

describe('other formulas', () => {
  it('gives texts, and takes values of any kind', () => {
    using s = sheet({ A1: 1, B1: '=IF(ISBLANK(A1),"none",UPPER(A1&"x"))' });
    expect(ask(s, 'A1', 'B1', [2, 'a', true, null]).results).toEqual(['2X', 'AX', 'TRUEX', 'none']);
  });

  it('follows OFFSET and INDIRECT to formulas that the workbook itself does not read', () => {
    using s = sheet({ A1: 0, B1: 5, B2: '=A1*10', B3: '=C1+1', C1: '=A1^2', D1: '=OFFSET(B1,A1,0)' });
    s.set('D2', '=INDIRECT("B"&A1+1)');
    for (const output of ['D1', 'D2']) expect(ask(s, 'A1', output, [0, 1, 2, 3]).results).toEqual([5, 10, 5, 0]);
  });

  it('sees an array grow into cells that were blank', () => {
    using s = sheet({ A1: 1, B1: '=SEQUENCE(A1)', C1: '=B3*2', D1: '=C1+1' });
    const { results, alone } = ask(s, 'A1', 'D1', [1, 2, 3, 1]);
    expect([results, alone]).toEqual([[1, 1, 7, 1], 2]);
  });

  it('sets aside the formula of an input cell', () => {
    using s = sheet({ A1: 1, 'A2:A9': '=A1*2' });
    expect(ask(s, 'A5', 'A7', [1, 5]).results).toEqual([4, 20]);
  });

  it('takes a tall model one scenario at a time, in native code', () => {
    using s = sheet({ A1: 1, 'B1:B50000': '=$A$1*2', C1: '=SUM(B:B)' });
    const { results, alone, cellsBy } = ask(s, 'A1', 'C1', [2, 3]);
    expect([results, alone, cellsBy.reference]).toEqual([[200_000, 300_000], 2, 0]);
  });

  it('holds random numbers still, or draws them anew for each scenario', () => {
    using s = sheet({ A1: 0, B1: '=RAND()', B2: '=A1+B1+IF(A1<0,RAND(),RANDBETWEEN(A1,9)*RAND())' });
    const zeros = Array<number>(50).fill(0);
    expect(new Set(ask(s, 'A1', 'B2', zeros).results)).toEqual(new Set([s.value('B2')]));
    const { results, cellsBy } = ask(s, 'A1', 'B2', zeros, { redraws: true });
    expect([new Set(results).size, cellsBy.reference]).toEqual([50, 0]);
    expect(ask(s, 'A1', 'B2', zeros, { redraws: true, oneAtATime: true }).results).toEqual(results);
  });
});

describe('prepared scenarios', () => {
  it('are evaluated again and again, also after being abandoned, and touch no value', () => {
    using s = sheet({ A1: 1, A2: 2, B1: '=A1*A2', B2: '=B1+LEN(A1)' });
    const { texts } = s.workbook.values;
    using scenarios = prepare(s, 'A1 A2', 'B1 B2 A2 Z9');
    for (const count of [3, 600, 1]) {
      const inputs = new Boxes(texts, 2 * count);
      inputs.doubles.fill(count);
      const trials = { count, inputs, outputs: new Boxes(texts, 4 * count) };
      scenarios.evaluate(trials).next();
      finish(scenarios.evaluate(trials));
      const last = [1, 2, 3, 4].map((output) => trials.outputs.get(output * count - 1));
      expect(last).toEqual([count ** 2, count ** 2 + String(count).length, count, null]);
    }
    expect(s.values('A1:B2')).toEqual([1, 2, 2, 3]);
  });

  it('refuse what they cannot answer', () => {
    using s = sheet({ A1: 1, B1: '=A1', C1: '=SEQUENCE(2)' });
    const { texts } = s.workbook.values;
    expect(() => prepare(s, 'A1 A1', 'B1')).toThrow('named twice');
    expect(() => prepare(s, 'C2', 'B1')).toThrow('C2 is part of an array');
    using scenarios = prepare(s, 'A1', 'B1');
    const evaluate = (...values: number[]) =>
      finish(
        scenarios.evaluate({
          count: 1,
          inputs: new Boxes(texts, Float64Array.from(values)),
          outputs: new Boxes(texts, 1),
        }),
      );
    expect(() => evaluate(1, 2)).toThrow('do not fit');
    expect(() => evaluate(NaN)).toThrow('not a value');
    s.set('A1', 2);
    expect(() => evaluate(1)).toThrow('has been edited');
  });
});
