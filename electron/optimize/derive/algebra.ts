/** The operators, on single values that may depend on decisions. */
import type { Arithmetic } from '../../workbook/formula/expression.ts';
import { broadcast, isGrid, type Grid, type Operand } from '../../workbook/reference/grid.ts';
import { applyBinary, applyUnary } from '../../workbook/reference/operators.ts';
import { fromNumber, toNumber, type Relation } from '../../workbook/values/coercion.ts';
import { DIV0, isError, type CellError, type Scalar } from '../../workbook/values/scalar.ts';
import {
  PATCHY,
  Stuck,
  Varying,
  isAmount,
  isStuck,
  isSymbolic,
  isVarying,
  type Amount,
  type ValueKind,
} from './symbols.ts';
import type { Tape } from './tape.ts';

const CUBIC = new Stuck('multiplies more than two values that depend on decisions');
const QUOTIENT = new Stuck('divides by a value that depends on a decision');
const POWER = new Stuck('raises a value that depends on a decision to a power other than 1 or 2');
const EXPONENT = new Stuck('has an exponent that depends on a decision');
const COMPARISON = new Stuck('compares a value that depends on a decision');
const TEXT = new Stuck('makes text of a value that depends on a decision');

/** As arithmetic reads it. */
export function amountOf(value: Scalar): Amount | CellError {
  if (!isVarying(value)) return toNumber(value);
  return value.kind === 'number' ? value : value.kind === 'patchy' ? PATCHY : new Varying(value.node);
}

/** As SUM reads a cell: text, blanks and booleans are 0. */
export function summandOf(cell: Scalar): Amount | CellError {
  if (!isVarying(cell)) return typeof cell === 'number' || isError(cell) ? cell : 0;
  return cell.kind === 'number' ? cell : cell.kind === 'boolean' ? 0 : new Varying(cell.node);
}

export const eachElement = (operands: (Scalar | Grid)[], each: (values: Scalar[]) => Scalar): Operand =>
  operands.some(isGrid) ? broadcast(operands, each) : each(operands as Scalar[]);

function kindOf(value: Scalar): ValueKind {
  if (isVarying(value)) return value.kind;
  return typeof value === 'boolean' ? 'boolean' : typeof value === 'string' ? 'patchy' : 'number';
}

/** A weighted sum, built a term at a time. The first error is its result. */
export class Total {
  readonly #tape: Tape;
  readonly #nodes: number[] = [];
  readonly #weights: number[] = [];
  #constant = 0;
  #fault: CellError | undefined;

  constructor(tape: Tape) {
    this.#tape = tape;
  }

  add(value: Scalar, weight = 1): this {
    const amount = amountOf(value);
    if (typeof amount === 'number') {
      this.#constant += weight * amount;
    } else if (!isVarying(amount)) {
      this.#fault ??= amount;
    } else if (weight !== 0) {
      this.#nodes.push(amount.node);
      this.#weights.push(weight);
    }
    return this;
  }

  /** The last call. */
  result(): Amount | CellError {
    if (this.#fault) return this.#fault;
    if (this.#nodes.length === 0) return fromNumber(this.#constant);
    if (this.#constant !== 0) {
      this.#nodes.push(this.#tape.one);
      this.#weights.push(this.#constant);
    }
    return new Varying(this.#tape.sum(this.#nodes, this.#weights));
  }
}

export class Algebra {
  readonly #tape: Tape;

  constructor(tape: Tape) {
    this.#tape = tape;
  }

  total(): Total {
    return new Total(this.#tape);
  }

  unary(operator: '-' | '%', operand: Scalar): Scalar {
    return isSymbolic(operand) ? this.times(operand, operator === '-' ? -1 : 0.01) : applyUnary(operator, operand);
  }

  binary(operator: Arithmetic | Relation | '&', left: Scalar, right: Scalar, snaps = false): Scalar {
    if (operator === '*') return this.times(left, right);
    if (!isSymbolic(left) && !isSymbolic(right)) return applyBinary(operator, left, right, snaps);
    if (operator === '+' || operator === '-')
      return this.total()
        .add(left)
        .add(right, operator === '+' ? 1 : -1)
        .result();
    if (operator === '/' && !isSymbolic(right)) {
      const divisor = toNumber(right);
      return this.times(left, isError(divisor) ? divisor : divisor === 0 ? DIV0 : 1 / divisor);
    }
    if (operator === '^' && !isSymbolic(right)) {
      const exponent = toNumber(right);
      if (exponent === 1 || exponent === 2) return this.times(left, exponent === 1 ? 1 : left);
    }
    const failure = { '/': QUOTIENT, '^': isSymbolic(right) ? EXPONENT : POWER, '&': TEXT }[operator as string];
    return this.byCases(
      [left, right],
      ([x = null, y = null]) => applyBinary(operator, x, y, snaps),
      failure ?? COMPARISON,
    );
  }

  times(left: Scalar, right: Scalar): Scalar {
    const x = amountOf(left);
    if (!isAmount(x)) return x;
    const y = amountOf(right);
    if (!isAmount(y)) return y;
    if (typeof x === 'number') return typeof y === 'number' ? fromNumber(x * y) : this.#scaled(y, x);
    if (typeof y === 'number') return this.#scaled(x, y);
    const tape = this.#tape;
    if (tape.isLinear(x.node) && tape.isLinear(y.node)) return new Varying(tape.product(x.node, y.node));
    return this.byCases([x, y], ([a = null, b = null]) => this.times(a, b), CUBIC);
  }

  /**
   * Any function of one binary cell is linear, and any of two is quadratic. So if no more lie behind the values,
   * `outcome` is tried on what they are in each case. It may itself give values that vary.
   */
  byCases(values: readonly Scalar[], outcome: (known: Scalar[]) => Scalar, failure: Stuck): Scalar {
    const tape = this.#tape;
    const varying = values.filter(isVarying);
    const binaries =
      varying.every(({ isOfOneType }) => isOfOneType) && tape.fewBinariesOf(varying.map(({ node }) => node));
    if (values.some(isStuck) || !binaries) return values.find(isStuck) ?? failure;
    const outcomes = Array.from({ length: 2 ** binaries.length }, (_, bits) => {
      const ones = binaries.filter((_, i) => (bits >> i) & 1);
      return outcome(
        values.map((value) => {
          if (!isVarying(value)) return value;
          const number = tape.valueAt(value.node, ones);
          return value.kind === 'boolean' ? number !== 0 : fromNumber(number);
        }),
      );
    });
    return this.#joinCases(binaries, outcomes) ?? failure;
  }

  #joinCases(binaries: readonly number[], outcomes: readonly Scalar[]): Scalar | undefined {
    if (outcomes.every((value) => value === outcomes[0])) return outcomes[0];
    if (outcomes.some((value) => isError(value) && !isVarying(value))) return outcomes.find(isStuck);
    const kinds = new Set(outcomes.map(kindOf));
    const isArithmetic = outcomes.every((value) => value === false || kindOf(value).startsWith('number'));
    const kind = kinds.size === 1 ? kindOf(outcomes[0]!) : isArithmetic ? 'numberOrFalse' : 'patchy';
    const joined = this.#interpolate(binaries, outcomes.map(kind === 'boolean' ? amountOf : summandOf));
    if (kind === 'number' || isStuck(joined)) return joined;
    return isVarying(joined) ? new Varying(joined.node, kind) : undefined;
  }

  /** The last binary picks between the halves of the outcomes. */
  #interpolate(binaries: readonly number[], outcomes: readonly Scalar[]): Scalar {
    if (binaries.length === 0) return outcomes[0]!;
    const [others, half] = [binaries.slice(0, -1), outcomes.length / 2];
    const off = outcomes.slice(0, half);
    const steps = off.map((value, i) =>
      value === outcomes[half + i] ? 0 : this.binary('-', outcomes[half + i]!, value),
    );
    const step = this.times(new Varying(binaries.at(-1)!), this.#interpolate(others, steps));
    return this.binary('+', this.#interpolate(others, off), step);
  }

  #scaled(value: Varying, factor: number): Amount {
    return factor === 0 ? 0 : factor === 1 ? value : new Varying(this.#tape.scaled(value.node, factor));
  }
}
