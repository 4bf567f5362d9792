import { describe } from 'vitest';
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
