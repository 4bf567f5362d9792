/** What the text before the caret says about the name being typed, and the call that it stands in. */
import { FUNCTION_CATALOGUE } from '../../../electron/api/functions/catalogue.ts';
import type { FunctionHelp } from '../../../electron/api/functions/signature.ts';
import type { Result } from '../../../electron/api/contract.ts';

export interface Suggestion {
  readonly name: string;
  readonly isFunction: boolean;
  readonly summary: string;
}

/** Texts, sheet names and the columns of tables, closed or not: what is in them is not syntax. */
const QUOTED = /"[^"]*"?|'[^']*'?|\[[^\]]*\]?/g;
const NAME_AT_END = /(?<=[=(,;+\-*/^&<>@\s])[\p{L}_\\][\p{L}\d_.]*$/u;

export const syntaxOf = (before: string): string => (before.startsWith('=') ? before.replace(QUOTED, '""') : '');

/** The part of a name that has been typed. */
export const nameBefore = (before: string): string => NAME_AT_END.exec(syntaxOf(before))?.[0] ?? '';

/** The innermost known function that is still open, and how many arguments it has had. */
export function callBefore(before: string): { help: FunctionHelp; argument: number } | undefined {
  const open: { help: FunctionHelp | undefined; argument: number }[] = [];
  for (const [token] of syntaxOf(before).matchAll(/[\p{L}\d_.]+\(?|[(){},]/gu)) {
    const innermost = open.at(-1);
    if (/[({]$/.test(token)) open.push({ help: FUNCTION_CATALOGUE.get(token.slice(0, -1).toUpperCase()), argument: 0 });
    else if (token === ')' || token === '}') open.pop();
    else if (token === ',' && innermost) innermost.argument++;
  }
  const call = open.findLast(({ help }) => help);
  return call?.help && { help: call.help, argument: call.argument };
}

/** Nothing once a value has been named in full, so that Tab enters the cell. */
export function suggestionsFor(typed: string, names: Result<'sheet.names'>): Suggestion[] {
  const start = typed.toUpperCase();
  if (['', 'TRUE', 'FALSE'].includes(start) || names.some(({ name }) => name.toUpperCase() === start)) return [];
  return [
    ...names.map((named) => ({ ...named, isFunction: false })),
    ...Array.from(FUNCTION_CATALOGUE.values(), ({ name, summary }) => ({ name, isFunction: true, summary })),
  ]
    .filter(({ name }) => name.toUpperCase().startsWith(start))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
