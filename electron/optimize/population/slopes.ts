/** The derivatives of the cost and the rows, by central differences that go through the sheet in one batch. */
import type { LinearRow } from './linear-rows.ts';
import { repeatedly, type Probe, type Scored } from './scoring.ts';
import type { Space } from './space.ts';

/** About the cube root of a double's precision, which balances rounding against curvature. */
const STEP = 6e-6;

/** The variables that are being polished, and a distance that is large for each. */
export interface Frame {
  readonly space: Space;
  readonly variables: Int32Array;
  readonly units: Float64Array;
}

/** By the frame's variables, each in its unit. */
export interface Slopes {
  /** It has its differences. */
  readonly at: Scored;
  readonly cost: Float64Array;
  readonly rows: readonly Float64Array[];
}

export const isMeasurable = ({ cost, differences }: Scored): boolean =>
  Number.isFinite(cost) && differences!.every(Number.isFinite);

export function* slopesAt({ space, variables, units }: Frame, at: Scored): Probe<Slopes> {
  const points = repeatedly(2 * variables.length, (index) => {
    const [k, sign] = [index >> 1, index & 1 ? 1 : -1];
    const variable = variables[k]!;
    const value = at.point[variable]!;
    return at.point.with(variable, space.clamp(variable, value + sign * STEP * Math.max(Math.abs(value), units[k]!)));
  });
  const sides = (yield { points, withDifferences: true }).map((side) => (isMeasurable(side) ? side : at));
  const slopesOf = (valueOf: (scored: Scored) => number): Float64Array =>
    units.map((unit, k) => {
      const [below, above] = [sides[2 * k]!, sides[2 * k + 1]!];
      const run = above.point[variables[k]!]! - below.point[variables[k]!]!;
      return run > 0 ? (unit * (valueOf(above) - valueOf(below))) / run : 0;
    });
  return {
    at,
    cost: slopesOf(({ cost }) => cost),
    rows: space.task.rows.map((_, row) => slopesOf(({ differences }) => differences![row]!)),
  };
}

/** The rows as they would be if they went on straight from `through`, with these slopes. */
export const tangents = ({ space, variables, units }: Frame, { rows }: Slopes, through: Scored): LinearRow[] =>
  rows.map((slopes, row) => {
    const weights = slopes.map((slope, k) => slope / units[k]!);
    const sum = weights.reduce((total, weight, k) => total + weight * through.point[variables[k]!]!, 0);
    return { variables, weights, constant: through.differences![row]! - sum, relation: space.task.rows[row]!.relation };
  });
