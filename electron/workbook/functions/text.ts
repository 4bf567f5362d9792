/** Joining, cutting and searching text. Lengths and places count UTF-16 code units, as Excel's do. */
import { MAX_TEXT_LENGTH } from '../../api/workbook.ts';
import type { Scope } from '../reference/scope.ts';
import { toBoolean, toNumber, toText } from '../values/coercion.ts';
import { VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { toInteger, toTextOrError as text, valuesIn, type Operands } from './arguments.ts';
import { MAX_ARGUMENTS, define, typed, type Family, type FunctionDefinition, type Reader } from './definition.ts';
import { wildcardIndex } from './wildcards.ts';

const atLeast =
  (least: number): Reader<number> =>
  (value) => {
    const number = toNumber(value);
    return isError(number) ? number : number < least ? VALUE : Math.trunc(number);
  };
const count = atLeast(0);
const place = atLeast(1);

/** The separators are used in turn. */
function join(scope: Scope, operands: Operands, separators: readonly string[], skipsEmpty: boolean): Scalar {
  const keepsEmpty = !skipsEmpty && separators.some(Boolean);
  let joined = '';
  let parts = 0;
  for (const operand of operands) {
    for (const value of valuesIn(scope, operand, (repeated) => keepsEmpty || (repeated ?? '') !== '')) {
      if (isError(value)) return value;
      const part = toText(value);
      if (part === '' && !keepsEmpty) continue;
      joined += parts === 0 ? part : separators[(parts - 1) % separators.length]! + part;
      parts++;
      if (joined.length > MAX_TEXT_LENGTH) return VALUE;
    }
  }
  return joined;
}

const finder = (indexOf: (wanted: string, within: string, from: number) => number): FunctionDefinition =>
  typed([text, text, toInteger], 2, (_, wanted, within, start = 1) => {
    const index = start < 1 || start > within.length + 1 ? -1 : indexOf(wanted, within, start - 1);
    return index < 0 ? VALUE : index + 1;
  });

function substitute(within: string, old: string, replacement: string, occurrence?: number): string | CellError {
  const parts = old === '' ? [within] : within.split(old);
  if (occurrence === undefined) {
    const length = within.length + (parts.length - 1) * (replacement.length - old.length);
    return length > MAX_TEXT_LENGTH ? VALUE : parts.join(replacement);
  }
  if (occurrence >= parts.length) return within;
  return parts.slice(0, occurrence).join(old) + replacement + parts.slice(occurrence).join(old);
}

/** Excel changes case letter for letter, so ß has no capital. */
const upper = (original: string): string =>
  original.replace(/\p{Ll}/gu, (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  );

const byCharacter: Family = {
  CONCAT: define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) => join(scope, operands, [''], true)),
  CONCATENATE: typed(Array<Reader<string>>(MAX_ARGUMENTS).fill(text), 1, (_, ...parts) => parts.join('')),
  TEXTJOIN: define({ parameters: ['array', 'value', 'array'], repeats: 1 }, (scope, separator, skips, ...operands) => {
    const separators = [...valuesIn(scope, separator, () => false)].map(text);
    const skipsEmpty = skips === undefined || toBoolean(skips);
    const error = separators.find(isError);
    if (error) return error;
    return isError(skipsEmpty) ? skipsEmpty : join(scope, operands, separators as string[], skipsEmpty);
  }),
  REPT: typed([text, count], 2, (_, part, times) =>
    part.length * times > MAX_TEXT_LENGTH ? VALUE : part.repeat(times),
  ),

  LEN: typed([text], 1, (_, whole) => whole.length),
  LEFT: typed([text, count], 1, (_, whole, length = 1) => whole.slice(0, length)),
  RIGHT: typed([text, count], 1, (_, whole, length = 1) => whole.slice(Math.max(whole.length - length, 0))),
  MID: typed([text, place, count], 3, (_, whole, start, length) => whole.slice(start - 1, start - 1 + length)),
  TRIM: typed([text], 1, (_, whole) => whole.split(' ').filter(Boolean).join(' ')),

  EXACT: typed([text, text], 2, (_, a, b) => a === b),
  FIND: finder((wanted, within, from) => within.indexOf(wanted, from)),
  SEARCH: finder(wildcardIndex),
  REPLACE: typed(
    [text, place, count, text],
    4,
    (_, whole, start, length, replacement) => whole.slice(0, start - 1) + replacement + whole.slice(start - 1 + length),
  ),
  SUBSTITUTE: typed([text, text, text, place], 3, (_, ...operands) => substitute(...operands)),

  LOWER: typed([text], 1, (_, whole) => whole.toLowerCase()),
  UPPER: typed([text], 1, (_, whole) => upper(whole)),
  PROPER: typed([text], 1, (_, whole) => whole.toLowerCase().replace(/(?<![\p{L}\p{M}])\p{L}/gu, upper)),
};

/** As in an Excel that is not set to a double-byte language, a character counts as one byte. */
const byByte: Family = Object.fromEntries(
  ['FIND', 'LEFT', 'LEN', 'MID', 'REPLACE', 'RIGHT', 'SEARCH'].map((name) => [`${name}B`, byCharacter[name]!]),
);

export const texts: Family = { ...byCharacter, ...byByte };
