/** What a coordinator has out with its miner, and what has come back. */
import type { Landscape } from '../rules/draw.ts';
import { judgeReads, lowestEnergy, type Target } from '../rules/target.ts';
import { bytesOf } from '../wire/messages.ts';
import type { LeaseDone, Reject, Result } from '../wire/miner_pb.ts';
import { Violation, claimSalt, verifiedDraw } from './verification.ts';
import type { Issued } from './work-source.ts';

export interface Counts {
  /** Plain jobs and leases. */
  sent: number;
  rejected: number;
  /** Only those that were verified. */
  results: number;
  /** Results that met the target. */
  hits: number;
  /** Of leases that have closed. `Status.jobsDone` is more up to date. */
  salts: number;
  /** Messages that broke the contract, such as results with a wrong energy. */
  violations: number;
  best: bigint | null;
}

export interface Verified {
  readonly generation: bigint;
  readonly best: bigint;
  readonly hit: boolean;
  readonly reads: number;
  readonly sweeps: number;
}

const keyOf = (id: Uint8Array): string => bytesOf(id).toString('hex');

/** Each method that takes a miner's message throws a `Violation` if it is wrong. */
export class Ledger {
  readonly counts: Counts = { sent: 0, rejected: 0, results: 0, hits: 0, salts: 0, violations: 0, best: null };
  readonly #open = new Map<string, Issued>();
  readonly #landscape: Landscape;

  constructor(landscape: Landscape) {
    this.#landscape = landscape;
  }

  openIn(generation: bigint): number {
    return this.#open.values().reduce((count, issued) => count + Number(issued.generation === generation), 0);
  }

  issue(issued: Issued): void {
    this.#open.set(keyOf(issued.id), issued);
    this.counts.sent++;
  }

  result(result: Result, target: Target): Verified {
    const issued = this.#find(result.jobId);
    if ('salts' in issued) claimSalt(result, issued.salts);
    else this.#open.delete(keyOf(issued.id));
    const reads = verifiedDraw(result, this.#landscape, 'salts' in issued ? result.nonce : issued.nonce);
    const best = lowestEnergy(reads);
    const hit = judgeReads(reads, this.#landscape.graph.nodes, target).outcome === 'ok';

    const { counts } = this;
    counts.results++;
    if (hit) counts.hits++;
    if (counts.best === null || best < counts.best) counts.best = best;
    return { generation: issued.generation, best, hit, reads: reads.length, sweeps: result.meta!.sweeps };
  }

  leaseDone({ jobId, saltsDone }: LeaseDone): void {
    const issued = this.#find(jobId);
    this.#open.delete(keyOf(jobId));
    if (!('salts' in issued) || saltsDone > issued.salts.count || saltsDone < issued.salts.reported.size)
      throw new Violation(`job ${keyOf(jobId)} cannot have finished ${saltsDone} salts`);
    this.counts.salts += Number(saltsDone);
  }

  reject({ jobId }: Reject): void {
    this.#open.delete(keyOf(this.#find(jobId).id));
    this.counts.rejected++;
  }

  /** A cancelled plain job ends with no message of its own, and a result for it is wrong from here on. */
  abandon(watermark: bigint): void {
    for (const [key, issued] of this.#open)
      if ('nonce' in issued && issued.generation <= watermark) this.#open.delete(key);
  }

  /** The miner has gone, and its jobs with it. */
  forgetOpen(): void {
    this.#open.clear();
  }

  #find(id: Uint8Array): Issued {
    const issued = this.#open.get(keyOf(id));
    if (!issued) throw new Violation(`job ${keyOf(id)} is not open`);
    return issued;
  }
}
