/** references/securities.py asks LibreOffice Calc 7.4 for the expected values, and says where its conventions differ. */
import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';
import references from './references/securities.json' with { type: 'json' };

it('agrees with LibreOffice to 9 digits on coupons, bonds, bills and returns', () => {
  const cases = Object.entries(references);
  using s = sheet(Object.fromEntries(cases.map(([formula], row) => [`A${row + 1}`, formula])));
  const wrong = cases
    .map(([formula, expected], row) => ({ formula, expected, ours: s.value(`A${row + 1}`) }))
    .filter(({ expected, ours }) => !(Math.abs(Number(ours) - expected) <= 1e-9 * Math.abs(expected)));
  expect(wrong).toEqual([]);
});

describe('values that follow from the definitions', () => {
  examples({
    '=COUPNCD("2012-03-01","2013-02-28",2)-"2012-08-31"': 0,
    '=YIELD("2020-03-01","2020-06-15",4%,PRICE("2020-03-01","2020-06-15",4%,7%,100,2,1),100,2,1)':
      about('0.070000000000'),
    '=YIELD("2020-03-01","2070-06-15",4%,PRICE("2020-03-01","2070-06-15",4%,90%,100,4),100,4)': about('0.900000000000'),
    '=YIELD("2020-01-01","2022-01-01",0,100/0.99^2,100,1)': about('-0.010000000000'),
    '=PRICE("2020-06-15","2030-06-15",5%,5%,100,2,2)': about('100.0000000000'),
    '=ACCRINT("2020-01-15","2020-07-15","2021-04-15",0.1,1000,2,0,{1,0})': [125, 75],
    '=XIRR({-100,1},{1,366})': about('-0.990000000'),
    '=CUMPRINC(9%/12,360,125000,1,360,1)': about('-125000.000000'),
  });
});

describe('arguments out of range', () => {
  examples({
    '=COUPNUM("2007-01-25","2008-11-15",3)': '#NUM!',
    '=COUPNUM("2008-11-15","2008-11-15",2)': '#NUM!',
    '=TBILLPRICE("2008-03-31","2009-04-01",9%)': '#NUM!',
    '=XIRR({-100,110},{2,1})': '#NUM!',
  });
});
