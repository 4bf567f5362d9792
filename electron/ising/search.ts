/** The course of a solve: a quick survey of where the model freezes, and then rounds of annealing or tempering. */
import type { SolverSettings, StopReason } from '../api/ising.ts';
import { Crossover } from './crossover.ts';
import { LANES } from './footprint.ts';
import type { Incumbent } from './incumbent.ts';
import { Ladders } from './ladders.ts';
import type { Assignment } from './model.ts';
import { clamp } from './numbers.ts';
import type { Preparation } from './plan.ts';
import type { Sampler } from './sampler.ts';
import { newCourse, type Course, type Round, type State } from './state.ts';
import {
  FROZEN,
  across,
  focusOf,
  focused,
  positionOf,
  wholeRange,
  type BetaRange,
  type Schedule,
} from './temperatures.ts';
import type { Work } from '../platform/work.ts';

const SURVEY_SWEEPS = 96;
const SURVEY_LOOKS = 24;
const FIRST_SWEEPS = 256;
const GROWTH = 3;
const SWEEPS_PER_EXCHANGE = 16;

/** A round merges one read for this many of its sweeps, which takes at most about a tenth as long as they did. */
const SWEEPS_PER_MERGE = { cpu: 32, cuda: 256 };
const FEWEST_MERGES = 8;

/** A search has converged when this many rounds end at one best, and this share of the last one's reads do. */
const CONVERGED = { repeats: 4, agreement: 0.2 };

export interface Clock {
  seconds(): number;
  secondsLeft(): number;
}

export class Search {
  readonly course: Course;
  /** Since this object was made. */
  sweeps = 0;
  looks = 0;
  ladders: Ladders | null = null;

  readonly #preparation: Preparation;
  readonly #settings: SolverSettings;
  readonly #sampler: Sampler;
  readonly #incumbent: Incumbent;
  readonly #clock: Clock;
  readonly #range: BetaRange;
  readonly #crossover: Crossover | null;

  constructor(
    preparation: Preparation,
    settings: SolverSettings,
    sampler: Sampler,
    incumbent: Incumbent,
    clock: Clock,
    saved: Course | undefined,
  ) {
    this.#preparation = preparation;
    this.#settings = settings;
    this.#sampler = sampler;
    this.#incumbent = incumbent;
    this.#clock = clock;
    const { batch, step } = preparation.encoding;
    const own = (beta: number): number => clamp(beta * Math.abs(step), 1 / FROZEN ** 2, FROZEN);
    const { betaRange } = settings;
    this.#range = betaRange ? [own(betaRange[0]), own(betaRange[1])] : wholeRange(batch);
    // A dense problem has no patches, but a merge still tells apart reads that rounding has made equal.
    const { tier, exact } = preparation.plan;
    const merges = settings.algorithm === 'auto' && (tier !== 'dense' || !exact);
    this.#crossover = merges ? new Crossover(preparation.form) : null;
    this.course = courseFor(preparation, settings, saved);
  }

  /** How many rounds there will be at most. */
  get roundLimit(): number {
    return this.#settings.rounds ?? (this.#settings.sweeps === undefined ? Infinity : 1);
  }

  get surveying(): boolean {
    return !this.#settings.betaRange && !this.course.focus;
  }

  /** `saved` holds the reads of the round in progress, if they were kept. */
  *run(saved: State | undefined): Work<StopReason> {
    const { course } = this;
    for (; course.rounds < this.roundLimit; saved = undefined) {
      const round = (course.round ??= this.#nextRound());
      yield* this.#start(round, saved);
      if (this.surveying) {
        yield* this.#survey(round);
      } else {
        yield* this.#preparation.plan.algorithm === 'pt' ? this.#temper(round, saved?.holders) : this.#anneal(round);
        if (this.#crossover) yield* this.#merge(this.#crossover, round);
        course.rounds++;
      }
      this.#close(round);
      if (this.#hasConverged()) return 'converged';
    }
    return 'rounds';
  }

  /** Measures the reads, and offers the lowest. */
  *look(): Work {
    yield* this.#sampler.measure();
    this.looks++;
    yield* this.#incumbent.offerLowest(this.#sampler);
  }

  /** Each round is longer than the last. One that would leave no time for the next takes all that there is. */
  #nextRound(): Round {
    const { clock, rounds, longestSweeps, sweepsPerSecond } = this.course;
    const wanted = rounds === 0 ? FIRST_SWEEPS : GROWTH * longestSweeps;
    const affordable = Math.ceil(this.#clock.secondsLeft() * sweepsPerSecond) || Infinity;
    const chosen = affordable < (1 + GROWTH) * wanted ? Math.max(affordable, 1) : wanted;
    const sweeps = this.surveying ? SURVEY_SWEEPS : (this.#settings.sweeps ?? chosen);
    return { sweeps, done: 0, sweepsSinceLook: 0, firstClock: clock, firstSecond: this.#clock.seconds() };
  }

  *#start(round: Round, saved: State | undefined): Work {
    const { variables } = this.#preparation.plan;
    const { startStates } = this.#settings;
    if (saved?.spins.length) {
      const { spins, sweptSpins } = saved;
      const savedWord = (word: number): Uint32Array => spins.subarray(word * variables, (word + 1) * variables);
      return yield* this.#sampler.startFrom(savedWord, sweptSpins);
    }

    Object.assign(round, { done: 0, sweepsSinceLook: 0, firstSecond: this.#clock.seconds() });
    this.course.clock = round.firstClock + 1;
    if (this.surveying) this.course.survey = [];
    if (startStates && !this.surveying) yield* this.#sampler.startFrom((word) => wordOf(startStates, word));
    else yield* this.#sampler.startAtRandom(round.firstClock);
  }

  *#survey(round: Round): Work {
    const { course } = this;
    const sampler = this.#sampler;
    const schedule = across(this.#range, 'geometric');
    const betaAt = (sweep: number): number => schedule(Math.min((sweep + 1) / round.sweeps, 1));
    yield* this.#sweepThrough(round, betaAt, SURVEY_SWEEPS / SURVEY_LOOKS, () =>
      course.survey.push(sampler.energies.reduce((a, b) => a + b) / sampler.energies.length),
    );
    course.focus = focusOf(this.#range, course.survey);
  }

  *#anneal(round: Round): Work {
    const { sweepsPerBeta = 1 } = this.#settings;
    const schedule = this.#schedule();
    const betaAt = (sweep: number): number => schedule(positionOf(sweep, round.sweeps, sweepsPerBeta));
    yield* this.#sweepThrough(round, betaAt, clamp(Math.floor(round.sweeps / 64), 128, 1024));
  }

  *#temper(round: Round, holders: Uint32Array | undefined): Work {
    const { sweepsPerBeta = SWEEPS_PER_EXCHANGE, schedule, seed } = this.#settings;
    const { reads, variables } = this.#preparation.plan;
    const { focus } = this.course;
    const { native, energies } = this.#sampler;
    const rungs = across(focus ?? this.#range, schedule);
    const ladders = (this.ladders = new Ladders(reads, variables, rungs, holders?.length ? holders : undefined));
    // Even the coldest rung of a focus is warm, so such a round ends with a quench.
    const quench = focus ? round.sweeps - Math.min(2 * sweepsPerBeta, round.sweeps / 4) : Infinity;
    // It begins at an exchange, even if the round is resumed between two.
    const setBetas = (): void =>
      native.setLadder(
        round.done - round.sweepsSinceLook >= quench ? new Float64Array(reads).fill(FROZEN) : ladders.betas(),
      );
    const exchange = (): void => {
      ladders.exchange(energies, seed, this.course.clock);
      setBetas();
    };
    setBetas();
    yield* this.#sweepThrough(round, () => FROZEN, sweepsPerBeta, exchange);
  }

  *#merge(crossover: Crossover, { sweeps }: Round): Work {
    const incumbent = this.#incumbent;
    // With the sweeps set, the answer must not depend on the back end.
    const backend = this.#settings.sweeps === undefined ? this.#preparation.plan.backend : 'cuda';
    const count = Math.max(FEWEST_MERGES, Math.floor(sweeps / SWEEPS_PER_MERGE[backend]));
    const offer = (state: Assignment): Work => incumbent.offer(state);
    const winner = yield* crossover.tournament(this.#sampler.lowestReads(count), offer);
    if (winner && incumbent.best) yield* offer(yield* crossover.merge(incumbent.best.assignment, winner));
  }

  /** Start states would melt at the hot end of a focus, so they enter it half way. */
  #schedule(): Schedule {
    const { schedule: spacing, startStates } = this.#settings;
    const { focus } = this.course;
    if (!focus) return across(this.#range, spacing);
    const whole = focused(this.#range, focus, spacing);
    return startStates ? (position) => whole((1 + position) / 2) : whole;
  }

  /** Looks come at fixed sweeps, not at fixed times, so that a seed fixes the result. */
  *#sweepThrough(round: Round, betaAt: (sweep: number) => number, spacing: number, afterLook?: () => void): Work {
    const { course } = this;
    do {
      while (round.done < round.sweeps && round.sweepsSinceLook < spacing) {
        const haste = this.#haste(round);
        const left = Math.ceil((round.sweeps - round.done) / haste);
        const count = Math.min(left, spacing - round.sweepsSinceLook, this.#sampler.stride);
        const betas = new Float64Array(count);
        for (let i = 0; i < count; i++) betas[i] = betaAt(round.done + (i + 1) * haste - 1);
        yield* this.#sampler.sweep(course.clock, betas);
        course.clock += count;
        this.sweeps += count;
        round.sweepsSinceLook += count;
        round.done = count === left ? round.sweeps : round.done + count * haste;
      }
      // Where the number of sweeps is set, those sweeps alone give the answer.
      yield* this.surveying && this.#settings.sweeps !== undefined ? this.#sampler.measure() : this.look();
      round.sweepsSinceLook = 0;
      afterLook?.();
    } while (round.done < round.sweeps);
  }

  /** How many steps of the schedule each sweep must take, for the reads to be cold when the time is up. */
  #haste(round: Round): number {
    const swept = this.#sweptIn(round);
    const seconds = this.#clock.seconds() - round.firstSecond;
    const left = this.#clock.secondsLeft();
    if (this.#settings.sweeps !== undefined || swept === 0 || seconds < 0.1 * left) return 1;
    const spare = 0.01 + (this.#crossover ? 0.05 : 0.01) * (seconds + left);
    const affordable = Math.max(((left - spare) * swept) / seconds, 1);
    return Math.max((round.sweeps - round.done) / affordable, 1);
  }

  /** The first clock of a round draws its spins. */
  #sweptIn(round: Round): number {
    return this.course.clock - round.firstClock - 1;
  }

  #close(round: Round): void {
    const { course } = this;
    const objective = this.#incumbent.best?.objective ?? null;
    course.repeats = objective === course.repeated ? course.repeats + 1 : 1;
    course.repeated = objective;
    const swept = this.#sweptIn(round);
    course.longestSweeps = Math.max(course.longestSweeps, swept);
    course.sweepsPerSecond = swept / (this.#clock.seconds() - round.firstSecond);
    course.round = null;
  }

  #hasConverged(): boolean {
    const { timeLimit, target, sweeps, rounds } = this.#settings;
    return (
      (timeLimit ?? target ?? sweeps ?? rounds) === undefined &&
      this.course.repeats >= CONVERGED.repeats &&
      this.#incumbent.agreement(this.#sampler, this.#preparation.plan.exact) >= CONVERGED.agreement
    );
  }
}

/** The saved course if the settings still lead along it, and else a new one that draws fresh noise. */
function courseFor({ plan, encoding }: Preparation, given: SolverSettings, saved: Course | undefined): Course {
  const { seed, sweeps, sweepsPerBeta, schedule, betaRange } = given;
  const settings = JSON.stringify([plan.algorithm, encoding.step, seed, sweeps, sweepsPerBeta, schedule, betaRange]);
  return saved?.settings === settings ? saved : newCourse(settings, saved?.clock ?? 0);
}

function wordOf(states: readonly string[], index: number): Uint32Array {
  const word = new Uint32Array(states[0]!.length);
  for (let lane = 0; lane < LANES; lane++) {
    const state = states[(index * LANES + lane) % states.length]!;
    for (let i = 0; i < word.length; i++) if (state[i] === '1') word[i]! |= 1 << lane;
  }
  return word;
}
