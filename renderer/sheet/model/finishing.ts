/** What people leave out when they type a formula: its last brackets, and the `=` before a sign. */
import { syntaxOf } from './completion.ts';
import { findReferences } from './references.ts';

const CALL = /[A-Z][A-Z\d.]*\(/gi;

/** Words after a dash and telephone numbers begin with a sign too, and are text. */
function isSignedFormula(text: string): boolean {
  if (!/^[+-]\S/.test(text)) return false;
  const withoutReferences = findReferences(`=${text}`).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}0${rest.slice(end)}`,
    `=${text}`,
  );
  const bare = withoutReferences.replace(CALL, '(');
  const calculates = bare !== `=${text}` || /[\d)]\s*[+*^]/.test(text);
  return calculates && /^[-+*/^&<>=%().,\d\s"]+$/.test(syntaxOf(bare));
}

export function finished(typed: string): string {
  const text = isSignedFormula(typed) ? `=${typed}` : typed;
  const syntax = syntaxOf(text);
  const open = syntax.split('(').length - syntax.split(')').length;
  // After a comma there was more to come, which is better said than guessed.
  return open > 0 && !/,\s*$/.test(syntax) ? text + ')'.repeat(open) : text;
}
