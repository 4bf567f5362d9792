/** Derives a task's objective and rows as polynomials, by evaluating their formulas with symbols in the decision cells. */
import { finish, type Work } from '../../platform/work.ts';
import type { Place } from '../../workbook/formula/scanner.ts';
import type { Steps } from '../../workbook/slices.ts';
import { isError, type Scalar } from '../../workbook/values/scalar.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import type { Derived, Obstacle, Polynomial, Programme } from '../programme.ts';
import type { Operand, Task } from '../task.ts';
import { Expansion } from './expansion.ts';
import { SymbolicSheet } from './symbolic-sheet.ts';
import { isStuck, isVarying } from './symbols.ts';
import { MAX_TERMS, Tape, tooLarge } from './tape.ts';

/** The share of the progress that reading the formulas takes. Multiplying out takes the rest. */
const READING = 0.7;

/** A left side less a right, as a node. */
interface Difference {
  readonly node: number;
  /** The first side that is a cell. */
  readonly place: Place | undefined;
}

function whyNoNumber(value: Scalar): string | undefined {
  if (isVarying(value)) return value.kind === 'patchy' ? 'is a number only for some decisions' : undefined;
  if (isError(value)) return `is ${value.code} whatever the decisions are`;
  return typeof value === 'string' ? 'is text whatever the decisions are' : undefined;
}

function* differenceOf(sheet: SymbolicSheet, tape: Tape, left: Operand, right: Operand): Work<Difference | Obstacle> {
  const nodes: number[] = [];
  const weights: number[] = [];
  for (const [side, sign] of [
    [left, 1],
    [right, -1],
  ] as const) {
    const value = typeof side === 'number' ? side : yield* sheet.valueOf(side);
    if (isStuck(value)) return { place: value.place!, why: value.why };
    const why = whyNoNumber(value);
    if (why !== undefined && typeof side !== 'number') return { place: side, why };
    nodes.push(isVarying(value) ? value.node : tape.one);
    weights.push(isVarying(value) ? sign : sign * Number(value));
  }
  return { node: tape.sum(nodes, weights), place: [left, right].find((side) => typeof side !== 'number') };
}

function* reporting<T>(work: Work<T>, fraction: () => number): Steps<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield fraction();
  }
}

const termsOf = ({ linear, products }: Polynomial): number => linear.weights.length + (products?.weights.length ?? 0);

const isFinitePolynomial = ({ constant, linear, products }: Polynomial): boolean =>
  Number.isFinite(constant) &&
  linear.weights.every(Number.isFinite) &&
  (products?.weights.every(Number.isFinite) ?? true);

/** The workbook's values must be current, and it must not be edited meanwhile. */
export function* deriving(workbook: Workbook, task: Task): Steps<Programme> {
  const tape = new Tape(task.variables);
  const sheet = new SymbolicSheet(workbook, task.variables, tape);
  const differences: (Difference | Obstacle)[] = [];
  for (const { left, right } of [{ left: task.objective?.place ?? 0, right: 0 }, ...task.rows])
    differences.push(yield* reporting(differenceOf(sheet, tape, left, right), () => READING * sheet.progress));

  const expansion = new Expansion(tape);
  const derived: Derived[] = [];
  const fraction = (): number => READING + ((1 - READING) * derived.length) / differences.length;
  let terms = 0;
  for (const difference of differences) {
    if ('why' in difference) {
      derived.push(difference);
      continue;
    }
    const { node, place } = difference;
    const polynomial = yield* reporting(expansion.polynomialOf(node), fraction);
    terms += termsOf(polynomial);
    if (terms > MAX_TERMS) throw tooLarge(MAX_TERMS, 'coefficients');
    derived.push(
      place && !isFinitePolynomial(polynomial) ? { place, why: 'has coefficients too large to hold' } : polynomial,
    );
  }
  return { objective: derived[0]!, rows: derived.slice(1) };
}

export const derive = (workbook: Workbook, task: Task): Programme => finish(deriving(workbook, task));
