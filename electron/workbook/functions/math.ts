import { modulo, roundDecimal } from '../numeric/decimal.ts';
import { exp, log } from '../numeric/elementary.ts';
import { raise } from '../reference/operators.ts';
import { DIV0 } from '../values/scalar.ts';
import { numeric, type Family } from './definition.ts';

export const math: Family = {
  ABS: numeric(1, 1, Math.abs),
  EXP: numeric(1, 1, exp),
  INT: numeric(1, 1, Math.floor),
  LN: numeric(1, 1, log),
  MOD: numeric(2, 2, (x, y) => (y === 0 ? DIV0 : modulo(x, y))),
  PI: numeric(0, 0, () => Math.PI),
  POWER: numeric(2, 2, raise),
  ROUND: numeric(2, 2, (x, places) => roundDecimal(x, places, 'nearest')),
  ROUNDDOWN: numeric(2, 2, (x, places) => roundDecimal(x, places, 'zero')),
  ROUNDUP: numeric(2, 2, (x, places) => roundDecimal(x, places, 'away')),
  SIGN: numeric(1, 1, Math.sign),
  SQRT: numeric(1, 1, Math.sqrt),
  TRUNC: numeric(1, 2, (x, places = 0) => roundDecimal(x, places, 'zero')),
};
