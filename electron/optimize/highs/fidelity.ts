/** HiGHS takes tiny coefficients for 0 and huge limits for none. What it then proves is of another model. */
import type { Ending } from '../engine.ts';
import type { Box } from '../population/linear-rows.ts';
import type { Arrays } from './arrays.ts';
import { SMALLEST_COEFFICIENT } from './run.ts';

/** Its tolerance on reduced costs. */
const SMALLEST_COST = 1e-7;
const LARGEST_LIMIT = 1e20;
/** A term that stays below this is within the tolerance of a row, and as nothing beside the other costs. */
const NEGLIGIBLE = 1e-6;

/** Whether it overlooks a term that can grow enough to count. Columns past the box have bounds of their own. */
function overlooksTerm({ colCost, colLower, colUpper, matrix, hessian }: Arrays, box: Box): boolean {
  const counts = (weight: number, column: number, smallest: number): boolean => {
    if (weight === 0 || Math.abs(weight) > smallest) return false;
    const reach = Math.max(-(box.lower[column] ?? colLower[column]!), box.upper[column] ?? colUpper[column]!);
    return Math.abs(weight) * reach > NEGLIGIBLE;
  };
  return (
    matrix.values.some((weight, at) => counts(weight, matrix.indices[at]!, SMALLEST_COEFFICIENT)) ||
    (!hessian && colCost.some((cost, column) => counts(cost, column, SMALLEST_COST)))
  );
}

const overlooksLimit = ({ colLower, colUpper, rowLower, rowUpper }: Arrays): boolean =>
  [colLower, colUpper, rowLower, rowUpper].some((limits) =>
    limits.some((limit) => Number.isFinite(limit) && Math.abs(limit) >= LARGEST_LIMIT),
  );

/** The proofs of HiGHS that hold for the model as it was stated. `box` has the bounds that its rows imply. */
export function trustedProofs(arrays: Arrays, box: Box): readonly Ending[] {
  if (overlooksTerm(arrays, box)) return [];
  // Without a limit the model is only looser.
  return overlooksLimit(arrays) ? ['optimal', 'infeasible'] : ['optimal', 'infeasible', 'unbounded'];
}
