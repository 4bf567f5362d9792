/** Cursors over the lines of a file that hold data, each split into fields. */
import { counted, FileFault } from '../../platform/file-faults.ts';
import type { Layout } from '../../workbook/files/csv/dialect.ts';
import { RecordSplitter } from '../../workbook/files/csv/records.ts';
import { MAX_IDLE_LINES, MAX_LINE_LENGTH } from './limits.ts';

const SPACE = 0x20;
const HASH = 0x23;
const MINUS = 0x2d;
const ZERO = 0x30;
/** A double holds any 15 digits. */
const MAX_DIGITS = 15;

export const COMMENT = /^\s*(?:[#%]|\/\/)/;

export const faultAt = (line: number, clause: string): FileFault => new FileFault(`line ${counted(line)} ${clause}`);

/** The value of plain digits, with or without a minus, or else NaN. Most fields of most files are read by this alone. */
function integerIn(text: string, start: number, end: number): number {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  const digits = end - first;
  if (digits < 1 || digits > MAX_DIGITS || (digits > 1 && text.charCodeAt(first) === ZERO)) return NaN;
  let value = 0;
  for (let at = first; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    value = 10 * value + digit;
  }
  return first === start ? value : 0 - value;
}

export abstract class Rows {
  /** From 1. */
  line = 0;
  /** How many fields there are, up to the last that is not empty. */
  length = 0;

  /** How many fields there are, empty ones included. */
  get width(): number {
    return this.length;
  }

  /** Empty past the end of the row. */
  abstract text(field: number): string;
  /** NaN unless the field is an integer in its shortest spelling. */
  abstract integer(field: number): number;
  /** Moves to the next line, and gives a comment no length. */
  protected abstract advance(): boolean;

  next(): boolean {
    for (let idle = 0; this.advance(); idle++) {
      if (this.length > 0) return true;
      if (idle > MAX_IDLE_LINES) throw this.fault(`follows more than ${counted(MAX_IDLE_LINES)} lines with no data`);
    }
    return false;
  }

  texts(): string[] {
    return Array.from({ length: this.length }, (_, field) => this.text(field));
  }

  fault(clause: string): FileFault {
    return faultAt(this.line, clause);
  }
}

/** Fields between runs of spaces and tabs. It makes no string for a field that is read as an integer. */
export class SpacedRows extends Rows {
  readonly #pieces: Iterator<string, undefined>;
  /** The start and end of each field. */
  readonly #bounds: number[] = [];
  #text = '';
  #at = 0;

  constructor(pieces: Iterator<string, undefined>) {
    super();
    this.#pieces = pieces;
  }

  text(field: number): string {
    return field < this.length ? this.#text.slice(this.#bounds[2 * field], this.#bounds[2 * field + 1]) : '';
  }

  integer(field: number): number {
    return field < this.length ? integerIn(this.#text, this.#bounds[2 * field]!, this.#bounds[2 * field + 1]!) : NaN;
  }

  protected advance(): boolean {
    this.line++;
    const end = this.#lineEnd();
    if (end < 0) return false;
    const [text, bounds] = [this.#text, this.#bounds];
    let count = 0;
    for (let at = this.#at; at < end; at++) {
      if (isSpace(text.charCodeAt(at))) continue;
      if (text.charCodeAt(at) === HASH && isSpace(text.charCodeAt(at + 1))) break;
      bounds[count++] = at;
      while (!isSpace(text.charCodeAt(at))) at++;
      bounds[count++] = at;
    }
    this.#at = end + 1;
    this.length = count / 2;
    if (count > 0 && text.charCodeAt(bounds[0]!) < ZERO && COMMENT.test(this.text(0))) this.length = 0;
    return true;
  }

  /** Reads on until the text holds a whole line. -1 at the end of the file. */
  #lineEnd(): number {
    const end = this.#text.indexOf('\n', this.#at);
    if (end >= 0) return end;
    let text = this.#text.slice(this.#at);
    for (let piece = ''; !piece.includes('\n'); text += piece) {
      if (text.length > MAX_LINE_LENGTH) throw this.fault(`is longer than ${counted(MAX_LINE_LENGTH)} characters`);
      const { done, value } = this.#pieces.next();
      if (done) return -1;
      piece = value;
    }
    [this.#text, this.#at] = [text, 0];
    return text.indexOf('\n');
  }
}

/** Web pages indent with no-break spaces. */
const isSpace = (code: number): boolean => code <= SPACE || code === 0xa0;

/** Fields as a spreadsheet saves them. */
export class DelimitedRows extends Rows {
  readonly #records: Iterator<string[], undefined>;
  readonly #hasPreamble: boolean;
  #fields: string[] = [];
  #nextLine = 1;

  constructor(pieces: IteratorObject<string, undefined>, layout: Layout) {
    super();
    this.#hasPreamble = layout.preamble > 0;
    this.#records = recordsOf(pieces, new RecordSplitter(layout));
  }

  override get width(): number {
    return this.#fields.length;
  }

  text(field: number): string {
    return this.#fields[field]?.trim() ?? '';
  }

  integer(field: number): number {
    const text = this.text(field);
    return integerIn(text, 0, text.length);
  }

  protected advance(): boolean {
    const { done, value } = this.#records.next();
    if (done) return false;
    this.#fields = value;
    this.line = this.#nextLine++;
    for (const field of value) if (field.includes('\n')) this.#nextLine += field.split('\n').length - 1;
    const isSkipped = COMMENT.test(value[0]!) || (this.#hasPreamble && this.line === 1);
    this.length = isSkipped ? 0 : value.length;
    while (this.length > 0 && this.text(this.length - 1) === '') this.length--;
    return true;
  }
}

function* recordsOf(pieces: Iterable<string>, splitter: RecordSplitter): Generator<string[], undefined> {
  for (const piece of pieces) yield* splitter.split(piece, false);
  yield* splitter.split('', true);
}
