/** A task's objective and rows as polynomials in its variables, as far as its formulas allow. */
import type { Place } from '../workbook/formula/scanner.ts';
import type { Point } from './task.ts';

/** The sum of `weights[k] * x[variables[k]]`. The variables ascend, and no weight is zero. */
export interface LinearTerms {
  readonly variables: Int32Array;
  readonly weights: Float64Array;
}

/** The sum of `weights[k] * x[first[k]] * x[second[k]]`, with `first[k] <= second[k]` and each pair once. */
export interface SparseProducts {
  readonly layout: 'sparse';
  readonly first: Int32Array;
  readonly second: Int32Array;
  readonly weights: Float64Array;
}

/** For m ascending variables, the sum over all i and j of `weights[i * m + j] * x[variables[i]] * x[variables[j]]`. */
export interface DenseProducts {
  readonly layout: 'dense';
  readonly variables: Int32Array;
  /** Symmetric. */
  readonly weights: Float64Array;
}

export interface Polynomial {
  readonly constant: number;
  readonly linear: LinearTerms;
  /** Null if it is linear. */
  readonly products: SparseProducts | DenseProducts | null;
}

/** The first cell on the way from the decisions that is neither linear nor quadratic in them. */
export interface Obstacle {
  readonly place: Place;
  /** Follows the cell's name in a sentence, such as `divides by a value that depends on a decision`. */
  readonly why: string;
}

export type Derived = Polynomial | Obstacle;

export interface Programme<T extends Derived = Derived> {
  /** As the cell has it, whatever the sense. It is 0 for a task with no objective. */
  readonly objective: T;
  /** For each of the task's rows, its left side less its right. An obstacle in one does not spoil the others. */
  readonly rows: readonly T[];
}

export const isObstacle = (derived: Derived): derived is Obstacle => 'why' in derived;

export const isLinear = (derived: Derived): derived is Polynomial => !isObstacle(derived) && derived.products === null;

export const obstacleIn = ({ objective, rows }: Programme): Obstacle | undefined =>
  isObstacle(objective) ? objective : rows.find(isObstacle);

export function valueAt({ constant, linear, products }: Polynomial, point: Point): number {
  let sum = constant;
  for (let k = 0; k < linear.weights.length; k++) sum += linear.weights[k]! * point[linear.variables[k]!]!;
  if (products?.layout === 'sparse') {
    const { first, second, weights } = products;
    for (let k = 0; k < weights.length; k++) sum += weights[k]! * point[first[k]!]! * point[second[k]!]!;
  } else if (products) {
    const { variables, weights } = products;
    const { length } = variables;
    for (let i = 0; i < length; i++) {
      const factor = point[variables[i]!]!;
      if (factor === 0) continue;
      for (let j = 0; j < length; j++) sum += weights[i * length + j]! * factor * point[variables[j]!]!;
    }
  }
  return sum;
}

/** Visits each pair once, with `first <= second`, in ascending order and without the zeros. */
export function eachProduct(
  { products }: Pick<Polynomial, 'products'>,
  visit: (first: number, second: number, weight: number) => void,
): void {
  if (products?.layout === 'sparse') {
    products.weights.forEach((weight, k) => visit(products.first[k]!, products.second[k]!, weight));
  } else if (products) {
    const { variables, weights } = products;
    for (let i = 0; i < variables.length; i++) {
      for (let j = i; j < variables.length; j++) {
        const weight = weights[i * variables.length + j]!;
        if (weight !== 0) visit(variables[i]!, variables[j]!, i === j ? weight : 2 * weight);
      }
    }
  }
}
