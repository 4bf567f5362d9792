/**
 * Totals over ranges whose cells vary. Those lie in scattered columns of a layout, so they are written out term by
 * term, a few to each step, in the order that reference/fold.ts sets.
 */
import { MAX_ROWS, height, width, type Area } from '../../api/grid.ts';
import { FoldOperand } from '../fast/bytecode.ts';
import type { Compiler } from '../fast/compiler.ts';
import { literal, someNode, type Expression } from '../formula/expression.ts';
import type { Region } from '../model/area-index.ts';
import { BLOCK_ROWS, STATISTICS, emptySummary, type Statistic } from '../reference/fold.ts';
import type { Draft } from './draft.ts';

/** A step must fit the arguments of one GPU launch. */
const OPERANDS_PER_STEP = 32;
const INSTRUCTIONS_PER_STEP = 128;

interface Terms {
  readonly statistic: Statistic;
  /** Its rows decide where the blocks of a long sum are cut. */
  readonly area: Area;
  /** Equal for ranges that may share the summary of their first cells, as those of a running total do. */
  readonly name?: string;
  factorsAt(row: number, column: number): Expression[];
}

function termsPerStep(factors: readonly Expression[]): number {
  let [operands, instructions] = [0, 3 * factors.length];
  const count = (node: Expression): boolean => {
    instructions++;
    if (!('operands' in node)) operands++;
    return false;
  };
  for (const factor of factors) someNode(factor, count);
  return Math.max(Math.floor(Math.min(OPERANDS_PER_STEP / operands, INSTRUCTIONS_PER_STEP / instructions)), 1);
}

const emitFold = ({ out }: Compiler, statistic: Statistic): void =>
  out.emit('Fold', 2, STATISTICS.indexOf(statistic), FoldOperand.Cell);

function emitTerm(compiler: Compiler, factors: readonly Expression[]): void {
  if (factors.length === 1) {
    compiler.value(factors[0]);
    return;
  }
  factors.forEach((factor, i) => {
    compiler.out.constant(0);
    compiler.value(factor);
    emitFold(compiler, 'sum');
    if (i > 0) compiler.out.emit('Multiply', 2);
  });
}

/** Continues the summary in the column `start` over the rows from `first` up to `end`. */
function inSequence(draft: Draft, terms: Terms, start: number | undefined, first: number, end: number): number {
  const { summaries } = draft.workshop;
  const { statistic, area, name } = terms;
  const count = (end - first) * width(area);
  const factorsOf = (i: number): Expression[] =>
    terms.factorsAt(first + Math.floor(i / width(area)), area.left + (i % width(area)));
  const keyOf = (done: number): string => `${name} ${statistic} ${start} ${first} ${done}`;

  let done = name === undefined ? 0 : count;
  while (done > 0 && !summaries.has(keyOf(done))) done--;
  let summary = done > 0 ? summaries.get(keyOf(done)) : start;
  const perStep = termsPerStep(factorsOf(0));
  while (done < count) {
    const stop = Math.min(done - (done % perStep) + perStep, count);
    const before = summary === undefined ? literal(emptySummary(statistic)) : draft.column(summary);
    summary = draft.step((compiler) => {
      compiler.value(before);
      for (; done < stop; done++) {
        emitTerm(compiler, factorsOf(done));
        emitFold(compiler, statistic);
      }
    });
    if (name !== undefined) summaries.set(keyOf(done), summary);
  }
  return summary!;
}

function joined(draft: Draft, statistic: Statistic, a: number | undefined, b: number | undefined): number | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return draft.step((compiler) => {
    compiler.value(draft.column(a));
    compiler.value(draft.column(b));
    emitFold(compiler, statistic === 'count' ? 'sum' : statistic);
  });
}

/** The rows from `end` on are blank. */
export function summarise(draft: Draft, terms: Terms, start?: number, end = terms.area.bottom + 1): number {
  const { top } = terms.area;
  if (height(terms.area) <= BLOCK_ROWS) return inSequence(draft, terms, start, top, end);
  const node = (first: number, size: number): number | undefined => {
    if (first >= end || first + size <= top) return undefined;
    if (size === BLOCK_ROWS)
      return inSequence(draft, terms, undefined, Math.max(first, top), Math.min(first + size, end));
    return joined(draft, terms.statistic, node(first, size / 2), node(first + size / 2, size / 2));
  };
  return joined(draft, terms.statistic, start, node(0, MAX_ROWS))!;
}

/** A cell that holds the summary of the range, which continues that of `before` if there is one. */
export function foldRange(
  draft: Draft,
  statistic: Statistic,
  { sheet, area }: Region,
  before?: Expression,
): Expression {
  const terms: Terms = {
    statistic,
    area,
    name: `${sheet} ${area.left} ${area.right}`,
    factorsAt: (row, column) => [draft.cellAt({ sheet, row, column })],
  };
  const start = before && draft.step((compiler) => compiler.value(before));
  const end = draft.workshop.variation.filledPart({ sheet, area }).area.bottom + 1;
  return draft.column(summarise(draft, terms, start, end));
}
