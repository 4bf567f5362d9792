/** The check of every answer: its values are typed into the sheet, which is recalculated as it is for a user. */
import { clamp } from '../api/numbers.ts';
import type { Violation } from '../api/optimize-job.ts';
import type { Scalar } from '../workbook/values/scalar.ts';
import type { Workbook } from '../workbook/workbook.ts';
import type { Check } from './constraints.ts';
import { enterValues, runsOf } from './decisions.ts';
import { inWords, numberIn, type Resolved } from './resolve.ts';
import { NO_NUMBER, excessOf, toleranceAt, type Operand, type Point, type Task } from './task.ts';

export interface Checked {
  /** Within its bounds, whole where it must be, and with each all-different set in some order. */
  readonly point: Point;
  /** Null unless the point is feasible. Without an objective cell it is 0. */
  readonly objective: number | null;
  /** The sum of the amounts by which constraints fail. */
  readonly shortfall: number;
  /** Worst first. */
  violations(): Violation[];
}

/** An engine's arithmetic leaves such as 2.9999999999999996 and 1e-17 where a user expects 3 and 0. */
const NOISE = 1e-13;

export function admissible({ variables, permutations }: Task, proposed: ArrayLike<number>): Point {
  const point = Float64Array.from(variables, ({ isInteger, lower, upper }, index) => {
    const value = Number.isFinite(proposed[index]) ? proposed[index]! : 0;
    return clamp(isInteger ? Math.round(value) : value, lower, upper) + 0;
  });
  for (const set of permutations)
    set.toSorted((a, b) => point[a]! - point[b]!).forEach((variable, rank) => (point[variable] = rank + 1));
  return point;
}

const tidied = (value: number): number => (Math.abs(value) < NOISE ? 0 : Number(value.toPrecision(14)));

export class Gate {
  readonly #workbook: Workbook;
  readonly #resolved: Resolved;
  readonly #runs: ReturnType<typeof runsOf>;

  /** It edits the workbook, which must be a private one. */
  constructor(workbook: Workbook, resolved: Resolved) {
    this.#workbook = workbook;
    this.#resolved = resolved;
    this.#runs = runsOf(resolved.task.variables.map(({ place }) => place));
  }

  /** As `check`, but of the point without its rounding noise if that is feasible and as good. */
  checkTidied(proposed: Point): Checked {
    const exact = this.check(proposed);
    const tidy = admissible(this.#resolved.task, exact.point.map(tidied));
    if (exact.objective === null || tidy.every((value, index) => value === exact.point[index])) return exact;
    const checked = this.check(tidy);
    const change = Math.abs((checked.objective ?? Infinity) - exact.objective);
    return change <= 100 * NOISE * Math.abs(exact.objective) ? checked : exact;
  }

  check(proposed: ArrayLike<number>): Checked {
    const { task, checks, goal } = this.#resolved;
    const point = admissible(task, proposed);
    enterValues(this.#workbook, this.#runs, point);

    const failures: { check: Check; left: Scalar; right: Scalar; by: number }[] = [];
    for (const check of checks) {
      const [left, right] = [this.#valueOf(check.left), this.#valueOf(check.right)];
      const by = excessOf(check.relation, numberIn(left) - numberIn(right));
      if (!(by <= toleranceAt(numberIn(right)))) failures.push({ check, left, right, by });
    }
    const result = this.#valueOf(goal ?? 0);
    const hasResult = !Number.isNaN(numberIn(result));
    return {
      point,
      objective: hasResult && failures.length === 0 ? numberIn(result) : null,
      shortfall: failures.reduce((sum, { by }) => sum + (by || NO_NUMBER), hasResult ? 0 : NO_NUMBER),
      violations: () => [
        ...(hasResult ? [] : [this.#noResult(result)]),
        ...failures.sort((a, b) => (b.by || NO_NUMBER) - (a.by || NO_NUMBER)).map((failure) => this.#told(failure)),
      ],
    };
  }

  #valueOf(operand: Operand): Scalar {
    return typeof operand === 'number'
      ? operand
      : this.#workbook.values.get(operand.sheet, operand.row, operand.column);
  }

  #nameOf(operand: Operand): string {
    return typeof operand === 'number' ? String(operand) : this.#resolved.task.nameOf(operand);
  }

  #noResult(result: Scalar): Violation {
    const constraint = `the objective ${this.#nameOf(this.#resolved.goal ?? 0)}`;
    return { constraint, entry: null, relation: '=', left: inWords(result), right: 'a number', by: null };
  }

  #told({ check, left, right, by }: { check: Check; left: Scalar; right: Scalar; by: number }): Violation {
    const shown = (value: Scalar): number | string =>
      Number.isNaN(numberIn(value)) ? inWords(value) : numberIn(value);
    const { entry, relation } = check;
    const constraint = `${this.#nameOf(check.left)} ${relation} ${this.#nameOf(check.right)}`;
    return { constraint, entry, relation, left: shown(left), right: shown(right), by: by || null };
  }
}
