/** From the model that a user states to the task that an engine takes. Whatever is wrong with it is refused here. */
import type { Sense } from '../api/jobs.ts';
import type { OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { quoted } from '../platform/file-faults.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { isError, type Scalar } from '../workbook/values/scalar.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { tighten } from './bounds.ts';
import { checksOf, permute, type Check } from './constraints.ts';
import { declare, runsOf } from './decisions.ts';
import { Influence, checkVolatile } from './influence.ts';
import { References } from './references.ts';
import type { Operand, Task } from './task.ts';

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
