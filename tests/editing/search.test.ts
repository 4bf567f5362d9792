import { describe, expect, it } from 'vitest';
import { cellName } from '../../electron/api/grid.ts';
import type { Query } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { find } from '../../electron/workbook/editing/finding.ts';
import { SearchPattern } from '../../electron/workbook/editing/search-pattern.ts';
import { finish } from '../../electron/platform/work.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';
import { inputs } from './support.ts';

const USUAL = { within: 'formulas', scope: 'sheet', matchCase: false, wholeCell: false } as const;

/** Every match in the order that Find visits them from A1. */
function tour(s: TestSheet, text: string, options: Partial<Query> = {}, backwards = false): string {
  const { document } = s.workbook;
  const visited: string[] = [];
  for (let from = { sheet: document.findSheet('Sheet1')!, row: 0, column: 0 }; ;) {
    const found = finish(find(s.workbook, { ...USUAL, text, ...options }, from, backwards));
    const name = found && (found.sheet === s.id() ? '' : 'Other!') + cellName(found.row, found.column);
    if (!name || visited.includes(name)) return visited.join(' ');
    visited.push(name);
    from = { ...found, sheet: document.findSheet(name.includes('!') ? 'Other' : 'Sheet1')! };
  }
}

const replace = (s: TestSheet, text: string, replacement: string, options: Partial<Query> = {}) =>
  s.run({ type: 'replace', query: { ...USUAL, text, ...options }, replacement });

describe('find', () => {
  it('goes row by row, round the sheet or the workbook, in either direction', () => {
    using s = sheet({ A1: 'fox', C1: 'Fox', B2: 'foxes', A9000: 'a fox', B3: '="f"&"ox"' });
    s.run({ type: 'addSheet', name: 'Other' });
    s.set('Other!B2', 'fox');
    expect(tour(s, 'fox')).toBe('C1 B2 A9000 A1');
    expect(tour(s, 'fox', { scope: 'workbook' }, true)).toBe('Other!B2 A9000 B2 C1 A1');
    expect(tour(s, 'fox', { within: 'values', matchCase: true, wholeCell: true })).toBe('B3 A1');
    expect(tour(s, 'wolf')).toBe('');
  });

  it('sees formulas as they stand in each row, and values as they are shown', () => {
    using s = sheet({ 'B1:B20': '=A1+0.5', C1: '$1,200', C2: '2024-03-09' });
    expect(tour(s, 'a17')).toBe('B17');
    expect([tour(s, '1,200', { within: 'values' }), tour(s, '1,200'), tour(s, '-03-')]).toEqual(['C1', '', 'C2']);
  });

  it.each([
    ['a?c', 'abc a.c ac', '_ _ ac'],
    ['(*)', 'x (1) y (2)', 'x _ y _'],
    ['@*', 'me@here@there', 'me_'],
    ['*-', 'a-b', '_b'],
    ['*', 'all', '_'],
    ['~*', '2*3', '2_3'],
    ['.', 'a.b', 'a_b'],
  ])('takes the pattern %s', (text, before, after) => {
    expect(new SearchPattern({ ...USUAL, text }).replace(before, '_')).toBe(after);
  });
});

describe('replace', () => {
  it('reads the result as typed, but keeps text from running or losing its zeros', () => {
    using s = sheet({ A1: '1x5', A2: 'x1+1', A3: "'007", A4: 'x', A5: 105 });
    replace(s, '1x', '1.');
    replace(s, 'x', '', { wholeCell: true });
    replace(s, 'x', '=');
    replace(s, '0', '00');
    expect(s.values('A1:A5')).toEqual([1.5, '=1+1', '00007', null, 1005]);
  });

  it('changes filled formulas and long columns on every sheet, as one step', () => {
    using s = sheet({ 'A1:A9000': 'max', 'B1:B9000': '=MAX(C1,2)', A77: 'other' });
    s.run({ type: 'addSheet', name: 'Other' });
    s.set('Other!A1', 'Max');
    replace(s, 'max', 'MIN', { scope: 'workbook' });
    expect(inputs(s, 'A76 A77 A9000 B9000 Other!A1')).toEqual(['MIN', 'other', 'MIN', '=MIN(C9000,2)', 'MIN']);
    s.run({ type: 'undo' });
    expect(inputs(s, 'A1 B9000 Other!A1')).toEqual(['max', '=MAX(C9000,2)', 'Max']);
    replace(s, 'C1', 'D1');
    expect(inputs(s, 'B1 B2 B19 B20')).toEqual(['=MAX(D1,2)', '=MAX(C2,2)', '=MAX(D19,2)', '=MAX(C20,2)']);
  });

  it('keeps to an area, and changes nothing if a formula would break', () => {
    using s = sheet({ 'A1:A2': 'a)', B1: '=ABS(1)' });
    expect(() => replace(s, ')', '')).toThrow('Nothing was replaced, because of B1 on "Sheet1"');
    s.run({ type: 'replace', area: areaNamed('A2'), query: { ...USUAL, text: ')' }, replacement: '' });
    expect(inputs(s, 'A1 A2 B1')).toEqual(['a)', 'a', '=ABS(1)']);
  });
});
