import { describe, expect, it } from 'vitest';
import { areaName, cellName } from '../../electron/api/grid.ts';
import { firstDifference } from '../../electron/workbook/checks/parity.ts';
import { SCRATCH_SHEET } from '../../electron/workbook/fast/bytecode.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { explain } from '../../electron/workbook/recalc/explanation.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';
import { sheet } from '../support/sheet.ts';

describe('recalculation as a task graph', () => {
  const LADDER = { 'A1:A20': 1, 'B1:B20': '=A1+1', 'C1:C20': '=B1*2', 'D1:D20': '=B1+C1', 'E1:E20': '=B1+C1+D1' };

  it.each([
    [true, { kept: 3, dropped: 3, demoted: 0 }],
    [false, { kept: 6, dropped: 0, demoted: 0 }],
  ])('with reduction %s leaves %o', (reduces, counts) => {
    using s = sheet({});
    s.workbook.values.engine.tune(reduces);
    for (const [cells, input] of Object.entries(LADDER).reverse()) if (cells !== 'A1:A20') s.set(cells, input);
    const before = s.workbook.values.engine.waitCounts();
    s.set('A1:A20', 1);
    const after = s.workbook.values.engine.waitCounts();
    expect(Object.fromEntries(Object.keys(after).map((key) => [key, after[key] - before[key]]))).toEqual(counts);
    expect(s.value('E20')).toBe(12);
  });

  it("keeps a stage's column until its reader is done, and then frees it", () => {
    using s = sheet({ 'A1:A600': 2, 'B1:B20': '=A1+SUMPRODUCT($A$1:$A$600,$A$1:$A$600)' });
    expect([s.value('B20'), s.workbook.values.engine.filledEnd(SCRATCH_SHEET, 0)]).toEqual([2402, 0]);
  });

  it('runs a formula with more stages than can be in flight', () => {
    using s = sheet({ 'A1:A20': 2, 'B1:B20': `=A1${'+SUM($A$1:$A$3)'.repeat(200)}` });
    expect([s.value('B20'), s.report.cellsBy.cpu]).toEqual([1202, 20]);
  });
});

it('edits down one column, which share a route, give what a fresh workbook does', () => {
  using s = sheet({
    'A1:A300': 1,
    'B1:B300': '=A1*2+A2',
    'C5:C300': '=SUM(B1:B5)+B9',
    'D1:D200': '=C5+SUM(A$1:A1)',
    'E1:E20': '=A1+A200+MAX(D:D)',
    'A400:A420': '=B1+$A$7',
    F1: '=SUM(C:E)+A410',
  });
  const random = new Random(3);
  for (let edit = 0; edit < 60; edit++) {
    s.set(cellName(random.between(0, random.pick([12, 330, 425])), 0), random.between(1, 99));
    using fresh = new Workbook(s.workbook.document, { ...CPU, fastPath: 'never' });
    fresh.recalculate();
    expect(firstDifference(fresh, s.workbook)).toBeUndefined();
  }
});

describe('the trace', () => {
  const traceOf = ({ workbook }) => explain(workbook.document, workbook.recalculator.trace);

  it('says where each group ran, and why', () => {
    using s = sheet({
      'B1:B20': '=$A$1+1',
      'C1:C20': '=SINH(B1)',
      'D2:D20': '=D1+C2',
      E1: '=OFFSET(D1,2,0)+A1',
      F1: '=A1',
    });
    s.set('A1', 4);
    const { steps, milliseconds, planning } = traceOf(s);
    const found = Object.fromEntries(
      steps.map((step) => [areaName(step.area), [step.formula, step.cells, step.evaluator, step.reason]]),
    );
    expect(found).toEqual({
      'B1:B20': ['=$A$1+1', 20, 'cpu', null],
      'C1:C20': ['=SINH(B1)', 20, 'reference', expect.stringContaining('SINH')],
      'D2:D20': ['=D1+C2', 19, 'cpu', expect.stringContaining('one after the other')],
      E1: ['=OFFSET(D1,2,0)+A1', 1, 'reference', expect.stringContaining('OFFSET')],
      F1: ['=A1', 1, 'reference', expect.stringContaining('So few cells')],
    });
    expect(planning).toBe(steps[0].start);
    expect(steps.every((step) => step.milliseconds >= 0 && step.start + step.milliseconds <= milliseconds)).toBe(true);
  });

  it('keeps 500 steps of a long recalculation, and counts the rest', () => {
    using s = sheet(Object.fromEntries(Array.from({ length: 2100 }, (_, row) => [`B${row + 1}`, `=SINH(${row})`])));
    const { steps, omittedSteps } = traceOf(s);
    expect([steps.length, omittedSteps]).toEqual([500, 1600]);
  });
});
