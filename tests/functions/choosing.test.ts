/** The values follow Microsoft's documented rules, and workbooks saved by Excel. */
import { describe } from 'vitest';
import { examples } from './examples.ts';

describe('IFS, SWITCH and XOR', () => {
  examples(
    {
      '=IFS(A1>89,"A",A1>79,"B",TRUE,"F")': 'B',
      '=IFS(A1>89,"A")': '#N/A',
      '=IFS("maybe",1)': '#VALUE!',
      '=IFS(A1:A3>89,"A",A1:A3>79,"B",TRUE,"F")': ['B', 'A', 'F'],
      '=SUM(IFS(FALSE,0,TRUE,A1:A3))': 240,
      '=SWITCH(2,1,"Sunday",2,"Monday")': 'Monday',
      '=SWITCH(99,1,"Sunday",2,"Monday")': '#N/A',
      '=SWITCH(99,1,"Sunday","No match")': 'No match',
      '=SWITCH({1,2,3},1,"one",2,"two","many")': ['one', 'two', 'many'],
      '=SWITCH(1/0,1,2,3)': '#DIV/0!',
      '=XOR(3>0,2<9)': false,
      '=XOR(A1:A3)': true,
      '=XOR(B1:B3)': '#VALUE!',
    },
    { A1: 85, A2: 93, A3: 62 },
  );
});

describe('an argument that is never reached makes no cycle', () => {
  examples({ '=IFS(TRUE,1,Z1,Z1)': 1, '=SWITCH(1,1,"first",Z1,Z1)': 'first' });
});

describe("XLOOKUP's binary search", () => {
  examples({
    '=XLOOKUP(4.5,{2,3,4,5},{"a","b","c","d"},,{-1,0,1},2)': ['c', '#N/A', 'd'],
    '=XLOOKUP(4.5,{5,4,3,2},{"d","c","b","a"},,{-1,0,1},-2)': ['c', '#N/A', 'd'],
    '=XMATCH(2,{1,2,2,2,3},0,2)': 2,
    '=XMATCH("text",{2,3,4},-1,2)': 3,
    '=XMATCH(12,{"a","b"},1,2)': 1,
  });
});

describe("XLOOKUP's next smaller or larger value may be of another type", () => {
  examples({
    '=XMATCH(10,{2,5,TRUE,"ala"},1)': 4,
    '=XMATCH("qwerty",{2,5,TRUE,"ala"},1)': 3,
    '=XMATCH(FALSE,{2,5,TRUE,"ala"},-1)': 4,
  });
});

describe('references', () => {
  examples(
    {
      '=SUM(A1#)': 6,
      '=SUM(A2#)': '#REF!',
      '=SUM(B1#)': '#REF!',
      '=SUM(C1#)': 7,
      '=SUM(OFFSET(A1,1,0,2.9,0.9))': 5,
      '=OFFSET(A1,0,0,0,1)': '#REF!',
    },
    { A1: '=SEQUENCE(3)', B1: 12, C1: '=SEQUENCE(1,1,7)' },
  );
});
