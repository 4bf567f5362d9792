/** The circular and hyperbolic functions, and their inverses. */
import { angleOf, atan, cos, sin } from '../numeric/circular.ts';
import { exp, log } from '../numeric/elementary.ts';
import { expm1, log1p } from '../numeric/near-one.ts';
import { DIV0, NUM, type Scalar } from '../values/scalar.ts';
import { numeric, type Family, type FunctionDefinition } from './definition.ts';

/** Excel refuses angles from 2^27 on. */
export const ANGLE_LIMIT = 134_217_728;
/** Beside the square of this, one is lost in rounding. */
const DWARFS_ONE = 1e9;

const ofNumber = (body: (x: number) => Scalar): FunctionDefinition => numeric(1, 1, body);
const ofAngle = (body: (x: number) => Scalar): FunctionDefinition =>
  ofNumber((x) => (Math.abs(x) < ANGLE_LIMIT ? body(x) : NUM));
const odd =
  (ofSize: (size: number) => number) =>
  (x: number): number =>
    Math.sign(x) * ofSize(Math.abs(x));
const ratio = (above: number, below: number): Scalar => (below === 0 ? DIV0 : above / below);

/** The other side of a right triangle whose hypotenuse is one. */
const otherSide = (x: number): number => Math.sqrt((1 - x) * (1 + x));

export const cosh = (x: number): number => (exp(x) + exp(-x)) / 2;
export const sinh = (x: number): number => (expm1(x) - expm1(-x)) / 2;
const tanh = odd((x) => -expm1(-2 * x) / (2 + expm1(-2 * x)));
const asinh = odd((x) => (x > DWARFS_ONE ? log(x) + Math.LN2 : log1p(x + (x * x) / (1 + Math.sqrt(1 + x * x)))));
const acosh = (x: number): number => (x > DWARFS_ONE ? log(x) + Math.LN2 : log1p(x - 1 + Math.sqrt((x - 1) * (x + 1))));
const atanh = odd((x) => log1p((2 * x) / (1 - x)) / 2);

export const trigonometry: Family = {
  DEGREES: ofNumber((x) => x * (180 / Math.PI)),
  RADIANS: ofNumber((x) => x * (Math.PI / 180)),

  SIN: ofAngle(sin),
  COS: ofAngle(cos),
  TAN: ofAngle((x) => sin(x) / cos(x)),
  COT: ofAngle((x) => ratio(cos(x), sin(x))),
  SEC: ofAngle((x) => 1 / cos(x)),
  CSC: ofAngle((x) => ratio(1, sin(x))),

  ASIN: ofNumber((x) => (Math.abs(x) > 1 ? NUM : angleOf(otherSide(x), x))),
  ACOS: ofNumber((x) => (Math.abs(x) > 1 ? NUM : angleOf(x, otherSide(x)))),
  ATAN: ofNumber(atan),
  ATAN2: numeric(2, 2, (x, y) => (x === 0 && y === 0 ? DIV0 : angleOf(x, y))),
  ACOT: ofNumber((x) => angleOf(x, 1)),

  SINH: ofNumber(sinh),
  COSH: ofNumber(cosh),
  TANH: ofNumber(tanh),
  COTH: ofNumber((x) => ratio(1, tanh(x))),
  SECH: ofNumber((x) => 1 / cosh(x)),
  CSCH: ofNumber((x) => ratio(1, sinh(x))),

  ASINH: ofNumber(asinh),
  ACOSH: ofNumber((x) => (x < 1 ? NUM : acosh(x))),
  ATANH: ofNumber((x) => (Math.abs(x) < 1 ? atanh(x) : NUM)),
  FISHER: ofNumber((r) => (Math.abs(r) < 1 ? atanh(r) : NUM)),
  FISHERINV: ofNumber(tanh),
  ACOTH: ofNumber((x) => (Math.abs(x) > 1 ? atanh(1 / x) : NUM)),
};
