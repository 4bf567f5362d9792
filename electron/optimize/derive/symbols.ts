/**
 * Values that depend on a decision. To the reference evaluator they are errors, which it holds in arrays and variables
 * like any value, and never calculates with.
 */
import type { Place } from '../../workbook/formula/scanner.ts';
import { CellError, VALUE, type Scalar } from '../../workbook/values/scalar.ts';

abstract class Symbolic extends CellError {
  constructor() {
    super(VALUE.code, VALUE.index);
  }
}

/**
 * A `boolean` is TRUE where its node is 1. The last two are numbers only at some points, as `IF(x=1,5)` and
 * `IF(x=1,5,"")` are, and their node is 0 at the others.
 */
export type ValueKind = 'number' | 'boolean' | 'numberOrFalse' | 'patchy';

/** A linear or quadratic function of the decisions. */
export class Varying extends Symbolic {
  readonly node: number;
  readonly kind: ValueKind;

  constructor(node: number, kind: ValueKind = 'number') {
    super();
    this.node = node;
    this.kind = kind;
  }

  get isOfOneType(): boolean {
    return this.kind === 'number' || this.kind === 'boolean';
  }
}

/** Any other function of the decisions. It spoils only what is calculated from it. */
export class Stuck extends Symbolic {
  readonly why: string;
  /** Set when it first becomes the value of a cell. */
  readonly place: Place | undefined;

  constructor(why: string, place?: Place) {
    super();
    this.why = why;
    this.place = place;
  }
}

export type Amount = number | Varying;

/** These tests run many times for each cell, and `instanceof` would walk the prototypes. */
export const classOf = (value: unknown): unknown => (typeof value === 'object' ? value?.constructor : undefined);

export const isVarying = (value: unknown): value is Varying => classOf(value) === Varying;
export const isStuck = (value: unknown): value is Stuck => classOf(value) === Stuck;
export const isSymbolic = (value: unknown): value is Symbolic => isVarying(value) || isStuck(value);
export const isAmount = (value: Scalar): value is Amount =>
  typeof value === 'number' || (isVarying(value) && value.kind === 'number');

export const PATCHY = new Stuck('calculates with a value that is a number only for some decisions');
export const stuckIn = (name: string): Stuck => new Stuck(`applies ${name} to a value that depends on a decision`);
