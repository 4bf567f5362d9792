import { describe, expect, it } from 'vitest';
import { addSheets } from '../language/support.ts';
import { exchange, pair } from '../merging/support.ts';
import { sheet } from '../support/sheet.ts';

describe('moving a sheet', () => {
  it('takes it into or out of a run of sheets, and is undone', () => {
    using s = sheet();
    addSheets(s, 'A', 'B', 'C', 'D');
    for (const [name, value] of Object.entries({ A: 1, B: 2, C: 4, D: 8 })) s.set(`${name}!A1`, value);
    s.set('A1', '=SUM(A:C!A1)');
    s.set('A2', '=SHEET(D!A1)');
    s.run({ type: 'deleteSheet', sheet: s.id('C') });
    s.run({ type: 'moveSheet', sheet: s.id('D'), before: s.id('B') });
    expect([s.input('A1'), s.values('A1:A2')]).toEqual(['=SUM(A:B!A1)', [11, 3]]);
    s.run({ type: 'undo' });
    expect(s.values('A1:A2')).toEqual([3, 4]);
  });

  it('keeps a sheet that another replica adds meanwhile at the end', () => {
    const [a, b] = pair();
    a.run({ type: 'moveSheet', before: null });
    b.run({ type: 'addSheet', name: 'New' });
    exchange(a, b);
    expect([...b.document.sheetNames.values()]).toEqual(['Other', 'Sheet1', 'New']);
  });
});
