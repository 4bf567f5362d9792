import type { Descriptions } from './signature.ts';

export const ENGINEERING: Descriptions = {
  Numerals: {
    'ARABIC(text)': 'The number that a Roman numeral stands for.',
    'BASE(number, radix, [least_length])': 'A number written in a base from 2 to 36.',
    'BIN2DEC(binary)': 'A binary numeral as a number.',
    'BIN2HEX(binary, [places])': 'A binary numeral in hexadecimal.',
    'BIN2OCT(binary, [places])': 'A binary numeral in octal.',
    'DEC2BIN(number, [places])': 'A number in binary.',
    'DEC2HEX(number, [places])': 'A number in hexadecimal.',
    'DEC2OCT(number, [places])': 'A number in octal.',
    'DECIMAL(text, radix)': 'Reads a numeral in a base from 2 to 36.',
    'HEX2BIN(hexadecimal, [places])': 'A hexadecimal numeral in binary.',
    'HEX2DEC(hexadecimal)': 'A hexadecimal numeral as a number.',
    'HEX2OCT(hexadecimal, [places])': 'A hexadecimal numeral in octal.',
    'OCT2BIN(octal, [places])': 'An octal numeral in binary.',
    'OCT2DEC(octal)': 'An octal numeral as a number.',
    'OCT2HEX(octal, [places])': 'An octal numeral in hexadecimal.',
    'ROMAN(number, [form])': 'A number as a Roman numeral, in a form from classic 0 to shortest 4.',
  },
  Bits: {
    'BITAND(first, second)': 'The bits that are set in both numbers.',
    'BITLSHIFT(number, places)': 'Shifts bits to the left.',
    'BITOR(first, second)': 'The bits that are set in either number.',
    'BITRSHIFT(number, places)': 'Shifts bits to the right.',
    'BITXOR(first, second)': 'The bits that are set in just one of two numbers.',
    'DELTA(first, [second])': '1 if two numbers are equal, and otherwise 0.',
    'GESTEP(number, [step])': '1 if a number reaches a step, and otherwise 0.',
  },
  'Special functions': {
    'ERF(from, [to])': 'The error function, or its rise between two points.',
    'ERF.PRECISE(x)': 'The error function.',
    'ERFC(x)': 'One minus the error function.',
    'ERFC.PRECISE(x)': 'One minus the error function.',
    'GAMMA(x)': 'The gamma function.',
    'GAMMALN.PRECISE(x)': 'The natural logarithm of the gamma function.',
  },
};
