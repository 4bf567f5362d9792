import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { defineName } from '../editing/support.ts';
import { sheet } from '../support/sheet.ts';
import { addSheets, resultOf } from './support.ts';

describe('INDIRECT', () => {
  it.each([
    ['=INDIRECT("b2")', 5],
    ['=SUM(INDIRECT("sheet1!$A$1:B2"))', 12],
    ['=SUM(INDIRECT("\'Sheet1\'!B:B"))', 15],
    ['=SUM(INDIRECT("2:2"))', 7],
    ['=INDIRECT("R3C2",FALSE)', 6],
    ['=INDIRECT("Sheet1!R[-7]C[-6]",FALSE)', 4],
    ['=SUM(INDIRECT("R1C1:R2C2",))', 12],
    ['=SUM(INDIRECT("C2",FALSE))', 15],
    ['=SUM(INDIRECT("R1:R2",FALSE))', 12],
    ['=INDIRECT("R[-8]C",FALSE)', '#REF!'],
    ['=INDIRECT("A1",FALSE)', '#REF!'],
    ['=INDIRECT("R1C1")', '#REF!'],
    ['=INDIRECT("A1+1")', '#REF!'],
    ['=INDIRECT("Nowhere!A1")', '#REF!'],
    ['=INDIRECT("")', '#REF!'],
    ['=INDIRECT(1/0)', '#DIV/0!'],
    ['=INDIRECT("H8")', '#CIRC!'],
  ])('%s', (formula, expected) => expect(resultOf(formula)).toBe(expected));

  it('follows the cell that it found, its text, and names and sheets that come later', () => {
    using s = sheet({ A1: 1, A2: '=A1*2', B1: 'A2', C1: '=INDIRECT(B1)', D1: '=INDIRECT("Late!A1")+INDIRECT("rate")' });
    s.set('A1', 4);
    expect(s.value('C1')).toBe(8);
    expect(s.set('F9', 1).cells).toBe(0);
    s.set('B1', 'F9');
    expect(s.values('C1:D1')).toEqual([1, '#REF!']);
    addSheets(s, 'Late');
    defineName(s, 'rate', 'Sheet1!$A$1');
    s.set('Late!A1', 10);
    expect(s.value('D1')).toBe(14);
  });

  it('stays with its address when rows are inserted', () => {
    using s = sheet({ A2: 5, C1: '=INDIRECT("A3")' });
    s.run({ type: 'insertLines', axis: 'rows', index: 1, count: 1 });
    expect(s.value('C1')).toBe(5);
  });
});

describe('unions, and questions about references', () => {
  it.each([
    ['=SUM((A1,B2:B3),100)', 112],
    ['=COUNT((A1:B3,A1))', 7],
    ['=LARGE((A1:A2,B3,Z:Z),2)', 2],
    ['=RANK(4,(A1,B1:B3))', 3],
    ['=STDEV((A1,A3,B2))', 2],
    ['=AVERAGE((A1,A3))', 2],
    ['=SUM((A1:A3,B1:B3) 2:2)', 7],
    ['=SUM((A1,A2):B2)', 12],
    ['=INDEX((A1:A3,B1:B3),2,1,2)', 5],
    ['=INDEX((A1:A3,B1:B3),2,1,3)', '#REF!'],
    ['=(A1,A2)+1', '#VALUE!'],
    ['=AREAS((A1,B1:B2,C3))', 3],
    ['=AREAS(A1:B2 B1)', 1],
    ['=AREAS(1)', '#VALUE!'],
    ['=ISREF((A1,B1))', true],
    ['=ISREF(A1+0)', false],
    ['=SUM(--ISFORMULA(A:A))', 3],
    ['=FORMULATEXT(H8)', '=FORMULATEXT(H8)'],
    ['=FORMULATEXT(C1)', '#N/A'],
    ['=CELL("address",B2:C3)', '$B$2'],
    ['=CELL("Row")&CELL("col",B1)&CELL("contents",B1)', '824'],
    ['=CELL("type",A1)&CELL("type",C1)&CELL("format",A1)', 'vbG'],
    ['=MID(CELL("filename",A1),FIND("]",CELL("filename",A1))+1,31)', 'Sheet1'],
    ['=CELL("smell",A1)', '#VALUE!'],
  ])('%s', (formula, expected) => expect(resultOf(formula)).toBe(expected));

  it('follow edits of formulas, formats and the names of sheets', () => {
    using s = sheet({ A1: 2, B1: '=ISFORMULA(A1)', B2: '=FORMULATEXT(A1)', B3: '=CELL("format",A1)' });
    addSheets(s, 'Other');
    s.set('A1', '=Other!A1+2');
    s.run({ type: 'renameSheet', sheet: s.id('Other'), name: 'New' });
    s.workbook.transact((edit) =>
      edit.setNumberFormat(s.workbook.document.findSheet('Sheet1')!, areaNamed('A1'), '0.00%'),
    );
    s.workbook.recalculate();
    expect(s.values('B1:B3')).toEqual([true, '=New!A1+2', 'P2']);
  });
});

describe('a run of sheets', () => {
  function months() {
    const s = sheet();
    addSheets(s, 'Jan', 'Feb', 'Mar 1');
    ['Jan', 'Feb', 'Mar 1'].forEach((name, i) => s.set(`${name}!A1:A2`, 10 ** i));
    s.set('A1:A3', "=SUM('Jan:Mar 1'!A1)");
    s.set('B1', '=SHEETS(Jan:Feb!A1)&SHEETS()&SHEET(Feb!A1)');
    return s;
  }

  it('is filled, and follows an edit of any of its sheets', () => {
    using s = months();
    s.set('Feb!A2', 50);
    expect([...s.values('A1:A3'), s.value('B1'), s.input('A2')]).toEqual([111, 151, 0, '243', "=SUM('Jan:Mar 1'!A2)"]);
  });

  it('keeps its address when rows are inserted in one of its sheets, or in its own', () => {
    using s = months();
    s.run({ type: 'insertLines', sheet: s.id('Jan'), axis: 'rows', index: 0, count: 1 });
    s.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
    expect([s.input('A2'), ...s.values('A2:A4')]).toEqual(["=SUM('Jan:Mar 1'!A1)", 110, 111, 1]);
  });

  it('shrinks when an end is deleted, and grows back when that is undone', () => {
    using s = months();
    const seen = ['Mar 1', 'Jan', 'Feb'].map((name) => {
      s.run({ type: 'deleteSheet', sheet: s.id(name) });
      return [s.input('A1'), s.value('A1')];
    });
    expect(seen).toEqual([
      ['=SUM(Jan:Feb!A1)', 11],
      ['=SUM(Feb!A1)', 10],
      ['=SUM(#REF!)', '#REF!'],
    ]);
    seen.forEach(() => s.run({ type: 'undo' }));
    expect(s.value('A1')).toBe(111);
  });
});

describe('a name with a relative reference', () => {
  it.each(['never', 'always'] as const)('is seen from each cell that uses it, with the fast path %s on', (fastPath) => {
    using s = sheet({ A1: 1, 'A2:A20': '=above*2', 'B1:B20': '=SUM(soFar)+beside', C1: '=ROW(above)' }, { fastPath });
    defineName(s, 'above', 'Sheet1!A1048576');
    defineName(s, 'beside', 'Sheet1!XFD1');
    defineName(s, 'soFar', 'Sheet1!$A$1:$A1');
    s.set('A1', 3);
    expect([s.value('A20'), s.value('B3'), s.value('C1')]).toEqual([3 * 2 ** 19, 21 + 12, 1048576]);
    s.run({ type: 'insertLines', axis: 'rows', index: 0, count: 2 });
    s.set('A1', 1000);
    expect([s.value('A22'), s.value('B5'), s.value('C3')]).toEqual([3 * 2 ** 19, 21 + 12, 2]);
  });
});
