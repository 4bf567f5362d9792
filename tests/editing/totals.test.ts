import { describe, expect, it } from 'vitest';
import { areaName } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { proposeSum } from '../../electron/workbook/editing/auto-sum.ts';
import { summarise } from '../../electron/workbook/editing/summary.ts';
import { finish } from '../../electron/platform/work.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

const region = (s: TestSheet, area: string) => ({
  sheet: s.workbook.document.findSheet('Sheet1')!,
  area: areaNamed(area),
});

describe('the summary of a selection', () => {
  it('adds the numbers in their format, counts all that is filled, and gives no sum of errors', () => {
    using s = sheet({ A1: 'Price', A2: '$1.50', A3: 2, B9: true, C1: '=1/0', 'D1:D100000': 0.1 });
    const summary = (area: string) => finish(summarise(s.workbook, region(s, area)));
    expect(summary('A1:B16777216')).toEqual({ count: 4, sum: '$3.50', average: '$1.75' });
    expect(summary('A1:C3')).toEqual({ count: 4 });
    expect(summary('D1:XFD16777216')).toEqual({ count: 100_000, sum: '10000', average: '0.1' });
    expect(summary('F1:G2')).toEqual({ count: 0 });
  });
});

describe('AutoSum', () => {
  const table = { A1: 'Head', 'A2:B4': 1, A5: '=SUM(A2:A4)', 'A6:A7': 2, A8: '=SUM(A6:A7)' };
  const propose = (selected: string) => {
    using s = sheet(table);
    const { target, summed } = proposeSum(s.workbook, region(s, selected));
    return `${areaName(target)}: ${summed.map(areaName).join()}`;
  };

  it.each([
    ['B5', 'B5: B2:B4'],
    ['C3', 'C3: A3:B3'],
    ['A8', 'A8: A6:A7'],
    ['A9', 'A9: A5,A8'],
    ['F1', 'F1: '],
    ['B2:B4', 'B5: B2:B4'],
    ['B2:B6', 'B6: B2:B5'],
    ['A2:C4', 'C2:C4: A2:B2'],
    ['A2:B2', 'C2: A2:B2'],
    ['B1:B16777216', 'B5: B1:B4'],
  ])('in %s proposes %s', (selected, expected) => expect(propose(selected)).toBe(expected));

  it('overwrites nothing', () => {
    expect(() => propose('A2:B3')).toThrow('A4:B4, which is not empty');
  });
});
