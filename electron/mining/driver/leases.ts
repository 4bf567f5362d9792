/** Takes leases through their funnels, solves the finalists, and tells each lease's listener. */
import type { DriverBucket, FunnelStage, MinerAlgorithm } from '../../api/mining.ts';
import { lowestEnergy } from '../rules/target.ts';
import type { Annealer } from './annealer.ts';
import type { Budget } from './budget.ts';
import type { Dispatcher } from './dispatcher.ts';
import { NO_ENERGY, type Effort, type Lease, type Read, type ScreenSettings } from './driver.ts';
import { Funnel, type Finalist, type Outlet } from './funnel.ts';
import { nonceOf, seedOf, type OpenLease, type Salt } from './open-lease.ts';
import { glimpseOf, probingOf, type Glimpse, type Look } from './probe.ts';
import { drawModel, saltOf } from './recipe.ts';
import type { Rescorer } from './rescorer.ts';
import { stagesOf, type Stage } from './stages.ts';

/** No more salts are started while so many wait for the scoring threads, or for the listeners. */
const MOST_BACKLOG = 256;

/** A lease that has supplied the salts for this long goes to the back. Coordinators size theirs to last 4 s. */
export const TURN_MS = 6000;

export interface Workshop {
  readonly algorithm: MinerAlgorithm;
  readonly dispatcher: Dispatcher;
  readonly annealer: Annealer;
  readonly rescorer: Rescorer;
  readonly budget: Budget;
}

export class Leases {
  target = -NO_ENERGY;
  screen: ScreenSettings = {};

  readonly #shop: Workshop;
  readonly #outlet: Outlet;
  /** The open leases, in the order of their turns. */
  readonly #line = new Map<OpenLease, Funnel>();
  /** The newest stays when it is empty, so that its cutoffs serve the next round. */
  #funnels: { readonly graph: Lease['graph']; readonly design: string; readonly funnel: Funnel }[] = [];
  #turn: { readonly lease: OpenLease | undefined; readonly end: number } | undefined;
  #unheard = 0;

  constructor(shop: Workshop) {
    this.#shop = shop;
    const watched = (lease: OpenLease, work: Promise<void>): void =>
      void work.catch((error: unknown) => lease.fail(error)).finally(() => shop.dispatcher.wake());
    this.#outlet = {
      target: () => Number(this.target),
      probe: (ticket) => shop.dispatcher.submit(ticket),
      solve: (finalist) => watched(finalist.salt.lease, this.#solve(finalist)),
      drop: (looks) => watched(looks[0]!.salt.lease, this.#drop(looks)),
    };
  }

  counts(): FunnelStage[] {
    return this.#funnels.at(-1)?.funnel.counts() ?? [];
  }

  async mine(lease: OpenLease): Promise<void> {
    this.#line.set(lease, this.#funnelFor(lease.terms));
    this.#shop.dispatcher.wake();
    await lease.ended.finally(() => this.#line.delete(lease));
  }

  supply(): DriverBucket | undefined {
    if (this.#unheard >= MOST_BACKLOG) return 'consumer';
    if (this.#shop.rescorer.backlog >= MOST_BACKLOG) return 'score';
    const lease = this.#leaseInTurn();
    const fed = lease && this.#line.get(lease);
    if (!this.#funnels.some(({ funnel }) => funnel !== fed && funnel.startOne())) fed?.startOne(lease);
    return undefined;
  }

  failAll(error: unknown): void {
    for (const lease of this.#line.keys()) lease.fail(error);
  }

  #leaseInTurn(): OpenLease | undefined {
    const lease = this.#line.keys().find(({ hasFreshSalts }) => hasFreshSalts);
    const now = performance.now();
    if (!this.#turn || this.#turn.lease !== lease) this.#turn = { lease, end: now + TURN_MS };
    else if (lease && now > this.#turn.end) {
      const funnel = this.#line.get(lease)!;
      this.#line.delete(lease);
      this.#line.set(lease, funnel);
      this.#turn = undefined;
    }
    return lease;
  }

  #funnelFor(lease: Lease): Funnel {
    const { graph } = lease;
    const { algorithm } = this.#shop;
    const { screen } = this;
    const stagesAt = (effort: Effort, balance: number): Stage[] => stagesOf(screen, effort, algorithm, balance);
    const design = JSON.stringify([lease.fieldTable, lease.couplingTable, screen, stagesAt(lease, 1).length]);
    const newest = this.#funnels.at(-1);
    if (newest?.graph === graph && newest.design === design) return newest.funnel;
    const funnel = new Funnel(probingOf(lease, algorithm), stagesAt, lease, this.#outlet);
    const used = new Set(this.#line.values());
    this.#funnels = [...this.#funnels.filter((old) => used.has(old.funnel)), { graph, design, funnel }];
    return funnel;
  }

  /** This also checks the device's draw of the couplings against the host's. */
  async #rescored(salt: Salt, { energy, spins }: Glimpse): Promise<Read> {
    const model = this.#shop.budget.charge('score', () => drawModel(salt.lease.terms, nonceOf(salt)));
    const [read] = (await this.#shop.rescorer.score(model, spins, 1)) as [Read];
    if (Number(read.energy) === energy) return read;
    throw new Error(`The device gave a read the energy ${energy}, and the host ${read.energy}.`);
  }

  /** Only a new low of the lease is reported, and so only that is rescored. */
  async #drop(looks: readonly Look[]): Promise<void> {
    const best = looks.reduce((lowest, look) => (look.lowest < lowest.lowest ? look : lowest));
    const { lease } = best.salt;
    let lowest = NO_ENERGY;
    if (best.lowest < lease.lowestDropped) {
      lease.lowestDropped = best.lowest;
      lowest = (await this.#rescored(best.salt, glimpseOf(best))).energy;
    }
    if (!lease.isOpen) return;
    this.#shop.budget.charge('consumer', () => lease.listener.screened(looks.length, lowest));
    lease.settle(looks.length);
  }

  async #solve({ salt, champion, onSolved }: Finalist): Promise<void> {
    const { lease, index } = salt;
    const nonce = nonceOf(salt);
    const { terms } = lease;
    const { reads: count, sweeps, sweepsPerBeta } = terms;
    const anneal = { reads: count, sweeps, sweepsPerBeta, seed: seedOf(nonce) };
    const sampled = await this.#shop.annealer.solve(drawModel(terms, nonce), anneal, () => lease.isOpen);
    const reads =
      champion && champion.energy < lowestEnergy(sampled.reads)
        ? sampled.reads.with(-1, await this.#rescored(salt, champion))
        : sampled.reads;
    if (!lease.isOpen) return;
    onSolved?.(lowestEnergy(reads) < this.target);

    const names = { salt: saltOf(terms, terms.start + BigInt(index)), nonce: new Uint8Array(nonce.buffer) };
    const heard = this.#shop.budget.charge('consumer', () => lease.listener.solved({ ...sampled, reads, ...names }));
    lease.settle(1);
    this.#unheard++;
    await heard.finally(() => this.#unheard--);
  }
}
