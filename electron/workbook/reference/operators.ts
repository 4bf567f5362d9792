/** The operators, on single values. */
import type { Arithmetic } from '../formula/expression.ts';
import { snapToZero } from '../numeric/decimal.ts';
import { power } from '../numeric/elementary.ts';
import { compareValues, fromNumber, holds, toNumber, toText, type Relation } from '../values/coercion.ts';
import { DIV0, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { MAX_TEXT_LENGTH } from '../../api/workbook.ts';

export const fromText = (text: string): Scalar => (text.length > MAX_TEXT_LENGTH ? VALUE : text);
export const raise = (x: number, y: number): Scalar => (x === 0 && y < 0 ? DIV0 : fromNumber(power(x, y)));

export function applyUnary(operator: '-' | '%', operand: Scalar): Scalar {
  const x = toNumber(operand);
  return isError(x) ? x : fromNumber(operator === '-' ? -x : x / 100);
}

function calculate(operator: Arithmetic, left: Scalar, right: Scalar, snaps: boolean): Scalar {
  const x = toNumber(left);
  if (isError(x)) return x;
  const y = toNumber(right);
  if (isError(y)) return y;
  switch (operator) {
    case '+':
      return fromNumber(snaps ? snapToZero(x + y, x) : x + y);
    case '-':
      return fromNumber(snaps ? snapToZero(x - y, x) : x - y);
    case '*':
      return fromNumber(x * y);
    case '/':
      return y === 0 ? DIV0 : fromNumber(x / y);
    case '^':
      return raise(x, y);
  }
}

export function applyBinary(
  operator: Arithmetic | Relation | '&',
  left: Scalar,
  right: Scalar,
  snaps: boolean,
): Scalar {
  if (operator === '+' || operator === '-' || operator === '*' || operator === '/' || operator === '^') {
    return calculate(operator, left, right, snaps);
  }
  if (isError(left)) return left;
  if (isError(right)) return right;
  return operator === '&' ? fromText(toText(left) + toText(right)) : holds(operator, compareValues(left, right));
}
