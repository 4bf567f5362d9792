import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_COLUMNS, MAX_ROWS, columnName, type Axis } from '../../electron/api/grid.ts';
import { describeSheets } from '../../electron/workbook/inspection.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';
import { defineName, formatAt, inputs } from './support.ts';

const insert = (s: TestSheet, axis: Axis, index: number, count = 1) =>
  s.run({ type: 'insertLines', axis, index, count });
const remove = (s: TestSheet, axis: Axis, index: number, count = 1) =>
  s.run({ type: 'deleteLines', axis, index, count });

describe('inserting and deleting lines', () => {
  it('grows a range from inside only, and shrinks it until it is lost', () => {
    using s = sheet({ A2: 1, A3: 2, A4: 4, B1: '=SUM(A2:A4)', C1: '=$A$3', D1: '=SUM(A:A)' });
    insert(s, 'rows', 4);
    insert(s, 'rows', 2);
    insert(s, 'rows', 1);
    expect(inputs(s, 'B1 C1 D1')).toEqual(['=SUM(A3:A6)', '=$A$5', '=SUM(A:A)']);
    remove(s, 'rows', 4, 2);
    expect(inputs(s, 'B1 C1')).toEqual(['=SUM(A3:A4)', '=#REF!']);
    expect(s.values('B1:D1')).toEqual([1, '#REF!', 1]);
    remove(s, 'columns', 0);
    expect(inputs(s, 'A1 C1')).toEqual(['=SUM(#REF!)', '=SUM(#REF!)']);
  });

  it('adjusts a fill row by row', () => {
    using s = sheet({ 'A1:A4': 1, B1: '=A1', 'B2:B4': '=B1+A2', 'C1:C4': '=SUM(A$1:A1)' });
    insert(s, 'rows', 2);
    expect(inputs(s, 'B2 B3 B4 B5 C4')).toEqual(['=B1+A2', '', '=B2+A4', '=B4+A5', '=SUM(A$1:A4)']);
    remove(s, 'rows', 1);
    expect(inputs(s, 'B3 B4 C4')).toEqual(['=#REF!+A3', '=B3+A4', '=SUM(A$1:A4)']);
  });

  it('adjusts names, and does not let one that has shrunk take in a later row', () => {
    using s = sheet({ 'A2:A4': 1 });
    defineName(s, 'data', 'Sheet1!$A$2:$A$4');
    s.set('B1', '=ROWS(data)');
    insert(s, 'rows', 2, 2);
    expect(s.value('B1')).toBe(5);
    remove(s, 'rows', 5);
    insert(s, 'rows', 5);
    expect(s.value('B1')).toBe(4);
  });

  it.each(['rows', 'columns'] as const)("follows Excel's rules through any sequence of edits to %s", async (axis) => {
    type Range = readonly [first: number, last: number] | undefined;
    const afterInsert = (range: Range, index: number, count: number): Range =>
      range && [range[0] + (range[0] >= index ? count : 0), range[1] + (range[1] >= index ? count : 0)];
    const afterDelete = (range: Range, index: number, count: number): Range => {
      const before = (line: number) => line - Math.min(Math.max(line - index, 0), count);
      const kept = range && ([before(range[0]), before(range[1] + 1) - 1] as const);
      return kept && kept[0] <= kept[1] ? kept : undefined;
    };
    const cell = (line: number) => (axis === 'rows' ? `A${line + 1}` : `${columnName(line)}1`);
    const formula = (range: Range) => `=SUM(${range ? `Sheet1!${cell(range[0])}:${cell(range[1])}` : '#REF!'})`;

    const edit = fc.tuple(fc.boolean(), fc.nat(8), fc.integer({ min: 1, max: 3 }));
    const property = fc.property(fc.nat(4), fc.array(edit, { maxLength: 12, size: 'max' }), (length, edits) => {
      using s = sheet();
      s.run({ type: 'addSheet', name: 'Other' });
      let ranges = [0, 1, 2, 3, 4].map((line): Range => [line + 1, line + 1 + length]);
      s.set(`Other!A1:${cell(4)}`, formula(ranges[0]));
      for (const [inserts, index, count] of edits) {
        (inserts ? insert : remove)(s, axis, index, count);
        ranges = ranges.map((range) => (inserts ? afterInsert : afterDelete)(range, index, count));
        expect(ranges.map((_, line) => s.input(`Other!${cell(line)}`))).toEqual(ranges.map(formula));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('gives new lines the format and width of the line before', () => {
    using s = sheet({ A1: '5%' });
    s.run({ type: 'setColumnWidth', left: 0, right: 0, pixels: 200 });
    insert(s, 'rows', 1);
    insert(s, 'columns', 1);
    expect(['A2', 'B2', 'C1', 'A3'].map((cell) => formatAt(s, cell))).toEqual(['0%', '0%', null, null]);
    expect(describeSheets(s.workbook)[0]!.columnWidths.at(-1)).toMatchObject({ right: 1, pixels: 200 });
  });

  it('never pushes a filled cell off the sheet', () => {
    using s = sheet({ XFD16777216: 1 });
    expect(() => insert(s, 'rows', 0)).toThrow('Inserting rows would push filled cells off the end of the sheet.');
    expect(() => insert(s, 'columns', 0)).toThrow('Inserting columns would push');
    expect(() => remove(s, 'columns', 1, MAX_COLUMNS)).toThrow('A sheet has 16,384 columns.');
    remove(s, 'rows', 0, MAX_ROWS - 1);
    insert(s, 'rows', 0);
    expect(s.value('XFD2')).toBe(1);
  });
});

describe('sheets', () => {
  it('are followed through a rename, and lost for good by a delete', () => {
    using s = sheet();
    s.run({ type: 'addSheet' });
    s.set('Sheet2!A1', 2);
    s.set('A1', '=sheet2!A1*2');
    s.run({ type: 'renameSheet', sheet: s.id('Sheet2'), name: "Bob's" });
    expect([s.input('A1'), s.value('A1')]).toEqual(["='Bob''s'!A1*2", 4]);
    s.run({ type: 'deleteSheet', sheet: s.id("Bob's") });
    s.run({ type: 'addSheet', name: "Bob's" });
    expect([s.input('A1'), s.value('A1')]).toEqual(['=#REF!*2', '#REF!']);
    s.run({ type: 'undo' });
    s.run({ type: 'undo' });
    expect(s.value('A1')).toBe(4);
  });

  it("keep to Excel's rules", () => {
    using s = sheet();
    expect(() => s.run({ type: 'deleteSheet' })).toThrow('at least one sheet');
    expect(() => s.run({ type: 'addSheet', name: 'SHEET1' })).toThrow('already a sheet named');
    for (const name of ['', ' ', 'x'.repeat(32), 'a/b', 'a[1]', "'a", 'a\nb'])
      expect(() => s.run({ type: 'renameSheet', name })).toThrow("A sheet's name");
    s.run({ type: 'renameSheet', name: 'SHEET1' });
    expect(describeSheets(s.workbook).map(({ name }) => name)).toEqual(['SHEET1']);
  });
});
