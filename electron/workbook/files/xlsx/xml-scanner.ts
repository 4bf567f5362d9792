/**
 * A streaming scanner for the XML in workbooks, which has no document type. Names lose their prefixes, so that any
 * prefix and either of the format's namespaces will do. A sheet is millions of tiny elements, and the general parsers
 * spend most of their time on checks and bookkeeping that these do not need.
 */
import { decodeXml } from './escapes.ts';

export type Attributes = Partial<Record<string, string>>;

export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  /** `text` is what stood since the last tag, which for an element with no children is its content. */
  close(name: string, text: string): void;
  /** May take a whole element at `start` by a quicker way than the two above, and then returns the place after it. */
  take?(xml: string, start: number): number | undefined;
}

/** Its message is a clause on what is wrong. */
export class XmlError extends Error {
  override readonly name = 'XmlError';
}

const MAX_DEPTH = 256;
const MAX_ATTRIBUTES = 1024;
const MAX_TEXT_LENGTH = 4 << 20;

const code = (character: string): number => character.charCodeAt(0);
const SPACE = code(' ');
const BANG = code('!');
const DOUBLE_QUOTE = code('"');
const SINGLE_QUOTE = code("'");
const SLASH = code('/');
const COLON = code(':');
const LESS = code('<');
const EQUALS = code('=');
const GREATER = code('>');
const QUESTION = code('?');

/** What a scan gives when the text so far ends inside the markup. */
const INCOMPLETE = -1;

const NO_ATTRIBUTES: Attributes = Object.freeze({});

const malformed = () => new XmlError('a tag in it is malformed');

export class XmlScanner {
  readonly #handler: XmlHandler;
  readonly #openNames: string[] = [];
  #hasRoot = false;
  #xml = '';
  #at = 0;
  #text = '';

  constructor(handler: XmlHandler) {
    this.#handler = handler;
  }

  write(piece: string): void {
    // Unlike `+`, `join` gives a flat string, which is quicker to index.
    const xml = (this.#xml = [this.#xml, piece].join(''));
    let done = 0;
    for (;;) {
      const start = done < xml.length && xml.charCodeAt(done) === LESS ? done : xml.indexOf('<', done);
      if (start < 0) break;
      if (start > done) this.#text += decodeXml(withLineFeeds(xml.slice(done, start)));
      done = start;
      const taken = this.#handler.take?.(xml, start);
      if (taken !== undefined) this.#text = '';
      const end = taken ?? this.#scanMarkup(start);
      if (end === INCOMPLETE) break;
      done = end;
    }
    this.#xml = xml.slice(done);
    if (this.#xml.length + this.#text.length > MAX_TEXT_LENGTH) {
      throw new XmlError('it holds a text of over four million characters');
    }
  }

  end(): void {
    if (!this.#hasRoot || this.#openNames.length > 0) throw new XmlError('its XML is cut short');
  }

  /** Returns the place after the markup, as the other scans do. */
  #scanMarkup(start: number): number {
    this.#at = start + 1;
    switch (this.#peek()) {
      case SLASH:
        return this.#scanCloseTag();
      case QUESTION:
        return this.#after('?>');
      case BANG:
        return this.#scanSection(start);
      default:
        return this.#scanOpenTag();
    }
  }

  #scanOpenTag(): number {
    const name = this.#scanName();
    let attributes = NO_ATTRIBUTES;
    let next = this.#skipSpace();
    for (let count = 1; next !== GREATER && next !== SLASH; count++) {
      if (count > MAX_ATTRIBUTES) throw new XmlError('a tag in it has too many attributes');
      const key = this.#scanName();
      if (this.#skipSpace() !== EQUALS) return this.#cutShortOrMalformed();
      this.#at++;
      const quote = this.#skipSpace();
      if (quote !== DOUBLE_QUOTE && quote !== SINGLE_QUOTE) return this.#cutShortOrMalformed();
      if (attributes === NO_ATTRIBUTES) attributes = {};
      attributes[key] = this.#scanValue(quote);
      next = this.#skipSpace();
    }
    if (next === SLASH) this.#at++;
    if (this.#peek() !== GREATER || name === '') return this.#cutShortOrMalformed();

    this.#hasRoot = true;
    this.#text = '';
    this.#handler.open(name, attributes);
    if (next === SLASH) this.#handler.close(name, '');
    else if (this.#openNames.push(name) > MAX_DEPTH) throw new XmlError('its XML is nested too deeply');
    return this.#at + 1;
  }

  #scanCloseTag(): number {
    this.#at++;
    const name = this.#scanName();
    if (this.#skipSpace() !== GREATER) return this.#cutShortOrMalformed();
    if (this.#openNames.pop() !== name) throw new XmlError('its XML tags do not match');
    this.#handler.close(name, this.#text);
    this.#text = '';
    return this.#at + 1;
  }

  #scanSection(start: number): number {
    const opening = this.#xml.slice(start, start + '<![CDATA['.length);
    if (opening.startsWith('<!--')) return this.#after('-->');
    if (!'<![CDATA['.startsWith(opening) && opening !== '<!-') throw new XmlError('it declares a document type');
    const end = this.#after(']]>');
    if (end !== INCOMPLETE) this.#text += withLineFeeds(this.#xml.slice(start + opening.length, end - ']]>'.length));
    return end;
  }

  #scanName(): string {
    let start = this.#at;
    for (let next = this.#peek(); next > SPACE; next = this.#peek()) {
      if (next === GREATER || next === EQUALS || next === SLASH) break;
      if (next === LESS || next === DOUBLE_QUOTE) throw malformed();
      this.#at++;
      // A declaration keeps its prefix, or `xmlns:r` would pass for the attribute `r`.
      if (next === COLON && !this.#xml.startsWith('xmlns:', start)) start = this.#at;
    }
    return this.#xml.slice(start, this.#at);
  }

  #scanValue(quote: number): string {
    const start = ++this.#at;
    while (this.#at < this.#xml.length && this.#peek() !== quote) this.#at++;
    return decodeXml(this.#xml.slice(start, this.#at++));
  }

  /** Returns the character that it stops at. */
  #skipSpace(): number {
    let next = this.#peek();
    for (; next <= SPACE && next !== INCOMPLETE; next = this.#peek()) this.#at++;
    return next;
  }

  #peek(): number {
    return this.#at < this.#xml.length ? this.#xml.charCodeAt(this.#at) : INCOMPLETE;
  }

  #after(terminator: string): number {
    const found = this.#xml.indexOf(terminator, this.#at);
    return found < 0 ? INCOMPLETE : found + terminator.length;
  }

  #cutShortOrMalformed(): number {
    if (this.#at < this.#xml.length) throw malformed();
    return INCOMPLETE;
  }
}

/** XML reads every kind of line end as a line feed. */
const withLineFeeds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
