/** Small random models of the usual kinds, and their optima by brute force. */
import { RELATIONS, type Relation } from '../../api/optimize.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { valueAt, type Polynomial, type Programme } from '../programme.ts';
import { excessOf, toleranceAt, type Point, type Task } from '../task.ts';

export interface SmallModel {
  readonly task: Task;
  readonly programme: Programme<Polynomial>;
}

type Bounds = readonly [lower: number, upper: number];
type Row = readonly [left: Polynomial, relation: Relation, right: number];

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

export const binaries = (count: number): Bounds[] => times(count, () => [0, 1]);

/** `pairWeight` is asked once for each `first <= second`. */
export function polynomial(
  weights: readonly number[],
  pairWeight?: (first: number, second: number) => number,
): Polynomial {
  const used = [...weights.keys()].filter((index) => weights[index] !== 0);
  const linear = { variables: Int32Array.from(used), weights: Float64Array.from(used, (index) => weights[index]!) };
  if (!pairWeight) return { constant: 0, linear, products: null };
  const terms = times(weights.length, (j) => times(j + 1, (i) => [i, j, pairWeight(i, j)] as const))
    .flat()
    .filter(([, , weight]) => weight !== 0);
  const [first, second] = [Int32Array.from(terms, ([i]) => i), Int32Array.from(terms, ([, j]) => j)];
  return {
    constant: 0,
    linear,
    products: { layout: 'sparse', first, second, weights: Float64Array.from(terms, (term) => term[2]) },
  };
}

/** The variables are in column A, the objective in B1 and the rows in column C. */
export function modelOf(
  bounds: readonly Bounds[],
  sense: 'min' | 'max',
  objective: Polynomial,
  rows: readonly Row[],
): SmallModel {
  const at = (row: number, column: number) => ({ sheet: 0, row, column });
  return {
    task: {
      variables: bounds.map(([lower, upper], row) => ({
        place: at(row, 0),
        isInteger: true,
        lower,
        upper,
        initial: 0,
      })),
      objective: { place: at(0, 1), sense },
      rows: rows.map(([, relation, right], row) => ({ left: at(row, 2), relation, right })),
      permutations: [],
      nameOf: ({ row, column }) => `Sheet1!${'ABC'[column]!}${row + 1}`,
    },
    programme: { objective, rows: rows.map(([left, , right]) => ({ ...left, constant: left.constant - right })) },
  };
}

export function objectiveIfFeasible({ task, programme }: SmallModel, point: Point): number | null {
  const holds = (row: Polynomial, index: number): boolean =>
    excessOf(task.rows[index]!.relation, valueAt(row, point)) <= toleranceAt(row.constant);
  return programme.rows.every(holds) ? valueAt(programme.objective, point) : null;
}

/** Null if no point is feasible. */
export function bruteForce(model: SmallModel): number | null {
  const { variables, objective } = model.task;
  const better = objective?.sense === 'max' ? Math.max : Math.min;
  const point = new Float64Array(variables.length);
  let best: number | null = null;
  const visit = (index: number): void => {
    const variable = variables[index];
    if (variable) {
      for (point[index] = variable.lower; point[index] <= variable.upper; point[index]++) visit(index + 1);
    } else {
      const value = objectiveIfFeasible(model, point);
      if (value !== null) best = better(best ?? value, value);
    }
  };
  visit(0);
  return best;
}

function quadratic(random: Random, size: number, density: number, unit = 1): Polynomial {
  const weight = (): number => random.between(-9, 9) * unit;
  return polynomial(times(size, weight), () => (random.chance(density) ? weight() : 0));
}

/** With a random objective. */
const over = (random: Random, bounds: readonly Bounds[], rows: readonly Row[]): SmallModel =>
  modelOf(
    bounds,
    random.pick(['min', 'max']),
    { ...quadratic(random, bounds.length, 0.7, random.pick([1, 0.01, 1000 / 7])), constant: 3 },
    rows,
  );

const countOf = (size: number, isCounted: (index: number) => boolean): Polynomial =>
  polynomial(times(size, (index) => Number(isCounted(index))));

/** Rows that some random point meets, however tight that makes them. */
function rowsThrough(random: Random, bounds: readonly Bounds[], lefts: readonly Polynomial[]): Row[] {
  const point = Float64Array.from(bounds, ([lower, upper]) => random.between(lower, upper));
  return lefts.map((left) => [left, random.pick(RELATIONS), valueAt(left, point)]);
}

const integers = (random: Random, count: number): Bounds[] =>
  times(count, () => random.between(-3, 2)).map((lower) => [lower, lower + random.between(0, 6)]);

export const FAMILIES = {
  unconstrained: (random) => over(random, binaries(12), []),
  cardinality: (random) => over(random, binaries(13), [[countOf(13, () => true), '=', random.between(2, 9)]]),
  assignment(random) {
    const people = times(3, (person): Row => [countOf(12, (index) => index >> 2 === person), '=', 1]);
    const jobs = times(4, (job): Row => [countOf(12, (index) => index % 4 === job), '<=', 1]);
    return over(random, binaries(12), [...people, ...jobs]);
  },
  knapsack(random) {
    const row = (unit: number): Row => [polynomial(times(9, () => random.between(1, 8) * unit)), '<=', 12.5 * unit];
    return over(random, binaries(9), [row(0.1), row(1 / 3)]);
  },
  integer(random) {
    const bounds = integers(random, 4);
    const lefts = times(random.between(0, 2), () => polynomial(times(4, () => random.between(-3, 3) / 4)));
    return over(random, bounds, rowsThrough(random, bounds, lefts));
  },
  quadraticRow(random) {
    const bounds = [...binaries(3), ...integers(random, 1)];
    return over(random, bounds, rowsThrough(random, bounds, [quadratic(random, 4, 0.3)]));
  },
  tangle(random) {
    const bounds = [...binaries(8), ...integers(random, 2)];
    const lefts = times(4, (row) =>
      row === 0 ? quadratic(random, 10, 0.3) : polynomial(times(10, () => random.between(-20, 20) * Math.PI)),
    );
    return over(random, bounds, rowsThrough(random, bounds, lefts));
  },
} satisfies Record<string, (random: Random) => SmallModel>;
