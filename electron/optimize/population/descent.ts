/** Local search over the integers and orders of a point, a sample of its neighbours at a time. */
import type { Point } from '../task.ts';
import type { Moves } from './moves.ts';
import { betterOf, byRank, isBetter, isClearlyBetter, repeatedly, type Probe, type Scored } from './scoring.ts';
import type { Space } from './space.ts';

const MAX_COMBINED = 64;
/** Past this many integers, not every pair of them is expected to be tried. */
const MAX_PARTNERS = 24;

/** About how many neighbours must fail before a point is taken to have no better one. */
const neighbourhoodOf = ({ integers, permutations }: Space): number =>
  permutations.reduce(
    (sum, { length }) => sum + 2 * length ** 2,
    integers.length * (8 + Math.min(integers.length, MAX_PARTNERS)),
  );

/** The best move, then that and the next, and so on, of the moves that touch no variable of an earlier one. */
function* combinations(moves: Moves, origin: Point, improving: readonly Scored[]): Generator<Point> {
  const all = improving[0]!.point.slice();
  for (const { point } of improving.slice(1, MAX_COMBINED)) {
    if (point.some((value, i) => value !== origin[i] && all[i] !== origin[i])) continue;
    for (let i = 0; i < point.length; i++) if (point[i] !== origin[i]) all[i] = point[i]!;
    yield moves.mended(all.slice(), origin);
  }
}

export function* descend(moves: Moves, start: Scored, largestSample: number): Probe {
  const neighbourhood = neighbourhoodOf(moves.space);
  const sample = Math.min(largestSample, Math.ceil(neighbourhood / 2));
  let current = start;
  for (let failures = 0; failures < neighbourhood;) {
    const before = current;
    const neighbours = yield { points: repeatedly(sample, () => moves.neighbour(before.point)) };
    const improving = neighbours.filter((neighbour) => isBetter(neighbour, before)).sort(byRank);
    // With none better, an equal one leads across a plateau.
    current = improving[0] ?? neighbours.find((neighbour) => !isBetter(before, neighbour)) ?? before;
    if (improving.length > 1)
      current = (yield { points: combinations(moves, before.point, improving) }).reduce(betterOf, current);
    failures = isClearlyBetter(current, before) ? 0 : failures + sample;
  }
  return current;
}
