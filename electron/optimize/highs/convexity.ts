/** Whether a quadratic function curves only one way. */
import { eachProduct, type Polynomial } from '../programme.ts';

/** Factoring takes a third of a second at half this size. */
export const MOST_FACTORED = 2000;
/** Added to a unit diagonal, so that rounding cannot make a singular matrix seem indefinite. */
const SLACK = 1e-9;

/** Cholesky's method, in place on the lower triangle. */
function isPositiveDefinite(matrix: Float64Array, size: number): boolean {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j]!;
      for (let k = 0; k < j; k++) rest -= matrix[i * size + k]! * matrix[j * size + k]!;
      if (i === j && !(rest > 0)) return false;
      matrix[i * size + j] = i === j ? Math.sqrt(rest) : rest / matrix[j * size + j]!;
    }
  }
  return true;
}

/** Of the function times the sign. Undefined if it is too large to tell. */
export function isConvex(polynomial: Polynomial, sign: number, variableCount: number): boolean | undefined {
  const [diagonal, others] = [new Float64Array(variableCount), new Float64Array(variableCount)];
  eachProduct(polynomial, (i, j, weight) => {
    if (i === j) diagonal[i] = sign * weight;
    else for (const end of [i, j]) others[end]! += Math.abs(weight) / 2;
  });
  if (diagonal.every((square, i) => square * (1 + SLACK) >= others[i]!)) return true;
  if (diagonal.some((square, i) => square < 0 || (square === 0 && others[i]! > 0))) return false;

  let size = 0;
  const places = Int32Array.from(others, (coupling) => (coupling > 0 ? size++ : -1));
  if (size > MOST_FACTORED) return undefined;
  const matrix = new Float64Array(size * size);
  for (let i = 0; i < size; i++) matrix[i * size + i] = 1 + SLACK;
  eachProduct(polynomial, (i, j, weight) => {
    if (i !== j) matrix[places[j]! * size + places[i]!] = (sign * weight) / 2 / Math.sqrt(diagonal[i]! * diagonal[j]!);
  });
  return isPositiveDefinite(matrix, size);
}
