/** Limited-memory BFGS within bounds. A whole line of step lengths is tried in one batch. */
import type { Lagrangian } from './lagrangian.ts';
import type { Probe, Scored } from './scoring.ts';
import { slopesAt, type Frame, type Slopes } from './slopes.ts';

const MEMORY = 20;
const NEAR_LENGTHS = [16, 4, 2, 1.4, 1, 0.7, 0.5, 0.25, 0.1, 0.03, 0.005, 0.0005];
/** With nothing remembered, the right length may be of any size. */
const ALL_LENGTHS = Array.from({ length: 28 }, (_, k) => 3 ** (6 - k));
const STALLED = 1e-13;

interface Step {
  readonly move: Float64Array;
  readonly change: Float64Array;
}

function dot(a: Float64Array, b: Float64Array, mask: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k]! * b[k]! * mask[k]!;
  return sum;
}

function addTo(target: Float64Array, factor: number, other: Float64Array, mask: Float64Array): void {
  for (let k = 0; k < target.length; k++) target[k]! += factor * other[k]! * mask[k]!;
}

/** The two-loop recursion, over the variables that `mask` leaves free. The steps are newest first. */
function directionFrom(gradient: Float64Array, steps: readonly Step[], mask: Float64Array): Float64Array {
  const direction = gradient.map((slope, k) => -slope * mask[k]!);
  const curved = steps
    .map((step) => ({ ...step, curvature: dot(step.move, step.change, mask) }))
    .filter(({ curvature }) => curvature > 0);
  const shares = curved.map(({ move, change, curvature }) => {
    const share = dot(move, direction, mask) / curvature;
    addTo(direction, -share, change, mask);
    return share;
  });
  const [newest] = curved;
  const scale = newest
    ? newest.curvature / dot(newest.change, newest.change, mask)
    : 1 / Math.sqrt(dot(direction, direction, mask));
  for (let k = 0; k < direction.length; k++) direction[k]! *= scale;
  for (let i = curved.length - 1; i >= 0; i--) {
    const { move, change, curvature } = curved[i]!;
    addTo(direction, shares[i]! - dot(change, direction, mask) / curvature, move, mask);
  }
  return direction;
}

function* searchLine(frame: Frame, merit: Lagrangian, from: Scored, direction: Float64Array, lengths: number[]): Probe {
  const { space, variables, units } = frame;
  const points = lengths.values().map((length) => {
    const point = from.point.slice();
    variables.forEach((variable, k) => {
      point[variable] = space.clamp(variable, point[variable]! + length * direction[k]! * units[k]!);
    });
    return point;
  });
  let [best, least] = [from, merit.valueAt(from)];
  for (const trial of yield { points, withDifferences: true }) {
    const value = merit.valueAt(trial);
    if (value < least) [best, least] = [trial, value];
  }
  return best;
}

export function* minimise(frame: Frame, merit: Lagrangian, start: Slopes, iterations: number): Probe<Slopes> {
  const { space, variables, units } = frame;
  let [slopes, gradient] = [start, merit.gradientAt(start)];
  let steps: Step[] = [];
  for (let done = 0; done < iterations; done++) {
    const from = slopes.at;
    const mask = gradient.map((slope, k) => {
      const variable = variables[k]!;
      return +(from.point[variable] !== (slope > 0 ? space.lower : space.upper)[variable]);
    });
    const direction = directionFrom(gradient, steps, mask);
    const lengths = steps.length > 0 ? NEAR_LENGTHS : ALL_LENGTHS;
    const to = direction.every(Number.isFinite) ? yield* searchLine(frame, merit, from, direction, lengths) : from;
    if (merit.valueAt(from) - merit.valueAt(to) <= STALLED * Math.abs(merit.valueAt(to))) {
      if (steps.length === 0) break;
      steps = [];
      continue;
    }
    const before = gradient;
    slopes = yield* slopesAt(frame, to);
    gradient = merit.gradientAt(slopes);
    const move = units.map((unit, k) => (to.point[variables[k]!]! - from.point[variables[k]!]!) / unit);
    steps = [{ move, change: gradient.map((slope, k) => slope - before[k]!) }, ...steps.slice(0, MEMORY - 1)];
  }
  return slopes;
}
