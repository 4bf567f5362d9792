/**
 * Recognises a formula that was filled down but saved with a text for each cell, as most programs other than Excel save
 * it. Writing the text that is due next costs far less than scanning the one that came.
 */
import { MAX_ROWS } from '../../api/grid.ts';
import { sameFormula, type Formula } from '../formula/formula.ts';
import type { FormulaText } from './exchange.ts';

/** The text of any row, in order: what stays as it is, and the distances of the row numbers that move. */
type Pattern = readonly (string | number)[];

const NUMBERS = /([1-9]\d*)/;

/** Two texts of one formula differ just where a row number moves with the cell. */
function patternOf(upper: FormulaText, lower: FormulaText): Pattern | undefined {
  const [before, after] = [upper.text.split(NUMBERS), lower.text.split(NUMBERS)];
  const pattern = after.map((piece, i) => (piece === before[i] ? piece : Number(piece) - lower.row));
  return textAt(pattern, upper.row) === upper.text ? pattern : undefined;
}

/** Undefined where a reference would leave the sheet. */
function textAt(pattern: Pattern, row: number): string | undefined {
  let text = '';
  for (const piece of pattern) {
    if (typeof piece === 'string') text += piece;
    else if (row + piece >= 1 && row + piece <= MAX_ROWS) text += String(row + piece);
    else return undefined;
  }
  return text;
}

export class FilledTexts {
  /** For each column, the last formula that had to be scanned. */
  readonly #latest: ({ text: FormulaText; formula: Formula; pattern: Pattern | undefined } | undefined)[] = [];

  /** The formula of a text that carries on its column's fill. */
  recognise({ text, row, column, mode }: FormulaText): Formula | undefined {
    const latest = this.#latest[column];
    return latest?.pattern && latest.text.mode === mode && textAt(latest.pattern, row) === text
      ? latest.formula
      : undefined;
  }

  learn(text: FormulaText, formula: Formula): void {
    const latest = this.#latest[text.column];
    const repeats = latest && latest.text.row !== text.row && sameFormula(latest.formula, formula);
    this.#latest[text.column] = repeats
      ? { text, formula: latest.formula, pattern: patternOf(latest.text, text) }
      : { text, formula, pattern: undefined };
  }
}
