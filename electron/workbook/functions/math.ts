import { modulo, roundDecimal } from '../numeric/decimal.ts';
import { exp, log, power } from '../numeric/elementary.ts';
import { raise } from '../reference/operators.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NUM, type Scalar } from '../values/scalar.ts';
import { numeric, toolPak, type Family } from './definition.ts';

/** Exact at whole powers of the base, where a quotient of logarithms can fall just short. */
function logarithm(x: number, base = 10): Scalar {
  if (x <= 0 || base <= 0) return NUM;
  if (base === 1) return DIV0;
  const exponent = log(x) / log(base);
  return power(base, Math.round(exponent)) === x ? Math.round(exponent) : exponent;
}

export const math: Family = {
  ABS: numeric(1, 1, Math.abs),
  EXP: numeric(1, 1, exp),
  INT: numeric(1, 1, Math.floor),
  LN: numeric(1, 1, log),
  LOG: numeric(1, 2, logarithm),
  LOG10: numeric(1, 1, logarithm),
  MOD: numeric(2, 2, (x, y) => (y === 0 ? DIV0 : modulo(x, y))),
  PI: numeric(0, 0, () => Math.PI),
  POWER: numeric(2, 2, raise),
  QUOTIENT: toolPak([toNumber, toNumber], 2, (_, x, y) => (y === 0 ? DIV0 : Math.trunc(x / y))),
  ROUND: numeric(2, 2, (x, places) => roundDecimal(x, places, 'nearest')),
  ROUNDDOWN: numeric(2, 2, (x, places) => roundDecimal(x, places, 'zero')),
  ROUNDUP: numeric(2, 2, (x, places) => roundDecimal(x, places, 'away')),
  SIGN: numeric(1, 1, Math.sign),
  SQRT: numeric(1, 1, Math.sqrt),
  TRUNC: numeric(1, 2, (x, places = 0) => roundDecimal(x, places, 'zero')),
};
