import { axesText } from '../../api/covering-job.ts';
import type { Cell } from '../../api/covering.ts';
import type { Facts } from '../../api/jobs.ts';
import { CREDITS, HAMMING, LEE_SQUARES } from './tables.ts';

export interface Bounds {
  readonly lower: number;
  readonly upper: number;
  /** Whom they are due to. */
  readonly source: string;
}

const exactly = (size: number | undefined, source: string): Bounds | undefined =>
  size === undefined ? undefined : { lower: size, upper: size, source };

function hamming(axes: readonly number[], radius: number): Bounds | undefined {
  const entry =
    HAMMING[
      axesText(
        axes.toSorted((a, b) => b - a),
        2,
      )
    ]?.split(' ')[radius - 1];
  const [, lower, lowerBy = '', upper = lower, upperBy = ''] = /^(\d+)(\w?)(?:-(\d+)(\w?))?$/.exec(entry ?? '') ?? [];
  if (lower === undefined) return undefined;
  const [first, second] = [CREDITS[lowerBy]!, CREDITS[upperBy]!];
  const source = first === second ? first : `${first} for the lower bound; ${second} for the upper`;
  return { lower: Number(lower), upper: Number(upper), source };
}

function lee(axes: readonly number[], radius: number): Bounds | undefined {
  const [rows = 0, columns] = axes;
  if (axes.length === 2 && rows === columns && rows > 2 && radius === 1) {
    return exactly(LEE_SQUARES[rows - 3], 'OEIS A094087');
  }
  if (axes.some((size) => size > 4)) return undefined;
  // On a cycle of two or three the metric is Hamming's, and the Gray map makes a cycle of four into two binary axes.
  return hamming(
    axes.flatMap((size) => (size === 4 ? [2, 2] : size)),
    radius,
  );
}

/** Kings that dominate a board. */
function kings({ axes, radius, metric }: Cell): Bounds | undefined {
  if (axes.length !== 2 || radius !== 1) return undefined;
  const [m, n] = axes as [number, number];
  const third = (length: number): number => Math.ceil(length / 3);
  return metric === 'grid_linf'
    ? exactly(third(m) * third(n), 'The formula of OEIS A350815')
    : exactly(third(Math.max(m * third(n), n * third(m))), 'The formula of OEIS A279408');
}

/** What the literature says of a plain covering, in whatever order its axes are. */
export function knownBounds(cell: Cell): Bounds | undefined {
  const { axes, radius, metric, goal, multiplicity } = cell;
  if (goal !== 'covering' || multiplicity !== 1) return undefined;
  if (metric === 'hamming') return hamming(axes, radius);
  if (metric === 'lee') return lee(axes, radius);
  return metric === 'torus_linf' || metric === 'grid_linf' ? kings(cell) : undefined;
}

export const boundFacts = (bounds: Bounds | undefined): Facts =>
  bounds ? { lowerBound: bounds.lower, upperBound: bounds.upper, boundsFrom: bounds.source } : {};
