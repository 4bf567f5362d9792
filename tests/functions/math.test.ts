/** The values are those of Microsoft's examples and of workbooks saved by Excel. */
import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';

describe('trigonometry', () => {
  examples({
    '=SIN(PI()/2)': 1,
    '=SIN(RADIANS(30))': about('0.50000000000000'),
    '=COS(1.047)': about('0.5001711'),
    '=TAN(0.785)': about('0.99920'),
    '=ASIN(-0.5)': about('-0.523598776'),
    '=ACOS(-0.5)': about('2.094395102'),
    '=ACOS(-1)=PI()': true,
    '=DEGREES(ATAN(1))': 45,
    '=ATAN2(-1,-1)': about('-2.35619449'),
    '=COSH(4)': about('27.308233'),
    '=TANH(-2)': about('-0.964028'),
    '=ASINH(-2.5)': about('-1.647231146'),
    '=ACOSH(10)': about('2.9932228'),
    '=ATANH(-0.1)': about('-0.100335348'),
    '=ATAN2(0,0)': '#DIV/0!',
    '=COT(0)': '#DIV/0!',
    '=ASIN(1.01)': '#NUM!',
    '=SIN(2^27)': '#NUM!',
    '=COSH(1000)': '#NUM!',
    '=SIN("x")': '#VALUE!',
  });

  const WIDE = { min: -1e8, max: 1e8 };
  it.for([
    ['SIN', Math.sin, WIDE],
    ['COS', Math.cos, WIDE],
    ['TAN', Math.tan, WIDE],
    ['ATAN', Math.atan, { min: -1e300, max: 1e300 }],
    ['ASIN', Math.asin, { min: -1, max: 1 }],
    ['ACOS', Math.acos, { min: -1, max: 1 }],
    ['SINH', Math.sinh, { min: -700, max: 700 }],
    ['COSH', Math.cosh, { min: -700, max: 700 }],
    ['TANH', Math.tanh, WIDE],
    ['ASINH', Math.asinh, { min: -1e300, max: 1e300 }],
    ['ACOSH', Math.acosh, { min: 1, max: 1e300 }],
    ['ATANH', Math.atanh, { min: -0.999999, max: 0.999999 }],
  ] as const)("%s is within a few units in the last place of JavaScript's", ([name, reference, range]) => {
    const inputs = Array.from({ length: 400 }, (_, i) => [
      i / 83,
      (i * Math.PI) / 2,
      1.09 ** (i - 200),
      30 ** (i - 200),
    ])
      .flat()
      .flatMap((x) => [x, -x])
      .filter((x) => x >= range.min && x <= range.max && x !== 0);
    const results = `B1:B${inputs.length}`;
    using s = sheet({ ...Object.fromEntries(inputs.map((x, i) => [`A${i + 1}`, x])), [results]: `=${name}(A1)` });
    const errors = s.values(results).map((y, i) => {
      const expected = reference(inputs[i]!);
      return y === expected ? 0 : Math.abs(Number(y) / expected - 1);
    });
    expect(Math.max(...errors)).toBeLessThan(4 * Number.EPSILON);
  });
});

describe('logarithms', () => {
  examples({
    '=LOG(10)': 1,
    '=LOG(8,2)': 3,
    '=LOG(86,2.7182818)': about('4.4543473'),
    '=LOG10(86)': about('1.934498451'),
    '=LOG10(10^{3,5,15})': [3, 5, 15],
    '=LOG(0)': '#NUM!',
    '=LOG(2,1)': '#DIV/0!',
  });
});

describe('rounding to a multiple', () => {
  examples({
    '=CEILING(2.5,1)': 3,
    '=CEILING(-2.5,-2)': -4,
    '=CEILING(-2.5,2)': -2,
    '=CEILING(0.234,0.01)': 0.24,
    '=CEILING(2,-2)': '#NUM!',
    '=CEILING(2,0)': 0,
    '=FLOOR(3.7,2)': 2,
    '=FLOOR(-2.5,-2)': -2,
    '=FLOOR(0.3,0.1)=0.3': true,
    '=FLOOR(10,0)': '#DIV/0!',
    '=CEILING.MATH(-8.1,2)': -8,
    '=CEILING.MATH(-5.5,2,-1)': -6,
    '=FLOOR.MATH(-8.1,2)': -10,
    '=FLOOR.MATH(-5.5,2,-1)': -4,
    '=FLOOR.PRECISE(-3.2,-1)': -4,
    '=MROUND(-10,-3)': -9,
    '=MROUND(1.3,0.2)=1.4': true,
    '=MROUND(5,-2)': '#NUM!',
    '=MROUND(TRUE,2)': '#VALUE!',
    '=MROUND(,5)': '#N/A',
    '=EVEN({1.5,3,2,-1})': [2, 4, 2, -2],
    '=ODD({1.5;3;2;-1;-2;0})': [3, 3, 3, -1, -3, 1],
    '=QUOTIENT(-10,3)': -3,
    '=ISEVEN(2.5)': true,
    '=ISODD(-1)': true,
  });
});

describe('reducing ranges', () => {
  examples(
    {
      '=PRODUCT(A1:A3,2)': 4500,
      '=PRODUCT(A:A)': 2250,
      '=PRODUCT(B1:B3)': 0,
      '=PRODUCT("2",TRUE,3)': 6,
      '=PRODUCT(A1,1/0)': '#DIV/0!',
      '=COUNTBLANK(A1:B5)': 3,
      '=MAXIFS(A1:A3,B1:B3,"a")': 30,
      '=MINIFS(A1:A3,B1:B3,"a",A1:A3,">5")': 30,
      '=MAXIFS(A1:A3,B1:B3,"c")': 0,
      '=MINIFS(A1:A3,B1:B2,"a")': '#VALUE!',
    },
    { A1: 5, A2: 15, A3: 30, A4: 'text', A5: '=""', B1: 'a', B2: 'b', B3: 'a' },
  );
});
