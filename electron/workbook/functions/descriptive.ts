/** The centre, spread and shape of a list of numbers. */
import { exp, log } from '../numeric/elementary.ts';
import { deviations, meanOf, squared, sumOf, type Vector } from '../numeric/linear.ts';
import { Matrix, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { DIV0, NA, NUM, isError, type CellError } from '../values/scalar.ts';
import { overRanges, type Reducer } from './aggregate.ts';
import { isTable, numbersIn, valuesIn, type Operands } from './arguments.ts';
import { define, numeric, type Family, type FunctionDefinition } from './definition.ts';
import { rememberedOf } from './memory.ts';
import { mapValues, sizeOf, strictlyNumber } from './readers.ts';
import { SPREADS } from './spread.ts';

type Measure = (numbers: Vector) => number | CellError;
type Gatherer = (scope: Scope, operands: Operands) => Vector | CellError;

/** As AVERAGEA reads them: in cells a boolean is 1 or 0, and text is 0. */
const everyValueIn: Gatherer = (scope, operands) => {
  const numbers: number[] = [];
  for (const operand of operands) {
    for (const value of valuesIn(scope, operand, (repeated) => repeated !== null)) {
      if (value === null && isTable(operand)) continue;
      const number = typeof value === 'string' && isTable(operand) ? 0 : toNumber(value);
      if (isError(number)) return number;
      numbers.push(number);
    }
  }
  return numbers;
};

/** A sample has lost one degree of freedom to its mean, and a population none. */
const variance =
  (lost: number): Measure =>
  (numbers) =>
    numbers.length > lost ? squared(deviations(numbers)) / (numbers.length - lost) : DIV0;

const deviation =
  (lost: number): Measure =>
  (numbers) => {
    const square = variance(lost)(numbers);
    return isError(square) ? square : Math.sqrt(square);
  };

/** `finish` is given the scores in standard deviations, and their count. */
const ofScores =
  (fewest: number, lost: number, finish: (scores: Vector, n: number) => number): Measure =>
  (numbers) => {
    const unit = deviation(lost)(numbers);
    if (isError(unit) || unit === 0 || numbers.length < fewest) return DIV0;
    return finish(
      deviations(numbers).map((x) => x / unit),
      numbers.length,
    );
  };

const sumOfCubes = (scores: Vector): number => sumOf(scores.map((z) => z * z * z));

const ofSome =
  (measure: Measure, otherwise: number | CellError = NUM): Measure =>
  (numbers) =>
    numbers.length > 0 ? measure(numbers) : otherwise;

const ofPositive =
  (measure: Measure): Measure =>
  (numbers) =>
    numbers.every((x) => x > 0) ? measure(numbers) : NUM;

/** The commonest of the numbers that repeat, in the order that they first come. */
function modes(numbers: Vector): number[] {
  const counts = new Map<number, number>();
  for (const x of numbers) counts.set(x, (counts.get(x) ?? 0) + 1);
  const most = counts.values().reduce((a, b) => Math.max(a, b), 2);
  return [...counts.keys()].filter((x) => counts.get(x) === most);
}

const OF_NUMBERS = {
  AVEDEV: ofSome((numbers) => meanOf(deviations(numbers).map(Math.abs))),
  DEVSQ: ofSome((numbers) => squared(deviations(numbers))),
  GEOMEAN: ofSome(ofPositive((numbers) => exp(meanOf(numbers.map(log))))),
  HARMEAN: ofSome(
    ofPositive((numbers) => 1 / meanOf(numbers.map((x) => 1 / x))),
    NA,
  ),
  KURT: ofScores(4, 1, (scores, n) => {
    const fourths = squared(scores.map((z) => z * z));
    return ((n * (n + 1) * fourths) / (n - 1) - 3 * (n - 1) * (n - 1)) / ((n - 2) * (n - 3));
  }),
  'MODE.SNGL': (numbers: Vector) => modes(numbers)[0] ?? NA,
  SKEW: ofScores(3, 1, (scores, n) => (n * sumOfCubes(scores)) / ((n - 1) * (n - 2))),
  'SKEW.P': ofScores(3, 0, (scores, n) => sumOfCubes(scores) / n),
  SUMSQ: squared,
};

const OF_EVERY_VALUE = {
  AVERAGEA: ofSome(meanOf, DIV0),
  MAXA: ofSome((numbers) => numbers.reduce((a, b) => Math.max(a, b)), 0),
  MINA: ofSome((numbers) => numbers.reduce((a, b) => Math.min(a, b)), 0),
  STDEVA: deviation(1),
  STDEVPA: deviation(0),
  VARA: variance(1),
  VARPA: variance(0),
};

const reducing =
  (gather: Gatherer) =>
  (measure: Measure, name: string): Reducer =>
  (scope, operands) =>
    rememberedOf(scope, name, operands, () => {
      const numbers = gather(scope, operands);
      const result = isError(numbers) ? numbers : measure(numbers);
      return isError(result) ? result : fromNumber(result);
    });

export const MEASURES = {
  ...SPREADS,
  ...mapValues(OF_NUMBERS, reducing(numbersIn)),
  ...mapValues(OF_EVERY_VALUE, reducing(everyValueIn)),
};

/** Unlike the others, the modes take arrays in every kind of formula, and a lone value must be a number. */
const ofArrays = (body: (scope: Scope, operands: Operands) => Operand): FunctionDefinition =>
  define({ parameters: ['list'], repeats: 1 }, (scope, ...operands) => {
    const lone = operands.map((operand) => scope.grid(operand ?? null)).filter((grid) => sizeOf(grid) === 1);
    return lone.map((grid) => strictlyNumber(grid.at(0, 0))).find(isError) ?? body(scope, operands);
  });

export const descriptive: Family = {
  ...mapValues(MEASURES, overRanges),
  'MODE.SNGL': ofArrays(MEASURES['MODE.SNGL']),
  'MODE.MULT': ofArrays((scope, operands) => {
    const numbers = numbersIn(scope, operands);
    if (isError(numbers)) return numbers;
    const found = modes(numbers);
    return found.length > 0 ? new Matrix(found.length, 1, found) : NA;
  }),
  STANDARDIZE: numeric(3, 3, (x, mean, unit) => (unit > 0 ? (x - mean) / unit : NUM)),
};
