/** What Find looks for in one text. As in Excel, * is any text, ? any character, and ~ takes those literally. */
import type { Query } from '../../api/workbook.ts';

const escaped = (character: string): string => character.replace(/[\\^$.*+?()[\]{}|/]/, String.raw`\$&`);

export class SearchPattern {
  /** False if no number can match, as it is typed or in the General format. */
  readonly fitsNumbers: boolean;
  /** True if the row numbers in a formula cannot be part of a match, so that its copies down a column match alike. */
  readonly ignoresRows: boolean;
  /** What stands between the stars. Each is placed as early as can be, so no pattern backtracks. */
  readonly #parts: RegExp[];

  constructor({ text, matchCase, wholeCell }: Pick<Query, 'text' | 'matchCase' | 'wholeCell'>) {
    const parts = [''];
    for (const step of text.match(/~[*?~]|./gsu) ?? []) {
      if (step === '*') parts.push('');
      else parts.push(parts.pop()! + (step === '?' ? '.' : escaped(step.replace(/^~(?=.)/, ''))));
    }
    const last = parts.length - 1;
    this.#parts = parts.map((part, index) => {
      const start = wholeCell && index === 0 ? '^' : '';
      const end = index === last && (wholeCell || part === '') ? '$' : '';
      return new RegExp(start + part + end, matchCase ? 'gsu' : 'gisu');
    });
    this.fitsNumbers = /^[-+.:% \de*?]*$/i.test(text);
    this.ignoresRows = !/[\d*?]/.test(text.replace(/~[*?~]/g, ''));
  }

  matches(text: string): boolean {
    return this.#match(text, 0) !== undefined;
  }

  replace(text: string, replacement: string): string {
    let [result, done] = ['', 0];
    for (let span; done < text.length && (span = this.#match(text, done)); done = span.end) {
      result += text.slice(done, span.start) + replacement;
    }
    return result + text.slice(done);
  }

  #match(text: string, from: number): { start: number; end: number } | undefined {
    let [start, end] = [-1, from];
    for (const part of this.#parts) {
      part.lastIndex = end;
      const found = part.exec(text);
      if (!found) return undefined;
      if (start < 0) start = found.index;
      end = part.lastIndex;
    }
    return { start, end };
  }
}
