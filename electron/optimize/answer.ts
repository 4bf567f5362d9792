/** What is told of a stored point, which is checked in the sheet once more for it. */
import type { Facts, Row } from '../api/jobs.ts';
import { ENGINES, type Answer, type Status, type Violation } from '../api/optimize-job.ts';
import { counted } from '../platform/file-faults.ts';
import type { Checked } from './gate.ts';
import { FARTHEST } from './population/space.ts';
import type { Posed } from './posed.ts';
import type { Point } from './task.ts';

export const MAX_VIOLATIONS = 1000;

const rounded = (value: number | string): string =>
  typeof value === 'number' ? String(+value.toPrecision(10)) : value;

export function violationInWords({ constraint, left, right, by }: Violation): string {
  if (by !== null) return `${constraint} fails by ${rounded(by)}: the sides are ${rounded(left)} and ${rounded(right)}`;
  if (right === 'a number') return `${constraint} is ${left}, not a number`;
  return `${constraint} fails, as a side is ${typeof left === 'string' ? left : right}`;
}

function feasibleVerdict({ task }: Posed, { point }: Checked, bound: number | undefined): string {
  if (!task.objective) return 'This answer meets every constraint.';
  const sentence = 'This answer meets every constraint, and is the best found, but not proved the best.';
  const runaway = task.variables.find(
    ({ lower, upper }, index) =>
      Math.abs(point[index]!) > FARTHEST / 1000 && (point[index]! > 0 ? upper : -lower) === Infinity,
  );
  if (runaway) return `${sentence} ${task.nameOf(runaway.place)} has grown huge, so the model may lack a bound.`;
  return bound === undefined ? sentence : `${sentence} None is better than ${rounded(bound)}.`;
}

function verdictOn(status: Exclude<Status, 'feasible'>, violations: readonly Violation[]): string {
  if (status === 'optimal') return 'This answer meets every constraint, and it is proved that none is better.';
  if (status === 'unbounded')
    return 'The objective can be improved without end, so a constraint or a bound is missing.';
  const opening =
    status === 'infeasible'
      ? 'It is proved that no answer meets every constraint.'
      : 'No answer was found that meets every constraint, though one may exist.';
  const { length } = violations;
  const others = length > 1 ? ` Of the ${counted(length)} that fail there, this is the worst.` : '';
  return `${opening} At the nearest point, ${violationInWords(violations[0]!)}.${others}`;
}

/** A sentence with a space before it, or nothing. */
function remarkOnFloor({ task, resolved }: Posed, point: Point): string {
  const held = task.variables[resolved.doubtfulFloors.find((index) => point[index] === 0) ?? -1];
  return held ? ` ${task.nameOf(held.place)} was not allowed below 0, since it has no lower bound of its own.` : '';
}

/** A search's claim stands only if the point is as feasible as the claim needs. */
function statusOf(claimed: Facts[string] | undefined, isFeasible: boolean): Status {
  if (claimed === 'unbounded' || claimed === (isFeasible ? 'optimal' : 'infeasible')) return claimed;
  return isFeasible ? 'feasible' : 'unknown';
}

/** The facts are those of the search's plan and counters. */
export function answerAt(posed: Posed, point: Point, facts: Facts): Answer {
  const { task, gate, resolved } = posed;
  const checked = gate.check(point);
  const status = statusOf(facts.status, checked.objective !== null);
  const isSolution = status === 'optimal' || status === 'feasible';
  const isMiss = status === 'infeasible' || status === 'unknown';
  const violations = isMiss ? checked.violations() : [];
  const bound = typeof facts.bound === 'number' ? facts.bound : undefined;
  const values = Object.fromEntries(
    task.variables.map(({ place }, index) => [task.nameOf(place), checked.point[index]!]),
  );
  const verdict = status === 'feasible' ? feasibleVerdict(posed, checked, bound) : verdictOn(status, violations);
  return {
    status,
    verdict: verdict + (status === 'unbounded' ? '' : remarkOnFloor(posed, checked.point)),
    objective: isSolution && resolved.goal ? checked.objective : null,
    bound,
    engine: ENGINES.find((engine) => engine === facts.engine),
    reason: String(facts.reason),
    violationCount: violations.length,
    violations: violations.slice(0, MAX_VIOLATIONS),
    cells: isSolution ? values : {},
    nearest: isMiss ? values : {},
  };
}

/** Under a heading: the cells of a solution, or what fails. */
export function tableOf({ cells, violations }: Answer): [heading: string[], ...rows: Row[]] {
  if (violations.length === 0) return [['cell', 'value'], ...Object.entries(cells)];
  return [
    ['constraint', 'left', 'right', 'failsBy'],
    ...violations.map(({ constraint, left, right, by }) => [constraint, left, right, by]),
  ];
}
