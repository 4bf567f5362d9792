/** Bytecode for the statistics of the numbers in one range. */
import { literal, type Expression } from '../formula/expression.ts';
import type { Reference } from '../formula/formula.ts';
import { RELATIONS } from '../values/coercion.ts';
import { Selection, Written } from './bytecode.ts';
import type { Compiler, Emit } from './compiler.ts';
import { REASONS, demand } from './obstacles.ts';
import { conditional, fold } from './range-calls.ts';

function onlyRange(compiler: Compiler, operands: readonly Expression[]): Reference {
  demand(operands.length === 1, REASONS.oneRange);
  return compiler.reference(operands[0]);
}

/** A sample has lost one degree of freedom to its mean, and a population none. */
const variance =
  (lost: number): Emit =>
  (compiler, operands) => {
    const range = onlyRange(compiler, operands);
    fold(compiler, 'sum', operands);
    fold(compiler, 'count', operands);
    compiler.out.scanned.push(range);
    compiler.out.emit('Variance', 2, compiler.out.range(range), lost);
  };

const deviation =
  (lost: number): Emit =>
  (compiler, operands) => {
    variance(lost)(compiler, operands);
    compiler.out.emit('Sqrt', 1);
  };

/** A range that all rows share is sorted once. One that moves is scanned for each row. */
function select(compiler: Compiler, range: Reference, k: Expression | undefined, selection: number): void {
  const isShared = compiler.flavour === 'cell' || range.rows.every(({ step }) => step === 0);
  compiler.value(k);
  if (!isShared) compiler.out.scanned.push(range);
  compiler.out.emit('Select', 1, compiler.out.range(range, { wantsIndex: isShared }), selection);
}

const selecting =
  (selection: number): Emit =>
  (compiler, [source, k]) =>
    select(compiler, compiler.reference(source), k, selection);

/** A criterion that every number meets, and nothing else. */
const ANY_NUMBER = literal(`>=${-Number.MAX_VALUE}`);

function conditionalAverage(compiler: Compiler, conditions: readonly Expression[], averaged: Expression): void {
  conditional(compiler, conditions, averaged);
  conditional(compiler, [...conditions, averaged, ANY_NUMBER]);
  compiler.out.emit('Divide', 2);
}

export const STATISTIC_CALLS: ReadonlyMap<string, Emit> = new Map(
  Object.entries<Emit>({
    'VAR.S': variance(1),
    'VAR.P': variance(0),
    'STDEV.S': deviation(1),
    'STDEV.P': deviation(0),
    LARGE: selecting(Selection.Large),
    SMALL: selecting(Selection.Small),
    'PERCENTILE.INC': selecting(Selection.Percentile),
    'PERCENTILE.EXC': selecting(Selection.ExclusivePercentile),
    'QUARTILE.INC': selecting(Selection.Quartile),
    'QUARTILE.EXC': selecting(Selection.ExclusiveQuartile),
    MEDIAN(compiler, operands) {
      select(compiler, onlyRange(compiler, operands), literal(0), Selection.Median);
    },
    NPV(compiler, [rate, ...flows]) {
      const range = onlyRange(compiler, flows);
      compiler.value(rate);
      compiler.out.scanned.push(range);
      compiler.out.emit('Discount', 1, compiler.out.range(range));
    },
    AVERAGEIF(compiler, operands) {
      conditionalAverage(compiler, operands.slice(0, 2), operands[2] ?? operands[0]!);
    },
    AVERAGEIFS(compiler, [averaged, ...conditions]) {
      conditionalAverage(compiler, conditions, averaged!);
    },
    COUNTA(compiler, operands) {
      const { out } = compiler;
      operands.forEach((operand, i) => {
        const range = compiler.reference(operand);
        out.constant(Written.Parsed + RELATIONS['<>']);
        out.constant(null);
        out.scanned.push(range);
        out.emit('Conditional', 2, out.range(range));
        if (i > 0) out.emit('Add', 2);
      });
    },
  }),
);
