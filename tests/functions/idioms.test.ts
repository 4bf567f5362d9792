import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';

describe('an array of references', () => {
  examples(
    {
      '=SUBTOTAL(9,OFFSET(A1,0,0,ROW(A1:A4)))': [1, 3, 6, 11],
      '=SUMPRODUCT(SUBTOTAL(3,OFFSET(A1,ROW(A1:A4)-1,0)),--(B1:B4="a"))': 2,
      '=SUMIF(INDIRECT({"B1:B2","B3:B4"}),"a",INDIRECT({"A1:A2","A3:A4"}))': [1, 3],
      '=COUNTIF(INDIRECT({"B1:B4";"B1:B2";"no such"}),{"a","c"})': [2, 1, '#REF!', 1, 0, '#REF!'],
      '=SUMIFS(OFFSET(INDIRECT({"B1:B2","B3:B4"}),0,-1),INDIRECT({"B1:B2","B3:B4"}),"<>a")': [2, 5],
      '=SUMPRODUCT(N(OFFSET(A1,{0,3},0)))': 6,
      '=T(OFFSET(B1,{3,1},0))': ['c', 'b'],
      '=SUM(INDEX(A1:A4,N(IF(1,{1,4}))))': 6,
      '=SUMPRODUCT(N(A1:A4>1))': 3,
      '=N(A2:A4)': 2,
    },
    { A1: 1, A2: 2, A3: 3, A4: 5, B1: 'a', B2: 'b', B3: 'a', B4: 'c' },
  );
});

describe('an optional argument that is left empty', () => {
  examples({
    '=CEILING.MATH(-5.5,,1)': -6,
    '=FLOOR.MATH(-5.5,,1)': -5,
    '=VDB(2400,300,10,0,1,,TRUE)': about('480.00'),
    '=WEEKNUM(DATE(2012,3,9),)': 10,
    '=DEC2BIN(5,)': '101',
  });
});

describe('the name of a month', () => {
  examples({ '=MONTH(DATEVALUE("March"&" 1"))': 3, '=MONTH("March"&1)': 3 });
});

describe('a column of formulas over one long range', () => {
  const ROWS = 700;
  const amountAt = (row: number) => (row % 9 === 4 ? null : (row * 37) % 211);
  const amounts = Array.from({ length: ROWS }, (_, row) => amountAt(row));
  const columnOf = (formula: string) => {
    using s = sheet();
    s.run({ type: 'pasteText', row: 0, column: 0, text: amounts.map((amount) => `${amount ?? ''}\tx`).join('\n') });
    s.set(`C1:C${ROWS}`, formula);
    return s.values(`C1:C${ROWS}`);
  };

  it.each([-1, 1])('finds the first of the nearest values on side %i', (side) => {
    const expected = amounts.map((_, row) => {
      const gaps = amounts.map((amount) => (amount === null ? -1 : (amount - (row / 2 - 20)) * side));
      return gaps.indexOf(Math.min(...gaps.filter((gap) => gap >= 0))) + 1 || '#N/A';
    });
    expect(columnOf(`=XMATCH((ROW()-1)/2-20,A:A,${side})`)).toEqual(expected);
  });

  it('scans a range of two columns from any row on', () => {
    const cellsFrom = (row: number) => amounts.slice(row).map((amount) => `${amount ?? ''}x`);
    expect(columnOf(`=CONCAT(A1:B$${ROWS})`)).toEqual(amounts.map((_, row) => cellsFrom(row).join('')));
  });

  it('numbers the filled rows', () => {
    const expected = amounts.map((_, row) => amounts.slice(0, row + 1).filter((amount) => amount !== null).length);
    expect(columnOf('=SUBTOTAL(3,$A$1:A1)')).toEqual(expected);
  });
});
