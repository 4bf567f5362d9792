/**
 * A formulation as the arrays of a minimisation. HiGHS's tolerances are absolute and it drops tiny coefficients, so
 * amounts in millionths or trillions are scaled first, by powers of two, which round nothing.
 */
import { clamp } from '../../api/numbers.ts';
import { eachProduct, type Polynomial } from '../programme.ts';
import { toleranceAt, type Point } from '../task.ts';
import type { Formulation } from './formulation.ts';

/** Compressed lines: those of line i lie from `starts[i]` up to `starts[i + 1]`. */
export interface Sparse {
  readonly starts: Int32Array;
  readonly indices: Int32Array;
  readonly values: Float64Array;
}

export interface Arrays {
  readonly colCost: Float64Array;
  readonly colLower: Float64Array;
  readonly colUpper: Float64Array;
  readonly integrality: Int32Array;
  readonly rowLower: Float64Array;
  readonly rowUpper: Float64Array;
  /** By rows. */
  readonly matrix: Sparse;
  /** The lower triangle of the second derivatives, by columns. */
  readonly hessian: Sparse | undefined;
  /** What the objective, less its constant, was multiplied by. It is negative for a maximum. */
  readonly scale: number;
}

const LARGEST_COEFFICIENT = 2 ** 30;
/** Costs are raised until the smallest is well clear of the tolerance on reduced costs, or the largest is this. */
const [SMALL_COST, LARGE_COST] = [2 ** -10, 2 ** 16];

const largestOf = (values: Float64Array): number => values.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
const powerNear = (factor: number): number =>
  Number.isFinite(factor) && factor > 0 ? 2 ** Math.ceil(Math.log2(factor)) : 1;

/** Brings the largest coefficient between 1 and the limit. */
const rowScale = (largest: number): number => powerNear(clamp(largest, 1, LARGEST_COEFFICIENT) / largest);

function objectiveScale({ linear: { weights }, products }: Polynomial): number {
  if (products) return powerNear(1 / largestOf(products.weights));
  const largest = largestOf(weights);
  const smallest = weights.reduce((least, x) => Math.min(least, Math.abs(x)), Infinity);
  const raised = Math.min(SMALL_COST / smallest, LARGE_COST / largest);
  return raised > 1 ? Math.max(powerNear(raised), rowScale(largest)) : rowScale(largest);
}

function hessianOf(objective: Polynomial, size: number, scale: number): Sparse {
  const starts = new Int32Array(size + 1);
  const indices: number[] = [];
  const values: number[] = [];
  eachProduct(objective, (first, second, weight) => {
    starts[first + 1]!++;
    indices.push(second);
    values.push(scale * weight * (first === second ? 2 : 1));
  });
  for (let i = 0; i < size; i++) starts[i + 1]! += starts[i]!;
  return { starts, indices: Int32Array.from(indices), values: Float64Array.from(values) };
}

/** The rows must be linear. */
export function arraysOf({ columns, objective, rows }: Formulation, sign: number): Arrays {
  const scale = sign * objectiveScale(objective);
  const colCost = new Float64Array(columns.length);
  objective.linear.variables.forEach((column, k) => (colCost[column] = scale * objective.linear.weights[k]!));

  const starts = new Int32Array(rows.length + 1);
  rows.forEach(({ linear }, i) => (starts[i + 1] = starts[i]! + linear.weights.length));
  const matrix = { starts, indices: new Int32Array(starts.at(-1)!), values: new Float64Array(starts.at(-1)!) };
  const rowLower = new Float64Array(rows.length).fill(-Infinity);
  const rowUpper = new Float64Array(rows.length).fill(Infinity);
  rows.forEach(({ constant, linear: { variables, weights }, relation }, i) => {
    const factor = rowScale(largestOf(weights));
    matrix.indices.set(variables, starts[i]);
    weights.forEach((weight, k) => (matrix.values[starts[i]! + k] = factor * weight));
    if (relation !== '<=') rowLower[i] = -factor * constant;
    if (relation !== '>=') rowUpper[i] = -factor * constant;
  });

  return {
    colCost,
    colLower: Float64Array.from(columns, ({ lower }) => lower),
    colUpper: Float64Array.from(columns, ({ upper }) => upper),
    integrality: Int32Array.from(columns, ({ isInteger }) => Number(isInteger)),
    rowLower,
    rowUpper,
    matrix,
    hessian: objective.products ? hessianOf(objective, columns.length, scale) : undefined,
    scale,
  };
}

export const dot = (a: Float64Array, b: Float64Array): number => a.reduce((sum, x, i) => sum + x * b[i]!, 0);

export function meetsRows({ matrix: { starts, indices, values }, rowLower, rowUpper }: Arrays, point: Point): boolean {
  return rowLower.every((lower, i) => {
    let sum = 0;
    for (let at = starts[i]!; at < starts[i + 1]!; at++) sum += values[at]! * point[indices[at]!]!;
    return Math.max(lower - sum, sum - rowUpper[i]!) <= toleranceAt(sum);
  });
}
