/** Linear algebra on lists of vectors. */

export type Vector = readonly number[];

/** A column is taken to depend on those before it when they leave no more than this share of its length. */
const DEPENDENT = 1e-11;

export const sumOf = (terms: Vector): number => terms.reduce((sum, term) => sum + term, 0);

/** The second pass takes out the rounding of the first, so that equal numbers have no spread. */
export function meanOf(numbers: Vector): number {
  const rough = sumOf(numbers) / numbers.length;
  return rough + numbers.reduce((sum, x) => sum + (x - rough), 0) / numbers.length;
}

export const deviations = (numbers: Vector, mean = meanOf(numbers)): number[] => numbers.map((x) => x - mean);

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

export const squared = (vector: Vector): number => dot(vector, vector);

function subtractMultiple(target: number[], factor: number, source: Vector): void {
  if (factor !== 0) for (let i = 0; i < target.length; i++) target[i]! -= factor * source[i]!;
}

/** Gaussian elimination with partial pivoting, in place. Gives the determinant, or undefined at a pivot of zero. */
function triangulate(rows: number[][]): number | undefined {
  let product = 1;
  for (let k = 0; k < rows.length; k++) {
    let best = k;
    for (let i = k + 1; i < rows.length; i++) if (Math.abs(rows[i]![k]!) > Math.abs(rows[best]![k]!)) best = i;
    const pivotRow = rows[best]!;
    const pivot = pivotRow[k]!;
    if (pivot === 0) return undefined;
    [rows[k], rows[best]] = [pivotRow, rows[k]!];
    product *= best === k ? pivot : -pivot;
    for (const row of rows.slice(k + 1)) {
      subtractMultiple(row, row[k]! / pivot, pivotRow);
      row[k] = 0;
    }
  }
  return product;
}

export const determinant = (rows: readonly Vector[]): number => triangulate(rows.map((row) => [...row])) ?? 0;

/** Undefined if the matrix is singular. */
export function inverse(square: readonly Vector[]): Vector[] | undefined {
  const rows = square.map((row, i) => [...row, ...row.map((_, j) => (i === j ? 1 : 0))]);
  if (triangulate(rows) === undefined) return undefined;
  for (let k = rows.length - 1; k >= 0; k--) {
    const solved = (rows[k] = rows[k]!.map((x, _, row) => x / row[k]!));
    for (const row of rows.slice(0, k)) subtractMultiple(row, row[k]!, solved);
  }
  return rows.map((row) => row.slice(rows.length));
}

export interface LeastSquares {
  /** Zero for a column that depends on those before it. */
  readonly coefficients: Vector;
  /** Weights of the columns that give an orthonormal basis. Their outer products add up to the inverse of X'X. */
  readonly basis: readonly Vector[];
  /** The sums of squares. */
  readonly explained: number;
  readonly residual: number;
}

/** By Gram and Schmidt's process, run twice over each column, which keeps the basis orthogonal to rounding. */
export function leastSquares(columns: readonly Vector[], target: Vector): LeastSquares {
  const units: { direction: Vector; weights: Vector }[] = [];
  const project = (vector: Vector): { rest: number[]; weights: number[] } => {
    const [rest, weights] = [[...vector], columns.map(() => 0)];
    for (const unit of [...units, ...units]) {
      const along = dot(unit.direction, rest);
      subtractMultiple(rest, along, unit.direction);
      subtractMultiple(weights, -along, unit.weights);
    }
    return { rest, weights };
  };
  columns.forEach((column, place) => {
    const { rest, weights } = project(column);
    const length = Math.sqrt(squared(rest));
    if (length <= DEPENDENT * Math.sqrt(squared(column))) return;
    units.push({
      direction: rest.map((x) => x / length),
      weights: weights.map((weight, i) => (i === place ? 1 : -weight) / length),
    });
  });
  const { rest, weights } = project(target);
  return {
    coefficients: weights,
    basis: units.map((unit) => unit.weights),
    explained: squared(units.map(({ direction }) => dot(direction, target))),
    residual: squared(rest),
  };
}
