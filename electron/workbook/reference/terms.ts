/** What only some functions can take: several ranges as one reference, and functions themselves. */
import { CALC, VALUE } from '../values/scalar.ts';
import type { Operand, Range } from './grid.ts';

/** As in `(A1,C3)`, or the same cells on a run of sheets. */
export class Union {
  readonly ranges: readonly Range[];
  readonly spansSheets: boolean;

  constructor(ranges: readonly Range[], spansSheets = false) {
    this.ranges = ranges;
    this.spansSheets = spansSheets;
  }
}

export class Lambda {
  /** An argument that was left empty is undefined. */
  readonly apply: (...values: (Term | undefined)[]) => Term;

  constructor(apply: Lambda['apply']) {
    this.apply = apply;
  }
}

export type Term = Operand | Union | Lambda;

/** For all that takes neither. */
export function operandOf(term: Term): Operand {
  if (typeof term !== 'object') return term;
  return term instanceof Union ? VALUE : term instanceof Lambda ? CALC : term;
}
