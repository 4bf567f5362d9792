/** Solves a linear model, and checks each verdict of HiGHS that its tolerances or its presolve can make wrong. */
import type { Ending } from '../engine.ts';
import { dot, meetsRows, type Arrays } from './arrays.ts';
import type { Listener, Options, Run } from './run.ts';

/** The least that HiGHS allows. */
const STRICT: Options = { mip_feasibility_tolerance: 1e-10, primal_feasibility_tolerance: 1e-10 };

export function solveLinear(run: Run, arrays: Arrays, listener: Listener, options: Options = {}): Ending {
  const { colCost, colLower, colUpper, integrality } = arrays;
  const { verdict, point } = run(arrays, options);
  if (point && verdict !== 'unbounded') listener.improved(point);
  if (verdict === 'converged') return verdict;

  if (verdict === 'optimal') {
    if (!point) return 'converged';
    listener.bounded(dot(colCost, point));
    const whole = point.map((x, i) => (integrality[i] ? Math.round(x) : x));
    if (meetsRows(arrays, whole)) return verdict;
    // Times a large enough coefficient, a binary that is all but 0 lets a whole unit through.
    if (!('mip_feasibility_tolerance' in options)) {
      const ending = solveLinear(run, arrays, listener, { ...options, ...STRICT });
      // So strict a run may miss points that the sheet would accept.
      return ending === 'optimal' ? ending : 'converged';
    }
    const fixed = (bounds: Float64Array): Float64Array => bounds.map((x, i) => (integrality[i] ? whole[i]! : x));
    const mended = run({ ...arrays, colLower: fixed(colLower), colUpper: fixed(colUpper) });
    if (mended.point) listener.improved(mended.point);
    return 'converged';
  }

  const isBounded = colCost.every((cost, i) => cost === 0 || Number.isFinite((cost > 0 ? colLower : colUpper)[i]));
  if (isBounded) return verdict === 'unbounded' ? 'converged' : 'infeasible';
  // Presolve may take either of infeasible and unbounded for the other. With no objective there is no doubt.
  const any = run({ ...arrays, colCost: new Float64Array(colCost.length) });
  if (!any.point) return any.verdict === 'converged' ? 'converged' : 'infeasible';
  if (verdict !== 'infeasible') return 'unbounded';
  return 'presolve' in options ? 'converged' : solveLinear(run, arrays, listener, { ...options, presolve: 'off' });
}
