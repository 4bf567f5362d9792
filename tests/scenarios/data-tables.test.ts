import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { firstDifference } from '../../electron/workbook/checks/parity.ts';
import { explain } from '../../electron/workbook/recalc/explanation.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

/** A3 is price × units − fixed costs. Prices run along row 5, and units down column C. */
const profit = (more: Record<string, string | number> = {}) =>
  sheet({
    ...{ A1: 2, A2: 10, B1: 5, A3: '=A1*A2-B1', C5: '=A3', D5: 1, E5: 3, C6: 10, C7: 20, C8: 30 },
    'D6:E8': '=TABLE(A1,A2)',
    ...more,
  });
const RESULTS = [5, 15, 25, 25, 55, 85];

const tableSteps = ({ workbook }: TestSheet) =>
  explain(workbook.document, workbook.recalculator.trace).steps.filter(({ formula }) => formula?.includes('TABLE'));

function expectAsFresh({ workbook }: TestSheet) {
  using fresh = new Workbook(workbook.document, CPU);
  fresh.recalculate();
  expect(firstDifference(fresh, workbook)).toBeUndefined();
}

describe('results', () => {
  it('takes two inputs, and leaves the model as it is', () => {
    using s = profit();
    expect(s.values('D6:E8')).toEqual(RESULTS);
    expect(s.values('A1:A3')).toEqual([2, 10, 15]);
    expect(s.input('E7')).toBe('{=TABLE(A1,A2)}');
    expect(tableSteps(s)).toMatchObject([{ cells: 6, evaluator: 'cpu', reason: '6 scenarios ran as one batch.' }]);
  });

  it('takes one input down a column or along a row, for several formulas', () => {
    using s = profit({ H1: '=A3', I1: '=A1&" each"', G2: 4, G3: 6, 'H2:I3': '=table(,$A$1)' });
    expect(s.values('H2:J3')).toEqual([35, 55, '4 each', '6 each', null, null]);
    expect(s.input('I3')).toBe('{=TABLE(,A1)}');
    for (const [cell, text] of Object.entries({ H6: 1, I6: 2, G7: '=A3', G8: '=-A2' })) s.set(cell, text);
    s.set('H7:I9', '{=TABLE(A2,)}');
    expect(s.values('H7:I9')).toEqual([-3, -1, 0, -1, -2, 0]);
  });

  it('feeds other formulas, and other tables', () => {
    using s = profit({ H1: '=SUM(D6:E8)', G2: 0, G3: 1, 'H2:H3': '=TABLE(,B1)', J1: '=H3+1' });
    expect(s.values('H1:H3')).toEqual([210, 240, 234]);
    s.set('D5', 2);
    expect([...s.values('H1:H3'), s.value('J1')]).toEqual([270, 300, 294, 295]);
    expectAsFresh(s);
  });

  it('draws new random numbers for each trial, the same on every replica', () => {
    using s = sheet({ C1: '=NORM.S.INV(RAND())', D1: '=C1*2', 'C2:D201': '=TABLE(,A1)' });
    const draws = s.values('C2:C201') as number[];
    expect(new Set(draws).size).toBe(200);
    expect(s.values('D2:D201')).toEqual(draws.map((draw) => 2 * draw));
    expectAsFresh(s);
  });

  it('is circular if it reads its own results', () => {
    using s = profit({ G1: '=D6' });
    s.set('B1', '=E8');
    expect([s.value('D6'), s.value('G1')]).toEqual(['#CIRC!', '#CIRC!']);
    expect(s.workbook.recalculator.cycles.isEmpty).toBe(false);
    expectAsFresh(s);
    s.set('B1', 5);
    expect([s.values('D6:E8'), s.workbook.recalculator.cycles.isEmpty]).toEqual([RESULTS, true]);
  });

  it('is not circular for an array that reads it, when its trials run one at a time', () => {
    using s = profit({ A3: '=SUM(H1:H9)*A2-B1', H1: '=SEQUENCE(A1,1,1,0)', J1: '=D6:D8' });
    expect([s.values('D6:E8'), s.values('J1:J3')]).toEqual([RESULTS, [5, 15, 25]]);
    expect(tableSteps(s)[0]!.reason).toContain('6 scenarios ran one at a time. An array has another size');
  });

  it('works as MULTIPLE.OPERATIONS in any cell', () => {
    using s = profit({ G1: '=MULTIPLE.OPERATIONS(A3,A1,E5)', G2: '=1+MULTIPLE.OPERATIONS(A3,A1,E5)' });
    expect([...s.values('G1:G2'), s.input('G1')]).toEqual([25, '#VALUE!', '=MULTIPLE.OPERATIONS(A3,A1,E5)']);
  });
});

describe('recalculation', () => {
  const cellsAfter = (s: TestSheet, cell: string, value: number) => (s.set(cell, value), tableSteps(s)[0]?.cells ?? 0);

  it('follows what the results depend on, and nothing else', () => {
    using s = profit();
    expect(['Z1', 'A1', 'E5', 'B1'].map((cell) => cellsAfter(s, cell, 4))).toEqual([0, 0, 3, 6]);
    expect(s.values('D6:E8')).toEqual([6, 16, 26, 36, 76, 116]);
  });

  it('follows an input cell that the trial values are worked out from', () => {
    using s = profit({ E5: '=A1+1' });
    s.set('A1', 4);
    expect(s.values('E6:E8')).toEqual([45, 95, 145]);
  });

  it('follows cells that only a trial reads', () => {
    using s = sheet({ A1: 0, H1: 5, H9: 7, D1: '=OFFSET(H1,A1,0)', C2: 0, C3: 8, 'D2:D3': '=TABLE(,A1)' });
    s.set('H9', 8);
    expect(s.values('D2:D3')).toEqual([5, 8]);
  });

  it('makes up for one that was abandoned at any pause', () => {
    using s = profit({ G1: '=E8' });
    for (let pauses = 1; pauses < 8; pauses++) {
      s.editor.execute({ type: 'enter', sheet: s.id(), area: areaNamed('B1'), text: String(pauses) });
      const steps = s.workbook.recalculator.run();
      for (let i = 0; i < pauses; i++) steps.next();
      s.workbook.recalculate();
      expect(s.value('G1')).toBe(90 - pauses);
    }
  });
});

describe('editing', () => {
  it('follows inserted lines and moved cells', () => {
    using s = profit();
    s.run({ type: 'insertLines', axis: 'rows', index: 1, count: 2 });
    s.run({ type: 'insertLines', axis: 'columns', index: 2, count: 1 });
    s.run({ type: 'moveCells', row: 0, column: 9, from: { sheet: s.id(), area: areaNamed('A1') } });
    expect([s.input('E8'), s.values('E8:F10')]).toEqual(['{=TABLE(J1,A4)}', RESULTS]);
    s.run({ type: 'moveCells', row: 20, column: 0, from: { sheet: s.id(), area: areaNamed('D7:F10') } });
    expect([s.input('B22'), s.values('B22:C24')]).toEqual(['{=TABLE(J1,A4)}', RESULTS]);
  });

  it.each([
    { type: 'enter', area: areaNamed('D7'), text: '1' },
    { type: 'clear', area: areaNamed('A1:D9') },
    { type: 'pasteText', row: 7, column: 4, text: '1\t2' },
    { type: 'insertLines', axis: 'rows', index: 5, count: 1 },
    { type: 'deleteLines', axis: 'columns', index: 2, count: 1 },
    { type: 'deleteLines', axis: 'rows', index: 7, count: 5 },
  ] as const)('refuses $type in a part of it', (command) => {
    using s = profit();
    expect(() => s.run(command)).toThrow('Part of the data table in D6:E8 cannot be changed');
    s.workbook.recalculate();
    expect([s.values('D6:E8'), s.value('A1')]).toEqual([RESULTS, 2]);
  });

  it('is cleared as a whole, brought back by undo, and copied as values', () => {
    using s = profit();
    s.run({ type: 'clear', area: areaNamed('D6:E8') });
    expect(s.value('D6')).toBeNull();
    s.run({ type: 'undo' });
    s.run({ type: 'pasteCells', area: areaNamed('H1'), from: { sheet: s.id(), area: areaNamed('D6:E8') } });
    expect([s.values('H1:I3'), s.input('H1')]).toEqual([RESULTS, '5']);
  });

  it.each([
    ['D6:E8', '=TABLE(,)', 'needs a row input cell, a column input cell, or both'],
    ['D6:E8', '=TABLE(A1,a1)', 'must differ'],
    ['D6:E8', '=TABLE(A1:A2)', 'The row input cell must be one cell, such as B4, not "A1:A2"'],
    ['D6:E8', '=TABLE(,C7)', 'The column input cell C7 lies in the data table itself'],
    ['D6:E8', '=TABLE(Sheet2!A1)', 'must be on the same sheet'],
    ['G1:G2', '=TABLE(A1)', 'needs a row above its results'],
  ])('refuses %s %s', (area, text, message) => {
    using s = profit();
    s.run({ type: 'addSheet', name: 'Sheet2' });
    expect(() => s.set(area, text)).toThrow(message);
  });
});
