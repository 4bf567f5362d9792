/** Screens the salts of like leases. Each stage looks longer at the best few of the one before. */
import type { Graph } from '../../addon/mining.ts';
import type { FunnelStage } from '../../api/mining.ts';
import { Cutoff } from './cutoff.ts';
import type { OpenLease, Salt } from './open-lease.ts';
import { probeTicket, saltsPerProbe, type Glimpse, type Look } from './probe.ts';
import type { Probing, Stage } from './stages.ts';
import type { Ticket } from './station.ts';

export interface Finalist {
  readonly salt: Salt;
  /** A probe's read that met the target, which the full solve may not find again. */
  readonly champion?: Glimpse;
  /** Called if it was an audit, and met the target. */
  readonly onHit?: () => void;
}

export interface Outlet {
  /** In milli. */
  target(): number;
  probe(ticket: Ticket): void;
  solve(finalist: Finalist): void;
  /** The looks are all of one lease. */
  drop(looks: readonly Look[]): void;
}

interface Level {
  readonly stage: Stage;
  readonly cutoff: Cutoff;
  readonly counts: { -readonly [Name in keyof FunnelStage]: number };
  waiting: Salt[];
}

/** With no stages it is Direct mode, in which every salt is a finalist. */
export class Funnel {
  readonly #outlet: Outlet;
  readonly #graph: Graph;
  readonly #probing: Probing | undefined;
  readonly #levels: readonly Level[];
  #leases: OpenLease[] = [];
  #finalists: Finalist[] = [];

  constructor(graph: Graph, probing: Probing | undefined, stages: readonly Stage[], outlet: Outlet) {
    this.#outlet = outlet;
    this.#graph = graph;
    this.#probing = probing;
    this.#levels = stages.map((stage) => ({
      stage,
      cutoff: new Cutoff(stage.keep),
      counts: { reads: stage.reads, sweeps: stage.sweeps, seen: 0, kept: 0, audited: 0, auditHits: 0 },
      waiting: [],
    }));
  }

  get leases(): readonly OpenLease[] {
    return this.#leases;
  }

  counts(): FunnelStage[] {
    return this.#levels.map(({ counts }) => ({ ...counts }));
  }

  add(lease: OpenLease): void {
    this.#leases.push(lease);
  }

  remove(lease: OpenLease): void {
    this.#leases = this.#leases.filter((other) => other !== lease);
    this.#finalists = this.#finalists.filter(({ salt }) => salt.lease !== lease);
    for (const level of this.#levels) level.waiting = level.waiting.filter((salt) => salt.lease !== lease);
  }

  /** Starts one probe or solve, the deepest first, so that nothing piles up. Returns whether there was any. */
  startOne(): boolean {
    const fresh = this.#leases.find((lease) => lease.hasFreshSalts);
    const [first] = this.#levels;
    const finalist = this.#finalists.shift() ?? (fresh && !first ? { salt: fresh.take(1)[0]! } : undefined);
    if (finalist) {
      this.#outlet.solve(finalist);
      return true;
    }

    // A slot runs part empty only when no more salts are coming.
    const ready = this.#levels.findLast(({ stage, waiting }) => waiting.length >= (fresh ? saltsPerProbe(stage) : 1));
    if (ready) this.#probe(ready, ready.waiting.splice(0, saltsPerProbe(ready.stage)));
    else if (fresh && first) this.#probe(first, fresh.take(saltsPerProbe(first.stage)));
    return (ready ?? fresh) !== undefined;
  }

  #probe(level: Level, salts: readonly Salt[]): void {
    const judge = (looks: Look[]): void => this.#judge(level, looks);
    this.#outlet.probe(probeTicket(this.#graph, this.#probing!, level.stage, salts, judge));
  }

  #judge(level: Level, looks: readonly Look[]): void {
    const { stage, cutoff, counts } = level;
    const next = this.#levels[this.#levels.indexOf(level) + 1];
    const target = this.#outlet.target();
    for (const { score } of looks) cutoff.observe(score);

    const dropped: Look[] = [];
    for (const look of looks) {
      const { salt } = look;
      if (!salt.lease.isOpen) continue;
      counts.seen++;
      if (look.lowest < target) {
        counts.kept++;
        this.#finalists.push({ salt, champion: look.glimpse() });
      } else if (cutoff.keeps(look.score, Math.random())) {
        counts.kept++;
        if (next) next.waiting.push(salt);
        else this.#finalists.push({ salt });
      } else if (Math.random() < stage.audit) {
        counts.audited++;
        this.#finalists.push({ salt, onHit: () => void counts.auditHits++ });
      } else {
        dropped.push(look);
      }
    }
    for (const some of Map.groupBy(dropped, ({ salt }) => salt.lease).values()) this.#outlet.drop(some);
  }
}
