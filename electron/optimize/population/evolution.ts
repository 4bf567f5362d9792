/**
 * Adaptive differential evolution, after Zhang and Sanderson's JADE: each member steps towards one of the best and along
 * the difference of two others, and the step and crossover rate drift to those that have lately worked.
 */
import { clamp } from '../../api/numbers.ts';
import type { Point } from '../task.ts';
import type { Moves } from './moves.ts';
import { byRank, isBetter, isClearlyBetter, repeatedly, type Probe, type Scored } from './scoring.ts';

const ELITE_SHARE = 0.2;
const LEARNING_RATE = 0.1;
const SPREAD = 0.1;
const MOVE_CHANCE = 0.4;

interface Rates {
  readonly step: number;
  readonly crossover: number;
}

function drawRates({ random }: Moves, mean: Rates): Rates {
  let step = 0;
  while (step <= 0) step = mean.step + SPREAD * Math.tan(Math.PI * (random.next() - 0.5));
  return { step: Math.min(step, 1), crossover: mean.crossover + 2.5 * SPREAD * (random.next() - random.next()) };
}

function learn(mean: Rates, successes: readonly Rates[]): Rates {
  if (successes.length === 0) return mean;
  const total = (term: (rates: Rates) => number): number => successes.reduce((sum, rates) => sum + term(rates), 0);
  // Weighing steps by themselves offsets the easy success of small ones.
  const step = total(({ step }) => step ** 2) / total(({ step }) => step);
  const crossover = clamp(total(({ crossover }) => crossover) / successes.length, 0, 1);
  return {
    step: mean.step + LEARNING_RATE * (step - mean.step),
    crossover: mean.crossover + LEARNING_RATE * (crossover - mean.crossover),
  };
}

/** The members are ranked. */
function offspring(moves: Moves, members: readonly Scored[], own: Point, { step, crossover }: Rates): Point {
  const { space, random, scalars } = moves;
  const leader = members[Math.floor(random.next() * ELITE_SHARE * members.length)]!.point;
  const [one, other] = [random.pick(members).point, random.pick(members).point];
  const point = own.slice();
  const certain = random.pick(scalars);
  for (const variable of scalars) {
    if (variable !== certain && !random.chance(crossover)) continue;
    const value = own[variable]! + step * (leader[variable]! - own[variable]! + one[variable]! - other[variable]!);
    const inside = space.clamp(variable, value);
    // The best is often on a bound, but a population that has all gone there cannot leave.
    moves.place(point, variable, inside === value || random.chance(0.5) ? inside : (inside + own[variable]!) / 2);
  }
  if (random.chance(0.5)) moves.cross(point, random.chance(0.5) ? leader : one);
  if (random.chance(MOVE_CHANCE)) moves.move(point);
  return moves.mended(point);
}

/** Ends early once `patience` generations have brought neither the best nor the middle member on. */
export function* evolve(moves: Moves, founders: Iterable<Point>, generations: number, patience: number): Probe {
  const members = (yield { points: founders }).toSorted(byRank);
  const standing = (): Scored[] => [members[0]!, members[members.length >> 1]!];
  let mean: Rates = { step: 0.6, crossover: 0.6 };
  let marks = standing();
  for (let generation = 0, idle = 0; generation < generations && idle < patience; generation++) {
    const rates = members.map(() => drawRates(moves, mean));
    const points = repeatedly(members.length, (i) => offspring(moves, members, members[i]!.point, rates[i]!));
    const trials = yield { points };
    mean = learn(
      mean,
      rates.filter((_, i) => isBetter(trials[i]!, members[i]!)),
    );
    // An equal trial is taken too, so that the population drifts across plateaus.
    for (const [i, trial] of trials.entries()) if (!isBetter(members[i]!, trial)) members[i] = trial;
    members.sort(byRank);
    if (standing().some((member, i) => isClearlyBetter(member, marks[i]!))) [marks, idle] = [standing(), 0];
    else idle++;
  }
  return members[0]!;
}
