/** The counts that a file declares, and holding the file to them. */
import { counted, quoted } from '../../platform/file-faults.ts';
import { MAX_TERMS, MAX_VARIABLES, pastTermLimit, pastVariableLimit } from './limits.ts';
import { faultAt, type Rows } from './rows.ts';
import { wholeNumber } from './source.ts';
import { plural } from './terms.ts';

function countIn(rows: Rows, field: number): number {
  const count = wholeNumber(rows, field);
  if (!(count >= 0)) throw rows.fault(`has ${quoted(rows.text(field))} where a count is expected`);
  return count;
}

export function declaredVariables(rows: Rows, field: number): number {
  const count = countIn(rows, field);
  if (count === 0) throw rows.fault('declares no variables');
  if (count > MAX_VARIABLES) throw rows.fault(`declares ${pastVariableLimit}`);
  return count;
}

/** How many entries of some kind are still to come. */
export class Quota {
  readonly #line: number;
  readonly #declared: number;
  readonly #what: string;
  #found = 0;

  constructor(rows: Rows, field: number, one: string, many?: string) {
    this.#line = rows.line;
    this.#declared = countIn(rows, field);
    this.#what = plural(this.#declared, one, many);
    if (this.#declared > MAX_TERMS) throw rows.fault(`declares ${pastTermLimit}`);
  }

  take(rows: Rows): void {
    if (++this.#found > this.#declared)
      throw rows.fault(`is past the ${this.#what} that line ${counted(this.#line)} declares`);
  }

  requireMet(): void {
    if (this.#found < this.#declared)
      throw faultAt(this.#line, `declares ${this.#what}, but the file has ${counted(this.#found)}`);
  }
}

export function requireFields(rows: Rows, count: number, layout: string): void {
  if (rows.length !== count) throw rows.fault(`has ${plural(rows.length, 'field')} where "${layout}" is expected`);
}

/** qbsolv and DIMACS begin a comment with a c. */
export function nextStatement(rows: Rows): boolean {
  while (rows.next()) if (!Number.isNaN(rows.integer(0)) || !isRemark(rows.text(0))) return true;
  return false;
}

export const isRemark = (firstField: string): boolean => /^c(?![\p{L}\d])/iu.test(firstField);
