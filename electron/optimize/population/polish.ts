/** Takes the continuous variables of a point to the nearest optimum, to about as many digits as the sheet has. */
import type { Point } from '../task.ts';
import { Lagrangian } from './lagrangian.ts';
import type { Moves } from './moves.ts';
import { Projection } from './projection.ts';
import { minimise } from './quasi-newton.ts';
import { betterOf, isClearlyBetter, type Probe, type Scored } from './scoring.ts';
import { isMeasurable, slopesAt, tangents, type Frame, type Slopes } from './slopes.ts';

const MAX_ROUNDS = 14;
const NEWTON_STEPS = 4;
const SETTLED = 1e-9;
/** Farther than this from its rows, a round has run away down the objective. */
const ASTRAY = 100;
/** The slopes are dense, so a larger model is polished a random part at a time. */
const MAX_SLOPE_VALUES = 2 ** 22;
/** Few variables may each be of their own kind and size. Many are mostly of one. */
const FEW_VARIABLES = 12;

function frameAt({ space, random }: Moves, point: Point): Frame {
  const most = Math.ceil(MAX_SLOPE_VALUES / (point.length + space.task.rows.length));
  const variables = Int32Array.from(space.continuous.filter(() => random.chance(most / space.continuous.length)));
  const mean = variables.reduce((sum, variable) => sum + Math.abs(point[variable]!), 0) / variables.length;
  const units = Float64Array.from(variables, (variable) => {
    const [size, width] = [Math.abs(point[variable]!), space.widthOf(variable)];
    const isTelling = variables.length <= FEW_VARIABLES && size > 1e-6 * Math.min(width, 1);
    return Math.min(isTelling ? size : Math.max(size, mean > 1e-6 ? mean : 1), width);
  });
  return { space, variables, units };
}

function* measure(point: Point): Probe {
  return (yield { points: [point], withDifferences: true })[0]!;
}

/** Newton's method on the rows alone, since a minimum of the Lagrangian lies just outside them. */
function* restore(frame: Frame, slopes: Slopes): Probe {
  let { at } = slopes;
  for (let step = 0; step < NEWTON_STEPS && at.shortfall > 0 && isMeasurable(at); step++) {
    const point = at.point.slice();
    new Projection(frame.space, tangents(frame, slopes, at)).apply(point);
    at = yield* measure(point);
  }
  return (yield { points: [at.point] })[0]!;
}

export function* polish(moves: Moves, start: Scored): Probe {
  const frame = frameAt(moves, start.point);
  const first = yield* measure(start.point);
  if (frame.variables.length === 0 || !isMeasurable(first)) return start;
  let slopes = yield* slopesAt(frame, first);
  const merit = new Lagrangian(
    frame.space.task.rows.map(({ relation }) => relation),
    slopes,
  );
  let [best, last] = [start, start];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const reached = yield* minimise(frame, merit, slopes, 60 + 4 * frame.variables.length);
    if (merit.failureAt(reached.at) > ASTRAY * (1 + merit.failureAt(slopes.at))) {
      merit.stiffen();
      continue;
    }
    slopes = reached;
    const restored = yield* restore(frame, slopes);
    best = betterOf(best, restored);
    const isStill = !isClearlyBetter(restored, last) && !isClearlyBetter(last, restored);
    if (isStill && round > 0 && merit.failureAt(slopes.at) < SETTLED) break;
    last = restored;
    merit.update(slopes.at);
  }
  return best;
}
