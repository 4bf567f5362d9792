/**
 * Values as 8 bytes each: a finite double, or a NaN whose payload is a kind, a spelling and an id. The layout is that
 * of native/sheet/semantics/value.hpp. JavaScript may rewrite a NaN that it loads, so boxes are only handled as words.
 */
import { CellError, isError, type Scalar } from './scalar.ts';

export const Kind = { Blank: 1, Boolean: 2, Error: 3, PlainText: 5, NumericText: 6, SpecialText: 7 } as const;
export const MAX_SPELLINGS = 2 ** 16;

export const highWord = (kind: number, spelling = 0): number => 0x7ff80000 | (kind << 16) | spelling;
const BLANK = highWord(Kind.Blank);
const isText = (high: number): boolean => high >= highWord(Kind.PlainText) && high < 2 ** 31;

/** How boxes name their texts. */
export interface TextTable {
  box(text: string, words: Uint32Array, at: number): void;
  /** Undefined if there is no such text. */
  text(id: number, spelling: number): string | undefined;
}

/** The texts of one stored block of values, numbered as they come. */
export class TextList implements TextTable {
  readonly texts: string[];
  readonly #ids = new Map<string, number>();

  constructor(texts: string[] = []) {
    this.texts = texts;
  }

  box(text: string, words: Uint32Array, at: number): void {
    if (!this.#ids.has(text)) this.#ids.set(text, this.texts.push(text) - 1);
    words[at] = this.#ids.get(text)!;
    words[at + 1] = highWord(Kind.PlainText);
  }

  text(id: number): string | undefined {
    return this.texts[id];
  }
}

/** An array of boxed values. */
export class Boxes {
  readonly doubles: Float64Array;
  #wordView: Uint32Array | undefined;
  readonly #texts: TextTable;

  constructor(texts: TextTable, doubles: Float64Array | number) {
    this.doubles = typeof doubles === 'number' ? new Float64Array(doubles) : doubles;
    this.#texts = texts;
  }

  /** The low and high word of each value. Making it costs more than reading a row of numbers does. */
  get words(): Uint32Array {
    return (this.#wordView ??= new Uint32Array(this.doubles.buffer, this.doubles.byteOffset, 2 * this.doubles.length));
  }

  static of(texts: TextTable, values: readonly Scalar[]): Boxes {
    const boxes = new Boxes(texts, values.length);
    values.forEach((value, index) => {
      boxes.set(index, value);
    });
    return boxes;
  }

  get length(): number {
    return this.doubles.length;
  }

  get(index: number): Scalar {
    const number = this.doubles[index]!;
    if (Number.isFinite(number)) return number + 0;
    const id = this.words[2 * index]!;
    const high = this.words[2 * index + 1]!;
    if (high === BLANK) return null;
    if (high === highWord(Kind.Boolean)) return id !== 0;
    const value = isText(high)
      ? this.#texts.text(id, high & 0xffff)
      : high === highWord(Kind.Error) && CellError.all[id];
    if (value === undefined || value === false) throw new Error(`Value ${index} of a block is not a value`);
    return value;
  }

  set(index: number, value: Scalar): void {
    if (typeof value === 'number') {
      this.doubles[index] = value + 0;
    } else if (typeof value === 'string') {
      this.#texts.box(value, this.words, 2 * index);
    } else {
      this.words[2 * index] = isError(value) ? value.index : Number(value);
      this.words[2 * index + 1] = value === null ? BLANK : highWord(isError(value) ? Kind.Error : Kind.Boolean);
    }
  }

  isBlank(index: number): boolean {
    return this.words[2 * index + 1] === BLANK;
  }

  isText(index: number): boolean {
    return isText(this.words[2 * index + 1]!);
  }

  /** Sets the flag of each text id here. */
  markTexts(flags: Uint8Array): void {
    for (let at = 0; at < this.words.length; at += 2) if (isText(this.words[at + 1]!)) flags[this.words[at]!] = 1;
  }

  /** Shares this array's memory. */
  view(start: number, end: number): Boxes {
    return new Boxes(this.#texts, this.doubles.subarray(start, end));
  }

  /** A copy of the values at the places. */
  gathered(places: Uint32Array): Boxes {
    const copy = new Boxes(this.#texts, places.length);
    const [from, to] = [this.words, copy.words];
    for (let i = 0; i < places.length; i++) {
      to[2 * i] = from[2 * places[i]!]!;
      to[2 * i + 1] = from[2 * places[i]! + 1]!;
    }
    return copy;
  }

  /** Fills it with the pattern, over and over. Both must name their texts alike. */
  tile(pattern: Boxes): void {
    this.doubles.set(pattern.doubles);
    for (let done = pattern.length; done < this.length; done *= 2) this.doubles.copyWithin(done, 0, done);
  }

  /** A copy that is cut short, or padded with zeros. */
  resized(length: number): Boxes {
    const copy = new Boxes(this.#texts, length);
    copy.doubles.set(this.doubles.subarray(0, length));
    return copy;
  }

  /** A copy whose texts are named by another table. */
  copyFor(texts: TextTable): Boxes {
    const copy = new Boxes(texts, this.doubles.slice());
    for (let index = 0; index < this.length; index++) {
      const number = this.doubles[index]!;
      if (number === 0 || !Number.isFinite(number)) copy.set(index, this.get(index));
    }
    return copy;
  }
}
