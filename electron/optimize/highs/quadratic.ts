/** Solves a convex quadratic model. HiGHS's method for those is less sure than its simplex, so linear models prove each verdict. */
import type { Ending } from '../engine.ts';
import type { Point } from '../task.ts';
import { dot, meetsRows, type Arrays, type Sparse } from './arrays.ts';
import { GAP, type Listener, type Run } from './run.ts';

/** As near as its gradient comes to stationary. */
const RELATIVE_GAP = 1e-6;
/** HiGHS adds this to the Hessian's diagonal. That steadies it, but moves the optimum and hides that there is none. */
const REGULARISATIONS = [0, 1e-7];

/** Visits both triangles. */
function eachEntry({ starts, indices, values }: Sparse, visit: (i: number, j: number, value: number) => void): void {
  for (let i = 0; i + 1 < starts.length; i++) {
    for (let at = starts[i]!; at < starts[i + 1]!; at++) {
      visit(i, indices[at]!, values[at]!);
      if (indices[at] !== i) visit(indices[at]!, i, values[at]!);
    }
  }
}

function gradientAt(colCost: Float64Array, hessian: Sparse, point: Point): Float64Array {
  const gradient = colCost.slice();
  eachEntry(hessian, (i, j, value) => (gradient[i]! += value * point[j]!));
  return gradient;
}

/** Whether some direction in which the rows never end has no curvature, and descends. */
function fallsForever(run: Run, arrays: Arrays, hessian: Sparse): boolean {
  const { colCost, colLower, colUpper, rowLower, rowUpper, matrix } = arrays;
  const flat = Array.from(colCost, () => ({ indices: [] as number[], values: [] as number[] }));
  eachEntry(hessian, (i, j, value) => {
    flat[i]!.indices.push(j);
    flat[i]!.values.push(value);
  });
  const cone = (bounds: Float64Array, open: number, more = 0): Float64Array =>
    Float64Array.from({ length: bounds.length + more }, (_, i) => (Number.isFinite(bounds[i] ?? 0) ? 0 : open));
  let end = matrix.values.length;
  const { point } = run({
    ...arrays,
    hessian: undefined,
    colLower: cone(colLower, -1),
    colUpper: cone(colUpper, 1),
    rowLower: cone(rowLower, -Infinity, flat.length),
    rowUpper: cone(rowUpper, Infinity, flat.length),
    matrix: {
      starts: Int32Array.from([...matrix.starts, ...flat.map(({ values }) => (end += values.length))]),
      indices: Int32Array.from([...matrix.indices, ...flat.flatMap(({ indices }) => indices)]),
      values: Float64Array.from([...matrix.values, ...flat.flatMap(({ values }) => values)]),
    },
  });
  return point !== undefined && dot(colCost, point) < -RELATIVE_GAP * Math.sqrt(dot(colCost, colCost));
}

export function solveQuadratic(run: Run, arrays: Arrays, hessian: Sparse, listener: Listener): Ending {
  const linear = { ...arrays, hessian: undefined };
  const any = run({ ...linear, colCost: new Float64Array(arrays.colCost.length) });
  if (!any.point) return any.verdict === 'converged' ? 'converged' : 'infeasible';
  if (fallsForever(run, arrays, hessian)) return 'unbounded';

  let least = Infinity;
  const offer = (point: Point): { value: number; gradient: Float64Array } => {
    const gradient = gradientAt(arrays.colCost, hessian, point);
    const value = (dot(gradient, point) + dot(arrays.colCost, point)) / 2;
    if (value < least) listener.improved(point);
    least = Math.min(least, value);
    return { value, gradient };
  };
  offer(any.point);
  for (const regularisation of REGULARISATIONS) {
    const { point } = run(arrays, { qp_regularization_value: regularisation });
    if (!point || !meetsRows(arrays, point)) continue;
    // A convex function lies above its tangent, so the least of that is a bound.
    const { value, gradient } = offer(point);
    const lowest = run({ ...linear, colCost: gradient });
    if (lowest.verdict !== 'optimal' || !lowest.point) continue;
    const bound = Math.min(value - dot(gradient, point) + dot(gradient, lowest.point), least);
    listener.bounded(bound);
    if (least - bound <= RELATIVE_GAP * Math.abs(least) + GAP) return 'optimal';
  }
  return 'converged';
}
