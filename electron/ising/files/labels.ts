/** The variables of a file that names them only by using them. */
import { quoted } from '../../platform/file-faults.ts';
import { MAX_NAME_LENGTH, MAX_VARIABLES, pastVariableLimit } from './limits.ts';
import type { Rows } from './rows.ts';
import { wholeNumber } from './source.ts';
import type { Terms } from './terms.ts';

type Label = string | number;

/** Tools that hold every column as floats print 7 as 7.0 or 7.000e+00. A name such as 007 or 1e5 stays as it is. */
const FLOAT_SPELLING = /^\d+\.0+$|^\d\.\d+e\+\d+$/i;

export function labelIn(rows: Rows, field: number): Label {
  const integer = rows.integer(field);
  if (!Number.isNaN(integer)) return integer;
  const text = rows.text(field);
  if (text === '') throw rows.fault(`names no variable in field ${field + 1}`);
  if (text.length > MAX_NAME_LENGTH) throw rows.fault(`has a name of more than ${MAX_NAME_LENGTH} characters`);
  // Two names that lost different characters would become one variable.
  if (text.includes('\uFFFD')) throw rows.fault(`has a character that cannot be read in ${quoted(text)}`);
  const whole = FLOAT_SPELLING.test(text) ? wholeNumber(rows, field) : NaN;
  return Math.abs(whole) < 1e15 ? whole : text;
}

export class Labels {
  readonly #indices = new Map<Label, number>();

  get count(): number {
    return this.#indices.size;
  }

  indexOf(label: Label, rows: Rows): number {
    const known = this.#indices.get(label);
    if (known !== undefined) return known;
    if (this.count === MAX_VARIABLES) throw rows.fault(`makes ${pastVariableLimit}`);
    return this.#indices.set(label, this.count).size - 1;
  }

  /** The names in order of first use or, if all are numbers, in rising order, with the terms renumbered to match. */
  arrange(terms: Terms): string[] {
    const labels = [...this.#indices.keys()];
    if (!labels.every((label) => typeof label === 'number')) return labels.map(String);
    const sorted = Float64Array.from(labels).sort();
    const places = new Uint32Array(sorted.length);
    sorted.forEach((label, place) => (places[this.#indices.get(label)!] = place));
    for (const ends of [terms.heads, terms.tails])
      for (let term = 0; term < terms.count; term++) ends[term] = places[ends[term]!]!;
    return Array.from(sorted, String);
  }
}
