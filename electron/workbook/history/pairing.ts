/** Walks two states of one workbook side by side. They share their keys, so a cell is matched wherever it has moved. */
import type { BlockRegisters } from '../document/block-registers.ts';
import { EMPTY, type Block, type Content } from '../document/changes.ts';
import type { CellRegisters } from '../document/registers.ts';
import { firstWhere } from '../document/run-map.ts';
import type { Stretch } from '../document/sequence.ts';
import { sameFormula } from '../formula/formula.ts';
import type { Scalar } from '../values/scalar.ts';

export const AXES = ['rows', 'columns'] as const;

export type Pair<T> = readonly [first: T, second: T];

/** Lines with consecutive keys, and where they start in each state that has them. */
export interface Matched {
  readonly key: number;
  readonly count: number;
  readonly positions: Pair<number | undefined>;
}

export const isInBoth = ({ positions }: Matched): boolean => !positions.includes(undefined);

/** The lines of either state, by key. */
export function matchLines(sides: Pair<readonly Stretch[]>): Matched[] {
  const sorted = sides.map((stretches) => stretches.toSorted((a, b) => a.key - b.key));
  const cuts = [...new Set(sorted.flat().flatMap(({ key, count }) => [key, key + count]))].sort((a, b) => a - b);
  return cuts.slice(0, -1).flatMap((key, index) => {
    const [first, second] = sorted.map((stretches) => {
      const around = stretches[firstWhere(stretches, (stretch) => stretch.key + stretch.count > key)];
      return around && around.key <= key ? around.position + key - around.key : undefined;
    });
    const matched: Matched = { key, count: cuts[index + 1]! - key, positions: [first, second] };
    return first === undefined && second === undefined ? [] : matched;
  });
}

/** Registers of a sheet or line that a state lacks are undefined. */
type Registers = Pair<CellRegisters<Content> | undefined>;

export const writtenColumns = (registers: Registers, { key, count }: Matched): number[] =>
  [...new Set(registers.flatMap((side) => side?.columns(key, count) ?? []))].sort((a, b) => a - b);

/** Rows of one column, by key, over which neither state changes what it holds. */
export interface PairedRun {
  readonly start: number;
  readonly end: number;
  readonly contents: Pair<Content>;
}

/** Leaves out what one and the same operation wrote, which spares reading most of a large workbook. */
export function* pairCells(registers: Registers, column: number, { key, count }: Matched): Generator<PairedRun> {
  const [first = [], second = []] = registers.map((side) => side?.within(column, key, key + count));
  for (let i = 0, j = 0, start = key; i < first.length || j < second.length;) {
    const heads = [first[i], second[j]];
    start = Math.max(start, Math.min(...heads.map((run) => run?.start ?? Infinity)));
    const end = Math.min(...heads.map((run) => (!run ? Infinity : run.start > start ? run.start : run.end)));
    const [a, b] = heads.map((run) => (run && run.start <= start ? run.value : undefined));
    if (a?.stamp.lamport !== b?.stamp.lamport || a?.stamp.replica !== b?.stamp.replica)
      yield { start, end, contents: [a?.content ?? EMPTY, b?.content ?? EMPTY] };
    if (first[i]?.end === end) i++;
    if (second[j]?.end === end) j++;
    start = end;
  }
}

/** The parts of a block in which an aspect of the format differs. */
export function* pairFormats(
  [first, second]: Pair<BlockRegisters<string | null>>,
  rows: Matched,
  columns: Matched,
): Generator<[Omit<Block, 'sheet'>, Pair<string | null>]> {
  for (const [outer, a] of first.tiling({
    row: rows.key,
    rows: rows.count,
    column: columns.key,
    columns: columns.count,
  })) {
    for (const [inner, b] of second.tiling(outer)) {
      const values = [a?.content ?? null, b?.content ?? null] as const;
      if (values[0] !== values[1]) yield [inner, values];
    }
  }
}

/** Undefined for a formula. */
function constantAt(content: Content, row: number): Scalar | undefined {
  if (content.kind === 'formula') return undefined;
  return content.kind === 'scalar' ? content.value : content.values.get(row - content.origin);
}

export function differsAt({ contents: [a, b] }: PairedRun, row: number): boolean {
  if (a.kind === 'formula' && b.kind === 'formula') return !sameFormula(a.formula, b.formula);
  return constantAt(a, row) !== constantAt(b, row);
}

export function countDiffering(run: PairedRun): number {
  const { start, end, contents } = run;
  if (contents.every(({ kind }) => kind !== 'values')) return differsAt(run, start) ? end - start : 0;
  let count = 0;
  for (let row = start; row < end; row++) if (differsAt(run, row)) count++;
  return count;
}
