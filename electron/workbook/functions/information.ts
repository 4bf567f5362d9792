import { Matrix, broadcast } from '../reference/grid.ts';
import { toNumber } from '../values/coercion.ts';
import { NA, isError, type Scalar } from '../values/scalar.ts';
import { define, ofValue, toolPak, type Family, type FunctionDefinition } from './definition.ts';

/** It takes only the first cell of a range, but each value of an array. */
const ofFirstCell = (body: (value: Scalar) => Scalar): FunctionDefinition =>
  define({ parameters: ['range'] }, (scope, operand = null) =>
    operand instanceof Matrix ? broadcast([operand], ([value = null]) => body(value)) : body(scope.first(operand)),
  );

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
  N: ofFirstCell((value) => (isError(value) ? value : typeof value === 'string' ? 0 : Number(value))),
  NA: define({ parameters: [] }, () => NA),
  T: ofFirstCell((value) => (isError(value) || typeof value === 'string' ? value : '')),
};
