/** The functions that have a fast form, by name. */
import { FORMER_NAMES } from '../../api/functions/former-names.ts';
import type { Expression } from '../formula/expression.ts';
import { NA, type Scalar } from '../values/scalar.ts';
import type { Op } from './bytecode.ts';
import { CHOICE_CALLS } from './choice-calls.ts';
import { LIBRARY_CALLS } from './library-calls.ts';
import { PLACE_CALLS } from './place-calls.ts';
import { RANGE_CALLS } from './range-calls.ts';
import { STATISTIC_CALLS } from './statistic-calls.ts';

export const SCALAR_CALLS: ReadonlyMap<string, Op> = new Map(
  Object.entries<Op>({
    ABS: 'Abs',
    SQRT: 'Sqrt',
    EXP: 'Exp',
    LN: 'Ln',
    INT: 'Int',
    NOT: 'Not',
    POWER: 'Power',
    MOD: 'Mod',
    ROUND: 'Round',
  }),
);
export const CONSTANT_CALLS: ReadonlyMap<string, Scalar> = new Map(
  Object.entries({ TRUE: true, FALSE: false, PI: Math.PI, NA }),
);
export const OTHER_CALLS = new Map([
  ...CHOICE_CALLS,
  ...LIBRARY_CALLS,
  ...PLACE_CALLS,
  ...RANGE_CALLS,
  ...STATISTIC_CALLS,
]);

export const presentName = (name: string): string => FORMER_NAMES[name] ?? name;

/** Too much work to do again for each row, where all would get the same. */
export const isCostly = (node: Expression): boolean =>
  node.type === 'call' && [LIBRARY_CALLS, STATISTIC_CALLS].some((calls) => calls.has(presentName(node.name)));

/** Arithmetic, comparisons and the functions of numbers never give a blank. */
export const mayBeBlank = (expression: Expression): boolean =>
  expression.type !== 'binary' &&
  !(expression.type === 'call' && (SCALAR_CALLS.has(expression.name) || isCostly(expression)));
