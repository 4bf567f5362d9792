/** Code files: one word a line, as base-36 digits or as separated integers. A `#` starts a comment. */
import { z } from 'zod';
import type { Cell } from '../api/covering.ts';
import { FileFault, counted, quoted, refusalFor } from '../platform/file-faults.ts';
import { readWhole } from '../platform/whole-file.ts';
import { encodingOf } from '../workbook/files/csv/encoding.ts';
import { digitsOf, indexOf } from './verifier/points.ts';

const MAX_BYTES = 256 * 2 ** 20;
const MAX_WORDS = 2 ** 24;
/** Without its comment. */
const MAX_LINE_LENGTH = 2000;
const BASE = 36;

/** As spreadsheets and NumPy print whole numbers too. */
const NUMBER = /^\d+(\.0*|(\.\d+)?e\+\d+)?$/i;
/** A spreadsheet's error value is no comment, and Excel's line that names the separator is one. */
const COMMENT = /#(?!N\/A|DIV\/0!|NAME\?|(?:NUM|REF|VALUE)!)|^sep=/;

const exported = z.object({ code: z.array(z.array(z.number())) });

export interface Code {
  /** Indices of different points, in rising order. */
  readonly words: Float64Array;
  readonly notes: readonly string[];
}

/** A word as it is written. Its place is worked out only for a message. */
type Entry = readonly [fields: readonly string[], place: () => string];

export const loadCodeBytes = (path: string): Promise<Buffer> => readWhole(path, MAX_BYTES);

function lineNumberAt(text: string, offset: number): number {
  let number = 1;
  for (let at = 0; at < offset; at++) if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) number++;
  return number;
}

function* lines(text: string, axisCount: number): Generator<Entry> {
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const place = (): string => `line ${counted(lineNumberAt(text, index))}`;
    const [content = ''] = line.split(COMMENT, 1);
    if (content.length > MAX_LINE_LENGTH) throw new FileFault(`${place()} is too long to be a word`);
    // A spreadsheet adds quotes and empty cells, and a program prints brackets.
    const word = content.replace(/["'()[\]]/g, ' ').replace(/^[\s,;]+|[\s,;]+$/g, '');
    if (word === '') continue;
    const fields = word.split(/\s*[,;]\s*|\s+/);
    yield [fields.length === 1 && axisCount > 1 ? Array.from(word) : fields, place];
  }
}

function* result(text: string): Generator<Entry> {
  let code: number[][];
  try {
    ({ code } = exported.parse(JSON.parse(text)));
  } catch {
    throw new FileFault('it is not JSON with a "code" that lists the digits of each word');
  }
  for (const [index, word] of code.entries()) yield [word.map(String), () => `word ${counted(index + 1)}`];
}

function indexIn([fields, place]: Entry, axes: readonly number[]): number {
  const digits = fields.map((field) =>
    /^[\da-z]$/i.test(field) ? parseInt(field, BASE) : NUMBER.test(field) ? Number(field) : NaN,
  );
  if (digits.length !== axes.length) {
    const stray = fields.find((_, at) => !Number.isInteger(digits[at]));
    if (stray !== undefined) throw new FileFault(`${place()} has ${quoted(stray)}, which is no digit`);
    const [has, wanted] = [digits.length, axes.length].map((count) => `${count} digit${count === 1 ? '' : 's'}`);
    throw new FileFault(`${place()} has ${has!} where a word has ${wanted!}`);
  }
  const axis = digits.findIndex((digit, at) => !Number.isInteger(digit) || digit >= axes[at]!);
  if (axis < 0) return indexOf(digits, axes);
  throw new FileFault(
    `${place()} has ${quoted(fields[axis]!)} on axis ${axis + 1}, where a digit from 0 to ${axes[axis]! - 1} is expected`,
  );
}

function codeIn(entries: () => Generator<Entry>, { axes, goal, multiplicity }: Cell): Code {
  const words = new Set<number>();
  const repeats = { count: 0, first: '' };
  for (const entry of entries()) {
    const word = indexIn(entry, axes);
    if (words.has(word) && repeats.count++ === 0) {
      const [, earlier] = entries().find((other) => indexIn(other, axes) === word)!;
      repeats.first = `${entry[1]()} repeats ${earlier()}`;
      // Only for a plain covering does it not matter whether the word was meant to count twice.
      if (goal === 'packing' || multiplicity > 1)
        throw new FileFault(`${repeats.first}, and no word may be used twice`);
    }
    if (words.size + repeats.count >= MAX_WORDS) {
      throw new FileFault(`it has more than the limit of ${counted(MAX_WORDS)} words`);
    }
    words.add(word);
  }
  const others = repeats.count > 1 ? `, the first of ${counted(repeats.count)} repeats` : '';
  const notes = repeats.count > 0 ? [`Each word is counted once, though ${repeats.first}${others}.`] : [];
  return { words: Float64Array.from(words).sort(), notes };
}

/** It also takes a result that was exported as JSON. */
export function readCode(bytes: Uint8Array, name: string, cell: Cell): Code {
  try {
    const encoding = encodingOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    const text = new TextDecoder(encoding).decode(bytes);
    return codeIn(() => (/^\s*\{/.test(text) ? result(text) : lines(text, cell.axes.length)), cell);
  } catch (error) {
    throw refusalFor('open', name, error);
  }
}

/** In base-36 digits where every axis has few enough values. */
export const wordText = (digits: readonly number[], axes: readonly number[]): string =>
  axes.length > 1 && axes.every((size) => size <= BASE)
    ? digits.map((digit) => digit.toString(BASE)).join('')
    : digits.join(' ');

export function* codeLines(
  words: Float64Array,
  axes: readonly number[],
  comments: readonly string[],
): Generator<string> {
  for (const comment of comments) yield `# ${comment}\n`;
  for (const word of words) yield `${wordText(digitsOf(word, axes), axes)}\n`;
}
