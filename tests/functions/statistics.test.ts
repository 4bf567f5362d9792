/** The values are those of Microsoft's examples and rules, of NIST's reference data, or plain to see. */
import { describe, expect, it, vi } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';

const MIXED = { A1: 4, A2: 'text', A3: true, A5: 8, A6: 4 };

describe('centre and spread', () => {
  examples(
    {
      '=MEDIAN(A:A)': 4,
      '=MEDIAN(1,2,"3",TRUE)': 1.5,
      '=MEDIAN(A2)': '#NUM!',
      '=AVERAGEA(A1:A6)': 3.4,
      '=MINA(A1:A6)': 0,
      '=MODE(A1:A6)': 4,
      '=MODE.MULT({3,1,1,3,2})': [3, 1],
      '=MODE(1,2)': '#N/A',
      '=STDEV(A1)': '#DIV/0!',
      '=STDEV(0.1,0.1,0.1)': 0,
      '=VAR(1E9+4,1E9+7,1E9+13,1E9+16)': 30,
      '=STDEVP(1345,1301,1368,1322,1310,1370,1318,1350,1303,1299)': about('26.05455814'),
      '=GEOMEAN(4,5,8,7,11,4,3)': about('5.476987'),
      '=GEOMEAN(1E300,1E300)/1E300': about('1.000000000000'),
      '=GEOMEAN(1,0)': '#NUM!',
      '=KURT(3,4,5,2,3,4,5,6,4,7)': about('-0.151799637'),
      '=SKEW(3,4,5,2,3,4,5,6,4,7)': about('0.359543'),
      '=PERCENTOF(A1,A:A)': 0.25,
      '=SUMSQ(A1:A6,1/0)': '#DIV/0!',
    },
    MIXED,
  );
});

describe('ranks', () => {
  examples(
    {
      '=RANK(4,A:A)': 2,
      '=RANK(8,A:A,1)': 3,
      '=RANK.AVG(4,A1:A6)': 2.5,
      '=RANK(5,A1:A6)': '#N/A',
      '=LARGE(A:A,{1,3,4})': [8, 4, '#NUM!'],
      '=SMALL(A1:A6,0)': '#NUM!',
      '=PERCENTILE({1,3,2,4},0.3)': about('1.90000000'),
      '=PERCENTILE.EXC({1,2,3,6,6,6,7,8,9},0.25)': 2.5,
      '=PERCENTILE.EXC({1,2,3,6,6,6,7,8,9},0.01)': '#NUM!',
      '=QUARTILE({1,2,4,7,8,9,10,12},1)': 3.5,
      '=PERCENTRANK({13,12,11,8,4,3,2,1,1,1},{2,4,8,5})': [0.333, 0.555, 0.666, 0.583],
      '=PERCENTRANK.EXC({1,2,3,6,6,6,7,8,9},5.43,1)': 0.3,
      '=FREQUENCY({79,85,78,85,50,81,95,88,97},{70,79,89})': [1, 2, 4, 2],
      '=FREQUENCY({1,2,3},{2,1,2})': [1, 1, 0, 1],
    },
    MIXED,
  );
});

describe('a statistic that is filled down beside its range', () => {
  const filled = (fastPath?: 'never') =>
    sheet(
      { A1: 1, 'A2:A200': '=A1+1', 'B1:B200': '=RANK(A1,$A$1:$A$200)', 'C1:C200': '=PERCENTILE($A$1:$A$200,1)' },
      { fastPath },
    );

  it('sorts the range once', () => {
    using sort = vi.spyOn(Float64Array.prototype, 'sort');
    using s = filled('never');
    expect(s.values('B1:B2')).toEqual([200, 199]);
    expect(sort.mock.calls.length).toBe(2);
  });

  it('follows typed values, results of formulas, and rows that move', () => {
    using s = filled();
    s.set('A1', 101);
    expect(s.value('C7')).toBe(300);
    s.set('A200', 0);
    expect([s.value('B1'), s.value('B200'), s.value('C7')]).toEqual([199, 200, 299]);
    s.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
    s.set('A201', 1000);
    expect([s.value('B2'), s.value('B201'), s.value('C7')]).toEqual([200, 1, 1000]);
  });

  it('follows either of two ranges', () => {
    using s = sheet({ 'A1:A50': '=ROW()', 'B1:B50': '=A1*$E$1', E1: 2, 'C1:C2': '=SLOPE($A$1:$A$50,$B$1:$B$50)' });
    s.set('E1', 4);
    expect(s.values('C1:C2')).toEqual([0.25, 0.25]);
  });
});

describe('regression and matrices', () => {
  examples({
    '=FORECAST(30,{6,7,9,15,21},{20,28,31,38,40})': about('10.607253'),
    '=CORREL({3,2,4,5,6},{9,7,12,15,17})': about('0.997054486'),
    '=CORREL({1,2},{1,2,3})': '#N/A',
    '=CORREL({1,1},{1,2})': '#DIV/0!',
    '=COVAR({3,2,4,5,6},{9,7,12,15,17})': about('5.2000000'),
    '=ROUND(LINEST({1;9;5;7},{0;4;2;3}),12)': [2, 1],
    // A variable that repeats another is left out.
    '=ROUND(LINEST({3;5;7;9},{1,2;2,4;3,6;4,8}),12)': [0, 2, 1],
    '=ROUND(TREND({6,11,14,21},{1,2,3,4;1,2,2,4},{5;1}),9)': 18,
    '=ROUND(GROWTH({2;4;8},,{4;5}),9)': [16, 32],
    '=LOGEST({1;0})': '#NUM!',
    '=LINEST({1;2;3},{1;2})': '#REF!',
    // NIST's Wampler1: a polynomial of degree five whose coefficients are all 1.
    '=SUMSQ(ROUND(LINEST(MMULT(SEQUENCE(21,1,0)^{1,2,3,4,5},{1;1;1;1;1})+1,SEQUENCE(21,1,0)^{1,2,3,4,5})-1,8))': 0,
    '=MMULT({1,3;7,2},{2,0;0,2})': [2, 14, 6, 4],
    '=MMULT({1,2},{1,2})': '#VALUE!',
    '=MDETERM({3,6,1;1,1,0;3,10,2})': about('1.000000000000'),
    '=MINVERSE({4,-1;2,0})': [0, -1, 0.5, 2],
    '=MINVERSE({1,2;2,4})': '#NUM!',
    '=MUNIT(1E6)': '#CALC!',
  });
});

describe('subtotals', () => {
  const cells = {
    A1: 1,
    A2: 2,
    A3: '=SUBTOTAL(9,A1:A2)',
    A4: 10,
    A5: '=2*AGGREGATE(9,0,A4)',
    B1: 5,
    B2: '=1/0',
    B3: 7,
  };
  examples(
    {
      '=SUBTOTAL(9,A:A)': 13,
      '=SUBTOTAL(103,A1:B5)': 6,
      '=SUBTOTAL({4,5},A1:A5)': [10, 1],
      '=SUBTOTAL(9,B1:B3)': '#DIV/0!',
      '=SUBTOTAL(12,A1:A5)': '#VALUE!',
      '=AGGREGATE(9,2,A1:B5)': 25,
      '=AGGREGATE(9,6,A1:B5)': 48,
      '=AGGREGATE(12,6,B1:B3)': 6,
      '=AGGREGATE(4,4,B1:B3)': '#DIV/0!',
      '=AGGREGATE(15,6,ROW(A1:A5)/(A1:A5>2),{1,2,4})': [3, 4, '#NUM!'],
      '=AGGREGATE(14,6,B1:B3)': '#VALUE!',
    },
    cells,
  );

  it('sees a cell become a subtotal with the same value', () => {
    using s = sheet({ ...cells, A6: '=SUM(A1:A2)', C1: '=SUBTOTAL(9,A1:A99)' });
    expect(s.value('C1')).toBe(16);
    s.set('A6', '=SUBTOTAL(9,A1:A2)');
    expect(s.value('C1')).toBe(13);
  });
});

describe('databases', () => {
  examples(
    {
      '=DSUM(A:B,"yield",D1:D2)': 24,
      '=DSUM(A1:B5,2,D1:E3)': 24,
      '=DCOUNT(A1:B5,,D1:D3)': 3,
      '=DCOUNTA(A1:B5,1,D1:D4)': 4,
      '=DVAR(A1:B5,"Yield",D1:D2)': 8,
      '=DSTDEVP(A1:B5,"Yield",D1:D2)': 2,
      '=DGET(A1:B5,"Tree",E1:E2)': 'Apple',
      '=DGET(A1:B5,"Tree",D1:D2)': '#NUM!',
      '=DSUM(A1:B5,"Age",D1:D2)': '#VALUE!',
    },
    {
      A1: 'Tree',
      B1: 'Yield',
      A2: 'Apple',
      B2: 14,
      A3: 'Pear',
      B3: 10,
      A4: 'Cherry',
      B4: 9,
      A5: 'Apples',
      B5: 10,
      D1: 'Tree',
      E1: 'Yield',
      D2: 'app',
      E2: '>12',
      D3: 'Pear',
    },
  );
});
