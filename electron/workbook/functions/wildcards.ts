/** Excel's patterns: * is any text, ? any character, and ~ takes the next of those three literally. */
import { foldCase } from '../values/coercion.ts';

const ANY_TEXT = Symbol('*');
const ANY_CHARACTER = Symbol('?');

export const hasWildcards = (text: string): boolean => /[*?~]/.test(text);

/** Backs up only to the last star, so no pattern takes more than quadratic time, as a RegExp could. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const steps = (foldCase(pattern).match(/~[*?~]|./gs) ?? []).map((step) =>
    step === '*' ? ANY_TEXT : step === '?' ? ANY_CHARACTER : step.slice(-1),
  );
  return (original) => {
    const text = foldCase(original);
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
