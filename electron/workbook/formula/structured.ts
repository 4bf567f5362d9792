/** Structured references, such as `Sales[Amount]` and `[@Amount]`, in the text of a formula. */
import { stringifyStructRef } from '@borgar/fx';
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

const ITEM = /\[((?:'.|[^\]'])*)\]/gs;
const SECTIONS = ['', 'all', 'data', 'headers', 'totals', 'this row', 'headers,data', 'data,totals'];

/** The formula parser's own reading fails on punctuation in the name of a column. */
export function parseStructured(written: string): Structured | undefined {
  const open = written.indexOf('[');
  const isThisRow = written[open + 1] === '@';
  const inner = written.slice(open + (isThisRow ? 2 : 1), -1);
  const isList = inner.trimStart().startsWith('[');
  if (isList && /[^\s,:]/.test(inner.replace(ITEM, ''))) return undefined;
  const items = isList ? Array.from(inner.matchAll(ITEM), ([, item]) => item!) : inner === '' ? [] : [inner];
  const sections = items.filter((item) => item.startsWith('#')).map((item) => item.slice(1).trim().toLowerCase());
  const columns = items.filter((item) => !item.startsWith('#')).map((item) => item.replace(/'(.)/gs, '$1'));
  if (isThisRow) sections.push('this row');
  if (columns.length > 2 || !SECTIONS.includes(sections.join())) return undefined;
  return { type: 'structured', table: written.slice(0, open), columns, sections };
}

export const printStructured = ({ table, columns, sections }: Structured): string =>
  stringifyStructRef({ table, columns: [...columns], sections: [...sections] });
