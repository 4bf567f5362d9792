import { NA, isError } from '../values/scalar.ts';
import { define, ofValue, type Family } from './definition.ts';

export const information: Family = {
  ISBLANK: ofValue((value) => value === null),
  ISERR: ofValue((value) => isError(value) && value !== NA),
  ISERROR: ofValue(isError),
  ISLOGICAL: ofValue((value) => typeof value === 'boolean'),
  ISNA: ofValue((value) => value === NA),
  ISNONTEXT: ofValue((value) => typeof value !== 'string'),
  ISNUMBER: ofValue((value) => typeof value === 'number'),
  ISTEXT: ofValue((value) => typeof value === 'string'),
  NA: define({ parameters: [] }, () => NA),
};
