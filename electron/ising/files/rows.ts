/** Cursors over the lines of a file that hold data, each split into fields. */
import { counted, FileFault } from '../../platform/file-faults.ts';
import { LITTER } from '../../workbook/files/csv/reader.ts';
import { RecordSplitter, type Dialect } from '../../workbook/files/csv/records.ts';
import { MAX_IDLE_LINES, MAX_LINE_LENGTH } from './limits.ts';

const LF = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const MINUS = 0x2d;
const ZERO = 0x30;
/** A double holds any 15 digits. */
const MAX_DIGITS = 15;

/** What a spreadsheet saves for a formula that failed. */
export const CELL_ERROR = /^#(?:N\/A|[A-Z/0]+[!?])/;

/** Three backticks fence what was copied from a page or a chat. */
export const isComment = (start: string): boolean => /^\s*(?:[#%]|\/\/|```)/.test(start) && !CELL_ERROR.test(start);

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

/** Web pages indent with no-break spaces, and joined files keep their byte-order marks. */
const isSpace = (code: number): boolean => code <= SPACE || code === 0xa0 || code === 0xfeff;

/** Fields between runs of spaces and tabs. It makes no string for a field that is read as an integer. */
export class SpacedRows extends Rows {
  readonly #blocks: Iterator<string, undefined>;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #integers: number[] = [];
  #text = '';
  #at = 0;

  constructor(pieces: Iterable<string>) {
    super();
    this.#blocks = wholeLines(pieces, () => this.line + 1);
  }

  text(field: number): string {
    return field < this.length ? this.#text.slice(this.#starts[field], this.#ends[field]) : '';
  }

  integer(field: number): number {
    return field < this.length ? this.#integers[field]! : NaN;
  }

  protected advance(): boolean {
    if (this.#at === this.#text.length) {
      const { done, value } = this.#blocks.next();
      if (done) return false;
      [this.#text, this.#at] = [value, 0];
    }
    const text = this.#text;
    let at = this.#at;
    let count = 0;
    for (let code = text.charCodeAt(at); code !== LF; code = text.charCodeAt(at)) {
      if (isSpace(code)) {
        at++;
      } else if (code === HASH && isSpace(text.charCodeAt(at + 1))) {
        at = text.indexOf('\n', at);
      } else {
        const start = at++;
        while (!isSpace(text.charCodeAt(at))) at++;
        this.#starts[count] = start;
        this.#ends[count] = at;
        this.#integers[count++] = integerIn(text, start, at);
      }
    }
    this.#at = at + 1;
    this.line++;
    this.length = count;
    if (Number.isNaN(this.integer(0)) && isComment(this.text(0))) this.length = 0;
    return true;
  }
}

/** Fields as a spreadsheet saves them. */
export class DelimitedRows extends Rows {
  readonly #blocks: Iterator<string, undefined>;
  readonly #splitter: RecordSplitter;
  #records: string[][] = [];
  #taken = 0;
  #fields: string[] = [];
  #nextLine = 1;
  /** Only a quoted field can hold a line break. */
  #hasQuotes = false;

  constructor(pieces: Iterable<string>, dialect: Dialect) {
    super();
    this.#blocks = wholeLines(pieces, () => this.#nextLine);
    this.#splitter = new RecordSplitter(dialect);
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
    while (this.#taken === this.#records.length) {
      const { done, value = '' } = this.#blocks.next();
      [this.#records, this.#taken] = [this.#splitter.split(value.replace(LITTER, ''), done === true), 0];
      this.#hasQuotes ||= value.includes('"');
      if (done && this.#records.length === 0) return false;
    }
    const fields = (this.#fields = this.#records[this.#taken++]!);
    this.line = this.#nextLine++;
    if (this.#hasQuotes)
      for (const field of fields) if (field.includes('\n')) this.#nextLine += field.split('\n').length - 1;
    const isSkipped = isComment(fields[0]!) || (this.line === 1 && fields[0]!.startsWith('sep='));
    this.length = isSkipped ? 0 : fields.length;
    while (this.length > 0 && this.text(this.length - 1) === '') this.length--;
    return true;
  }
}

/** The text in blocks that each end with a line. */
function* wholeLines(pieces: Iterable<string>, nextLine: () => number): Generator<string, undefined> {
  let unfinished = '';
  for (const piece of pieces) {
    const end = piece.lastIndexOf('\n') + 1;
    if (end > 0) {
      // Unlike +, join gives a flat string, which is much the quicker to scan.
      yield [unfinished, piece.slice(0, end)].join('');
      unfinished = '';
    }
    unfinished += piece.slice(end);
    if (unfinished.length > MAX_LINE_LENGTH)
      throw faultAt(nextLine(), `is longer than ${counted(MAX_LINE_LENGTH)} characters`);
  }
}
