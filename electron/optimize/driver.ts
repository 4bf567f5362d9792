/** Runs one engine at a time against the clock, and puts what it proposes through the gate. */
import type { Facts } from '../api/jobs.ts';
import { ENGINES, type EngineName } from '../api/optimize-job.ts';
import type { Start } from '../jobs/kind.ts';
import type { Work } from '../platform/work.ts';
import type { Ending, Engine, EngineStart } from './engine.ts';
import { CONTENDERS } from './engines.ts';
import { HIGHS } from './highs/engine.ts';
import { Incumbent } from './incumbent.ts';
import type { Posed } from './posed.ts';
import { isObstacle, valueAt } from './programme.ts';
import type { Relaxation } from './relaxation.ts';
import type { Point } from './task.ts';

/** How closely the sheet must agree with a derived objective for a proof about that to count. */
const AGREEMENT = 1e-6;

export type Outcome = Ending | 'feasible' | 'time';

export interface Turn extends Partial<Pick<EngineStart, 'isPatient'>> {
  readonly seconds: number;
  /** What the engine is told that it has, if that differs. */
  readonly promised?: number;
  /** It is stopped sooner, after so many seconds, if nothing feasible is known by then. */
  readonly fruitless?: number;
  /** Whether it only helps another engine, whose counters and state are the ones to keep. */
  readonly isHelper?: boolean;
}

export class Driver {
  readonly incumbent: Incumbent;
  /** In seconds. Whoever steps the work keeps it. */
  spent = 0;
  counters: Facts = {};
  bound: number | null = null;
  readonly #posed: Posed;
  readonly #common: Pick<EngineStart, 'compute' | 'seed'>;
  #engine: Engine | undefined;
  /** Of the engine that is running, or else of the last one. */
  #saved: { readonly name: EngineName; state: () => Uint8Array } | undefined;

  constructor(posed: Posed, common: Pick<EngineStart, 'compute' | 'seed'>, { best, state }: Start) {
    this.incumbent = new Incumbent(posed, best);
    this.#posed = posed;
    this.#common = common;
    if (state?.length) this.#saved = { name: ENGINES[state[0]!]!, state: () => state.subarray(1) };
  }

  /** The engine's number, and then its own state. */
  save(): Uint8Array {
    const saved = this.#saved;
    return saved ? Buffer.concat([Buffer.of(ENGINES.indexOf(saved.name)), saved.state()]) : new Uint8Array();
  }

  stop(): void {
    this.#engine?.stop();
    if (this.#engine?.best) this.incumbent.check(this.#engine.best);
  }

  *run(name: EngineName, turn: Turn): Work<Outcome> {
    const { seconds, promised = seconds, isPatient = false, isHelper } = turn;
    const settled = this.#settled();
    if (settled || seconds <= 0) return settled ?? 'time';
    const state = this.#saved?.name === name ? this.#saved.state() : undefined;
    const start = { ...this.#common, seconds: promised, isPatient, best: this.incumbent.point, state };
    using engine = CONTENDERS[name].start(this.#posed, start);
    if (!isHelper) this.#saved = { name, state: () => engine.save() };
    const outcome = yield* this.#drive(engine, turn, () => {
      if (!isHelper) this.counters = engine.counters();
      this.bound = engine.bound ?? this.bound;
    });
    if (!isHelper) {
      const last = engine.save();
      this.#saved = { name, state: () => last };
    }
    return this.#settled() ?? (outcome === 'optimal' && !this.#confirms(engine.best) ? 'converged' : outcome);
  }

  /** Its outcome speaks of the relaxation, and its points are tried in the whole model. */
  *relax({ task, programme }: Relaxation, seconds: number): Work<Outcome> {
    using engine = HIGHS.start(task, programme, { ...this.#common, seconds, isPatient: false });
    return yield* this.#drive(engine, { seconds });
  }

  /** With nothing to improve, the first feasible point is the answer. */
  #settled(): Outcome | undefined {
    if (this.#posed.task.objective || !this.incumbent.isFeasible) return undefined;
    return this.#posed.resolved.goal ? 'optimal' : 'feasible';
  }

  *#drive(engine: Engine, { seconds, fruitless = seconds }: Turn, afterStep?: () => void): Work<Outcome> {
    const { incumbent, spent: began } = this;
    let ending: Ending | null = null;
    this.#engine = engine;
    while (!ending && !this.#settled() && this.spent - began < (incumbent.isFeasible ? seconds : fruitless)) {
      yield;
      ending = engine.step();
      incumbent.consider(engine.best);
      afterStep?.();
    }
    if (!ending) engine.stop();
    if (engine.best) incumbent.check(engine.best);
    afterStep?.();
    this.#engine = undefined;
    return ending === 'infeasible' && incumbent.isFeasible ? 'converged' : (ending ?? 'time');
  }

  /** Whether the sheet agrees with what an engine has proved of a point. */
  #confirms(proposed: Point | null): boolean {
    if (!proposed) return false;
    const { objective, point } = this.incumbent.check(proposed);
    const derived = this.#posed.programme.objective;
    if (objective === null) return false;
    return (
      isObstacle(derived) || Math.abs(valueAt(derived, point) - objective) <= AGREEMENT * (1 + Math.abs(objective))
    );
  }
}
