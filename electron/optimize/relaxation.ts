/** The linear rows of a task as programmes of their own, for HiGHS to say whether they can be met, and how nearly. */
import { isLinear, type Polynomial, type Programme } from './programme.ts';
import type { Task, Variable } from './task.ts';

export interface Relaxation {
  /** Its first variables are those of the task that it comes from. */
  readonly task: Task;
  readonly programme: Programme<Polynomial>;
}

const sumOf = (variables: ArrayLike<number>, weights: ArrayLike<number>, constant = 0): Polynomial => ({
  constant,
  linear: { variables: Int32Array.from(variables), weights: Float64Array.from(weights) },
  products: null,
});

/** It has no objective. */
export const linearPart = (task: Task, { rows }: Programme): Relaxation => ({
  task: { ...task, objective: null, rows: task.rows.filter((_, row) => isLinear(rows[row]!)) },
  programme: { objective: sumOf([], []), rows: rows.filter(isLinear) },
});

/** Each row may fail by a variable of its own, and the sum of those is to be least. */
export function elastic({ task, programme }: Relaxation): Relaxation {
  const { place } = task.variables[0]!;
  const slack: Variable = { place, isInteger: false, lower: 0, upper: Infinity, initial: 0 };
  const slacks: number[] = [];
  const rows = programme.rows.map(({ constant, linear }, row) => {
    const signs = { '<=': [-1], '>=': [1], '=': [-1, 1] }[task.rows[row]!.relation];
    const own = signs.map((_, k) => task.variables.length + slacks.length + k);
    slacks.push(...own);
    return sumOf([...linear.variables, ...own], [...linear.weights, ...signs], constant);
  });
  return {
    task: { ...task, variables: task.variables.concat(slacks.map(() => slack)), objective: { place, sense: 'min' } },
    programme: {
      objective: sumOf(
        slacks,
        slacks.map(() => 1),
      ),
      rows,
    },
  };
}
