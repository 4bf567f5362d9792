/** Screens the salts of like leases. Each stage looks longer at the best few of the one before. */
import type { FunnelStage } from '../../api/mining.ts';
import { Balance } from './balance.ts';
import { Cutoff } from './cutoff.ts';
import type { Effort } from './driver.ts';
import type { OpenLease, Salt } from './open-lease.ts';
import { glimpseOf, probeTicket, saltsPerProbe, type Glimpse, type Look, type Probing } from './probe.ts';
import type { Stage } from './stages.ts';
import type { Ticket } from './station.ts';

export interface Finalist {
  readonly salt: Salt;
  /** A probe's read that met the target, which the full solve may not find again. */
  readonly champion?: Glimpse;
  /** Is told whether it met the target. */
  readonly onSolved?: (hit: boolean) => void;
}

export interface Outlet {
  /** In milli. */
  target(): number;
  probe(ticket: Ticket): void;
  solve(finalist: Finalist): void;
  /** The looks are all of one lease. */
  drop(looks: readonly Look[]): void;
}

/** The depths must be the same for every lease of one funnel. */
type Design = (effort: Effort, balance: number) => Stage[];

interface Level {
  stage: Stage;
  readonly cutoff: Cutoff;
  readonly counts: { -readonly [Name in keyof FunnelStage]: number };
  readonly waiting: Salt[];
}

/** With no stages it is Direct mode, in which every salt is a finalist. */
export class Funnel {
  readonly #outlet: Outlet;
  readonly #probing: Probing | undefined;
  readonly #design: Design;
  readonly #balance = new Balance();
  readonly #levels: readonly Level[];
  readonly #finalists: Finalist[] = [];

  constructor(probing: Probing | undefined, design: Design, first: Effort, outlet: Outlet) {
    this.#outlet = outlet;
    this.#probing = probing;
    this.#design = design;
    this.#levels = (probing ? design(first, this.#balance.value) : []).map((stage) => ({
      stage,
      cutoff: new Cutoff(stage.keep),
      counts: { reads: stage.reads, sweeps: stage.sweeps, seen: 0, kept: 0, audited: 0, auditHits: 0 },
      waiting: [],
    }));
  }

  counts(): FunnelStage[] {
    return this.#levels.map(({ counts }) => ({ ...counts }));
  }

  /** Starts one probe or solve, and returns whether there was any. New salts come last, so that nothing piles up. */
  startOne(fresh?: OpenLease): boolean {
    while (this.#finalists[0]?.salt.lease.isOpen === false) this.#finalists.shift();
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
    this.#outlet.probe(probeTicket(this.#probing!, level.stage, salts, judge));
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
        this.#finalists.push({ salt, champion: glimpseOf(look), onSolved: (hit) => this.#rebalance(salt, hit) });
      } else if (cutoff.keeps(look.score, Math.random())) {
        counts.kept++;
        if (next) next.waiting.push(salt);
        else this.#finalists.push({ salt, onSolved: (hit) => this.#rebalance(salt, hit) });
      } else if (Math.random() < stage.audit) {
        counts.audited++;
        this.#finalists.push({ salt, onSolved: (hit) => void (counts.auditHits += Number(hit)) });
      } else {
        // Salts come lease by lease, but for the odd one that overtook another.
        if (dropped[0] && dropped[0].salt.lease !== salt.lease) this.#outlet.drop(dropped.splice(0));
        dropped.push(look);
      }
    }
    if (dropped.length > 0) this.#outlet.drop(dropped);
  }

  #rebalance({ lease }: Salt, hit: boolean): void {
    if (!this.#balance.record(hit)) return;
    const stages = this.#design(lease.terms, this.#balance.value);
    for (const [index, level] of this.#levels.entries()) {
      level.stage = stages[index]!;
      level.cutoff.share = level.stage.keep;
    }
  }
}
