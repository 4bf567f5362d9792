/** Excel's patterns: * is any text, ? any character, and ~ takes the next of those three literally. */
import { foldCase } from '../values/coercion.ts';

const ANY_TEXT = Symbol('*');
const ANY_CHARACTER = Symbol('?');

export const hasWildcards = (text: string): boolean => /[*?~]/.test(text);

const stepsOf = (pattern: string): (string | symbol)[] =>
  (foldCase(pattern).match(/~[*?~]|./gs) ?? []).map((step) =>
    step === '*' ? ANY_TEXT : step === '?' ? ANY_CHARACTER : step.slice(-1),
  );

/** Backs up only to the last star, so no pattern takes more than quadratic time, as a RegExp could. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const steps = stepsOf(pattern);
  // The engine's own search for this turns most texts away, many times sooner.
  const [longestLiteral = ''] = foldCase(pattern)
    .split(/[*?~]/)
    .sort((a, b) => b.length - a.length);
  return (original) => {
    const text = foldCase(original);
    if (!text.includes(longestLiteral)) return false;
    let step = 0;
    let afterStar = -1;
    let resumeAt = 0;
    for (let at = 0; at < text.length;) {
      if (steps[step] === ANY_TEXT) {
        afterStar = ++step;
        resumeAt = at;
      } else if (steps[step] === ANY_CHARACTER || steps[step] === text[at]) {
        step++;
        at++;
      } else if (afterStar >= 0) {
        step = afterStar;
        at = ++resumeAt;
      } else {
        return false;
      }
    }
    return steps.slice(step).every((rest) => rest === ANY_TEXT);
  };
}

/** A dotted capital I is the one letter whose lower case is longer, which would shift the places after it. */
export const foldInPlace = (text: string): string => foldCase(text.replaceAll('İ', 'i'));

/** Where the first match at or after `from` begins, or -1. The parts between stars are each placed as early as can be. */
export function wildcardIndex(pattern: string, original: string, from: number): number {
  const text = foldInPlace(original);
  const parts: (string | symbol)[][] = [[]];
  for (const step of stepsOf(foldInPlace(pattern))) {
    if (step === ANY_TEXT) parts.push([]);
    else parts.at(-1)!.push(step);
  }
  let start: number | undefined;
  let at = from;
  for (const part of parts) {
    const fits = (step: string | symbol, i: number): boolean => step === ANY_CHARACTER || step === text[at + i];
    while (at + part.length <= text.length && !part.every(fits)) at++;
    if (at + part.length > text.length) return -1;
    start ??= at;
    at += part.length;
  }
  return start ?? -1;
}
