/**
 * Splits text into records and fields: RFC 4180, and what people's files do besides. Any kind of line end may end a
 * record, spaces may stand around a quoted field, and a quote that does not enclose a whole field is an ordinary
 * character.
 */
import { counted, FileFault } from '../../../platform/file-faults.ts';

export interface Dialect {
  readonly delimiter: string;
  /** Whether a space follows each delimiter for looks, and is no part of the field. */
  readonly padded: boolean;
}

const QUOTE = 0x22;
const SPACE = 0x20;
const CR = 0x0d;
const LF = 0x0a;

const MAX_RECORD_LENGTH = 8 << 20;

/** A record that is left unfinished at this length is scanned again only once it has doubled. */
const LONG_RECORD_LENGTH = 1 << 16;

/** What a scan gives when the text so far is not enough to tell. */
const INCOMPLETE = -1;

export class RecordSplitter {
  readonly #delimiter: number;
  readonly #padded: boolean;
  #pending = '';
  #nextScanAt = 0;
  #row = 0;

  constructor({ delimiter, padded }: Dialect) {
    this.#delimiter = delimiter.charCodeAt(0);
    this.#padded = padded;
  }

  /** The records that this piece of text completes. */
  split(piece: string, isLast: boolean): string[][] {
    const text = this.#pending + piece;
    const records: string[][] = [];
    if (!isLast && text.length < this.#nextScanAt) {
      this.#pending = text;
      return records;
    }
    let start = 0;
    while (start < text.length) {
      const fields: string[] = [];
      const next = this.#scanRecord(text, start, isLast, fields);
      if (next === INCOMPLETE) break;
      records.push(fields);
      start = next;
    }
    this.#row += records.length;
    this.#pending = text.slice(start);
    const { length } = this.#pending;
    this.#nextScanAt = length < LONG_RECORD_LENGTH ? 0 : Math.min(2 * length, MAX_RECORD_LENGTH);

    const row = `row ${counted(this.#row + 1)}`;
    if (isLast && this.#pending !== '') throw new FileFault(`${row} opens a quote that is never closed`);
    if (length > MAX_RECORD_LENGTH) {
      throw new FileFault(`${row} runs past eight million characters, perhaps from a quote that is never closed`);
    }
    return records;
  }

  /** Returns where the next record starts. */
  #scanRecord(text: string, start: number, isLast: boolean, fields: string[]): number {
    for (let at = start; ; at++) {
      at = this.#scanField(text, at, fields);
      if (at === INCOMPLETE) return INCOMPLETE;
      if (at === text.length) return isLast ? at : INCOMPLETE;
      const code = text.charCodeAt(at);
      if (code === LF) return at + 1;
      if (code !== CR) continue;
      if (at + 1 === text.length) return isLast ? at + 1 : INCOMPLETE;
      return text.charCodeAt(at + 1) === LF ? at + 2 : at + 1;
    }
  }

  /** Returns the place of the delimiter or line end after the field. */
  #scanField(text: string, start: number, fields: string[]): number {
    const first = this.#skipSpaces(text, start);
    if (first < text.length && text.charCodeAt(first) === QUOTE) {
      let close = text.indexOf('"', first + 1);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      if (close < 0) return INCOMPLETE;
      const end = this.#skipSpaces(text, close + 1);
      if (this.#endsField(text, end)) {
        fields.push(
          text
            .slice(first + 1, close)
            .replaceAll('""', '"')
            .replace(/\r\n?/g, '\n'),
        );
        return end;
      }
    }
    let end = first;
    while (!this.#endsField(text, end)) end++;
    fields.push(text.slice(this.#padded || end === first ? first : start, end));
    return end;
  }

  #skipSpaces(text: string, start: number): number {
    let at = start;
    if (this.#delimiter !== SPACE) while (at < text.length && text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  #endsField(text: string, at: number): boolean {
    if (at === text.length) return true;
    const code = text.charCodeAt(at);
    return code === this.#delimiter || code === LF || code === CR;
  }
}
