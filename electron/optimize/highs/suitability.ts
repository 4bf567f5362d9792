/** Which models HiGHS can prove, and in which form. */
import { counted } from '../../platform/file-faults.ts';
import { eachProduct, type Polynomial, type Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { MOST_FACTORED, isConvex } from './convexity.ts';
import { isBinary } from './formulation.ts';

const LONGEST_PERMUTATION = 100;
/** Linearised products bound a search poorly, so with more of them annealing does better. */
const MOST_PRODUCTS = 200;
/** Annealing takes no continuous cells. */
const MOST_PRODUCTS_IF_MIXED = 5000;

export type Suitability =
  { readonly form: 'linear' | 'linearised' | 'convex quadratic' } | { readonly objection: string };

function ofContinuous(task: Task, { objective, rows }: Programme<Polynomial>): Suitability {
  if (rows.some(({ products }) => products)) return { objection: 'a constraint is quadratic' };
  const isMaximum = task.objective?.sense === 'max';
  const curvesRight = isConvex(objective, isMaximum ? -1 : 1, task.variables.length);
  if (curvesRight === undefined)
    return { objection: `the objective multiplies more than ${counted(MOST_FACTORED)} cells` };
  return curvesRight
    ? { form: 'convex quadratic' }
    : { objection: `the objective is not ${isMaximum ? 'concave' : 'convex'}` };
}

function ofMixed(task: Task, quadratics: readonly Polynomial[]): Suitability {
  const { variables } = task;
  const most = variables.every(({ isInteger }) => isInteger) ? MOST_PRODUCTS : MOST_PRODUCTS_IF_MIXED;
  const pairs = new Set<number>();
  for (const polynomial of quadratics) {
    eachProduct(polynomial, (first, second) => {
      if (pairs.size <= most) pairs.add(first * variables.length + second);
    });
  }
  if (pairs.size > most)
    return { objection: `it has whole numbers and more than ${counted(most)} products of decisions` };
  for (const pair of pairs) {
    const factors = [variables[Math.floor(pair / variables.length)]!, variables[pair % variables.length]!];
    const [first, second] = factors.map(({ place }) => task.nameOf(place));
    if (!factors.some(isBinary))
      return { objection: `it has whole numbers, and multiplies ${first} by ${second}, neither of them binary` };
    const open = factors.find(({ lower, upper }) => !Number.isFinite(upper - lower));
    if (open) return { objection: `${task.nameOf(open.place)} lacks a bound, and is multiplied by a binary cell` };
  }
  return { form: 'linearised' };
}

function judge(task: Task, programme: Programme<Polynomial>): Suitability {
  if (task.permutations.some(({ length }) => length > LONGEST_PERMUTATION))
    return { objection: `more than ${LONGEST_PERMUTATION} cells must all differ` };
  const quadratics = [programme.objective, ...programme.rows].filter(({ products }) => products);
  if (quadratics.length === 0) return { form: 'linear' };
  return task.variables.some(({ isInteger }) => isInteger) ? ofMixed(task, quadratics) : ofContinuous(task, programme);
}

/** Telling whether a large objective is convex takes a while, and is asked more than once. */
const judged = new WeakMap<Programme, { task: Task; suitability: Suitability }>();

export function suitabilityOf(task: Task, programme: Programme<Polynomial>): Suitability {
  const known = judged.get(programme);
  if (known?.task === task) return known.suitability;
  const suitability = judge(task, programme);
  judged.set(programme, { task, suitability });
  return suitability;
}
