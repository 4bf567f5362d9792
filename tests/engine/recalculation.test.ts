import { describe, expect, it } from 'vitest';
import { cellName } from '../../electron/api/grid.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

const cyclesOf = (s: TestSheet) =>
  s.workbook.recalculator.cycles
    .list(10)
    .map(({ cells }) => cells.map(({ row, column }) => cellName(row, column)).join(' '));
const groupCount = (s: TestSheet) => s.workbook.model.graph.groups.length;

describe('groups', () => {
  it('hold a fill of any length, down or across, as one', () => {
    using s = sheet({ A1: 2, 'B1:B100000': '=$A$1*3', 'D1:ALZ20': '=$A$1+$B1' });
    expect(groupCount(s)).toBe(2);
    expect([s.value('B100000'), s.value('ALZ20')]).toEqual([6, 8]);
  });

  it('split around an edit, and join again when it is undone', () => {
    using s = sheet({ 'B1:D9': '=$A$1+1' });
    s.set('C5', 7);
    expect(groupCount(s)).toBe(4);
    s.run({ type: 'undo' });
    expect(groupCount(s)).toBe(1);
  });

  it('form from the same formula typed cell by cell', () => {
    using s = sheet({ B1: '=A1*2', B2: '=A2*2', B3: '=a3*2' });
    expect(groupCount(s)).toBe(1);
  });
});

describe('an edit recalculates', () => {
  it('only the rows that read it', () => {
    using s = sheet({
      'A1:A1000': 1,
      'B1:B1000': '=A1*2',
      'C1:C998': '=SUM(B1:B3)',
      D1: '=SUM(C:C)',
      'E1:E1000': '=$F$1',
    });
    expect(s.set('A500', 11).cells).toBe(1 + 3 + 1);
    expect(s.value('D1')).toBe(998 * 6 + 3 * 20);
  });

  it('a running balance from that row on', () => {
    using s = sheet({ 'A2:A1000': 1, 'B2:B1000': '=B1+A2' });
    expect(s.set('A901', 5).cells).toBe(100);
    expect(s.value('B1000')).toBe(1003);
  });

  it('across sheets', () => {
    using s = sheet({ A1: 1 });
    s.run({ type: 'addSheet', name: 'Other' });
    s.set('Other!A1', '=Sheet1!A1*2');
    s.set('B1', '=Other!A1+1');
    expect(s.set('A1', 10).cells).toBe(2);
    expect(s.value('B1')).toBe(21);
  });
});

describe('groups that read each other are no cycle in', () => {
  it('a loan schedule, which runs row by row in native code', () => {
    // The payment that clears 100,000 in 360 months at 0.5% a month, by the annuity formula.
    const payment = (100_000 * 0.005) / (1 - 1.005 ** -360);
    using s = sheet({
      D1: 100_000,
      F1: payment,
      'A2:A361': '=D1',
      'B2:B361': '=A2*0.005',
      'C2:C361': '=$F$1-B2',
      'D2:D361': '=A2-C2',
    });
    expect(s.report.cellsBy).toEqual({ cuda: 0, cpu: 4 * 360, reference: 0 });
    expect(s.value('D361')).toBeCloseTo(0, 6);
    expect(cyclesOf(s)).toEqual([]);
  });

  it('a model filled across', () => {
    using s = sheet({ A3: 100, 'B1:K1': '=A3', 'B2:K2': '=B1', 'B3:K3': '=B1+B2' });
    expect(s.value('K3')).toBe(100 * 2 ** 10);
  });

  it('a sum built from the bottom up', () => {
    using s = sheet({ 'A1:A5000': '=A2+1' });
    expect([s.value('A1'), s.report.cellsBy.reference]).toEqual([5000, 0]);
  });

  it("Pascal's triangle", () => {
    using s = sheet({ 'A1:A11': 1, 'B1:K1': 1, 'B2:K11': '=A2+B1' });
    expect(s.value('K11')).toBe(184_756); // 20 choose 10
  });

  it('a total of everything above', () => {
    using s = sheet({ A1: 1, 'A2:A1000': '=SUM(A$1:A1)' });
    expect(s.value('A1000')).toBe(2 ** 998);
  });

  it('a chain whose order only evaluation can find, however long', () => {
    using s = sheet({ 'A1:A30000': '=OFFSET(A1,1,0)+1' });
    expect(s.value('A1')).toBe(30_000);
  });

  it('a branch that is not taken', () => {
    using s = sheet({ A1: true, B1: '=IF(A1,1,C1)', C1: '=B1+1' });
    expect([s.value('C1'), cyclesOf(s)]).toEqual([2, []]);
    s.set('A1', false);
    expect([s.value('C1'), cyclesOf(s)]).toEqual(['#CIRC!', ['B1 C1']]);
  });
});

describe('a real cycle', () => {
  it('is reported with its cells in order, and only they are on it', () => {
    using s = sheet({ A1: '=C1+1', B1: '=A1', C1: '=IFERROR(B1,0)', D1: '=IFERROR(A1,"caught")', E1: '=E1' });
    expect(cyclesOf(s)).toEqual(['A1 C1 B1', 'E1']);
    expect(s.values('A1:E1')).toEqual(['#CIRC!', '#CIRC!', '#CIRC!', 'caught', '#CIRC!']);
  });

  it('goes when any of its cells is mended', () => {
    using s = sheet({ A1: '=B1+1', B1: '=A1+1' });
    s.set('B1', 5);
    expect([s.value('A1'), cyclesOf(s)]).toEqual([6, []]);
  });

  it('is found when it closes a long chain', () => {
    using s = sheet({ 'A2:A20000': '=A1+1' });
    s.set('A1', '=A20000');
    expect(s.workbook.recalculator.cycles.list(10)).toMatchObject([{ length: 20_000 }]);
  });
});

describe('OFFSET', () => {
  it('depends on the cells that it finds, and follows when they move', () => {
    using s = sheet({ A1: 1, 'B1:B9': '=ROW()*$F$1', F1: 10, C1: '=SUM(OFFSET($D$1,A1,-2,2))', C2: '=C1+1' });
    expect(s.value('C2')).toBe(51);
    s.set('B3', 100);
    expect(s.value('C2')).toBe(121);
    expect(s.set('B8', 1).cells).toBe(0);
    s.set('A1', 7);
    expect(s.value('C2')).toBe(92);
    expect(s.set('B3', 1).cells).toBe(0);
  });

  it('waits for a precedent that is itself being recalculated', () => {
    using s = sheet({ A1: 1, B1: '=OFFSET(A1,0,2)', C1: '=OFFSET(A1,0,3)+A1', D1: '=A1*10' });
    s.set('A1', 2);
    expect(s.value('B1')).toBe(22);
  });

  it('can close a cycle', () => {
    using s = sheet({ A1: '=OFFSET(B1,0,1)', C1: '=A1' });
    expect(cyclesOf(s)).toEqual(['A1 C1']);
  });
});

describe('an array result', () => {
  it('spills, and its readers follow as it grows and shrinks', () => {
    using s = sheet({ A1: 3, B1: '=SEQUENCE(A1)', C1: '=SUM(B:B)', C2: '=B5', C3: '=ROWS(B1#)' });
    expect(s.values('C1:C3')).toEqual([6, 0, 3]);
    s.set('A1', 5);
    expect(s.values('C1:C3')).toEqual([15, 5, 5]);
    s.set('A1', 2);
    expect([...s.values('B1:B3'), ...s.values('C1:C3')]).toEqual([1, 2, null, 3, 0, 2]);
  });

  it('feeds its readers in one pass when its size holds', () => {
    using s = sheet({ A1: 1, B1: '=SEQUENCE(3,1,A1)', C1: '=B3+A1' });
    expect(s.set('A1', 10).cells).toBe(2);
    expect(s.value('C1')).toBe(22);
  });

  it('is blocked by anything typed in its way, until that goes', () => {
    using s = sheet({ A1: '=SEQUENCE(2,2)', B2: 'mine' });
    expect(s.values('A1:B2')).toEqual(['#SPILL!', null, null, 'mine']);
    s.set('B2', '');
    expect(s.values('A1:B2')).toEqual([1, 3, 2, 4]);
  });

  it('gives way to an earlier array, whichever was entered first', () => {
    const arrays = [
      ['B1', '=SEQUENCE(3)'],
      ['A2', '=SEQUENCE(1,3,7)'],
    ] as const;
    for (const order of [arrays, arrays.toReversed()]) {
      using s = sheet();
      for (const [cell, formula] of order) s.set(cell, formula);
      expect(s.values('A2:C2')).toEqual(['#SPILL!', 2, null]);
      s.set('B1', '');
      expect(s.values('A2:C2')).toEqual([7, 8, 9]);
    }
  });

  it('is blocked by the next of a filled column, as INDEX is while its row numbers are blank', () => {
    using s = sheet({ 'A1:A3': '=ROW()*10', 'D1:D4': '=-(INDEX($A$1:$A$3,B1)-1)*2' });
    expect(s.values('D1:D7')).toEqual(['#SPILL!', '#SPILL!', '#SPILL!', -18, -38, -58, null]);
    s.set('B2:B4', 3);
    expect(s.values('D1:D5')).toEqual(['#SPILL!', -58, -58, -58, null]);
    s.set('D2:D3', '');
    expect(s.values('D1:D4')).toEqual([-18, -38, -58, -58]);
  });

  it('that reads its own cells is a cycle', () => {
    using s = sheet({ A1: '=SEQUENCE(3,1,A2)' });
    expect([s.values('A1:A2'), cyclesOf(s)]).toEqual([['#CIRC!', null], ['A1']]);
  });
});

describe('memory', () => {
  it('follows what is filled, out to the corners of the grid', () => {
    const before = process.memoryUsage.rss();
    using s = sheet({ 'A2:XFD2': 1, XFD16777216: 5, A16777216: 7, B1: '=SUM(A:A,XFD:XFD)', C1: '=SUM(2:2)' });
    expect(s.values('B1:C1')).toEqual([14, 16_384]);
    // One dense column alone would take 134 MB.
    expect(process.memoryUsage.rss() - before).toBeLessThan(100e6);
  });

  it('does not keep the texts that formulas no longer give', () => {
    using s = sheet({ A1: 0, 'B1:B50000': '=B2+1', 'C1:C50000': '=$A$1&B1', D1: '=COUNTIF(C:C,C7)', D2: '=C1<C2' });
    for (let n = 1; n <= 12; n++) s.set('A1', `take ${n} of `);
    expect(s.workbook.document.texts.size).toBeLessThan(320_000);
    expect([s.value('C50000'), s.value('D1'), s.value('D2')]).toEqual(['take 12 of 1', 1, false]);
  });
});
