/** Tries every point of a discrete space, which proves the best one. It gives up if its pace shows that it cannot finish. */
import type { Facts } from '../../api/jobs.ts';
import type { Work } from '../../platform/work.ts';
import type { Ending, Engine, EngineStart } from '../engine.ts';
import { admissible } from '../gate.ts';
import { stateFrom, stateOf, workBriefly } from '../stepping.ts';
import type { Point } from '../task.ts';
import type { Judge } from './judge.ts';
import { exchange } from './moves.ts';
import type { Space } from './space.ts';

const BATCH = 2048;
/** The first batches are slow, so the pace is not judged before this share of the time has gone. */
const TRIAL_SHARE = 0.1;
const MIN_TRIAL_SECONDS = 0.1;

interface State {
  readonly tried: number;
  /** Null once all have been tried. */
  readonly next: readonly number[] | null;
  /** The job's own best may be older. */
  readonly best: readonly number[] | null;
}

/** Goes to the next order as a dictionary has them, or from the last back to the first. Returns false for that. */
function reorder(point: Point, set: readonly number[]): boolean {
  let pivot = set.length - 2;
  while (pivot >= 0 && point[set[pivot]!]! > point[set[pivot + 1]!]!) pivot--;
  if (pivot >= 0)
    exchange(
      point,
      set[pivot]!,
      set.findLast((other) => point[other]! > point[set[pivot]!]!)!,
    );
  for (let [low, high] = [pivot + 1, set.length - 1]; low < high;) exchange(point, set[low++]!, set[high--]!);
  return pivot >= 0;
}

function successor({ integers, permutations, lower, upper }: Space, last: Point): Point | null {
  const point = last.slice();
  for (const variable of integers) {
    if (++point[variable]! <= upper[variable]!) return point;
    point[variable] = lower[variable]!;
  }
  return permutations.some((set) => reorder(point, set)) ? point : null;
}

function firstPoint({ task, lower }: Space): Point {
  const point = lower.slice();
  for (const set of task.permutations) set.forEach((variable, k) => (point[variable] = k + 1));
  return point;
}

export class Enumeration implements Engine {
  readonly bound = null;
  readonly #judge: Judge;
  readonly #space: Space;
  readonly #work: Work<Ending>;
  readonly #allowedMs: number;
  #state: State;
  readonly #triedBefore: number;
  #spentMs = 0;

  /** It takes the judge over. */
  constructor(judge: Judge, space: Space, { state, seconds }: EngineStart) {
    this.#judge = judge;
    this.#space = space;
    this.#allowedMs = 1000 * seconds;
    this.#state = state ? (stateFrom(state) as State) : { tried: 0, next: [...firstPoint(space)], best: null };
    this.#triedBefore = this.#state.tried;
    this.#work = this.#enumerate();
  }

  get best(): Point | null {
    return this.#judge.best?.point ?? null;
  }

  step(): Ending | null {
    const began = performance.now();
    const ending = workBriefly(this.#work);
    this.#spentMs += performance.now() - began;
    return ending ?? (this.#isTooSlow ? 'converged' : null);
  }

  stop(): void {
    // Its best is always up to date.
  }

  counters(): Facts {
    return { ...this.#judge.counters(), tried: this.#state.tried, points: this.#space.size };
  }

  save(): Uint8Array {
    return stateOf(this.#state);
  }

  [Symbol.dispose](): void {
    this.#work.return('converged');
    this.#judge[Symbol.dispose]();
  }

  get #isTooSlow(): boolean {
    if (this.#spentMs < Math.max(TRIAL_SHARE * this.#allowedMs, 1000 * MIN_TRIAL_SECONDS)) return false;
    const done = this.#judge.candidates / (this.#space.size - this.#triedBefore);
    return done < this.#spentMs / this.#allowedMs;
  }

  *#enumerate(): Work<Ending> {
    const [judge, space] = [this.#judge, this.#space];
    const { best, next } = this.#state;
    if (best) yield* judge.score([admissible(space.task, best)]);
    for (let point: Point | null = next && Float64Array.from(next); point;) {
      const points = [];
      for (; point && points.length < BATCH; point = successor(space, point)) points.push(point);
      yield* judge.score(points);
      this.#state = {
        tried: this.#state.tried + points.length,
        next: point && [...point],
        best: this.best && [...this.best],
      };
    }
    return judge.best?.shortfall === 0 ? 'optimal' : 'infeasible';
  }
}
