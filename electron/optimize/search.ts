/** Leads the engines through one model, as the job system drives it. Nothing is reported that the gate has not passed. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Facts, Plan } from '../api/jobs.ts';
import { ENGINES, type EngineName, type OptimizeSettings, type Status } from '../api/optimize-job.ts';
import { defaultSeconds } from '../ising/solver.ts';
import type { Candidate, Search, Start } from '../jobs/kind.ts';
import type { Work } from '../platform/work.ts';
import type { Ending, Engine, EngineStart } from './engine.ts';
import { CONTENDERS, canTake, chooseEngine, chooseSearch, type Choice } from './engines.ts';
import { HIGHS } from './highs/engine.ts';
import { Incumbent } from './incumbent.ts';
import type { Posed } from './posed.ts';
import { isLinear, isObstacle, valueAt } from './programme.ts';
import { elastic, linearPart, type Relaxation } from './relaxation.ts';
import type { Point } from './task.ts';

const DEFAULT_SECONDS = 10;
/** A search that has nothing feasible after this share of its time has HiGHS look at the linear rows. */
const FRUITLESS_SHARE = 0.2;
/** For what is done once the answer is known: proving it, or finding the nearest miss. Unless a time was given. */
const AFTERWORK_SECONDS = 3;
/** How closely the sheet must agree with a derived objective for a proof about that to count. */
const AGREEMENT = 1e-6;

const PROVERS = ['highs', 'enumeration'] as const;

type Outcome = Ending | 'feasible' | 'time';

export function planOf(posed: Posed, { engine, reason }: Choice, compute: ComputeOptions): Plan {
  const { facts, ...placement } = CONTENDERS[engine].place(posed, compute);
  return { sense: posed.resolved.sense, ...placement, facts: { engine, reason, ...facts } };
}

export class ModelSearch implements Search {
  plan: Plan;
  readonly #posed: Posed;
  readonly #incumbent: Incumbent;
  readonly #start: Pick<EngineStart, 'compute' | 'seed' | 'isPatient' | 'seconds'>;
  readonly #course: Work<Outcome>;
  #spent = 0;
  #engine: Engine | undefined;
  /** The engine whose state is kept, and that state as it was when the engine last stopped. */
  #saved: { readonly name: EngineName; state: () => Uint8Array } | undefined;
  #counters: Facts = {};
  #bound: number | null = null;
  #proof: Exclude<Ending, 'converged'> | undefined;

  constructor(posed: Posed, settings: OptimizeSettings, compute: ComputeOptions, { seconds, best, state }: Start) {
    const choice = chooseEngine(posed, settings.engine, compute);
    this.plan = planOf(posed, choice, compute);
    this.#posed = posed;
    this.#incumbent = new Incumbent(posed, best);
    this.#start = {
      // The job holds one device, so an engine that takes over stays on it.
      compute: this.plan.backend === 'cpu' ? { ...compute, backend: 'cpu' } : compute,
      seed: settings.seed ?? 0,
      isPatient: seconds !== null,
      seconds:
        seconds ?? (choice.engine === 'annealing' ? defaultSeconds(posed.task.variables.length) : DEFAULT_SECONDS),
    };
    if (state?.length) this.#saved = { name: ENGINES[state[0]!]!, state: () => state.subarray(1) };
    this.#course = this.#lead(choice.engine, settings.engine === 'auto');
  }

  get best(): Candidate {
    return this.#incumbent.candidate;
  }

  step(): string | null {
    const began = performance.now();
    const { done, value } = this.#course.next();
    this.#spent += (performance.now() - began) / 1000;
    return done ? value : null;
  }

  stop(): void {
    this.#engine?.stop();
    if (this.#engine?.best) this.#incumbent.check(this.#engine.best);
  }

  progress(): ReturnType<Search['progress']> {
    const status: Status = this.#proof ?? (this.#incumbent.isFeasible ? 'feasible' : 'unknown');
    const bound = !this.#proof && Number.isFinite(this.#bound) && { bound: this.#bound! };
    return {
      seconds: this.#spent,
      fraction: Math.min(this.#spent / Math.max(this.#start.seconds, Number.MIN_VALUE), 1),
      distribution: null,
      counters: { status, ...bound, ...this.#counters },
    };
  }

  save(): Uint8Array {
    const saved = this.#saved;
    return saved ? Buffer.concat([Buffer.of(ENGINES.indexOf(saved.name)), saved.state()]) : new Uint8Array();
  }

  [Symbol.dispose](): void {
    this.#course.return('time');
  }

  get #left(): number {
    return this.#start.seconds - this.#spent;
  }

  get #afterwork(): number {
    return this.#start.isPatient ? this.#left : Math.min(this.#left, AFTERWORK_SECONDS);
  }

  *#lead(first: EngineName, mayChange: boolean): Work<Outcome> {
    let name = first;
    let outcome = yield* this.#attempt(name, mayChange);
    if (mayChange && outcome === 'converged' && name === 'enumeration') {
      name = this.#changeTo(chooseSearch(this.#posed));
      outcome = yield* this.#attempt(name, mayChange);
    }
    if (
      mayChange &&
      outcome === 'converged' &&
      name !== 'population' &&
      (name === 'highs' || !this.#incumbent.isFeasible)
    ) {
      const reason = `${CONTENDERS[name].title} did not settle the model, so a population search went on with it.`;
      name = this.#changeTo({ engine: 'population', reason });
      outcome = yield* this.#attempt(name, mayChange);
    }
    const prover = PROVERS.find((engine) => engine !== first && canTake(engine, this.#posed));
    if (mayChange && outcome === 'converged' && prover) outcome = yield* this.#prove(prover);
    if (outcome === 'optimal' || outcome === 'infeasible' || outcome === 'unbounded') this.#proof = outcome;
    if (outcome === 'infeasible' && name !== 'enumeration') yield* this.#comeNearest();
    return outcome;
  }

  #changeTo(choice: Choice): EngineName {
    const { cpuReason } = this.plan;
    const plan = planOf(this.#posed, choice, this.#start.compute);
    this.plan = { ...plan, cpuReason: cpuReason ?? plan.cpuReason };
    return choice.engine;
  }

  /** A search can show neither that rows are impossible nor, if they are tight, a way to meet them. HiGHS can. */
  *#attempt(name: EngineName, mayChange: boolean): Work<Outcome> {
    if (name === 'highs') return yield* this.#run(name, this.#left);
    if (name === 'enumeration') return yield* this.#run(name, this.#left, mayChange ? this.#left / 2 : Infinity);
    const relaxation = linearPart(this.#posed.task, this.#posed.programme);
    const canAsk = relaxation.task.rows.length > 0 && !HIGHS.objection(relaxation.task, relaxation.programme);
    const askAt = canAsk ? this.#spent + FRUITLESS_SHARE * this.#left : Infinity;
    const outcome = yield* this.#run(name, this.#left, this.#left, askAt);
    if (!canAsk || this.#incumbent.isFeasible || this.#left <= 0) return outcome;
    if ((yield* this.#relax(relaxation, this.#left / 2)) === 'infeasible') return 'infeasible';
    return yield* this.#run(name, this.#left);
  }

  *#prove(prover: EngineName): Work<Outcome> {
    const [counters, saved] = [this.#counters, this.#saved];
    const outcome = yield* this.#run(prover, this.#afterwork);
    if (outcome !== 'time' && outcome !== 'converged') {
      this.#counters = { ...counters, provedBy: prover };
      return outcome;
    }
    [this.#counters, this.#saved] = [counters, saved];
    return 'converged';
  }

  /** The user is owed what fails and by how much, even if the proof has used up the time. */
  *#comeNearest(): Work {
    const { task, programme } = this.#posed;
    const relaxation = elastic(linearPart(task, programme));
    const seconds = Math.max(Math.min(this.#left, AFTERWORK_SECONDS), 1);
    if (!HIGHS.objection(relaxation.task, relaxation.programme)) yield* this.#relax(relaxation, seconds);
    if (!programme.rows.every(isLinear)) yield* this.#run('population', seconds);
  }

  *#relax({ task, programme }: Relaxation, seconds: number): Work<Outcome> {
    using engine = HIGHS.start(task, programme, { ...this.#start, seconds });
    return yield* this.#drive(engine, seconds);
  }

  /** The engine is told that it has `promised` seconds. With nothing feasible by `fruitlessAt`, it is stopped then. */
  *#run(name: EngineName, seconds: number, promised = seconds, fruitlessAt = Infinity): Work<Outcome> {
    if (this.#isDone) return this.#doneOutcome;
    if (seconds <= 0) return 'time';
    const state = this.#saved?.name === name ? this.#saved.state() : undefined;
    // The annealers would use up a time that was given, and leave none for a proof.
    const isPatient = this.#start.isPatient && !(name === 'annealing' && canTake('highs', this.#posed));
    const start = { ...this.#start, isPatient, seconds: promised, best: this.#incumbent.point, state };
    using engine = CONTENDERS[name].start(this.#posed, start);
    const saved = (this.#saved = { name, state: () => engine.save() });
    const outcome = yield* this.#drive(engine, seconds, fruitlessAt, () => {
      this.#counters = engine.counters();
      this.#bound = engine.bound ?? this.#bound;
    });
    const last = engine.save();
    saved.state = () => last;
    return outcome === 'optimal' && !this.#isDone && !this.#confirms(engine.best) ? 'converged' : outcome;
  }

  *#drive(engine: Engine, seconds: number, fruitlessAt = Infinity, afterStep?: () => void): Work<Outcome> {
    const incumbent = this.#incumbent;
    const end = this.#spent + seconds;
    let ending: Ending | null = null;
    this.#engine = engine;
    while (!ending && !this.#isDone && this.#spent < (incumbent.isFeasible ? end : Math.min(end, fruitlessAt))) {
      yield;
      ending = engine.step();
      incumbent.consider(engine.best);
      afterStep?.();
    }
    if (!ending) engine.stop();
    if (engine.best) incumbent.check(engine.best);
    afterStep?.();
    this.#engine = undefined;
    if (this.#isDone) return this.#doneOutcome;
    return ending === 'infeasible' && incumbent.isFeasible ? 'converged' : (ending ?? 'time');
  }

  /** With nothing to improve, the first feasible point is the answer. */
  get #isDone(): boolean {
    return !this.#posed.task.objective && this.#incumbent.isFeasible;
  }

  get #doneOutcome(): Outcome {
    return this.#posed.resolved.goal ? 'optimal' : 'feasible';
  }

  /** Whether the sheet agrees with what an engine has proved of a point. */
  #confirms(point: Point | null): boolean {
    const { objective, point: checked } = point ? this.#incumbent.check(point) : { objective: null };
    const derived = this.#posed.programme.objective;
    if (objective === null) return false;
    return (
      isObstacle(derived) || Math.abs(valueAt(derived, checked) - objective) <= AGREEMENT * (1 + Math.abs(objective))
    );
  }
}
