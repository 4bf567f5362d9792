/** Cutting text at delimiters. */
import { Matrix, type Operand } from '../reference/grid.ts';
import { toBoolean, toNumber } from '../values/coercion.ts';
import { CALC, VALUE } from '../values/scalar.ts';
import { toInteger, toTextOrError } from './arguments.ts';
import type { Family, FunctionDefinition } from './definition.ts';
import { aFallback, arrayOf, only, readEach, tabular } from './readers.ts';
import { paddingOf } from './shaping.ts';
import { foldInPlace } from './wildcards.ts';

type Match = readonly [start: number, end: number];

/** The matches that do not overlap, from one end of the text. Of several at one place, the first listed wins. */
function matchesIn(text: string, delimiters: readonly string[], ignoresCase: boolean, backward = false): Match[] {
  const fold = ignoresCase ? foldInPlace : (same: string): string => same;
  const [within, wanted] = [fold(text), delimiters.map(fold)];
  const matches: Match[] = [];
  for (let at = backward ? text.length : 0; at >= 0 && at <= text.length;) {
    const length = wanted.find((one) => (backward ? within.endsWith(one, at) : within.startsWith(one, at)))?.length;
    if (length !== undefined) matches.push(backward ? [at - length, at] : [at, at + length]);
    at += (backward ? -1 : 1) * Math.max(length ?? 1, 1);
  }
  return matches;
}

const someTexts = arrayOf((grid) => readEach(grid, toTextOrError, grid.distinctRows));
const aSwitch = only(toInteger, (flag) => flag === 0 || flag === 1, VALUE);

const beside = (cut: (text: string, match: Match) => string): FunctionDefinition =>
  tabular(
    [toTextOrError, someTexts, toNumber, aSwitch, aSwitch, aFallback],
    2,
    (scope, text, delimiters, given?: number, ignoresCase = 0, endMatches = 0, otherwise?: { operand: Operand }) => {
      const instance = Math.floor(given ?? 1);
      const cannotFit = Math.abs(instance) > text.length || delimiters.every(({ length }) => length > text.length);
      if (instance === 0 || (given !== undefined && text !== '' && cannotFit)) return VALUE;
      const backward = instance < 0;
      const matches = matchesIn(text, delimiters, ignoresCase === 1, backward);
      if (endMatches) matches.push(backward ? [0, 0] : [text.length, text.length]);
      // An empty delimiter matches at once, however often it is asked to.
      const match = matches[delimiters.includes('') ? 0 : Math.abs(instance) - 1];
      return match ? cut(text, match) : (paddingOf(scope, otherwise) ?? '');
    },
  );

export const splitting: Family = {
  TEXTAFTER: beside((text, [, end]) => text.slice(end)),
  TEXTBEFORE: beside((text, [start]) => text.slice(0, start)),

  TEXTSPLIT: {
    ...tabular(
      [toTextOrError, someTexts, someTexts, toBoolean, aSwitch, aFallback],
      1,
      (scope, text, across = [], down = [], skipsEmpty = false, ignoresCase = 0, given) => {
        const all = [...across, ...down];
        if (text === '' || all.length === 0 || all.includes('')) return VALUE;
        const split = (whole: string, delimiters: readonly string[]): string[] => {
          const matches = matchesIn(whole, delimiters, ignoresCase === 1);
          const parts = [0, ...matches.map(([, end]) => end)].map((from, i) => whole.slice(from, matches[i]?.[0]));
          return skipsEmpty ? parts.filter(Boolean) : parts;
        };
        const rows = split(text, down)
          .map((row) => split(row, across))
          .filter((row) => row.length > 0);
        if (rows.length === 0) return CALC;
        const padding = paddingOf(scope, given);
        return Matrix.build(rows.length, Math.max(...rows.map((row) => row.length)), (i, j) => rows[i]![j] ?? padding);
      },
    ),
    fewest: 2,
  },
};
