/** A model's constraints, spelled out cell by cell. */
import type { Constraint } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { counted, quoted } from '../platform/file-faults.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import type { Declared } from './decisions.ts';
import { MAX_CELLS, type References } from './references.ts';
import type { Comparison } from './task.ts';

/** A comparison as it was stated. `entry` counts the model's constraints from 0, and is null for what they imply. */
export interface Check extends Comparison {
  readonly entry: number | null;
}

function pairsOf(references: References, constraint: Constraint, entry: number): Check[] {
  if (constraint.relation === 'allDifferent') return [];
  const [left, right] = [references.side(constraint.left), references.side(constraint.right)];
  const [lefts, rights] = [left.items.length, right.items.length];
  const isLine = [left, right].some(({ items, columns }) => columns === 1 || columns === items.length);
  if (lefts > 1 && rights > 1 && (lefts !== rights || (!isLine && left.columns !== right.columns))) {
    const [ours, theirs] = [left, right].map(({ items, columns }) => `${items.length / columns} by ${columns}`);
    throw new Refusal(`${quoted(constraint.left)} is ${ours!} cells, but ${quoted(constraint.right)} is ${theirs!}.`);
  }
  return Array.from({ length: Math.max(lefts, rights) }, (_, i) => ({
    left: left.items[i % lefts]!,
    relation: constraint.relation,
    right: right.items[i % rights]!,
    entry,
  }));
}

export function checksOf(references: References, constraints: readonly Constraint[]): Check[] {
  let count = 0;
  return constraints.flatMap((constraint, entry) => {
    const pairs = pairsOf(references, constraint, entry);
    if ((count += pairs.length) <= MAX_CELLS) return pairs;
    throw new Refusal(`The constraints of a model can compare up to ${counted(MAX_CELLS)} pairs of values.`);
  });
}

/** Gives the cells of each all-different set the bounds 1 and n. Any tighter ones that they had become checks. */
export function permute(
  references: References,
  constraints: readonly Constraint[],
  cells: ReadonlyMap<number, Declared>,
) {
  const permuted = new Set<number>();
  const checks: Check[] = [];
  const sets = constraints.flatMap(({ left, relation }) =>
    relation === 'allDifferent' ? [references.cells(left)] : [],
  );
  for (const places of sets) {
    for (const place of places) {
      const cell = cells.get(keyOf(place));
      const name = references.nameOf(place);
      if (!cell) throw new Refusal(`${name} is to differ from other cells, but it is not a decision cell.`);
      if (permuted.has(keyOf(place))) throw new Refusal(`${name} is in more than one all-different constraint.`);
      permuted.add(keyOf(place));
      if (cell.lower > 1) checks.push({ left: place, relation: '>=', right: cell.lower, entry: null });
      if (cell.upper < places.length) checks.push({ left: place, relation: '<=', right: cell.upper, entry: null });
      Object.assign(cell, { isInteger: true, lower: 1, upper: places.length });
    }
  }
  const indices = new Map(sets.length > 0 ? cells.keys().map((key, index) => [key, index] as const) : []);
  return { permuted, checks, permutations: sets.map((places) => places.map((place) => indices.get(keyOf(place))!)) };
}
