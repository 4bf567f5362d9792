/** From the model that a user states to the task that an engine takes. Whatever is wrong with it is refused here. */
import type { Sense } from '../api/jobs.ts';
import type { Constraint, OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { counted, quoted } from '../platform/file-faults.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { keyOf } from '../workbook/recalc/on-demand.ts';
import { isError, type Scalar } from '../workbook/values/scalar.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { tighten } from './bounds.ts';
import { declare, runsOf, type Declared } from './decisions.ts';
import { Influence, checkVolatile } from './influence.ts';
import { MAX_CELLS, References } from './references.ts';
import type { Comparison, Operand, Task } from './task.ts';

/** A comparison as it was stated. `entry` counts the model's constraints from 0, and is null for what they imply. */
export interface Check extends Comparison {
  readonly entry: number | null;
}

export interface Resolved {
  readonly task: Task;
  readonly checks: readonly Check[];
  /** The objective's cell, which is reported even where the task has none to improve. */
  readonly goal: Place | null;
  readonly sense: Sense;
  /** The variables that are kept at 0 or above by default, where it seems that the user may not mean that. */
  readonly doubtfulFloors: readonly number[];
  readonly notes: readonly string[];
}

/** As in arithmetic, a blank is 0 and TRUE is 1. An error or a text is NaN. */
export const numberIn = (value: Scalar): number => (typeof value === 'string' || isError(value) ? NaN : Number(value));

export const inWords = (value: Scalar): string => (isError(value) ? value.code : `the text ${quoted(String(value))}`);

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

function checksOf(references: References, constraints: readonly Constraint[]): Check[] {
  let count = 0;
  return constraints.flatMap((constraint, entry) => {
    const pairs = pairsOf(references, constraint, entry);
    if ((count += pairs.length) <= MAX_CELLS) return pairs;
    throw new Refusal(`The constraints of a model can compare up to ${counted(MAX_CELLS)} pairs of values.`);
  });
}

/** Gives the cells of each all-different set the bounds 1 and n. Any tighter ones that they had become checks. */
function permute(references: References, constraints: readonly Constraint[], cells: ReadonlyMap<number, Declared>) {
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

function goalOf(references: References, text: string): Place {
  const [goal, ...others] = references.side(text).items;
  if (typeof goal === 'object' && others.length === 0) return goal;
  throw new Refusal(`The objective must be one cell, and ${quoted(text)} is not.`);
}

/** The workbook must be current, and stays so. It gains a cell for each side of a constraint that is a formula. */
export function resolve(workbook: Workbook, model: OptimizationModel): Resolved {
  const { objective, constraints, nonNegative } = model;
  const references = new References(workbook, model.sheet);
  const { nameOf } = references;
  const { cells, notes } = declare(workbook, model.decisions, references);
  const goal = objective && goalOf(references, objective.cell);
  const { permuted, permutations, checks: implied } = permute(references, constraints, cells);
  if (goal && objective.goal === 'value')
    implied.push({ left: goal, relation: '=', right: objective.value, entry: null });
  const checks = checksOf(references, constraints).concat(implied);
  workbook.recalculate();

  const watched = [goal, ...checks.flatMap(({ left, right }) => [left, right])].filter(
    (operand) => typeof operand === 'object' && operand !== null,
  );
  notes.push(...checkVolatile(workbook.model, watched, nameOf));
  const influence = new Influence(workbook.model, runsOf(Array.from(cells.values(), ({ place }) => place)));
  const valueAt = ({ sheet, row, column }: Place): Scalar => workbook.values.get(sheet, row, column);
  const settled = (operand: Operand, role = 'The constrained cell'): Operand => {
    if (typeof operand === 'number' || influence.reaches(operand)) return operand;
    const value = valueAt(operand);
    if (!Number.isNaN(numberIn(value))) return numberIn(value);
    const hint = typeof value === 'string' && value.startsWith('=') ? '; a CSV file brings in no formulas' : '';
    throw new Refusal(`${role} ${nameOf(operand)} is ${inWords(value)}, not a number${hint}.`);
  };

  const isConstant = goal !== null && typeof settled(goal, 'The objective') === 'number';
  const compared = checks.map(({ left, relation, right }) => ({
    left: settled(left),
    relation,
    right: settled(right),
  }));
  const { variables, rows, floored } = tighten(cells, compared, { nonNegative, permuted });
  if (isConstant) {
    const remark = `The objective ${nameOf(goal)} ${valueAt(goal) === null ? 'is empty' : 'depends on no decision cell'}`;
    if (objective?.goal === 'value' || rows.length === 0 || valueAt(goal) === null) throw new Refusal(`${remark}.`);
    notes.push(`${remark}, so any answer that meets the constraints will do.`);
  }
  const initial = variables.map(({ place }) => numberIn(valueAt(place)));
  const odd = variables[initial.findIndex(Number.isNaN)]?.place;
  if (odd) notes.push(`The decision cell ${nameOf(odd)} holds ${inWords(valueAt(odd))}, which an answer replaces.`);

  const sense = objective?.goal === 'max' ? 'max' : 'min';
  const task: Task = {
    variables: variables.map((variable, index) => ({ ...variable, initial: initial[index]! || 0 })),
    objective: goal && !isConstant && objective.goal !== 'value' ? { place: goal, sense } : null,
    rows,
    permutations,
    nameOf,
  };
  // A model with no rows is mostly a fit, whose coefficients may well be negative.
  const doubtfulFloors = floored.flatMap(({ index, isContradicted }) =>
    isContradicted || rows.length === 0 || initial[index]! < 0 ? index : [],
  );
  return { task, checks, goal, sense, doubtfulFloors, notes };
}
