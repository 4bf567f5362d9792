import { describe, expect, it } from 'vitest';
import {
  cycleAnchors,
  expectsReference,
  findReferences,
  formatAddress,
  parseAddress,
} from '../../renderer/sheet/model/references.ts';

const spans = (formula: string) => findReferences(formula).map(({ start, end }) => formula.slice(start, end));

describe('references in a formula that is being typed', () => {
  it.each([
    ['=A1+$b$2:C9', ['A1', '$b$2:C9']],
    ["=SUM(B:B,2:3,'Q1 ''plan'''!A1,Data!C4", ['B:B', '2:3', "'Q1 ''plan'''!A1", 'Data!C4']],
    ['=LOG10(A1)&"B2"&"C3', ['A1']],
    ['=1E5+TAX_Q1+ZZZZ1+A0', []],
    ['A1', []],
  ])('%s', (formula, expected) => {
    expect(spans(formula)).toEqual(expected);
  });

  it('gives the same cells the same colour', () => {
    expect(findReferences('=A1+B1+$a$1').map(({ color }) => color)).toEqual([0, 1, 0]);
  });

  it('knows where an arrow key should point', () => {
    expect(['=', '=SUM(', '=A1+ ', '=IF(A1>'].map(expectsReference)).not.toContain(false);
    expect(['', '1+', '=A1', '="a,', '=SUM(A1)'].map(expectsReference)).not.toContain(true);
  });

  it.each([
    [['A1', '$A$1', 'A$1', '$A1', 'A1']],
    [['Q1!B2:C10', 'Q1!$B$2:$C$10', 'Q1!B$2:C$10']],
    [['B:D', '$B:$D', 'B:D']],
    [['2:9', '$2:$9', '2:9']],
  ])('F4 goes through %j', (forms) => {
    expect(forms.slice(0, -1).map(cycleAnchors)).toEqual(forms.slice(1));
  });
});

describe('addresses', () => {
  it.each(['XFD16777216', 'B2:D9', 'B:D', '2:9', 'Data!A1', "'Q1'!A1", "'It''s!'!A1:B2"])('%s reads back', (text) => {
    expect(formatAddress(parseAddress(text)!)).toBe(text);
  });

  it.each(['', 'XFE1', 'A16777217', '0:3', 'A:XFE', 'Data!', 'profit'])('"%s" is not one', (text) => {
    expect(parseAddress(text)).toBeUndefined();
  });
});
