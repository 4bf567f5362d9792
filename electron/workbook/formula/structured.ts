/** Structured references, such as `Sales[Amount]` and `[@Amount]`, in the text of a formula. */
import { parseStructRef, stringifyStructRef } from '@borgar/fx';
import type { Structured } from './expression.ts';
import { BRACKETS, QUOTED_SHEET, STRING, WORD } from './scanner.ts';

/** Brackets before a `!` name another workbook. */
const STRUCTURED = new RegExp(
  `${STRING}|${QUOTED_SHEET}|((?:${WORD})?${BRACKETS})(?!(?:${WORD}(?::${WORD})?)?!)|${WORD}`,
  'gu',
);

/** The optional parameters of a LAMBDA look the same, and are replaced too. */
export const replaceStructured = (text: string, replace: (written: string) => string): string =>
  text.includes('[') ? text.replace(STRUCTURED, (all, written?: string) => (written ? replace(written) : all)) : text;

export function parseStructured(written: string): Structured | undefined {
  const parsed = parseStructRef(written);
  if (!parsed) return undefined;
  const { table = '', columns = [], sections = [] } = parsed;
  return { type: 'structured', table, columns, sections };
}

export const printStructured = ({ table, columns, sections }: Structured): string =>
  stringifyStructRef({ table, columns: [...columns], sections: [...sections] });
