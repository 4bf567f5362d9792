/** Turns the rows that compare one decision cell with a number into its bounds. */
import type { Relation } from '../api/optimize.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import type { Declared } from './decisions.ts';
import { excessOf, toleranceAt, type Comparison, type Variable } from './task.ts';

type Bounded = Omit<Variable, 'initial'>;

/** A variable that is kept at 0 or above only because it has no lower bound. */
export interface Floored {
  readonly index: number;
  /** Whether a constraint wants it below 0. */
  readonly isContradicted: boolean;
}

const MIRRORED: Record<Relation, Relation> = { '<=': '>=', '=': '=', '>=': '<=' };

function asLimit({ left, relation, right }: Comparison): { place: Place; relation: Relation; limit: number } | null {
  if (typeof left !== 'number') return typeof right === 'number' ? { place: left, relation, limit: right } : null;
  return typeof right === 'number' ? null : { place: right, relation: MIRRORED[relation], limit: left };
}

const isTrivial = ({ left, relation, right }: Comparison): boolean =>
  typeof left === 'number' && typeof right === 'number' && excessOf(relation, left - right) <= toleranceAt(left);

function within({ place, isInteger }: Declared, lower: number, upper: number): Bounded {
  if (!isInteger) return { place, isInteger, lower, upper };
  const slack = toleranceAt(0);
  return { place, isInteger, lower: Math.ceil(lower - slack) + 0, upper: Math.floor(upper + slack) };
}

/** Bounds that contradict each other stay rows, so that an engine can tell by how much they fail. */
export function tighten(
  cells: ReadonlyMap<number, Declared>,
  rows: readonly Comparison[],
  { nonNegative, permuted }: { nonNegative: boolean; permuted: ReadonlySet<number> },
): { variables: Bounded[]; rows: Comparison[]; floored: Floored[] } {
  const limits = new Map<number, { lower: number; upper: number; rows: Comparison[] }>();
  const kept: Comparison[] = [];
  for (const row of rows) {
    const found = asLimit(row);
    const key = found ? keyOf(found.place) : -1;
    if (!found || !cells.has(key) || permuted.has(key)) {
      if (!isTrivial(row)) kept.push(row);
      continue;
    }
    const own = limits.get(key) ?? { lower: -Infinity, upper: Infinity, rows: [] };
    limits.set(key, own);
    own.rows.push(row);
    if (found.relation !== '<=') own.lower = Math.max(own.lower, found.limit);
    if (found.relation !== '>=') own.upper = Math.min(own.upper, found.limit);
  }

  const floored: Floored[] = [];
  const variables = Array.from(cells, ([key, cell], index) => {
    const { lower = -Infinity, upper = Infinity, rows = [] } = limits.get(key) ?? {};
    const isFloored = nonNegative && Math.max(cell.lower, lower) === -Infinity && cell.upper >= 0;
    if (isFloored) floored.push({ index, isContradicted: upper < 0 });
    const floor = isFloored ? 0 : cell.lower;
    const tight = within(cell, Math.max(floor, lower), Math.min(cell.upper, upper));
    if (tight.lower <= tight.upper) return tight;
    kept.push(...rows);
    return within(cell, floor, cell.upper);
  });
  return { variables, rows: kept, floored };
}
