/** Leads the engines through one model, as the job system drives it: one searches, and others rescue or prove its work. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Plan } from '../api/jobs.ts';
import { clamp } from '../api/numbers.ts';
import type { EngineName, OptimizeSettings, Status } from '../api/optimize-job.ts';
import { defaultSeconds } from '../ising/solver.ts';
import type { Candidate, Search, Start } from '../jobs/kind.ts';
import type { Work } from '../platform/work.ts';
import { Driver, type Outcome } from './driver.ts';
import { CONTENDERS, canTake, chooseEngine, chooseSearch, type Choice } from './engines.ts';
import { HIGHS } from './highs/engine.ts';
import type { Posed } from './posed.ts';
import { isLinear } from './programme.ts';
import { elastic, linearPart } from './relaxation.ts';

const DEFAULT_SECONDS = 10;
/** A search that has nothing feasible after this share of its time has HiGHS look at the linear rows. */
const FRUITLESS_SHARE = 0.2;
/** For what is done once the answer is known: proving it, or finding the nearest miss. */
const AFTERWORK_SECONDS = 3;
/** No sheet is enumerated faster. */
const POINTS_PER_SECOND = 2e6;

export function planOf(posed: Posed, { engine, reason }: Choice, compute: ComputeOptions): Plan {
  const { facts, ...placement } = CONTENDERS[engine].place(posed, compute);
  return { sense: posed.resolved.sense, ...placement, facts: { engine, reason, ...facts } };
}

export class ModelSearch implements Search {
  plan: Plan;
  readonly #posed: Posed;
  readonly #compute: ComputeOptions;
  readonly #seconds: number;
  readonly #isPatient: boolean;
  /** Whether the engine was left to us, so that another may take over. */
  readonly #mayChange: boolean;
  readonly #driver: Driver;
  readonly #course: Work<Outcome>;
  #proof: Status | undefined;
  #prover: EngineName | undefined;

  constructor(
    posed: Posed,
    settings: OptimizeSettings,
    compute: ComputeOptions,
    start: Start & { isPatient?: boolean },
  ) {
    const choice = chooseEngine(posed, settings.engine, compute);
    const usual = choice.engine === 'annealing' ? defaultSeconds(posed.task.variables.length) : DEFAULT_SECONDS;
    this.plan = planOf(posed, choice, compute);
    this.#posed = posed;
    // The job holds one device, so an engine that takes over stays on it.
    this.#compute = this.plan.backend === 'cpu' ? { ...compute, backend: 'cpu' } : compute;
    this.#seconds = start.seconds ?? usual;
    this.#isPatient = start.isPatient ?? start.seconds !== null;
    this.#mayChange = settings.engine === 'auto';
    this.#driver = new Driver(posed, { compute: this.#compute, seed: settings.seed ?? 0 }, start);
    this.#course = this.#lead(choice.engine);
  }

  get best(): Candidate {
    return this.#driver.incumbent.candidate;
  }

  step(): string | null {
    const began = performance.now();
    const { done, value } = this.#course.next();
    this.#driver.spent += (performance.now() - began) / 1000;
    return done ? value : null;
  }

  stop(): void {
    this.#driver.stop();
  }

  progress(): ReturnType<Search['progress']> {
    const { incumbent, spent, counters, bound } = this.#driver;
    return {
      seconds: spent,
      fraction: spent < this.#seconds ? spent / this.#seconds : 1,
      distribution: null,
      counters: {
        status: this.#proof ?? (incumbent.isFeasible ? 'feasible' : 'unknown'),
        ...(this.#proof ? this.#prover && { provedBy: this.#prover } : bound !== null && { bound }),
        ...counters,
      },
    };
  }

  save(): Uint8Array {
    return this.#driver.save();
  }

  [Symbol.dispose](): void {
    this.#course.return('time');
  }

  get #left(): number {
    return this.#seconds - this.#driver.spent;
  }

  *#lead(first: EngineName): Work<Outcome> {
    let engine = first;
    let outcome = yield* this.#attempt(engine);
    for (let next; outcome === 'converged' && (next = this.#successorOf(engine));) {
      const plan = planOf(this.#posed, next, this.#compute);
      this.plan = { ...plan, cpuReason: this.plan.cpuReason ?? plan.cpuReason };
      engine = next.engine;
      outcome = yield* this.#attempt(engine);
    }
    if (outcome === 'converged' && this.#mayChange) outcome = yield* this.#prove(first);
    if (outcome === 'optimal' || outcome === 'infeasible' || outcome === 'unbounded') this.#proof = outcome;
    if (outcome === 'infeasible' && (this.#prover ?? engine) !== 'enumeration') yield* this.#comeNearest();
    return outcome;
  }

  /** Of an engine that has given up with time to spare. */
  #successorOf(engine: EngineName): Choice | undefined {
    if (!this.#mayChange || engine === 'population') return undefined;
    if (engine === 'enumeration') return chooseSearch(this.#posed);
    if (engine === 'annealing' && this.#driver.incumbent.isFeasible) return undefined;
    const reason = `${CONTENDERS[engine].title} did not settle the model, so a population search went on with it.`;
    return { engine: 'population', reason };
  }

  *#attempt(engine: EngineName): Work<Outcome> {
    const seconds = this.#left;
    if (engine === 'annealing' || engine === 'population') return yield* this.#search(engine);
    // An enumeration that is too slow must give up while a search still has time.
    const promised = engine === 'highs' ? seconds : this.#mayChange ? seconds / 2 : Infinity;
    return yield* this.#driver.run(engine, { seconds, promised, isPatient: this.#isPatient });
  }

  /** A search can show neither that rows are impossible nor, if they are tight, a way to meet them. HiGHS can. */
  *#search(engine: EngineName): Work<Outcome> {
    const [posed, driver] = [this.#posed, this.#driver];
    // The annealers would use up a time that was given, and leave none for a proof.
    const isPatient = this.#isPatient && !(this.#mayChange && canTake('highs', posed));
    const relaxation = linearPart(posed.task, posed.programme);
    const canAsk = relaxation.task.rows.length > 0 && !HIGHS.objection(relaxation.task, relaxation.programme);
    const fruitless = (canAsk ? FRUITLESS_SHARE : 1) * this.#left;
    const outcome = yield* driver.run(engine, { seconds: this.#left, fruitless, isPatient });
    if (!canAsk || driver.incumbent.isFeasible || outcome === 'infeasible' || this.#left <= 0) return outcome;
    if ((yield* driver.relax(relaxation, this.#left / 2)) === 'infeasible') return 'infeasible';
    return yield* driver.run(engine, { seconds: this.#left, isPatient });
  }

  *#prove(failed: EngineName): Work<Outcome> {
    const seconds = this.#isPatient ? this.#left : Math.min(this.#left, AFTERWORK_SECONDS);
    const isSmall = this.#posed.space.size <= POINTS_PER_SECOND * seconds;
    const prover = canTake('highs', this.#posed) ? 'highs' : isSmall ? 'enumeration' : undefined;
    if (!prover || prover === failed) return 'converged';
    const outcome = yield* this.#driver.run(prover, { seconds, isHelper: true });
    if (outcome === 'time' || outcome === 'converged') return 'converged';
    this.#prover = prover;
    return outcome;
  }

  /** The user is owed what fails and by how much, even if the proof has used up the time. */
  *#comeNearest(): Work {
    const { task, programme } = this.#posed;
    const relaxation = elastic(linearPart(task, programme));
    const seconds = clamp(this.#left, 1, AFTERWORK_SECONDS);
    if (!HIGHS.objection(relaxation.task, relaxation.programme)) yield* this.#driver.relax(relaxation, seconds);
    if (!programme.rows.every(isLinear)) yield* this.#driver.run('population', { seconds, isHelper: true });
  }
}
