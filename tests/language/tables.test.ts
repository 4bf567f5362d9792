import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import type { WorkbookOptions } from '../../electron/workbook/workbook.ts';
import { defineName } from '../editing/support.ts';
import { sheet } from '../support/sheet.ts';
import { defineTable } from './support.ts';

/** Sales is B2:D6, with a header and a totals row. */
function sales(cells: Record<string, string> = {}, options: Partial<WorkbookOptions> = {}) {
  const s = sheet(
    {
      ...{ B2: 'Units', C2: 'Unit price', D2: 'Amount', B3: 1, B4: 2, B5: 3, C3: 10, C4: 20, C5: 30 },
      ...{ 'D3:D5': '=[@Units]*[@[Unit price]]', D6: '=SUM([Amount])', ...cells },
    },
    options,
  );
  defineTable(s, 'Sales', 'B2:D6', ['Units', 'Unit price', 'Amount'], true);
  return s;
}

describe('structured references', () => {
  it.each([
    ['=SUM(Sales[Amount])', 140],
    ['=SUM(sales[AMOUNT])', 140],
    ['=SUM(Sales)', 206],
    ['=SUM(Sales[])', 206],
    ['=SUM(Sales[#All])', 346],
    ['=SUM(Sales[[Units]:[Unit price]])', 66],
    ['=Sales[[#Totals],[Amount]]', 140],
    ['=Sales[[#Headers],[Unit price]]', 'Unit price'],
    ['=ROWS(Sales[[#Headers],[#Data]])', 4],
    ['=ROWS(Sales[[#Data],[#Totals],[Units]])', 4],
    ['=Sales[[#This Row],[Units]]', 2],
    ['=SUM(Sales[@])', 62],
    ['=SUM(Sales[Units]:Sales[Unit price] Sales[Units])', 6],
    ['=SUM(INDIRECT("Sales[Units]"))', 6],
    ['="Sales[Units]"', 'Sales[Units]'],
    ['=Sales[Nothing]', '#REF!'],
    ['=Nothing[Units]', '#REF!'],
    ['=[@Units]', '#REF!'],
  ])('%s', (formula, expected) => {
    using s = sales({ F4: formula });
    expect(s.value('F4')).toBe(expected);
  });

  it.each(['never', 'always'] as const)('have a row only beside the data, with the fast path %s on', (fastPath) => {
    using s = sales({ 'F2:F6': '=Sales[@Units]' }, { fastPath });
    s.set('F7', '=Sales[@Units]');
    s.set('F4', '=0');
    s.set('F4', '=Sales[@Units]');
    expect(s.values('F2:F7')).toEqual(['#VALUE!', 1, 2, 3, '#VALUE!', '#VALUE!']);
  });

  it('run on the fast path, and recalculate only the row that changed', () => {
    using s = sales({}, { fastPath: 'always' });
    expect(s.set('B4', 5).cellsBy).toEqual({ cuda: 0, cpu: 2, reference: 0 });
    expect(s.values('D3:D6')).toEqual([10, 100, 90, 200]);
  });

  it('are refused if they cannot be read', () => {
    using s = sales();
    expect(() => s.set('F1', '=Sales[#Some]')).toThrow('Sales[#Some] is no part of a table');
  });
});

describe('a table', () => {
  it('takes in a row inserted above its totals, and gives up a deleted one', () => {
    using s = sales({ F1: '=SUM(Sales[Units])' });
    s.run({ type: 'insertLines', axis: 'rows', index: 5, count: 1 });
    s.set('B6', 100);
    expect(s.value('F1')).toBe(106);
    s.run({ type: 'deleteLines', axis: 'rows', index: 2, count: 1 });
    expect([s.value('F1'), s.value('D6')]).toEqual([105, 130]);
  });

  it('names an inserted column, and loses a deleted one until that is undone', () => {
    using s = sales({ A1: '=SUM(Sales[Amount])' });
    s.run({ type: 'insertLines', axis: 'columns', index: 2, count: 1 });
    s.set('C3', 7);
    s.set('A2', '=SUM(Sales[Column1])');
    expect([s.value('C2'), ...s.values('A1:A2')]).toEqual(['Column1', 140, 7]);
    s.run({ type: 'deleteLines', axis: 'columns', index: 1, count: 1 });
    expect(s.value('A1')).toBe('#REF!');
    s.run({ type: 'undo' });
    expect(s.value('A1')).toBe(140);
  });

  it('renames a column in every formula and name when its header is edited, as one step to undo', () => {
    using s = sales({ F1: '=SUM(Sales[Units])&"[Units]"', F2: '=most', F3: '=LAMBDA([Units],1)()' });
    defineName(s, 'most', 'MAX(Sales[Units])');
    s.set('B2', 'Sold #');
    expect(['F1', 'F3', 'D3'].map((cell) => s.input(cell))).toEqual([
      `=SUM(Sales[Sold '#])&"[Units]"`,
      '=LAMBDA([Units],1)()',
      `=[@[Sold '#]]*[@[Unit price]]`,
    ]);
    expect([...s.values('F1:F2'), s.value('D6')]).toEqual(['6[Units]', 3, 140]);
    s.run({ type: 'undo' });
    expect([s.input('D3'), s.value('D6')]).toEqual(['=[@Units]*[@[Unit price]]', 140]);
  });

  it('gives a repeated or blank header a name of its own', () => {
    using s = sales();
    s.set('C2', 'units');
    s.set('D2', '');
    expect([...s.values('B2:D2'), s.value('D6')]).toEqual(['Units', 'units2', 'Column1', 140]);
  });

  it('moves when all of it is cut, and goes when all of it is cleared', () => {
    using s = sales({ A1: '=SUM(Sales[Amount])' });
    s.run({ type: 'moveCells', from: { sheet: s.id(), area: areaNamed('B2:D6') }, row: 10, column: 5 });
    expect([s.value('A1'), s.value('H15')]).toEqual([140, 140]);
    s.set('F11:H15', '');
    expect([s.value('A1'), s.value('F11')]).toEqual(['#REF!', null]);
  });
});
