/** HiGHS as an engine. It is loaded in a thread of its own, and only when a model is given to it. */
import { join } from 'node:path';
import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';
import type { Facts } from '../../api/jobs.ts';
import { distPath, runsFromSource } from '../../platform/paths.ts';
import type { Ending, Engine, EngineStart, ProgrammeEngine } from '../engine.ts';
import { impliedBox, linearRows } from '../population/linear-rows.ts';
import type { Polynomial, Programme } from '../programme.ts';
import type { Point, Task } from '../task.ts';
import { arraysOf } from './arrays.ts';
import { trustedProofs } from './fidelity.ts';
import { formulate, linearise } from './formulation.ts';
import { Figure, Signal, type Order, type Report } from './link.ts';
import { suitabilityOf } from './suitability.ts';

const STEP_MS = 5;
/** Some phases of HiGHS never ask whether to stop. Their thread is ended after this long. */
const STOP_MS = 500;

const THREAD = runsFromSource ? join(import.meta.dirname, 'thread.ts') : distPath('highs.js');

class HighsEngine implements Engine {
  best: Point | null = null;
  readonly #signals = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Signal).length));
  readonly #figures = new Float64Array(new SharedArrayBuffer(8 * Object.keys(Figure).length));
  readonly #channel = new MessageChannel();
  readonly #thread: Worker;
  readonly #variableCount: number;
  /** Turns an objective of the arrays into the sheet's. */
  readonly #unscaled: (objective: number) => number;
  readonly #trusted: readonly Ending[];
  #reportsRead = 0;
  #ending: Ending | null = null;
  #fault: string | undefined;
  #failure: string | undefined;

  constructor(task: Task, programme: Programme<Polynomial>, { best }: EngineStart) {
    const formulation = formulate(task, programme);
    const isMixed = task.variables.some(({ isInteger }) => isInteger);
    const arrays = arraysOf(isMixed ? linearise(formulation) : formulation, task.objective?.sense === 'max' ? -1 : 1);
    const { scale } = arrays;
    const { constant } = programme.objective;
    this.#variableCount = task.variables.length;
    this.#unscaled = (objective) => objective / scale + constant;
    this.#trusted = trustedProofs(arrays, impliedBox(task, linearRows(task, programme)));
    this.#figures[Figure.bound] = -Infinity;

    const port = this.#channel.port2;
    const order: Order = { arrays, start: best, port, signals: this.#signals, figures: this.#figures };
    this.#thread = new Worker(THREAD, { workerData: order, transferList: [port] });
    this.#thread.on('error', (error) => (this.#failure = String(error))).unref();
  }

  get bound(): number | null {
    const bound = this.#figures[Figure.bound]!;
    const holds = this.#trusted.includes('optimal') && this.#ending !== 'unbounded';
    return holds && Number.isFinite(bound) ? this.#unscaled(bound) : null;
  }

  step(): Ending | null {
    Atomics.add(this.#signals, Signal.steps, 1);
    Atomics.notify(this.#signals, Signal.steps);
    if (!this.#ending) Atomics.wait(this.#signals, Signal.reports, this.#reportsRead, STEP_MS);
    for (let next; (next = receiveMessageOnPort(this.#channel.port1)); this.#reportsRead++)
      this.#take(next.message as Report);
    if (this.#failure !== undefined) throw new Error(`HiGHS could not be started. ${this.#failure}`);
    return this.#ending && (this.#trusted.includes(this.#ending) ? this.#ending : 'converged');
  }

  stop(): void {
    Atomics.store(this.#signals, Signal.stop, 1);
    for (const end = performance.now() + STOP_MS; performance.now() < end;) if (this.step()) return;
  }

  counters(): Facts {
    const work = (['nodes', 'iterations'] as const).map((name) => [name, this.#figures[Figure[name]]!] as const);
    return { ...Object.fromEntries(work.filter(([, count]) => count > 0)), ...(this.#fault && { fault: this.#fault }) };
  }

  /** It starts again from the best point alone. */
  save(): Uint8Array {
    return new Uint8Array();
  }

  [Symbol.dispose](): void {
    void this.#thread.terminate();
    this.#channel.port1.close();
  }

  #take(report: Report): void {
    if ('point' in report) this.best = report.point.slice(0, this.#variableCount);
    else if ('failure' in report) this.#failure = report.failure;
    else [this.#ending, this.#fault] = [report.ending, report.fault];
  }
}

export const HIGHS: ProgrammeEngine = {
  objection(task, programme) {
    const suitability = suitabilityOf(task, programme);
    return 'objection' in suitability ? suitability.objection : undefined;
  },
  place: (task, programme) => ({
    backend: 'cpu',
    cpuReason: 'HiGHS runs on the CPU.',
    facts: suitabilityOf(task, programme),
  }),
  start: (task, programme, start) => new HighsEngine(task, programme, start),
};
