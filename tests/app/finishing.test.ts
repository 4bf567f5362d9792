import { describe, expect, it } from 'vitest';
import { finished } from '../../renderer/sheet/model/finishing.ts';

describe('finishing what was typed', () => {
  it.each([
    ['=SUM(A1:A3', '=SUM(A1:A3)'],
    ['=ROUND(SUM(A1:A3)/(B1+1', '=ROUND(SUM(A1:A3)/(B1+1))'],
    ['=TODAY(', '=TODAY()'],
    ['=LEN("(("', '=LEN("((")'],
    ["=SUM('Q1 (old'!A1", "=SUM('Q1 (old'!A1)"],
    ['-B2', '=-B2'],
    ['+Rates!B2*12', '=+Rates!B2*12'],
    ['+100+20', '=+100+20'],
    ['-sum(A1:A3', '=-sum(A1:A3)'],
  ])('enters %s as %s', (typed, entered) => {
    expect(finished(typed)).toBe(entered);
  });

  it.each([
    '=IF(A1,',
    '=A1)',
    'see (below',
    '-5',
    '-1e+3',
    '-1,200.50',
    '- A1',
    '-apples',
    '-B12 tablets',
    '+1 (555) 123-4567',
    '+49-30-1234',
    '+',
    '+++',
  ])('leaves %s as it is', (typed) => {
    expect(finished(typed)).toBe(typed);
  });
});
