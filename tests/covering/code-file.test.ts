import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { axesIn, axesText } from '../../electron/api/covering-job.ts';
import { cell, pointsOf } from '../../electron/api/covering.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { codeLines, readCode } from '../../electron/covering/code-file.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const read = (content: string | Uint8Array, axes = [12, 3, 2], rest = {}) =>
  readCode(Buffer.from(content), 'code.txt', cell.parse({ axes, radius: 1, ...rest }));

it.each([
  ['digits', 'b21\n010\n'],
  ['capitals, comments and blank lines', '# two words\n\n  B21 # the last\n010'],
  ['spaces', '11 2 1\n0\t1  0\n'],
  ['commas, with Windows line ends and a mark', '\ufeff11,2,1\r\n0, 1, 0\r\n'],
  ['a spreadsheet', 'sep=;\r"# a, b";;;\r"11";"2";"1";\r;;;\r0;1;0;\r'],
  ['tuples', '[(11, 2, 1),\n (0, 1, 0)]\n'],
  ['floats', '1.100000e+01 2.0 1\n0E+00 1 0\n'],
  ['an exported result', '{"words": 2, "code": [[11, 2, 1], [0, 1, 0]]}'],
  ['UTF-16', Buffer.from('\ufeffb21\n010\n', 'utf16le')],
])('reads %s', (_, content) => {
  expect(read(content)).toEqual({ words: Float64Array.of(2, 71), notes: [] });
});

it.each([
  ['000\r\n\r\n# c\r\n030', 'line 4 has "3" on axis 2, where a digit from 0 to 2 is expected'],
  ['c00', 'line 1 has "c" on axis 1, where a digit from 0 to 11 is expected'],
  ['000\r-1 0 0', 'line 2 has "-1" on axis 1'],
  ['0 1.5 0', 'line 1 has "1.5" on axis 2'],
  ['0,,0', 'line 1 has "" on axis 2'],
  ['#N/A,0,0', 'line 1 has "#N/A" on axis 1'],
  ['My code\n000', 'line 1 has "My", which is no digit'],
  ['0?0', 'line 1 has "?" on axis 2'],
  ['000\n1', 'line 2 has 1 digit where a word has 3 digits'],
  ['0 0 0 0', 'line 1 has 4 digits where a word has 3 digits'],
  ['0'.repeat(5000), 'line 1 is too long'],
  ['{"code": [[0, 0, 0], [0, 0, 2]]}', 'word 2 has "2" on axis 3'],
  ['{"words": 3}', 'it is not JSON with a "code"'],
  ['\x01\x02\x03\x04\x05\x06', 'it holds binary data'],
])('names the place of a fault (%#)', (content, cause) => {
  expect(() => read(content)).toThrow(`Cannot open code.txt: ${cause}`);
});

it('counts a repeated word once where that cannot change the verdict, and refuses it elsewhere', () => {
  const content = '000\n010\n0 1 0\n';
  expect(read(content)).toEqual({
    words: Float64Array.of(0, 2),
    notes: ['Each word is counted once, though line 3 repeats line 2.'],
  });
  for (const rest of [{ goal: 'packing' }, { multiplicity: 2 }]) {
    expect(() => read(content, undefined, rest)).toThrow('line 3 repeats line 2, and no word may be used twice');
  }
});

it('reads back the words and the axes that it writes', () => {
  const axes = fc.array(fc.constantFrom(2, 3, 10, 11, 22, 36, 37, 200), { minLength: 1, maxLength: 5 });
  const property = fc.property(axes, fc.array(fc.maxSafeNat()), (axes, numbers) => {
    const words = Float64Array.from(new Set(numbers.map((number) => number % pointsOf(axes)))).sort();
    expect(read([...codeLines(words, axes, ['a comment'])].join(''), axes).words).toEqual(words);
    expect(axesIn(axesText(axes))).toEqual({ value: axes });
  });
  fc.assert(property, RUNS);
});

it('answers anything with points of the space or a refusal on one line', () => {
  const pieces = fc.constantFrom(...'0 1 2 b z , ; # " ( { } - . e+9 é \n \r \t \0'.split(' '), ' ', '010\n');
  const content = fc.oneof(
    fc.uint8Array(),
    fc.array(pieces).map((all) => all.join('')),
  );
  const property = fc.property(content, (content) => {
    let words: Float64Array;
    try {
      ({ words } = read(content));
    } catch (error) {
      return error instanceof Refusal && /^Cannot open code\.txt: .*\.$/.test(error.message);
    }
    return words.every((word, at) => Number.isInteger(word) && word < 72 && word > (words[at - 1] ?? -1));
  });
  fc.assert(property, RUNS);
});
