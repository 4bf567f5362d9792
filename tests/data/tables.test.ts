import { describe, expect, it } from 'vitest';
import { areaName } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { listNames } from '../../electron/workbook/data/names.ts';
import { formatAt, inputs } from '../editing/support.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';
import { filterBy, only, rows, shown, state } from './support.ts';

const tables = (s: TestSheet) => state(s).tables?.map(({ name, area }) => `${name} ${areaName(area)}`);
const define = (s: TestSheet, name: string, formula: string, more = {}) =>
  s.run({ type: 'defineName', name, scope: null, formula, ...more });

function sales() {
  const s = rows('Item|Price', 'pen|$2', 'ink|$5');
  s.run({ type: 'createTable', area: areaNamed('A1:B3'), hasHeader: true });
  return s;
}

describe('a table', () => {
  it('names its columns apart, and makes room for a header', () => {
    using s = rows('a||a|7||1', '|||||2|=F2');
    s.run({ type: 'createTable', area: areaNamed('A1:D1'), hasHeader: true });
    s.run({ type: 'createTable', area: areaNamed('F1:F2'), hasHeader: false });
    expect(tables(s)).toEqual(['Table1 A1:D2', 'Table2 F1:F3']);
    expect([s.values('A1:D1'), s.values('F1:F3'), s.input('G2')]).toEqual([
      ['a', 'Column1', 'a2', '7'],
      ['Column1', 1, 2],
      '=F3',
    ]);
    expect(() => s.run({ type: 'createTable', area: areaNamed('D2:E4'), hasHeader: true })).toThrow(
      'overlap the table Table1',
    );
  });

  it('grows beside and below, with its formulas and formats, in one step of undo', () => {
    using s = sales();
    s.set('F1', '=SUM(Table1[Price])');
    s.set('C2', '=[@Price]*2');
    expect([tables(s), s.values('C1:C3')]).toEqual([['Table1 A1:C3'], ['Column1', 4, 10]]);
    s.set('B4', 1);
    expect([tables(s), s.value('C4'), s.value('F1'), formatAt(s, 'B4')]).toEqual([
      ['Table1 A1:C4'],
      2,
      8,
      formatAt(s, 'B3'),
    ]);
    s.run({ type: 'undo' });
    expect([tables(s), s.value('C4')]).toEqual([['Table1 A1:C3'], null]);
    s.run({ type: 'insertLines', axis: 'rows', index: 1, count: 1 });
    expect(inputs(s, 'B2 C2')).toEqual(['', '=[@Price]*2']);
    s.run({ type: 'undo' });
    s.run({ type: 'pasteText', row: 2, column: 0, text: 'x\t1\ny\t2\nz\t3' });
    expect([tables(s), s.values('C3:C5')]).toEqual([['Table1 A1:C5'], [2, 4, 6]]);
  });

  it('does not grow over a gap or into other data', () => {
    using s = rows('a|b', '1|2', '|note');
    s.run({ type: 'createTable', area: areaNamed('A1:B2'), hasHeader: true });
    s.set('A3', 3);
    s.set('D1', 'far');
    s.set('C3', 'corner');
    expect(tables(s)).toEqual(['Table1 A1:B2']);
  });

  it('has totals of the rows that its filter shows, and keeps that filter when renamed', () => {
    using s = sales();
    s.set('E1', '=ROWS(table1)&"Table1"&Table1[[#Headers],[Item]]');
    s.run({ type: 'showTotals', table: 'Table1', shown: true });
    filterBy(s, 'A', only('ink'), 'table table1');
    s.run({ type: 'renameTable', table: 'Table1', name: 'Sales' });
    expect(inputs(s, 'A4 B4 E1')).toEqual([
      'Total',
      '=SUBTOTAL(109,[Price])',
      '=ROWS(Sales)&"Table1"&Sales[[#Headers],[Item]]',
    ]);
    expect([shown(s, 'B2:B4'), state(s).filters]).toMatchObject([[5, 5], [{ key: 'table sales', filtering: [0] }]]);
    s.run({ type: 'showTotals', table: 'Sales', shown: false });
    expect([tables(s), s.value('B4')]).toEqual([['Sales A1:B3'], null]);
  });

  it('becomes a range, with plain references in place of its name', () => {
    using s = sales();
    s.set('C2', '=[@Price]/SUM([Price])');
    s.run({ type: 'addSheet', name: 'My sums' });
    s.set('My sums!A1', '=COUNT(Table1)&Table1[[#Headers],[Item]]');
    define(s, 'Prices', '=Table1[Price]');
    s.run({ type: 'convertTable', table: 'Table1' });
    expect([tables(s), state(s).filters]).toEqual([undefined, undefined]);
    expect([s.input('C3'), s.input('My sums!A1'), listNames(s.workbook.document)[0]!.formula]).toEqual([
      '=$B3/SUM($B$2:$B$3)',
      '=COUNT(Sheet1!$A$2:$C$3)&Sheet1!$A$1',
      '=Sheet1!$B$2:$B$3',
    ]);
  });
});

describe('a name', () => {
  it('is renamed in the formulas that mean it, and no others', () => {
    using s = sheet({ A1: 3 });
    s.run({ type: 'addSheet', name: 'Other' });
    define(s, 'Rate', '$A$1');
    define(s, 'Rate', '=7', { scope: s.id('Other') });
    define(s, 'Twice', '=LAMBDA(x,x*rate*2)');
    s.set('B1', '=rate&"Rate"&Other!Rate&Twice(1)');
    s.set('Other!B1', '=Rate');
    define(s, 'Tax', '=Sheet1!$A$1', { replaces: { name: 'Rate', scope: null } });
    define(s, 'Double', '=LAMBDA(x,x*Tax*2)', { replaces: { name: 'Twice', scope: null } });
    expect([s.input('B1'), s.value('B1'), s.input('Other!B1')]).toEqual([
      '=Tax&"Rate"&Other!Rate&DOUBLE(1)',
      '3Rate76',
      '=Rate',
    ]);
    s.run({ type: 'deleteName', name: 'Tax', scope: null });
    expect([s.value('B1'), listNames(s.workbook.document).map(({ name }) => name)]).toEqual([
      '#NAME?',
      ['Double', 'Rate'],
    ]);
  });

  it.each([
    ['two words', '=1', 'begins with a letter'],
    ['TAX2024', '=1', 'would read it as a cell'],
    ['r1c1', '=1', 'would read it as a cell'],
    ['table1', '=1', 'already a table'],
    ['Fine', '=1+', 'cannot be read'],
  ])('%s for %s is refused', (name, formula, reason) => {
    using s = sales();
    expect(() => define(s, name, formula)).toThrow(reason);
  });
});

describe('calculation', () => {
  it('takes its options, and draws new random numbers without a step of undo', () => {
    using s = sheet({ A1: '=A1/2+1', B1: '=YEAR(0)', C1: '=RAND()' });
    s.run({ type: 'setCalculation', iteration: { limit: 100, tolerance: 1e-9 }, dates1904: true });
    expect(s.values('A1:B1')).toEqual([expect.closeTo(2, 6), 1904]);
    const before = s.value('C1');
    s.run({ type: 'recalculate' });
    expect(s.value('C1')).not.toBe(before);
    s.run({ type: 'undo' });
    expect(s.values('A1:B1')).toEqual(['#CIRC!', 1900]);
  });
});

describe('paste special', () => {
  it.each([
    [{ only: 'values' }, 'E1 F1 E2 F2', '0.05|x0.05||7'],
    [{ only: 'formulas' }, 'E1 F1 E2 F2', '0.05|="x"&E1||=$A$3'],
    [{ only: 'formats' }, 'E1 F1 E2 F2', '100%|1|1|1'],
    [{ transpose: true }, 'E1 E2 F1 F2', '5%|="x"&E1||=$A$3'],
  ])('with %j gives %s %s', (options, cells, expected) => {
    using s = rows('5%|="x"&A1', '|=$A$3', '7');
    s.set('E1:F2', 1);
    s.run({ type: 'pasteCells', area: areaNamed('E1'), from: { sheet: s.id(), area: areaNamed('A1:B2') }, ...options });
    expect(inputs(s, cells).join('|')).toBe(expected);
  });

  it('transposes values, and refuses more rows than there are columns', () => {
    using s = sheet();
    s.run({ type: 'pasteText', row: 0, column: 0, text: '1\t2\n3\t4\n5\t' });
    const paste = (from: string) =>
      s.run({
        type: 'pasteCells',
        area: areaNamed('D1'),
        from: { sheet: s.id(), area: areaNamed(from) },
        transpose: true,
      });
    paste('A1:B3');
    expect(s.values('D1:F2')).toEqual([1, 2, 3, 4, 5, null]);
    expect(() => paste('A1:A20000')).toThrow('past the edge of the sheet');
  });
});
