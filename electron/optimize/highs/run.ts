/** One run of HiGHS on some arrays. */
import type { Highs, HighsCallbackMap, OptionValue } from 'highs';
import type { Ending } from '../engine.ts';
import type { Point } from '../task.ts';
import type { Arrays } from './arrays.ts';

/** Objectives and bounds are those of the arrays. */
export interface Listener {
  improved(point: Point): void;
  bounded(bound: number): void;
  counted(what: 'nodes' | 'iterations', count: number): void;
  /** It may block, for a pause. */
  shouldStop(): boolean;
}

export type Options = Record<string, OptionValue>;

export interface Outcome {
  readonly verdict: Ending | 'infeasibleOrUnbounded';
  readonly point?: Point;
}

/** Only a run on the task's own arrays tells the listener of points and bounds. */
export type Run = (arrays: Arrays, options?: Options) => Outcome;

export const GAP = 1e-9;
export const SMALLEST_COEFFICIENT = 1e-12;
const OPTIONS: Options = {
  output_flag: false,
  mip_rel_gap: GAP,
  mip_abs_gap: GAP,
  small_matrix_value: SMALLEST_COEFFICIENT,
};
const FEASIBLE_SOLUTION = 2;

function callbacksFor(
  { constants: { callbackType } }: Highs,
  listener: Listener,
  isMixed: boolean,
  isOwn: boolean,
): HighsCallbackMap {
  if (!isMixed) {
    return {
      [callbackType.simplexInterrupt](event) {
        if (isOwn) listener.counted('iterations', event.data.simplex_iteration_count ?? 0);
        if (listener.shouldStop()) event.interrupt();
      },
    };
  }
  return {
    [callbackType.mipImprovingSolution]({ data }) {
      if (isOwn && data.mip_solution) listener.improved(data.mip_solution);
    },
    [callbackType.mipInterrupt](event) {
      if (isOwn) listener.bounded(event.data.mip_dual_bound ?? -Infinity);
      if (isOwn) listener.counted('nodes', Number(event.data.mip_node_count));
      if (listener.shouldStop()) event.interrupt();
    },
  };
}

/** `start` has values for the first columns. */
export function runner(highs: Highs, own: Arrays, listener: Listener, start?: Point): Run {
  const { modelStatus } = highs.constants;
  const verdicts = new Map<number, Outcome['verdict']>([
    [modelStatus.optimal, 'optimal'],
    [modelStatus.infeasible, 'infeasible'],
    [modelStatus.unbounded, 'unbounded'],
    [modelStatus.unboundedOrInfeasible, 'infeasibleOrUnbounded'],
  ]);

  return (arrays, options) => {
    if (listener.shouldStop()) return { verdict: 'converged' };
    const { colCost, colLower, colUpper, rowLower, rowUpper, integrality, matrix, hessian } = arrays;
    const size = { numCols: colCost.length, numRows: rowLower.length };
    const isMixed = integrality.includes(1);
    using model = highs.createModel();
    model.options.set({ ...OPTIONS, ...options });
    model.passModel({
      ...size,
      colCost,
      colLower,
      colUpper,
      rowLower,
      rowUpper,
      matrix: { format: 'csr', ...size, ...matrix },
      integrality: isMixed ? integrality : undefined,
      hessian: hessian && { format: 'triangular', dimension: size.numCols, ...hessian },
    });
    if (isMixed && arrays === own && start?.every((x, i) => x >= colLower[i]! && x <= colUpper[i]!))
      model.setSolution({ indices: Int32Array.from(start.keys()), values: start });

    let status;
    try {
      status = model.run(callbacksFor(highs, listener, isMixed, arrays === own)).modelStatus;
    } catch (error) {
      // Its numerical failures are thrown, and other options may yet succeed.
      if (error instanceof highs.errors.HighsError) return { verdict: 'converged' };
      throw error;
    }
    const hasPoint = status === modelStatus.optimal || model.info.get('primal_solution_status') === FEASIBLE_SOLUTION;
    return { verdict: verdicts.get(status) ?? 'converged', point: hasPoint ? model.getSolution().colValue : undefined };
  };
}
