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

describe('complex numbers', () => {
  examples({
    '=COMPLEX({3,0,1},{4,-1,0},"j")': ['3+4j', '-j', '1'],
    '=COMPLEX(1,1,"I")': '#VALUE!',
    '=IMAGINARY({"i","-j","2e3i","1e-2-.5i",4})': [1, -1, 2000, -0.5, 0],
    '=IMREAL({"1+2","i+1","1 + i"})': ['#NUM!', '#NUM!', '#NUM!'],
    '=IMABS("5+12i")': 13,
    '=IMARGUMENT("3+4i")': about('0.92729522'),
    '=IMCONJUGATE("3+4i")': '3-4i',
    '=IMSUM("3+4i",{"5-3i",1})': '9+i',
    '=IMSUM("i","j")': '#VALUE!',
    '=IMSUB("13+4i","5+3i")': '8+i',
    '=IMPRODUCT("3+4i","5-3i")': '27+11i',
    '=IMDIV("-238+240i","10+24i")': '5+12i',
    '=IMDIV(1,0)': '#NUM!',
    '=IMREAL(IMPOWER("2+3i",3))': about('-46.0000000000'),
    '=IMSQRT(0)': '0',
    '=IMLN(0)': '#NUM!',
  });

  // From Python's cmath.
  it.for(
    Object.entries({
      IMCOS: [-6.580663040551157, -7.581552742746545],
      IMCOSH: [-27.034945603074224, -3.851153334811777],
      IMCOT: [-0.004901182394304474, -0.9992669278059017],
      IMCSC: [0.0754898329158637, 0.0648774713706355],
      IMCSCH: [0.03627588962862602, -0.0051744731840193976],
      IMEXP: [-0.018132345070290157, 0.002584703107599785],
      IMLN: [1.6094379124341003, 2.498091544796509],
      IMLOG10: [0.6989700043360187, 1.0849073731942938],
      IMLOG2: [2.321928094887362, 3.603984283364573],
      IMSEC: [-0.06529402785794704, 0.07522496030277323],
      IMSECH: [-0.03625349691586887, 0.005164344607753179],
      IMSIN: [7.61923172032141, -6.5481200409110025],
      IMSINH: [27.016813258003932, 3.853738037919377],
      IMSQRT: [0.7071067811865476, 2.1213203435596424],
      IMTAN: [-0.00490825806749606, 1.000709536067233],
    }),
  )('%s of -4+3i', ([name, parts]) => {
    using s = sheet({ A1: `=${name}("-4+3i")`, A2: '=IMREAL(A1)', A3: '=IMAGINARY(A1)' });
    expect(s.values('A2:A3')).toEqual(parts.map((part) => expect.closeTo(part, 12)));
  });
});

describe('units', () => {
  examples({
    '=CONVERT(68,"F","C")': 20,
    '=CONVERT(100,"C",{"F","K","Reau"})': [212, 373.15, 80],
    '=CONVERT(2.5,"ft",{"sec","FT","kft"})': ['#N/A', '#N/A', '#N/A'],
  });

  // From scipy.constants.
  it.for([
    ['mi', 'km', 1.609344],
    ['ly', 'Pm', 9.460730472581],
    ['pc', 'Pm', 30.85677581491],
    ['survey_mi', 'm', 1609.347218694],
    ['uk_acre', 'm^2', 4046.8564224],
    ['ft3', 'l', 28.316846592],
    ['km2', 'ha', 100],
    ['oz', 'ml', 29.5735295625],
    ['uk_gal', 'L', 4.54609],
    ['barrel', 'm3', 0.158987294928],
    ['lbm', 'kg', 0.45359237],
    ['sg', 'kg', 14.59390293721],
    ['stone', 'kg', 6.35029318],
    ['uk_ton', 'kg', 1016.0469088],
    ['kn', 'km/h', 1.852],
    ['psi', 'kPa', 6.894757293168],
    ['Torr', 'Pa', 133.3223684211],
    ['BTU', 'kJ', 1.05505585262],
    ['kWh', 'kcal', 859.845227859],
    ['HP', 'W', 745.6998715823],
    ['lbf', 'N', 4.44822161526],
    ['Mibyte', 'kbit', 8388.608],
  ] as const)('%s in %s', ([from, to, size]) => {
    using s = sheet({ A1: `=CONVERT(1,"${from}","${to}")` });
    expect(Number(s.value('A1')) / size).toBeCloseTo(1, 11);
  });
});
