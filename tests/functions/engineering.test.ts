/** The values are those of Microsoft's examples and rules. */
import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';

describe('numerals and bits', () => {
  examples({
    '=DEC2BIN(9,4)': '1001',
    '=DEC2BIN(-100)': '1110011100',
    '=DEC2BIN(512)': '#NUM!',
    '=DEC2HEX(-54,2)': 'FFFFFFFFCA',
    '=DEC2HEX(64,1)': '#NUM!',
    '=DEC2OCT(58,3)': '072',
    '=DEC2BIN(TRUE)': '#VALUE!',
    '=BIN2DEC(1111111111)': -1,
    '=BIN2DEC(12)': '#NUM!',
    '=BIN2HEX(11111011,4)': '00FB',
    '=HEX2DEC("FFFFFFFF5B")': -165,
    '=HEX2BIN("b7")': '10110111',
    '=HEX2OCT("FFFFFFFF00")': '7777777400',
    '=OCT2HEX(7777777533)': 'FFFFFFFF5B',
    '=BASE(15,2,10)': '0000001111',
    '=DECIMAL("zap",36)': 45745,
    '=DECIMAL("2",2)': '#NUM!',
    '=BITAND(13,25)': 9,
    '=BITOR(2^40,1)': 2 ** 40 + 1,
    '=BITXOR(5,3)': 6,
    '=BITAND(1.5,1)': '#NUM!',
    '=BITLSHIFT(4,2)': 16,
    '=BITLSHIFT(1,48)': '#NUM!',
    '=BITRSHIFT(13,{2,-1})': [3, 26],
    '=DELTA(5,{4,5})': [0, 1],
    '=GESTEP({-1,0})': [0, 1],
    '=ROMAN(499,{0,1,2,3,4})': ['CDXCIX', 'LDVLIV', 'XDIX', 'VDIV', 'ID'],
    '=ROMAN(4000)': '#VALUE!',
    '=ARABIC("mcmxii")': 1912,
    '=ARABIC("-MMXI")': -2011,
    '=ARABIC("A")': '#VALUE!',
  });

  it('reads back every Roman numeral in every form', () => {
    using s = sheet({ A1: '=SUM(--(ARABIC(ROMAN(SEQUENCE(3999),{0,1,2,3,4}))=SEQUENCE(3999)))' });
    expect(s.value('A1')).toBe(5 * 3999);
  });
});

describe('counting', () => {
  examples({
    '=COMBIN(52,5)': 2598960,
    '=COMBIN(1E15,5E14)': '#NUM!',
    '=COMBINA(4,3)': 20,
    '=PERMUT(100,3)': 970200,
    '=FACT(170)': 7.257415615307999e306,
    '=FACT(171)': '#NUM!',
    '=FACTDOUBLE({6,7,0})': [48, 105, 1],
    '=FACTDOUBLE(1E300)': '#NUM!',
    '=GCD(24,36.9)': 12,
    '=LCM(24,36)': 72,
    '=LCM(2^52,3,5)': '#NUM!',
    '=MULTINOMIAL(2,3,4)': 1260,
    '=SERIESSUM(PI()/4,0,2,{1,-1,1,-1}/FACT({0,2,4,6}))': about('0.707103'),
  });
});
