/** The instructions of the fast evaluators. native/sheet/semantics/program.hpp says what each does. */
import type { Expression } from '../formula/expression.ts';
import type { Reference } from '../formula/formula.ts';
import type { Scope } from '../reference/scope.ts';
import type { Scalar } from '../values/scalar.ts';
import { REASONS, demand } from './obstacles.ts';

const OPS = [
  ...(['Constant', 'Cell', 'Element', 'Negate', 'Percent', 'Abs', 'Sqrt', 'Exp', 'Ln', 'Int', 'Not'] as const),
  ...([
    'Add',
    'Subtract',
    'Multiply',
    'Divide',
    'Power',
    'Mod',
    'Round',
    'Concatenate',
    'Compare',
    'If',
    'IfError',
    'IfBlank',
  ] as const),
  ...(['Fold', 'FoldRange', 'Match', 'Lookup', 'TableLookup', 'Index', 'Conditional', 'SumProduct'] as const),
  ...(['Variance', 'Select', 'Discount', 'Call', 'Row'] as const),
];
export type Op = (typeof OPS)[number];
const RANGE_OPS = OPS.slice(OPS.indexOf('FoldRange'), OPS.indexOf('Call'));

/** native/sheet/semantics/library.hpp says what each takes. */
const LIBRARY = [
  ...(['Choose', 'Is', 'NotBoolean', 'Positive', 'Sign', 'Truncate', 'IsOdd', 'Seconds', 'DatePart'] as const),
  ...(['IsoWeek', 'IfNotAvailable', 'Moment', 'Serial', 'MonthsLater', 'Weekday', 'WeekNumber', 'Logarithm'] as const),
  ...(['CutDecimal', 'Multiple', 'SignlessMultiple', 'Day', 'Time', 'Days360', 'YearFraction'] as const),
  ...(['WholeBetween', 'NormalInverse', 'LogNormal', 'Normal', 'Uniform', 'Payment', 'FutureValue'] as const),
  ...(['PresentValue', 'PeriodCount', 'PaymentShare', 'Rate', 'Sine', 'AngleOfSide', 'Angle'] as const),
];
export type LibraryFunction = (typeof LIBRARY)[number];

export const Search = {
  First: 0,
  Last: 1,
  Pattern: 2,
  Ascending: 3,
  Descending: 4,
  NextSmaller: 5,
  NextLarger: 6,
} as const;
export const FoldOperand = { Cell: 0, Argument: 1, Either: 2 } as const;
export const Written = { Parsed: 0, Bare: 8, Joined: 16 } as const;
export const Rounding = { Down: 0, Up: 1, Nearest: 2 } as const;
export const Type = { Number: 1, Blank: 2, Boolean: 4, OtherError: 8, NotAvailable: 16, Text: 32 } as const;
export const Selection = {
  Large: 0,
  Small: 1,
  Median: 2,
  Percentile: 3,
  Quartile: 4,
  ExclusivePercentile: 5,
  ExclusiveQuartile: 6,
} as const;

export const MAX_CRITERIA = 8;
const MAX_STACK = 24;
const MAX_FIELD = 255;

/** Holds the results of stages. No sheet of a document has this number. */
export const SCRATCH_SHEET = 0;

/** A number that is the same down a column and is read from no cell, such as the workbook's date system. */
export type Fact = (scope: Scope) => number;
/** An expression stands for a value that the reference works out, once for all rows. */
export type Constant = Scalar | Expression | Fact;

export interface RangeOperand {
  readonly reference: Reference;
  readonly wantsIndex: boolean;
  /** In a stage: the range is walked, one row for each of the stage's own. */
  readonly walked?: boolean;
}

/** Work that is the same for every row, done once into a scratch column before the program that reads it. */
export interface Stage {
  readonly program: Assembly;
  readonly rows: number;
}

export class Assembly {
  readonly code: number[] = [];
  readonly constants: Constant[] = [];
  readonly ranges: RangeOperand[] = [];
  /** The ranges that every row visits from end to end. */
  readonly scanned: Reference[] = [];
  #depth = 0;

  get length(): number {
    return this.code.length / 4;
  }

  get readsRanges(): boolean {
    return RANGE_OPS.some((op) => this.uses(op));
  }

  uses(op: Op): boolean {
    return this.code.some((field, at) => at % 4 === 0 && OPS[field] === op);
  }

  emit(op: Op, pops: number, a = 0, b = 0): void {
    this.#depth += 1 - pops;
    demand(this.#depth <= MAX_STACK && a <= MAX_FIELD && b <= MAX_FIELD, REASONS.tooLarge);
    this.code.push(OPS.indexOf(op), pops, a, b);
  }

  call(name: LibraryFunction, operands: number, variant = 0): void {
    this.emit('Call', operands, LIBRARY.indexOf(name), variant);
  }

  constant(value: Constant): void {
    const known = this.constants.indexOf(value);
    this.emit('Constant', 0, known >= 0 ? known : this.constants.push(value) - 1);
  }

  /** Each use gets a slot of its own. */
  range(reference: Reference, options: Partial<RangeOperand> = {}): number {
    return this.ranges.push({ reference, wantsIndex: false, ...options }) - 1;
  }

  /** Emits a SumProduct over the range, with what `emitBody` emits as its body. */
  loop(shape: number, emitBody: () => void): void {
    this.emit('SumProduct', 0, shape);
    const start = this.length;
    emitBody();
    this.#depth--;
    demand(this.length - start <= MAX_FIELD, REASONS.tooLarge);
    this.code[4 * start - 1] = this.length - start;
  }

  /** Returns a function that takes back all that is emitted from now on. */
  mark(): () => void {
    const [code, constants, ranges, depth] = [this.code.length, this.constants.length, this.ranges.length, this.#depth];
    return () => {
      [this.code.length, this.constants.length, this.ranges.length, this.#depth] = [code, constants, ranges, depth];
    };
  }
}
