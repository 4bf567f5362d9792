/** Arrays are given column after column. */
import { describe } from 'vitest';
import { examples } from './examples.ts';

const FRUIT = { A1: 'pear', B1: 3, A2: 'Apple', B2: 1, A3: 'PEAR', B3: 2, A5: 'fig', B5: 1 };

describe('filtering and sorting', () => {
  examples(
    {
      '=FILTER(A1:B5,B1:B5=1)': ['Apple', 'fig', 1, 1],
      '=FILTER(A:A,B:B>1)': ['pear', 'PEAR'],
      '=ROWS(FILTER(A:A,B:B=""))': 2 ** 24 - 4,
      '=FILTER(A1:B2,{0,1})': [3, 1],
      '=FILTER(A1:B2,TRUE)': ['pear', 'Apple', 3, 1],
      '=FILTER(A1:A5,B1:B5>9)': '#CALC!',
      '=FILTER(A1:A5,B1:B5>9,"none")': 'none',
      '=FILTER(A1:A2,{1;0},1/0)': 'pear',
      '=FILTER(A1:A5,B1:B4)': '#VALUE!',
      '=FILTER(A1:A2,1/{1;0})': '#DIV/0!',
      '=SORT(A1:A5,,-1)': ['pear', 'PEAR', 'fig', 'Apple', 0],
      '=TAKE(SORT(A:B,{1,2}),4,-1)': [1, 1, 2, 3],
      '=SORT({3,TRUE,"a",1},,,TRUE)': [1, 3, 'a', true],
      '=SORT(A1:B5,3)': '#VALUE!',
      '=SORTBY(B1:B3,A1:A3,-1,B1:B3,1)': [2, 3, 1],
      '=SORTBY({1,2,3},{"c","a","b"})': [2, 3, 1],
      '=SORTBY(B1:B3,A1:A2)': '#VALUE!',
      '=UNIQUE(A:A)': ['pear', 'Apple', 0, 'fig'],
      '=UNIQUE(A:A,,TRUE)': ['Apple', 'fig'],
      '=UNIQUE({1,"1",1;2,2,2},TRUE)': [1, 2, '1', 2],
      '=UNIQUE({1;1},,TRUE)': '#CALC!',
    },
    FRUIT,
  );
});

describe('shaping', () => {
  examples(
    {
      '=TAKE({1,2,3;4,5,6},,-2)': [2, 5, 3, 6],
      '=DROP({1,2,3;4,5,6},1,-1)': [4, 5],
      '=DROP({1,2},1)': '#CALC!',
      '=SUM(DROP(B:B,1))': 4,
      '=FILTER(HSTACK(A:A,B:B,B:B),CHOOSECOLS(A:C,2)=2)': ['PEAR', 2, 2],
      '=CHOOSECOLS({1,2,3},-1,{1,1})': [3, 1, 1],
      '=CHOOSEROWS({1;2},3)': '#VALUE!',
      '=VSTACK({1,2},3)': [1, 3, 2, '#N/A'],
      '=HSTACK(1/0,{1;2})': ['#DIV/0!', '#N/A', 1, 2],
      '=VSTACK(A:A,A:A,A:A)': '#CALC!',
      '=TOROW({1,2;3,4},,TRUE)': [1, 3, 2, 4],
      '=TOCOL(B:B,1)': [3, 1, 2, 1],
      '=TOCOL(1/{1,0},2)': 1,
      '=WRAPROWS({1,2,3},2,"-")': [1, 3, 2, '-'],
      '=WRAPCOLS({1,2,3},0)': '#NUM!',
      '=EXPAND(1,2,,0)': [1, 0],
      '=EXPAND({1,2},1,1)': '#VALUE!',
      '=ROWS(TRIMRANGE(A:C))&COLUMNS(TRIMRANGE(A:C))': '52',
      '=TRIMRANGE(A4:A9)': 'fig',
    },
    FRUIT,
  );
});

describe('LOOKUP and ADDRESS', () => {
  examples(
    {
      '=LOOKUP(5.75,{4.14,4.19,5.17,5.77},{"red";"orange";"yellow";"green"})': 'yellow',
      '=LOOKUP("bump",{"a",1;"b",2;"c",3})': 2,
      '=LOOKUP("C",{"a","b","c","d";1,2,3,4})': 3,
      '=LOOKUP(0,{1,2})': '#N/A',
      '=LOOKUP(2,1/(A:A<>""),A:A)': 'fig',
      '=LOOKUP(9E99,B:B)': 1,
      '=ADDRESS(2,3,{1,2,3,4})': ['$C$2', 'C$2', '$C2', 'C2'],
      '=ADDRESS(2,3,2,FALSE)': 'R2C[3]',
      '=ADDRESS(2,3,1,FALSE,"EXCEL SHEET")': "'EXCEL SHEET'!R2C3",
      '=ADDRESS(0,1)': '#VALUE!',
      '=HYPERLINK("https://example.com","Example")': 'Example',
    },
    FRUIT,
  );
});
