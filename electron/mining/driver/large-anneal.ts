/** The station for one model at a time that is large or dense enough to need the solvers' whole-device kernels. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { solverSettings } from '../../api/ising.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Resources } from '../../ising/footprint.ts';
import type { Model } from '../../ising/model.ts';
import { prepareOn, type Preparation } from '../../ising/plan.ts';
import { Sampler } from '../../ising/sampler.ts';
import { across, positionOf } from '../../ising/temperatures.ts';
import { finish, type Work } from '../../platform/work.ts';
import type { Budget } from './budget.ts';
import { TooLarge } from './driver.ts';
import type { Station, Ticket } from './station.ts';

function prepare({ graph, problem, order }: Ticket, algorithm: MinerAlgorithm, resources: Resources): Preparation {
  if ('nonces' in problem) throw new Error('A probe needs a rack.');
  const model: Model = {
    kind: 'ising',
    sense: 'min',
    names: new Array<string>(graph.nodes).fill(''),
    offset: 0,
    linear: Float64Array.from(problem.fields),
    heads: graph.heads,
    tails: graph.tails,
    weights: Float64Array.from(problem.couplings),
  };
  const seed = Number(BigInt.asUintN(32, order.seed ^ (order.seed >> 32n)));
  // The solver picks multi-spin sums only where they pay, and else the same chain read by read.
  const choices = { algorithm: algorithm === 'msa' ? 'auto' : algorithm, reads: order.reads, seed, exact: true };
  try {
    return prepareOn(resources, model, solverSettings.parse(choices), null);
  } catch (error) {
    throw error instanceof Refusal ? new TooLarge(error.message) : error;
  }
}

class Run implements Disposable {
  readonly ticket: Ticket;
  readonly sampler: Sampler;
  swept: number;
  microseconds: number;

  readonly #work: Work;

  constructor(ticket: Ticket, { encoding, options }: Preparation) {
    this.ticket = ticket;
    this.sampler = new Sampler(encoding.batch, options);
    this.swept = ticket.order.swept;
    this.microseconds = ticket.microseconds ?? 0;
    this.#work = this.#anneal(encoding.step);
  }

  step(): void {
    const start = performance.now();
    this.#work.next();
    this.microseconds += 1000 * (performance.now() - start);
  }

  [Symbol.dispose](): void {
    this.sampler[Symbol.dispose]();
  }

  *#anneal(step: number): Work {
    const { sampler } = this;
    const { graph, spins, sweptSpins, order } = this.ticket;
    const wordOf = (word: number): Uint32Array => spins!.subarray(word * graph.nodes, (word + 1) * graph.nodes);
    yield* spins ? sampler.startFrom(wordOf, sweptSpins) : sampler.startAtRandom(0);
    const betaAt = across([order.hot * step, order.cold * step], order.schedule);
    while (this.swept < order.sweeps) {
      const betas = Float64Array.from({ length: Math.min(sampler.stride, order.sweeps - this.swept) }, (_, sweep) =>
        betaAt(positionOf(this.swept + sweep, order.sweeps, order.sweepsPerBeta)),
      );
      yield* sampler.sweep(1 + this.swept, betas);
      this.swept += betas.length;
    }
  }
}

export class LargeAnneal implements Station {
  readonly #algorithm: MinerAlgorithm;
  readonly #resources: Resources;
  readonly #budget: Budget;
  #run: Run | undefined;

  constructor(algorithm: MinerAlgorithm, resources: Resources, budget: Budget) {
    this.#algorithm = algorithm;
    this.#resources = resources;
    this.#budget = budget;
  }

  get bytes(): number {
    return this.#run?.sampler.native.bytes() ?? 0;
  }

  get tickets(): Ticket[] {
    return this.#run ? [this.#run.ticket] : [];
  }

  get hasRoom(): boolean {
    return !this.#run;
  }

  suits({ kind }: Ticket): boolean {
    return kind === null;
  }

  load(ticket: Ticket): void {
    this.#run = new Run(ticket, prepare(ticket, this.#algorithm, this.#resources));
  }

  async advance(): Promise<number> {
    await nextTurn();
    const run = this.#run;
    if (!run) return 0;
    const before = run.swept;
    this.#budget.charge('poll', () => run.step());
    return (run.swept - before) * run.ticket.order.reads * run.ticket.graph.nodes;
  }

  interrupt(): void {
    // Its steps run on this thread, so none is under way.
  }

  harvest(): number {
    if (!this.#run) return 0;
    const { ticket, sampler, swept, microseconds } = this.#run;
    if (ticket.isWanted()) {
      if (swept < ticket.order.sweeps) return 0;
      const spins = (): Uint32Array => this.#budget.charge('download', () => sampler.spins());
      ticket.finish({ microseconds, spins, energies: () => Int32Array.from(finish(sampler.measure())) });
    }
    this[Symbol.dispose]();
    return 1;
  }

  checkpoint(): Ticket[] {
    if (!this.#run?.sampler.started) return this.tickets;
    const { ticket, sampler, swept, microseconds } = this.#run;
    const { sweptSpins } = sampler;
    return [{ ...ticket, order: { ...ticket.order, swept }, spins: sampler.spins(), sweptSpins, microseconds }];
  }

  [Symbol.dispose](): void {
    this.#run?.[Symbol.dispose]();
    this.#run = undefined;
  }
}
