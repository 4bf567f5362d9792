import { WHAT_IF } from '../formula/what-if.ts';
import { VALUE, isError } from '../values/scalar.ts';
import { define, type Family } from './definition.ts';

export const whatIf: Family = {
  /** A sound use of it is evaluated as scenarios, and never gets here. */
  [WHAT_IF]: define(
    { parameters: ['range', 'range', 'range', 'range', 'range'], fewest: 3 },
    (_, ...operands) => operands.find(isError) ?? VALUE,
  ),
};
