import * as fc from 'fast-check';
import { format } from 'numfmt';
import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { viewCells } from '../../electron/workbook/inspection.ts';
import { general, readInput, writeInput } from '../../electron/workbook/values/display.ts';
import { CellError, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

const shown = ({ workbook }: TestSheet, cell: string) =>
  viewCells(workbook, workbook.document.findSheet('Sheet1')!, areaNamed(cell))[0]?.text;

describe('typing', () => {
  it.each([
    // Typed, value, shown in the cell, shown in the formula bar.
    ['12.50', 12.5, '12.5', '12.5'],
    [' -3 ', -3, '-3', '-3'],
    ['007', 7, '7', '7'],
    ['-0', 0, '0', '0'],
    ['1e3', 1000, '1000', '1000'],
    ['1,234', 1234, '1,234', '1234'],
    ['(5)', -5, '-5', '-5'],
    ['€5', 5, '€5 ', '5'],
    ['£1,200.50', 1200.5, '£1,200.50 ', '1200.5'],
    ['£ for £', '£ for £', '£ for £', '£ for £'],
    ['50%', 0.5, '50%', '50%'],
    ['7.1%', 0.071, '7.10%', '7.1%'],
    ['0.07%', 0.0007, '0.07%', '0.07%'],
    ['2024-01-31', 45_322, '2024-01-31', '2024-01-31'],
    ['1/31/2024', 45_322, '1/31/2024', '2024-01-31'],
    ['18:00', 0.75, '18:00', '18:00:00'],
    ['2024-01-31 18:00', 45_322.75, '2024-01-31 18:00', '2024-01-31 18:00:00'],
    ['true', true, 'TRUE', 'TRUE'],
    ['#n/a', '#N/A', '#N/A', '#N/A'],
    ["'007", '007', '007', "'007"],
    ["'TRUE", 'TRUE', 'TRUE', "'TRUE"],
    ["'=1+1", '=1+1', '=1+1', "'=1+1"],
    ["''tis", "'tis", "'tis", "''tis"],
    ["'plain", 'plain', 'plain', 'plain'],
    ["'", '', '', "'"],
    ['2024-02-30', '2024-02-30', '2024-02-30', '2024-02-30'],
    ['1e999', '1e999', '1e999', '1e999'],
    ['0x1F', '0x1F', '0x1F', '0x1F'],
    ['Infinity', 'Infinity', 'Infinity', 'Infinity'],
    ['=sum(b1:b2, 1)', 1, '1', '=SUM(B1:B2, 1)'],
  ])('%j', (typed, value, text, input) => {
    using s = sheet({ A1: typed });
    expect([s.value('A1'), shown(s, 'A1'), s.input('A1')]).toEqual([value, text, input]);
  });

  it('leaves a format that the cell already has, and a Text cell takes digits as text', () => {
    using s = sheet();
    s.run({ type: 'setNumberFormat', area: areaNamed('A1'), format: '0.000' });
    s.run({ type: 'setNumberFormat', area: areaNamed('A2'), format: '@' });
    s.set('A1', '50%');
    s.set('A2', '007');
    expect([shown(s, 'A1'), s.value('A2'), s.input('A2')]).toEqual(['0.500', '007', '007']);
    s.run({ type: 'setNumberFormat', area: areaNamed('A1'), format: 'General' });
    s.set('A1', '25%');
    expect(shown(s, 'A1')).toBe('25%');
  });

  it.each([
    ['=SUM(1', 'a closing bracket is missing'],
    ['="a', 'a closing quotation mark is missing'],
    ['=1+', 'it ends too soon'],
    ['=1+*2', 'a value is missing before "*"'],
    ['=IF(A1>,2)', 'a value is missing before ","'],
    ['=SUM(1,*3)', 'a value is missing before "*"'],
    ['=SUM(1 000)', 'an operator is missing before 000'],
    ['=IF(A1>0"yes")', 'an operator is missing before "yes"'],
    ['=2 A1', 'an operator is missing after 2'],
    ['=SUM(A1;A2)', 'it has a semicolon, and arguments are separated by commas'],
    ['={1;2', 'a closing brace is missing'],
    ['=1~2', '"~" is out of place'],
    ['=ABS(1,2)', 'ABS takes 1 argument, not 2'],
    ['=Absent!A1', 'there is no sheet named "Absent"'],
  ])('refuses %s and leaves the cell and the history alone', (typed, cause) => {
    using s = sheet({ B2: 1 });
    expect(() => s.set('B2', typed)).toThrow(`The formula in B2 cannot be read: ${cause}.`);
    expect(s.input('B2')).toBe('1');
    s.run({ type: 'undo' });
    expect([s.input('B2'), s.editor.canUndo]).toEqual(['', false]);
  });

  it('reaches the last cell', () => {
    using s = sheet({ XFD16777216: 21, A1: '=XFD16777216*2', A2: '=SUM(XFD:XFD)' });
    expect(s.values('A1:A2')).toEqual([42, 21]);
  });
});

describe('the format that a typed formula implies', () => {
  const typeInto = (s: TestSheet, area: string, text: string) =>
    s.run({ type: 'enter', area: areaNamed(area), text, impliesFormat: true });
  const inputs = { A1: '12/25/2026', A2: '1/4/2027', B1: '$1.50', B2: '$2.00', C1: 3, C2: 4, D1: '5%', E1: '9:30' };

  it.each([
    ['=DATE(2026,1,2)', '2026-01-02'],
    ['=A1+7', '1/1/2027'],
    ['=E1+A1', '12/25/2026'],
    ['=MAX(A1:A2)', '1/4/2027'],
    ['=A2-A1', '10'],
    ['=YEAR(A1)', '2026'],
    ['=E1-TIME(1,0,0)', '8:30'],
    ['=C1*B1', '$4.50 '],
    ['=ROUND(SUM(B1:B2)/C2,2)', '$0.88 '],
    ['=B1/B2', '0.75'],
    ['=C1*D1', '0.15'],
    ['=D1+D1', '10%'],
    ['=COUNT(B1:B2)', '2'],
  ])('shows %s as %s', (formula, text) => {
    using s = sheet(inputs);
    typeInto(s, 'G1', formula);
    expect(shown(s, 'G1')).toBe(text);
  });

  it('gives each of a row of totals the format of its own column, in the same step of undo', () => {
    using s = sheet(inputs);
    typeInto(s, 'B3:C3', '=SUM(B1:B2)');
    expect([shown(s, 'B3'), shown(s, 'C3')]).toEqual(['$3.50 ', '7']);
    s.run({ type: 'undo' });
    s.set('B3', 1);
    expect(shown(s, 'B3')).toBe('1');
  });

  it('reaches all of a long fill, but replaces no format and is not applied unasked', () => {
    using s = sheet(inputs);
    typeInto(s, 'G1:G5000', '=$A$1+ROW()-ROW()');
    typeInto(s, 'D1', '=B1');
    s.set('H1', '=A1');
    expect(['G5000', 'D1', 'H1'].map((cell) => shown(s, cell))).toEqual(['12/25/2026', '150%', '46381']);
  });
});

describe('what the formula bar shows', () => {
  it('gives the same value when it is typed again, under any format', async () => {
    const lookalike = fc.string({ unit: fc.constantFrom(..."0129.,-/:%$e '=#".split(''), 'TRUE', '#N/A', 'Jan') });
    const value = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
      fc.integer({ min: -1000, max: 5_000_000 }).map((x) => x / 96),
      lookalike,
      fc.constantFrom<Scalar>(true, false, null, ...CellError.all),
    );
    const code = fc.constantFrom(null, '0%', '0.00', 'yyyy-mm-dd', 'h:mm', '[h]:mm', '$#,##0');
    const property = fc.property(value, code, fc.boolean(), (typed, numberFormat, dates1904) => {
      const input = writeInput(typed, numberFormat, dates1904);
      expect(input.startsWith('=')).toBe(false);
      expect(readInput(input, numberFormat, dates1904).value).toBe(typed);
    });
    await fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});

describe('the General format', () => {
  it('is what numfmt makes of it', async () => {
    const digits = fc.oneof(fc.integer(), fc.maxSafeInteger(), fc.constantFrom(1, 9_999_999_999_999));
    const decimal = fc.tuple(digits, fc.integer({ min: -20, max: 3 })).map(([m, power]) => Number(`${m}e${power}`));
    const property = fc.property(fc.oneof(decimal, fc.double({ min: -2e9, max: 2e9, noNaN: true })), (x) => {
      const isTie = /\.\d*5$/.test(String(x)) && String(Math.abs(x)).length === 12;
      fc.pre(!isTie);
      expect(general(x + 0)).toBe(format('General', x + 0));
    });
    await fc.assert(property, { seed: 1, numRuns: 20_000 });
  });

  it('rounds a decimal tie away from zero, where numfmt goes by the binary value', () => {
    expect([0.1728314725, -0.1728314725, 1.0000000005].map(general)).toEqual([
      '0.172831473',
      '-0.172831473',
      '1.000000001',
    ]);
  });
});
