/** Rounding to a multiple of a step. */
import { compareNumbers, roundDecimal } from '../numeric/decimal.ts';
import { toNumber } from '../values/coercion.ts';
import { DIV0, NUM } from '../values/scalar.ts';
import { numeric, toolPak, type Family, type FunctionDefinition, type Reader } from './definition.ts';
import { tabular } from './readers.ts';

type Rounding = (steps: number) => number;

/** A count of steps that is whole to 15 digits is whole, so 0.3 is a multiple of 0.1. */
function toMultiple(x: number, step: number, round: Rounding): number {
  if (step === 0) return 0;
  const steps = x / step;
  if (!Number.isFinite(steps)) return steps;
  return step * (compareNumbers(steps, Math.round(steps)) === 0 ? Math.round(steps) : round(steps));
}

/** The step's sign is ignored. A third argument other than zero turns the direction round for negative numbers. */
const signless = (most: number, round: Rounding): FunctionDefinition =>
  tabular(Array<Reader<number>>(most).fill(toNumber), 1, (_, x, step = 1, mirrors = 0) =>
    x < 0 && mirrors !== 0 ? -toMultiple(-x, Math.abs(step), round) : toMultiple(x, Math.abs(step), round),
  );

export const multiples: Family = {
  CEILING: numeric(2, 2, (x, step) => (x > 0 && step < 0 ? NUM : toMultiple(x, step, Math.ceil))),
  'CEILING.MATH': signless(3, Math.ceil),
  'CEILING.PRECISE': signless(2, Math.ceil),
  'ISO.CEILING': signless(2, Math.ceil),

  FLOOR: numeric(2, 2, (x, step) => {
    if (step === 0 && x !== 0) return DIV0;
    return x > 0 && step < 0 ? NUM : toMultiple(x, step, Math.floor);
  }),
  'FLOOR.MATH': signless(3, Math.floor),
  'FLOOR.PRECISE': signless(2, Math.floor),

  MROUND: toolPak([toNumber, toNumber], 2, (_, x, step) =>
    Math.sign(x) * Math.sign(step) < 0 ? NUM : toMultiple(x, step, (steps) => roundDecimal(steps, 0, 'nearest')),
  ),

  EVEN: numeric(1, 1, (x) => Math.sign(x) * 2 * Math.ceil(Math.abs(x) / 2)),
  ODD: numeric(1, 1, (x) => (x < 0 ? -1 : 1) * (2 * Math.ceil((Math.abs(x) - 1) / 2) + 1)),
};
