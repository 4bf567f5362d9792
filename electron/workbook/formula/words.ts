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
  /** Whether it is the table of a structured reference. */
  readonly hasBrackets: boolean;
}

/** `replace` gives what stands for the word and its sheet, or undefined to leave them. */
export const replaceWords = (text: string, replace: (word: Word) => string | undefined): string =>
  text.replace(NAME, (all, prefix?: string, name?: string, brackets?: string, call?: string) => {
    if (name === undefined) return all;
    const sheetName = prefix && unquoteSheet(prefix.slice(0, -1));
    const written = replace({ name, sheetName, isCalled: call !== undefined, hasBrackets: brackets !== undefined });
    return written === undefined ? all : written + (brackets ?? '');
  });
