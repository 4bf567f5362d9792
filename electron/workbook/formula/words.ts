/** The names in the text of a formula. */
import { BRACKETS, QUOTED_SHEET, STRING, WORD, unquoteSheet } from './scanner.ts';

const NAME = new RegExp(
  String.raw`${STRING}|#[A-Za-z/0]+[!?]?|(${QUOTED_SHEET}|${WORD}!)?(${WORD})(?:(${BRACKETS})|(?=(\()?))|${BRACKETS}`,
  'gu',
);

export interface Word {
  readonly name: string;
  /** The sheet that is written before it. */
  readonly sheetName: string | undefined;
  readonly isCalled: boolean;
}

/** Structured references are left alone. `replace` gives undefined to leave a word too. */
export const replaceWords = (text: string, replace: (word: Word) => string | undefined): string =>
  text.replace(NAME, (all, prefix?: string, name?: string, brackets?: string, call?: string) => {
    if (name === undefined || brackets !== undefined) return all;
    const sheetName = prefix && unquoteSheet(prefix.slice(0, -1));
    return (prefix ?? '') + (replace({ name, sheetName, isCalled: call !== undefined }) ?? name);
  });
