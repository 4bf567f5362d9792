/** How a covering search is typed in and told of, by the command line and the window alike. */
import {
  MAX_AXES,
  cell,
  coveringSettings,
  isBuiltIn,
  type Cell,
  type CoveringSettings,
  type Metric,
} from './covering.ts';
import type { Facts } from './jobs.ts';

/** A value that was typed, or a sentence on what is wrong with it. */
export type Typed<T> =
  { readonly value: T; readonly problem?: never } | { readonly value?: never; readonly problem: string };

/** Reads the like of `3x3x2` and `3^2x2`. */
export function axesIn(text: string): Typed<number[]> {
  const runs = text.trim().split(/\s*[x×*,]\s*|\s+/i);
  if (!runs.every((run) => /^\d+(\^[1-9]\d*)?$/.test(run))) {
    return { problem: 'The sizes of the axes are written as 3x3x2 or 3^2x2.' };
  }
  const axes = runs.flatMap((run) => {
    const [size, count = 1] = run.split('^').map(Number) as [number, number?];
    return new Array<number>(Math.min(count, MAX_AXES + 1)).fill(size);
  });
  const { error } = cell.shape.axes.safeParse(axes);
  return error ? { problem: error.issues[0]!.message } : { value: axes };
}

/** Equal axes become a power if at least `shortestPower` of them stand together. */
export function axesText(axes: readonly number[], shortestPower = 3): string {
  return axes.join('x').replace(/(?<!\d)(\d+)(?:x\1(?!\d))+/g, (run, size: string) => {
    const { length } = run.split('x');
    return length < shortestPower ? run : `${size}^${length}`;
  });
}

/** Reads `auto`, `none`, or generators as JSON. */
export function symmetryIn(text: string): Typed<CoveringSettings['symmetry']> {
  try {
    return { value: coveringSettings.shape.symmetry.parse(/^\s*\[/.test(text) ? JSON.parse(text) : text) };
  } catch {
    return {
      problem:
        'Symmetry is auto, none, or a JSON list of generators such as [{"coordinates":[1,0]},{"values":[[1,2,0],[0,1,2]]}].',
    };
  }
}

export const METRIC_NAMES: Record<Metric, string> = {
  hamming: 'Hamming',
  lee: 'Lee',
  torus_linf: 'Chebyshev torus',
  grid_linf: 'Chebyshev grid',
};

export function titleOf({ axes, radius, metric, multiplicity, goal }: Cell): string {
  const sought = multiplicity > 1 ? `, ${multiplicity}-fold ${goal}` : goal === 'packing' ? ', packing' : '';
  if (metric === 'hamming' && sought === '' && new Set(axes).size === 1)
    return `K${axes[0]!}(${axes.length},${radius})`;
  return `${isBuiltIn(metric) ? METRIC_NAMES[metric] : metric} ${axesText(axes)}, radius ${radius}${sought}`;
}

/** What can be claimed for a valid code, given the facts of its cell and its search. Tables age, so never a record. */
export function standingOf(words: number, { lowerBound, upperBound, proof, goal }: Facts): string | undefined {
  if (proof !== undefined || words === lowerBound) return goal === 'packing' ? 'maximum' : 'minimum';
  if (typeof upperBound !== 'number') return undefined;
  return `${words < upperBound ? 'smaller than' : words > upperBound ? 'larger than' : 'equal to'} the table`;
}
