/** One search from start to end: a population evolves, and its best is refined and then shaken until that stops paying. */
import type { Point } from '../task.ts';
import { descend } from './descent.ts';
import { evolve } from './evolution.ts';
import type { Moves } from './moves.ts';
import { polish } from './polish.ts';
import { isBetter, isClearlyBetter, repeatedly, type Probe, type Scored } from './scoring.ts';

export interface Outfit {
  readonly moves: Moves;
  /** The most candidates that it should ask for at a time. */
  readonly share: number;
  /** From 1 up. The generations and shakes that it may take grow with it. */
  readonly effort: number;
}

const FEWEST_MEMBERS = 16;
const MOST_MEMBERS = 120;
const MEMBERS_PER_VARIABLE = 8;
/** Local search does better than evolution on whole numbers and orders, so they get few generations. */
const GENERATIONS = { continuous: 100, discrete: 10 };
const IDLE_GENERATIONS = 15;
const IDLE_SHAKES = 3;
/** Bounds that are wider than this times a value were probably set only because some had to be. */
const PLAIN_REACH = 1e4;

function* refine({ moves, share }: Outfit, start: Scored): Probe {
  const { continuous, discreteCount } = moves.space;
  let best = discreteCount > 0 ? yield* descend(moves, start, share) : start;
  while (continuous.length > 0) {
    const polished = yield* polish(moves, best);
    best = discreteCount > 0 ? yield* descend(moves, polished, share) : polished;
    if (!isClearlyBetter(best, polished)) break;
  }
  return best;
}

/** Iterated local search. */
function* shake(outfit: Outfit, start: Scored): Probe {
  const { moves, effort } = outfit;
  let best = start;
  for (let idle = 0; idle < IDLE_SHAKES * effort && moves.space.discreteCount > 0; idle++) {
    const [shaken] = yield { points: [moves.shaken(best.point, moves.random.next())] };
    const found = yield* refine(outfit, shaken!);
    if (isClearlyBetter(found, best)) idle = -1;
    if (!isBetter(best, found)) best = found;
  }
  return best;
}

function* pursue(outfit: Outfit, founder: (index: number) => Point): Probe {
  const { moves, share, effort } = outfit;
  const { dimension, continuous } = moves.space;
  const size = Math.max(FEWEST_MEMBERS, Math.min(MEMBERS_PER_VARIABLE * dimension, MOST_MEMBERS, share));
  const generations = effort * GENERATIONS[continuous.length > 0 ? 'continuous' : 'discrete'];
  const champion = yield* evolve(moves, repeatedly(size, founder), generations, IDLE_GENERATIONS + continuous.length);
  return yield* shake(outfit, yield* refine(outfit, champion));
}

/** Knows nothing of other searches. Where the bounds do not say how large the answer is, each guesses its own size. */
export function explore(outfit: Outfit, centre: Point): Probe {
  const { moves } = outfit;
  const { space, random } = moves;
  const isBoxed = moves.scalars.every(
    (variable) => space.widthOf(variable) <= PLAIN_REACH * Math.max(1, Math.abs(centre[variable]!)),
  );
  const reach = isBoxed && random.chance(0.75) ? PLAIN_REACH : 10 ** (7 * random.next() ** 2 - 0.5);
  return pursue(outfit, () => moves.scattered(centre, reach));
}

/** Goes on from a known point, such as the user's own. */
export function* exploit(outfit: Outfit, start: Scored): Probe {
  const { moves } = outfit;
  const { point } = yield* refine(outfit, start);
  const reach = 10 ** (-3 * moves.random.next());
  return yield* pursue(outfit, (index) => (index === 0 ? point : moves.shaken(point, reach)));
}
