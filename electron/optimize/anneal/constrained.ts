/** The search of a model with rows or integers. Rounds of the walk take turns with the samplers, whose reads it repairs. */
import type { Facts } from '../../api/jobs.ts';
import { clamp } from '../../api/numbers.ts';
import type { Work } from '../../platform/work.ts';
import { Random } from '../../workbook/numeric/random.ts';
import type { Ending, Engine, EngineStart } from '../engine.ts';
import type { Polynomial, Programme } from '../programme.ts';
import { stateOf, workBriefly } from '../stepping.ts';
import type { Point, Task } from '../task.ts';
import { coolingFor, type Cooling } from './cooling.ts';
import { decodeCourse, newCourse, type Course } from './course.ts';
import { beats, type Scored } from './position.ts';
import type { Qubo } from './qubo.ts';
import { sample } from './sampling.ts';
import { Table } from './table.ts';
import { Walk } from './walk.ts';

/** Rounds take these in turn, but one that improves comes again. One that is not fresh starts from the best. */
const ROUNDS = [
  { isFresh: true, heat: 0.003 },
  { isFresh: true, heat: 0.1 },
  { isFresh: false, heat: 0.001 },
  { isFresh: true, heat: 0.02 },
  { isFresh: true, heat: 0.001 },
  { isFresh: false, heat: 0.01 },
  { isFresh: true, heat: 0.4 },
] as const;
const REPAIR_HEAT = 0.001;
const SURVEYED_MOVES = 4096;

/** Rounds grow until one takes this share of the time. */
const GROWTH = 1.5;
const LONGEST_ROUND = 1 / 12;

/** The samplers' share of the time, which is larger while the best is theirs. A brief search never comes to it. */
const SAMPLING = { share: 0.2, leadingShare: 0.6, freeSeconds: 0.5, everyRounds: 2 };

/** The best must stand for so many rounds, be found afresh so often, and be backed by so many sweeps in all. */
const CONVERGED = { standing: ROUNDS.length, hits: 4, sweeps: 10_000, sweepsIfInfeasible: 100_000 };

export class ConstrainedSearch implements Engine {
  readonly bound = null;

  readonly #start: EngineStart;
  readonly #qubo: Qubo;
  readonly #isSampled: boolean;
  readonly #walk: Walk;
  readonly #course: Course;
  readonly #work: Work<Ending>;
  #best: Scored;
  #samplersLead = false;
  /** Spent in earlier steps, and when this one began. */
  #seconds = 0;
  #stepStart = 0;

  constructor(task: Task, programme: Programme<Polynomial>, qubo: Qubo, isSampled: boolean, start: EngineStart) {
    const { best, state } = start;
    this.#start = start;
    this.#qubo = qubo;
    this.#isSampled = isSampled;
    this.#course = state ? decodeCourse(state, qubo.rows.length) : newCourse(qubo.rows.length);
    this.#walk = new Walk(new Table(task, programme));
    this.#best = this.#walk.score(
      Float64Array.from(task.variables, ({ initial, lower, upper }, index) =>
        clamp(Math.round(best?.[index] ?? initial), lower, upper),
      ),
    );
    this.#work = this.#run();
  }

  get best(): Point {
    return this.#best.point;
  }

  step(): Ending | null {
    this.#stepStart = performance.now();
    const ending = workBriefly(this.#work);
    this.#seconds = this.#now();
    return ending;
  }

  stop(): void {
    this.#offer(this.#walk.conclude());
  }

  counters(): Facts {
    const { rounds, updates, reads, feasibleReads } = this.#course;
    return { rounds, moves: this.#moves, updates, reads, feasibleReads };
  }

  /** The round in progress is run again. */
  save(): Uint8Array {
    return stateOf({ ...this.#course, moves: this.#moves });
  }

  [Symbol.dispose](): void {
    this.#work.return('converged');
  }

  get #moves(): number {
    return this.#course.moves + this.#walk.moves;
  }

  #now(): number {
    return this.#seconds + (performance.now() - this.#stepStart) / 1000;
  }

  *#run(): Work<Ending> {
    const course = this.#course;
    const isImpossible = this.#qubo.rows.some(({ isExact, canHold }) => isExact && !canHold);
    yield* this.#polish(this.best, this.#randomFor(-1));
    for (let samplingSeconds = 0; ;) {
      const random = this.#randomFor(course.rounds);
      let began = this.#now();
      const sweeps = Math.min(course.sweeps, this.#affordableSweeps());
      yield* this.#walkRound(sweeps, random);
      course.sweeps = Math.max(course.sweeps, this.#nextLength(sweeps, began));

      const allowed = SAMPLING.freeSeconds + (this.#samplersLead ? SAMPLING.leadingShare : SAMPLING.share) * began;
      if (this.#isSampled && course.samplings * SAMPLING.everyRounds < course.rounds && samplingSeconds < allowed) {
        began = this.#now();
        yield* this.#samplingRound(random);
        course.samplerSweeps = this.#nextLength(course.samplerSweeps, began);
        samplingSeconds += this.#now() - began;
      }
      if (isImpossible && course.standing >= CONVERGED.standing) return 'infeasible';
      if (this.#hasConverged()) return 'converged';
    }
  }

  #randomFor(round: number): Random {
    return new Random(new Random(this.#start.seed).between(0, 2 ** 31) + round);
  }

  /** A round must be cold before the time is up. Its hot sweeps may be slower than those so far. */
  #affordableSweeps(): number {
    const { moves, sweepLength } = this.#walk;
    const sweepsPerSecond = moves / sweepLength / this.#now();
    return Math.max(Math.ceil(((this.#start.seconds - this.#now()) * sweepsPerSecond) / 2) || 1, 1);
  }

  #nextLength(sweeps: number, began: number): number {
    const affordable = (LONGEST_ROUND * this.#start.seconds) / (this.#now() - began);
    return Math.ceil(sweeps * clamp(affordable, 1, GROWTH));
  }

  *#walkRound(sweeps: number, random: Random): Work {
    const course = this.#course;
    const { isFresh, heat } = ROUNDS[course.turn % ROUNDS.length]!;
    const { lower, upper } = this.#walk.position.table;
    const before = this.#best;
    const cooling = yield* this.#cooling(heat, sweeps, random);
    const from = isFresh ? lower.map((bound, index) => random.between(bound, upper[index]!)) : this.best;
    const found = yield* this.#refine(from, cooling, random);
    course.rounds++;
    if (this.#best === before) {
      course.standing++;
      course.turn++;
    } else {
      this.#samplersLead = false;
    }
    if (isFresh && !beats(this.#best, found)) course.hits++;
  }

  *#samplingRound(random: Random): Work {
    const course = this.#course;
    const { compute, seconds } = this.#start;
    const timeLimit = Math.max(SAMPLING.freeSeconds, 2 * LONGEST_ROUND * seconds);
    const round = {
      exponents: course.exponents,
      sweeps: course.samplerSweeps,
      seed: random.between(0, 2 ** 32 - 1),
      timeLimit,
    };
    const { points, feasible, exponents, updates } = yield* sample(this.#qubo, round, compute);
    course.samplings++;
    course.exponents = exponents;
    course.updates += updates;
    course.reads += points.length;
    course.feasibleReads += feasible;

    const before = this.#best;
    const cooling = yield* this.#cooling(REPAIR_HEAT, Math.ceil(course.sweeps / points.length / 2), random);
    for (const point of points) yield* this.#refine(point, cooling, random);
    if (this.#best !== before) this.#samplersLead = true;
  }

  *#cooling(heat: number, sweeps: number, random: Random): Work<Cooling> {
    const sizes = yield* this.#walk.survey(this.best, Math.min(SURVEYED_MOVES, 8 * this.#walk.sweepLength), random);
    return coolingFor(sizes, heat, sweeps);
  }

  *#refine(from: Point, cooling: Cooling, random: Random): Work<Scored> {
    const annealed = yield* this.#walk.anneal(from, cooling, random);
    this.#offer(annealed);
    return yield* this.#polish(annealed.point, random, Math.ceil(cooling.sweeps / 16));
  }

  *#polish(from: Point, random: Random, sweeps = 16): Work<Scored> {
    const polished = yield* this.#walk.descend(from, sweeps, random);
    this.#offer(polished);
    return polished;
  }

  #offer(found: Scored): void {
    if (!beats(found, this.#best)) return;
    this.#best = found;
    Object.assign(this.#course, { standing: 0, hits: 0 });
  }

  #hasConverged(): boolean {
    const { sweepLength } = this.#walk;
    const { standing, hits } = this.#course;
    const sweeps = this.#best.shortfall === 0 ? CONVERGED.sweeps : CONVERGED.sweepsIfInfeasible;
    const isSettled = standing >= CONVERGED.standing && hits >= CONVERGED.hits && this.#moves >= sweeps * sweepLength;
    return sweepLength === 0 || (isSettled && !this.#start.isPatient);
  }
}
