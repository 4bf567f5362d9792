/** The variables of a file that names them only by using them. */
import { quoted } from '../../platform/file-faults.ts';
import { detached } from '../../workbook/files/input-file.ts';
import { MAX_NAME_LENGTH, MAX_VARIABLES, pastVariableLimit } from './limits.ts';
import { CELL_ERROR, type Rows } from './rows.ts';
import { wholeNumber } from './source.ts';
import type { Terms } from './terms.ts';

type Label = string | number;

/** Most names, which need none of the checks below. */
const PLAIN_NAME = /^[a-z]\w{0,99}$/i;
/** Tools that hold every column as floats print 7 as 7.0 or 7.000e+00. A name such as 007 or 1e5 stays as it is. */
const FLOAT_SPELLING = /^\d+\.0+$|^\d\.\d+e\+\d+$/i;

export function labelIn(rows: Rows, field: number): Label {
  const integer = rows.integer(field);
  if (!Number.isNaN(integer)) return integer;
  const text = rows.text(field);
  if (PLAIN_NAME.test(text)) return text;
  if (text === '') throw rows.fault(`names no variable in field ${field + 1}`);
  if (text.length > MAX_NAME_LENGTH) throw rows.fault(`has a name of more than ${MAX_NAME_LENGTH} characters`);
  if (CELL_ERROR.test(text)) throw rows.fault(`has the error ${quoted(text)} for a name`);
  // Two names that lost different characters would become one variable.
  if (text.includes('\uFFFD')) throw rows.fault(`has a character that cannot be read in ${quoted(text)}`);
  const whole = FLOAT_SPELLING.test(text) ? wholeNumber(rows, field) : NaN;
  return Math.abs(whole) < 1e15 ? whole : text.normalize();
}

/** A sentence on the first two names that may be one name typed in two ways. */
export function lookalikes(names: readonly string[]): string[] {
  const seen = new Map<string, string>();
  for (const name of names) {
    if (/^\d+$/.test(name)) continue;
    const plain = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '');
    const other = seen.get(plain);
    if (other !== undefined) return [`${quoted(other)} and ${quoted(name)} are different variables.`];
    seen.set(plain, name);
  }
  return [];
}

/** Numbers below this are looked up in an array, which is several times quicker than a map. */
const SMALL = 2 ** 20;
const isSmall = (label: Label): label is number => typeof label === 'number' && label >= 0 && label < SMALL;

export class Labels {
  readonly #labels: Label[] = [];
  /** Each holds an index plus one. */
  readonly #small = new Uint32Array(SMALL);
  readonly #others = new Map<Label, number>();

  indexOf(label: Label, rows: Rows): number {
    const known = this.#find(label);
    if (known > 0) return known - 1;
    if (this.#labels.length === MAX_VARIABLES) throw rows.fault(`makes ${pastVariableLimit}`);
    const count = this.#labels.push(typeof label === 'string' ? detached(label) : label);
    if (isSmall(label)) this.#small[label] = count;
    else this.#others.set(this.#labels[count - 1]!, count);
    return count - 1;
  }

  /** The names in order of first use or, if all are numbers, in rising order, with the terms renumbered to match. */
  arrange(terms: Terms): string[] {
    const labels = this.#labels;
    if (!labels.every((label) => typeof label === 'number')) return labels.map(String);
    const sorted = Float64Array.from(labels).sort();
    const places = new Uint32Array(sorted.length);
    sorted.forEach((label, place) => (places[this.#find(label) - 1] = place));
    for (const ends of [terms.heads, terms.tails])
      for (let term = 0; term < terms.count; term++) ends[term] = places[ends[term]!]!;
    return Array.from(sorted, String);
  }

  #find(label: Label): number {
    return isSmall(label) ? this.#small[label]! : (this.#others.get(label) ?? 0);
  }
}
