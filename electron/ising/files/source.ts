/** A model file as its reader sees it: rows of fields, the numbers in them, and notes for the user. */
import type { Sense } from '../../api/ising.ts';
import type { ModelFormat, Problem } from '../../api/model-files.ts';
import { counted, quoted } from '../../platform/file-faults.ts';
import { Conventions, type GivenConventions } from '../../workbook/files/csv/conventions.ts';
import type { Layout } from '../../workbook/files/csv/dialect.ts';
import { readNumber } from '../../workbook/files/csv/numbers.ts';
import type { Model } from '../model.ts';
import { MAX_WEIGHT } from './limits.ts';
import { CELL_ERROR, DelimitedRows, SpacedRows, type Rows } from './rows.ts';
import type { ModelText } from './text.ts';

export interface ReadOptions extends Pick<GivenConventions, 'decimalMark'> {
  /** Worked out from the content and the name if absent. */
  readonly format?: ModelFormat;
  /** What an edge list, a matrix or a COO file with no vartype stands for. */
  readonly problem?: Problem;
  /** By default a cut is maximised and an energy minimised. */
  readonly sense?: Sense;
  readonly onProgress?: (fraction: number) => void;
}

/** What a reader found. */
export interface Reading {
  readonly format: ModelFormat;
  readonly model: Model;
  /** A clause on why this format or problem was chosen, where the file could mean another. */
  readonly grounds?: string;
}

/** As programs print them. Fortran writes its exponents with a D. */
const PRINTED_NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[ed][-+]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2}\.\d{3}$/;
/** No comma between thousands is followed by so many digits. */
const DECIMAL_COMMA = /^[-+]?\d+,(?:\d\d?|\d{4,})$/;
const NOT_FINITE = /^[-+]?(?:nan|n\/?a|inf|infinity)$/i;
const MAX_NUMBER_LENGTH = 400;
/** Three rows of the widest matrix. */
const SAMPLED_FIELDS = 100_000;
const SURVEYED_ROWS = 10_000;

/** True also of NaN and its kind, which must be refused and not taken for a heading. */
export const isNumeric = (text: string): boolean =>
  text.length <= MAX_NUMBER_LENGTH &&
  (PRINTED_NUMBER.test(text) || NOT_FINITE.test(text) || CELL_ERROR.test(text) || readNumber(text) !== undefined);

/** NaN unless the field is a whole number. NumPy prints indices as 1.000e+00. */
export function wholeNumber(rows: Rows, field: number): number {
  const integer = rows.integer(field);
  if (!Number.isNaN(integer)) return integer;
  const text = rows.text(field);
  const number = text.length <= MAX_NUMBER_LENGTH && PRINTED_NUMBER.test(text) ? Number(text) : NaN;
  return Number.isSafeInteger(number) ? number : NaN;
}

export class Source {
  readonly fileName: string;
  readonly text: ModelText;
  readonly options: ReadOptions;
  readonly #layout: Layout | undefined;
  readonly #conventions: Conventions;
  readonly #notes: string[] = [];
  /** Whether `1.234` might be a thousand and more. */
  #doubtsPoints: boolean;

  /** With no layout, fields stand between spaces. */
  constructor(fileName: string, text: ModelText, layout: Layout | undefined, options: ReadOptions) {
    this.fileName = fileName;
    this.text = text;
    this.options = options;
    this.#layout = layout;
    this.#conventions = new Conventions(layout?.delimiter ?? ' ', options);
    this.#doubtsPoints = layout?.delimiter === ';' || options.decimalMark === 'comma';
    if (/\d,\d/.test(text.head)) this.#surveyDecimalMarks();
  }

  get notes(): string[] {
    return [...this.#notes, ...this.#conventions.notes];
  }

  note(...sentences: string[]): void {
    this.#notes.push(...sentences);
  }

  /** A new cursor, before the first row. */
  rows(): Rows {
    return this.#open(this.options.onProgress);
  }

  /** The fields of the first rows. */
  sample(count: number): string[][] {
    const rows = this.#open();
    const sample: string[][] = [];
    for (let seen = 0; sample.length < count && seen < SAMPLED_FIELDS && rows.next(); seen += rows.length)
      sample.push(rows.texts());
    return sample;
  }

  /** Stops counting just past `most`. */
  countRows(most: number): number {
    const rows = this.#open();
    let count = 0;
    while (count <= most && rows.next()) count++;
    return count;
  }

  weight(rows: Rows, field: number): number {
    const integer = rows.integer(field);
    if (!Number.isNaN(integer)) return integer;
    const text = rows.text(field);
    if (text === '') throw rows.fault('has no weight');
    const weight = text.length <= MAX_NUMBER_LENGTH ? this.#number(text, rows.line, field) : NaN;
    if (Number.isNaN(weight)) throw rows.fault(`has ${quoted(text)} where a finite number is expected`);
    if (Math.abs(weight) > MAX_WEIGHT)
      throw rows.fault(`has ${quoted(text)}, which is past the limit of ${MAX_WEIGHT}`);
    if (Math.abs(weight) > Number.MAX_SAFE_INTEGER && /^[-+]?\d+$/.test(text) && BigInt(text) !== BigInt(weight))
      throw rows.fault(`has ${quoted(text)}, which has too many digits to be held exactly`);
    return weight + 0;
  }

  /** Gives the index counted from 0, in a file that counts `count` things from `first`. */
  index(rows: Rows, field: number, first: number, count: number): number {
    const index = wholeNumber(rows, field) - first;
    if (index >= 0 && index < count) return index;
    const range = count === Infinity ? `of ${first} or more` : `from ${first} to ${counted(first + count - 1)}`;
    throw rows.fault(`has ${quoted(rows.text(field))} where an index ${range} is expected`);
  }

  #open(onProgress?: ReadOptions['onProgress']): Rows {
    const pieces = this.text.pieces(onProgress);
    return this.#layout ? new DelimitedRows(pieces, this.#layout) : new SpacedRows(pieces);
  }

  #number(text: string, line: number, field: number): number {
    if (PRINTED_NUMBER.test(text) && !(this.#doubtsPoints && MAYBE_THOUSANDS.test(text))) {
      const number = Number(text);
      return Number.isNaN(number) ? Number(text.replace(/d/i, 'e')) : number;
    }
    if (DECIMAL_COMMA.test(text) && this.#layout?.delimiter !== ',') return Number(text.replace(',', '.'));
    const value = readNumber(text) && this.#conventions.read(line - 1, field, text).value;
    return typeof value === 'number' ? value : NaN;
  }

  #surveyDecimalMarks(): void {
    for (const fields of this.sample(SURVEYED_ROWS)) {
      for (const [field, text] of fields.entries()) {
        if (!/\d[.,]\d/.test(text) || !isNumeric(text)) continue;
        this.#conventions.survey(field, text);
        if (text.includes(',') && !this.options.decimalMark) this.#doubtsPoints = true;
      }
    }
  }
}
