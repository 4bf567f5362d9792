/** The rows that are linear, which the search can meet by arithmetic and need not leave to chance. */
import type { Relation } from '../../api/optimize.ts';
import { isLinear, type LinearTerms, type Programme } from '../programme.ts';
import { toleranceAt, type Point, type Task } from '../task.ts';

/** It holds if the constant plus the terms stands in the relation to 0. */
export interface LinearRow extends LinearTerms {
  readonly constant: number;
  readonly relation: Relation;
}

export interface Box {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

/** A chain of rows passes a bound on one link a round. */
const PROPAGATION_ROUNDS = 4;

export const linearRows = (task: Task, programme: Programme): LinearRow[] =>
  programme.rows.flatMap((row, index) =>
    isLinear(row) && row.linear.variables.length > 0
      ? { ...row.linear, constant: row.constant, relation: task.rows[index]!.relation }
      : [],
  );

export function activityOf({ constant, variables, weights }: LinearRow, point: Point): number {
  let sum = constant;
  for (let k = 0; k < variables.length; k++) sum += weights[k]! * point[variables[k]!]!;
  return sum;
}

/** Takes `sign` times the row to be at most 0. A bound that would leave a variable no value is not taken. */
function narrow(task: Task, { lower, upper }: Box, { constant, variables, weights }: LinearRow, sign: number): void {
  const least = weights.map((weight, k) => sign * weight * (sign * weight > 0 ? lower : upper)[variables[k]!]!);
  const endless = least.filter((term) => term === -Infinity).length;
  const floor = least.reduce((sum, term) => (term === -Infinity ? sum : sum + term), sign * constant);
  variables.forEach((variable, k) => {
    if (endless > (least[k] === -Infinity ? 1 : 0)) return;
    const { isInteger } = task.variables[variable]!;
    const weight = sign * weights[k]!;
    const room = (endless > 0 ? 0 : least[k]!) - floor + (isInteger ? toleranceAt(floor) : 0);
    const limit = isInteger ? (weight > 0 ? Math.floor : Math.ceil)(room / weight) : room / weight;
    if (weight > 0 && limit >= lower[variable]!) upper[variable] = Math.min(upper[variable]!, limit);
    if (weight < 0 && limit <= upper[variable]!) lower[variable] = Math.max(lower[variable]!, limit);
  });
}

/** The variables' own bounds and those that the rows imply, as a budget does for all that it pays for. */
export function impliedBox(task: Task, rows: readonly LinearRow[]): Box {
  const box = {
    lower: Float64Array.from(task.variables, ({ lower }) => lower),
    upper: Float64Array.from(task.variables, ({ upper }) => upper),
  };
  for (let round = 0; round < PROPAGATION_ROUNDS; round++) {
    for (const row of rows) {
      if (row.relation !== '>=') narrow(task, box, row, 1);
      if (row.relation !== '<=') narrow(task, box, row, -1);
    }
  }
  return box;
}
