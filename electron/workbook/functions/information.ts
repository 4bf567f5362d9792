import { toNumber } from '../values/coercion.ts';
import { NA, isError } from '../values/scalar.ts';
import { define, ofValue, toolPak, type Family } from './definition.ts';

export const information: Family = {
  ISBLANK: ofValue((value) => value === null),
  ISERR: ofValue((value) => isError(value) && value !== NA),
  ISERROR: ofValue(isError),
  ISEVEN: toolPak([toNumber], 1, (_, x) => Math.trunc(x) % 2 === 0),
  ISLOGICAL: ofValue((value) => typeof value === 'boolean'),
  ISNA: ofValue((value) => value === NA),
  ISNONTEXT: ofValue((value) => typeof value !== 'string'),
  ISNUMBER: ofValue((value) => typeof value === 'number'),
  ISODD: toolPak([toNumber], 1, (_, x) => Math.trunc(x) % 2 !== 0),
  ISTEXT: ofValue((value) => typeof value === 'string'),
  N: define({ parameters: ['range'] }, (scope, operand) => {
    const value = scope.first(operand ?? null);
    return isError(value) ? value : typeof value === 'string' ? 0 : Number(value);
  }),
  NA: define({ parameters: [] }, () => NA),
  T: define({ parameters: ['range'] }, (scope, operand) => {
    const value = scope.first(operand ?? null);
    return isError(value) || typeof value === 'string' ? value : '';
  }),
};
