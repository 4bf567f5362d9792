import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import type { Operation } from '../../electron/workbook/document/changes.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';
import { formatAt, inputs } from './support.ts';

const extend = (s: TestSheet, from: string | undefined, area: string, mode = 'auto') =>
  s.run({ type: 'extend', from: from && areaNamed(from), area: areaNamed(area), mode });

describe('the fill handle', () => {
  it.each([
    ['7', '7|7|7'],
    ['1|3', '5|7|9'],
    ['-0.3|-0.2', '-0.1|0|0.1'],
    // The least-squares line through these is 1 + 2.5x - 0.5.
    ['1|2|6', '8|10.5|13'],
    ['2024-02-28', '2024-02-29|2024-03-01|2024-03-02'],
    ['2024-01-01|2024-01-08', '2024-01-15|2024-01-22|2024-01-29'],
    ['2023-11-15|2023-12-15', '2024-01-15|2024-02-15|2024-03-15'],
    ['2024-01-31|2024-02-29', '2024-03-31|2024-04-30|2024-05-31'],
    ['2022-03-01|2023-03-01', '2024-03-01|2025-03-01|2026-03-01'],
    ['9:00', '10:00:00|11:00:00|12:00:00'],
    ['Fri', 'Sat|Sun|Mon'],
    ['MONDAY|WEDNESDAY', 'FRIDAY|SUNDAY|TUESDAY'],
    ['Apr|May', 'Jun|Jul|Aug'],
    ['november', 'december|january|february'],
    ['Q3', 'Q4|Q1|Q2'],
    ['Item 9', 'Item 10|Item 11|Item 12'],
    ['ID-008|ID-010', 'ID-012|ID-014|ID-016'],
    ["'007", "'008|'009|'010"],
    ['1st lap', '2nd lap|3rd lap|4th lap'],
    ['a|b', 'a|b|a'],
    ['Week 1|total', 'Week 2|total|Week 3'],
    ['1|=$Z$9', '2|=$Z$9|3'],
  ])('continues %s with %s, down and across', (given, expected) => {
    const seeds = given.split('|');
    for (const name of [(i: number) => `A${i + 1}`, (i: number) => `${'ABCDEFG'[i]}1`]) {
      using s = sheet(Object.fromEntries(seeds.map((seed, i) => [name(i), seed])));
      extend(s, `A1:${name(seeds.length - 1)}`, `A1:${name(seeds.length + 2)}`);
      expect([0, 1, 2, 3].map((i) => s.input(name(seeds.length + i))).join('|')).toBe(`${expected}|`);
    }
  });

  it('counts backwards, copies on request, and finds its own source', () => {
    using s = sheet({ A4: 10, A5: 20, B4: 'Mon', B5: 'Tue', C1: 5, D1: 'May', 'E1:E2': '5%' });
    extend(s, 'A4:B5', 'A1:B5');
    expect(s.values('A1:B3')).toEqual([-20, -10, 0, 'Fri', 'Sat', 'Sun']);
    extend(s, undefined, 'C1:C3', 'series');
    extend(s, 'D1', 'D1:D3', 'copy');
    expect(s.values('C1:D3')).toEqual([5, 6, 7, 'May', 'May', 'May']);
    extend(s, 'E1:E2', 'E1:E5');
    expect(formatAt(s, 'E5')).toBe('0%');
    expect(() => extend(s, undefined, 'H1:H3')).toThrow('Select the first cells');
    expect(() => extend(s, 'A2', 'A1:A3')).toThrow('one edge');
    expect(() => extend(s, 'A1:A9', 'A2:A10')).toThrow('one edge');
  });

  it('fills a long column without drift, its formulas as one change, and undoes it in one step', () => {
    const operations: Operation[] = [];
    using s = sheet({ A1: 10.1, A2: 10.2, B1: '=A1*2', B2: '=A2*2' }, { journal: (made) => operations.push(made) });
    extend(s, 'A1:B2', 'A1:B100001');
    expect(s.values('A100001:B100001')).toEqual([10010.1, 20020.2]);
    const formulas = operations.at(-1)!.changes.filter((c) => c.kind === 'cells' && c.content.kind === 'formula');
    expect(formulas).toHaveLength(1);
    s.run({ type: 'undo' });
    expect(inputs(s, 'A2 A3 B100001')).toEqual(['10.2', '', '']);
  });
});
