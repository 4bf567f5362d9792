import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { iterate } from './support.ts';

const CLOSELY = { limit: 1000, tolerance: 1e-12 };
/** Interest on the average of the opening and closing balances: each year grows by (1 + r/2) / (1 - r/2). */
const LOAN = { E1: 0.1, C1: 100, 'A2:A11': '=C1', 'B2:B11': '=$E$1*(A2+C2)/2', 'C2:C11': '=A2+B2', D1: '=C11*2' };

describe('iterative calculation', () => {
  it.each(['never', 'always'] as const)('settles cycles that feed each other, with the fast path %s on', (fastPath) => {
    using s = sheet(LOAN, { fastPath });
    expect(s.value('D1')).toBe('#CIRC!');
    iterate(s, CLOSELY);
    expect(s.value('D1')).toBeCloseTo(200 * (1.05 / 0.95) ** 10, 8);
    s.set('E1', 0.2);
    expect(s.value('D1')).toBeCloseTo(200 * (1.1 / 0.9) ** 10, 8);
    expect(s.workbook.recalculator.cycles.isEmpty).toBe(true);
    iterate(s, null);
    expect(s.value('D1')).toBe('#CIRC!');
  });

  it('gives the same bits after edits as from scratch', () => {
    const roughly = { limit: 100, tolerance: 0.001 };
    using edited = sheet(LOAN);
    iterate(edited, roughly);
    edited.set('E1', 0.3);
    edited.set('A7', '=C6-50');
    using fresh = sheet({ ...LOAN, E1: 0.3, A7: '=C6-50' });
    iterate(fresh, roughly);
    expect(edited.values('A1:D11')).toEqual(fresh.values('A1:D11'));
  });

  it('starts from zero, and stops at the limit or once no change reaches the tolerance', () => {
    using s = sheet({ A1: '=A1+1', B1: '=B1/2+1', C1: '=INDIRECT("D1")/2+1', D1: '=C1' });
    iterate(s, { limit: 7, tolerance: 0.2 });
    expect(s.values('A1:D1')).toEqual([7, 1.875, 1.875, 1.875]);
  });

  it('finds a cycle that the error of another hid', () => {
    using s = sheet({ A1: '=A1/2+1', B1: '=IF(A1>1,B1/2+A1,0)' });
    iterate(s, CLOSELY);
    expect(s.value('B1')).toBeCloseTo(4, 9);
  });
});
