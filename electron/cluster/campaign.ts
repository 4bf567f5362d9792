/**
 * A search that is done by others. To the job system it is a search like any other, so it has a history, checkpoints,
 * and all the ways to be stopped and resumed.
 *
 * With a time limit and no fixed number of tasks, there is a task for each slot and they end together: the job's clock
 * runs while any of them searches. Otherwise each task has the whole limit, and the job's clock is that of their mean.
 */
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_TASKS } from '../api/cluster.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { Plan } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { Search, Settings, Start } from '../jobs/kind.ts';
import { Contact } from './contact.ts';
import { Dispatcher } from './dispatcher.ts';
import { picked, type Division, type Verification } from './division.ts';
import { plainBytes } from './frames.ts';
import { Ledger, isOpen } from './ledger.ts';
import type { Order, Scored, Transport } from './protocol.ts';
import { Roster } from './roster.ts';
import { viewOf } from './view.ts';

const IDLE_MS = 25;
/** Tasks begin a little after the job's clock does, and have this long to end by themselves. */
const OVERTIME_SECONDS = 1;
/** How long a stop waits for the last checkpoints. */
const DRAIN_MS = 1500;
/** Tasks that outnumber the slots take turns of this share of the time. */
const STINT = { share: 0.1, leastMs: 2000 };
/** A task's word is taken for these endings. The others say something of its result, which is for us to judge. */
const PLAIN_ENDINGS = ['time', 'rounds', 'converged'];

export interface Charter {
  readonly title: string;
  readonly division: Division;
  readonly settings: Settings;
  readonly compute: ComputeOptions;
  readonly plan: Plan;
  readonly start: Start;
  readonly transport: Transport;
}

export class Campaign implements Search {
  best: Scored | null;
  readonly #charter: Charter;
  readonly #settings: Settings;
  readonly #ledger: Ledger;
  readonly #roster: Roster;
  readonly #dispatcher: Dispatcher;
  readonly #contact: Contact;
  readonly #endsTogether: boolean;
  readonly #earlierMean: number;
  #digesting: Verification | undefined;
  #sharedSeconds = 0;
  #isDraining = false;

  constructor(charter: Charter) {
    const { division, settings, compute, plan, start, transport } = (this.#charter = charter);
    this.#ledger = new Ledger(plan.sense, start);
    this.#roster = new Roster(compute.backend);
    this.#dispatcher = new Dispatcher(this.#ledger, this.#roster, division, (index) => this.#orderFor(index));
    this.#contact = new Contact(transport, this.#roster);
    const count = division.count ?? compute.spread?.tasks;
    this.#ledger.isFixed ||= count !== undefined;
    this.#ledger.growTo(count ?? 0);
    this.#endsTogether = !this.#ledger.isFixed && start.seconds !== null;
    this.#earlierMean = this.#ledger.meanSeconds;
    this.best = (start.best as Scored | undefined) ?? null;
    this.#settings = start.extended && this.#reaches(settings.target) ? { ...settings, target: undefined } : settings;
  }

  get plan(): Plan {
    const { plan, division } = this.#charter;
    const used = this.#ledger.leader?.best?.plan;
    return used ? { ...plan, ...used, facts: { ...picked(used.facts, division.traits), ...plan.facts } } : plan;
  }

  step(): string | null {
    this.#advance();
    const stopped = this.#ending();
    if (stopped === null) return null;
    const fault = this.#ledger.tasks.find((task) => task.fault !== null)?.fault;
    if (fault && !this.#ledger.tasks.some((task) => task.stopped !== null)) throw new Refusal(fault);
    return stopped;
  }

  async idle(): Promise<void> {
    await (this.#digesting ? nextTurn() : delay(IDLE_MS));
  }

  async drain(): Promise<void> {
    const stopped = this.#ending();
    this.#isDraining = true;
    this.#dispatcher.recallAll();
    const deadline = performance.now() + DRAIN_MS;
    while (this.#dispatcher.held.length > 0 && performance.now() < deadline) {
      this.#advance();
      await this.idle();
    }
    for (const task of this.#ledger.tasks.filter(isOpen)) task.stopped = stopped;
  }

  stop(): void {
    // The last results have come with `drain`.
  }

  progress(): ReturnType<Search['progress']> {
    const { division } = this.#charter;
    const { tasks, leader, handovers, refusals } = this.#ledger;
    const done = tasks.filter(({ stopped }) => stopped !== null).length;
    const failed = tasks.filter(({ fault }) => fault !== null).length;
    const byTime = this.#secondsLeft > 0 ? this.#seconds / (this.#seconds + this.#secondsLeft) : 1;
    const byTasks = tasks.reduce((sum, task) => sum + (isOpen(task) ? task.fraction : 1) / tasks.length, 0);
    const counters = {
      ...this.#ledger.totals(division.tallies),
      ...picked(leader?.counters, division.traits),
      ...(this.#isProved && { proof: 'no code is better' }),
      ...{ tasks: tasks.length, tasksDone: done, tasksFailed: failed, handovers, refusedResults: refusals },
    };
    const nameOf = (index: number): string => this.#taskAt(index).name;
    return {
      seconds: this.#seconds,
      fraction: Math.min(1, this.#endsTogether ? byTime : byTasks),
      distribution: null,
      counters,
      campaign: viewOf(tasks, nameOf, this.#dispatcher.held, this.#roster),
    };
  }

  save(): Uint8Array {
    return this.#ledger.save();
  }

  [Symbol.dispose](): void {
    this.#digesting?.return(undefined);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this[Symbol.dispose]();
    await this.#charter.transport[Symbol.asyncDispose]();
  }

  get #seconds(): number {
    return this.#endsTogether ? this.#sharedSeconds : Math.max(0, this.#ledger.meanSeconds - this.#earlierMean);
  }

  /** Negative in overtime. Infinite unless the tasks end together. */
  get #secondsLeft(): number {
    return this.#endsTogether ? this.#charter.start.seconds! - this.#sharedSeconds : Infinity;
  }

  get #isProved(): boolean {
    const { transport, division } = this.#charter;
    return transport.isLocal && !division.gather && this.#ledger.tasks.some(({ stopped }) => stopped === 'proved');
  }

  #reaches(objective: unknown): boolean {
    if (!this.best || this.#charter.division.gather || typeof objective !== 'number') return false;
    return !this.#ledger.improves({ objective }, this.best);
  }

  #advance(): void {
    this.#contact.keep(
      () => this.#dispatcher.board,
      (reports, elapsedMs) => this.#dispatch(reports, elapsedMs),
    );
    this.#digesting ??= this.#dispatcher.digest();
    if (this.#digesting.next().done) this.#digesting = undefined;

    const { tasks, leader } = this.#ledger;
    if (!leader?.best) return;
    const best = this.#charter.division.gather?.(tasks.map((task) => task.best)) ?? leader.best;
    if (this.#ledger.improves(best, this.best ?? undefined)) this.best = best;
  }

  #dispatch(reports: readonly unknown[], elapsedMs: number): void {
    const dispatcher = this.#dispatcher;
    if (dispatcher.isSearching && !this.#isDraining) this.#sharedSeconds += elapsedMs / 1000;
    dispatcher.hear(reports, elapsedMs);
    if (this.#isDraining || (this.#secondsLeft <= 0 && this.best)) return;
    const mayGrow = !this.#ledger.isFixed && this.#ledger.tasks.every(isOpen);
    // With every slot in another campaign, one task waits in line.
    const { usable, available } = this.#roster;
    if (mayGrow && usable.length > 0) this.#ledger.growTo(Math.min(MAX_TASKS, Math.max(1, available.length)));
    if (this.#endsTogether)
      dispatcher.rotate(Math.max(STINT.leastMs, 1000 * STINT.share * this.#charter.start.seconds!));
    dispatcher.relieve();
    dispatcher.offer(({ seconds }) => (this.#endsTogether ? seconds : 0));
  }

  #ending(): string | null {
    const { tasks } = this.#ledger;
    if (this.#reaches(this.#charter.division.bound)) return 'bound';
    if (this.#reaches(this.#settings.target)) return 'target';
    if (this.#isProved) return 'proved';
    const overtime = this.#dispatcher.held.length > 0 ? OVERTIME_SECONDS : 0;
    if (this.best && this.#secondsLeft <= -overtime) return 'time';
    if (tasks.length === 0 || tasks.some(isOpen)) return null;
    return PLAIN_ENDINGS.find((ending) => tasks.every(({ stopped }) => stopped === ending)) ?? 'tasks';
  }

  #taskAt(index: number): ReturnType<Division['task']> {
    return this.#charter.division.task(index, this.#ledger.tasks[index]!.among, this.#settings);
  }

  #orderFor(index: number): Order {
    const { title, division, compute, start } = this.#charter;
    const { state, best: own, seconds, credit } = this.#ledger.tasks[index]!;
    const left = start.seconds === null ? null : this.#earlierMean + start.seconds + credit - seconds;
    // A job that becomes a campaign hands its best to every task.
    const best = own ?? (division.gather || this.#earlierMean > 0 ? undefined : (start.best as Scored | undefined));
    return {
      ...this.#taskAt(index),
      title,
      backend: compute.backend,
      seconds: left === null ? null : Math.max(0, this.#endsTogether ? this.#secondsLeft : left),
      extended: start.extended,
      best: best && { objective: best.objective, solution: plainBytes(best.solution) },
      state,
    };
  }
}
