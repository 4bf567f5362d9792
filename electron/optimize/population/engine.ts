/** The population search. It runs in rounds, each of some expeditions whose candidates share their batches. */
import type { Facts } from '../../api/jobs.ts';
import { clamp } from '../../api/numbers.ts';
import type { Work } from '../../platform/work.ts';
import { Random } from '../../workbook/numeric/random.ts';
import type { Ending, Engine, EngineStart } from '../engine.ts';
import { admissible } from '../gate.ts';
import { stateFrom, stateOf, workBriefly } from '../stepping.ts';
import type { Point } from '../task.ts';
import { exploit, explore } from './expedition.ts';
import type { Judge } from './judge.ts';
import { Moves } from './moves.ts';
import { isClearlyBetter, type Probe, type Request, type Scored } from './scoring.ts';
import type { Space } from './space.ts';

/** The work of a batch, in the units of `Judge.cost`, and the fewest and most candidates that it has. */
const BATCH = { cost: 2 ** 20, fewest: 32, most: 4096 };
/** A small model gains from many starts, and a large one from one long search. */
const EXPEDITIONS = { most: 16, timesDimensionSquared: 3200, leastShare: 32 };
const MAX_EFFORT = 256;
/** The evidence of convergence is the rounds that have gained nothing times the fresh starts that came to the best. */
const CONVERGENCE = { hasty: { evidence: 6, idleRounds: 5 }, patient: { evidence: 150, idleRounds: Infinity } };
const POINTS_PER_PAUSE = 16;

/** Runs the probes side by side, with one batch for each of their turns. */
function* together(judge: Judge, probes: readonly Probe[]): Work<Scored[]> {
  const results: Scored[] = [];
  let turns = probes.map((probe, index) => ({ probe, index, answer: [] as readonly Scored[] }));
  while (turns.length > 0) {
    const points: Point[] = [];
    const askers: Request[] = [];
    const waiting = [];
    for (const { probe, index, answer } of turns) {
      const { done, value } = probe.next(answer);
      if (done) {
        results[index] = value;
        continue;
      }
      const first = points.length;
      for (const point of value.points) {
        askers.push(value);
        if (points.push(point) % POINTS_PER_PAUSE === 0) yield;
      }
      waiting.push({ probe, index, first, end: points.length });
    }
    const scored = yield* judge.score(points, (index) => askers[index]!.withDifferences === true);
    turns = waiting.map(({ probe, index, first, end }) => ({ probe, index, answer: scored.slice(first, end) }));
  }
  return results;
}

export class PopulationSearch implements Engine {
  readonly bound = null;
  readonly #judge: Judge;
  readonly #space: Space;
  readonly #work: Work<Ending>;
  /** All that is saved. A round that was cut short begins again, from the best point. */
  #round: number;

  /** It takes the judge over. */
  constructor(judge: Judge, space: Space, start: EngineStart) {
    this.#judge = judge;
    this.#space = space;
    this.#round = start.state ? (stateFrom(start.state) as number) : 0;
    this.#work = this.#search(start);
  }

  get best(): Point | null {
    return this.#judge.best?.point ?? null;
  }

  step(): Ending | null {
    return workBriefly(this.#work);
  }

  stop(): void {
    // Its best is always up to date.
  }

  counters(): Facts {
    return { ...this.#judge.counters(), round: this.#round + 1 };
  }

  save(): Uint8Array {
    return stateOf(this.#round);
  }

  [Symbol.dispose](): void {
    this.#work.return('converged');
    this.#judge[Symbol.dispose]();
  }

  *#search({ seed, best, isPatient }: EngineStart): Work<Ending> {
    const [judge, space] = [this.#judge, this.#space];
    const initial = admissible(
      space.task,
      space.task.variables.map(({ initial }) => initial),
    );
    const centre = initial.map((value, variable) => space.clamp(variable, value));
    const moves = new Moves(space, new Random(seed + this.#round * 0x10001));
    yield* judge.score([best ?? initial, moves.mended(centre.slice())]);
    if (space.dimension === 0) return 'converged';

    const { count, share } = this.#division();
    const needed = CONVERGENCE[isPatient ? 'patient' : 'hasty'];
    for (let idle = 0, agreements = 0; idle < needed.idleRounds && idle * agreements < needed.evidence;) {
      const before = judge.best!;
      const outfit = { moves, share, effort: Math.min(2 ** this.#round, MAX_EFFORT) };
      // An expedition that is alone in its round goes on from the best in every other one.
      const exploiters = count > 1 || this.#round % 2 === 0 ? 1 : 0;
      const probes = Array.from({ length: count }, (_, i) =>
        i < exploiters ? exploit(outfit, before) : explore(outfit, centre),
      );
      const fresh = (yield* together(judge, probes)).slice(exploiters);
      this.#round++;
      if (isClearlyBetter(judge.best!, before)) idle = agreements = 0;
      else idle++;
      agreements += fresh.filter((found) => !isClearlyBetter(judge.best!, found)).length;
    }
    return 'converged';
  }

  /** How many expeditions a round has, and each one's share of a batch. */
  #division(): { count: number; share: number } {
    const { task, linearRows, dimension } = this.#space;
    const terms = linearRows.reduce((sum, { variables }) => sum + variables.length, 0);
    const cost = this.#judge.cost + task.variables.length + task.rows.length + terms;
    const batch = clamp(BATCH.cost / cost, BATCH.fewest, BATCH.most);
    const wanted = Math.min(EXPEDITIONS.timesDimensionSquared / dimension ** 2, batch / EXPEDITIONS.leastShare);
    const count = clamp(Math.floor(wanted), 1, EXPEDITIONS.most);
    return { count, share: Math.floor(batch / count) };
  }
}
