import { describe, expect, it } from 'vitest';
import { threefry } from '../../electron/workbook/numeric/threefry.ts';
import { defineName } from '../editing/support.ts';
import { sheet } from '../support/sheet.ts';
import { resultOf } from './support.ts';

describe('the clock', () => {
  it('is read in local time, at every edit', () => {
    let now = new Date(2024, 0, 31, 18);
    using s = sheet({ A1: '=NOW()', A2: '=TODAY()', A3: '=A2+1', A4: '=1+1' }, { clock: () => now });
    expect(s.values('A1:A3')).toEqual([45322.75, 45322, 45323]);
    now = new Date(2024, 6, 1, 6);
    expect(s.set('Z9', 1).cells).toBe(3);
    expect(s.values('A1:A3')).toEqual([45474.25, 45474, 45475]);
    s.workbook.transact((transaction) => transaction.apply({ kind: 'setDates1904', enabled: true }));
    s.workbook.recalculate();
    expect(s.value('A2')).toBe(45474 - 1462);
  });

  it('leaves a filled formula on the fast path', () => {
    let day = 1;
    using s = sheet({ A1: 1, 'B1:B100': '=TODAY()-A1' }, { clock: () => new Date(2024, 0, day) });
    day = 31;
    expect(s.set('A1', 2).cellsBy).toEqual({ cuda: 0, cpu: 100, reference: 0 });
    expect(s.values('B1:B2')).toEqual([45320, 45322]);
  });
});

describe('random numbers', () => {
  it("come from Threefry, by Random123's known answers", () => {
    expect(threefry([0, 0], [0, 0])).toEqual([0x6b200159, 0x99ba4efe]);
    expect(threefry([0xffffffff, 0xffffffff], [0xffffffff, 0xffffffff])).toEqual([0x1cb996fc, 0xbb002be7]);
    expect(threefry([0x13198a2e, 0x03707344], [0x243f6a88, 0x85a308d3])).toEqual([0xc4923a9c, 0x483df7a0]);
  });

  it('differ from cell to cell, call to call and edit to edit, and are the same on every evaluator', () => {
    const cells = { 'A1:B100': '=RAND()', 'C1:C100': '=A1*0+RAND()-RAND()' };
    using fast = sheet(cells, { fastPath: 'always' });
    using reference = sheet(cells, { fastPath: 'never' });
    const first = fast.values('A1:C100');
    expect(first).toEqual(reference.values('A1:C100'));
    fast.set('Z1', 1);
    expect(new Set([...first, ...fast.values('A1:C100')]).size).toBe(600);
  });

  it('are numbered by their place in the formula, whichever branches are taken', () => {
    const drawing = (formula: string) => {
      using s = sheet({ 'A1:A20': formula });
      return s.values('A1:A20');
    };
    expect(drawing('=IF(ROW()>9,0*RAND(),0)+RAND()')).toEqual(drawing('=0*RAND()+RAND()'));
  });

  it('are even', () => {
    using s = sheet({ A1: '=RANDARRAY(6000,1,1,6,TRUE)', 'B1:B6': '=COUNTIF(A:A,ROW())', C1: '=SUM(B1:B6)' });
    const chiSquared = s.values('B1:B6').reduce<number>((sum, count) => sum + (Number(count) - 1000) ** 2 / 1000, 0);
    // With five degrees of freedom, it passes 20.5 once in a thousand.
    expect(chiSquared).toBeLessThan(20.5);
    expect(s.value('C1')).toBe(6000);
  });

  it('are drawn once for a variable, and afresh at each depth of a recursion', () => {
    using s = sheet({ A1: '=LET(x,RAND(),x-x)', B1: '=Repeats(300,0)' });
    defineName(s, 'Repeats', 'LAMBDA(n,last,IF(n=0,0,LET(x,RAND(),(x=last)+Repeats(n-1,x)+(RAND()=x))))');
    s.workbook.recalculate();
    expect(s.values('A1:B1')).toEqual([0, 0]);
  });

  it.each([
    ['=RANDBETWEEN(3,3)', 3],
    ['=RANDBETWEEN(1.2,2.7)', 2],
    ['=RANDBETWEEN(4,3)', '#NUM!'],
    ['=ROWS(RANDARRAY(3))*COLUMNS(RANDARRAY(,2))', 6],
    ['=RANDARRAY(1,1,2,1)', '#VALUE!'],
    ['=RANDARRAY(1,1,0.5,2,TRUE)', '#VALUE!'],
    ['=RANDARRAY(0)', '#CALC!'],
  ])('%s', (formula, expected) => expect(resultOf(formula)).toBe(expected));
});
