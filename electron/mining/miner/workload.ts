/** The jobs that a miner holds. However one ends, it ends once, and its credit is refunded once. */
import { NO_ENERGY, Stalled, TooLarge } from '../driver/driver.ts';
import type { Driver, Effort, Lease, Sampled, SolvedSalt } from '../driver/driver.ts';
import { lowestEnergy } from '../rules/target.ts';
import type { ToCoordinator } from '../wire/messages.ts';
import { RejectReason, type Job } from '../wire/miner_pb.ts';
import type { Order } from './admission.ts';
import type { Link } from './link.ts';
import type { Log } from './log.ts';
import type { Tally } from './tally.ts';

/** A timer cannot wait longer. It is 24 days, which no round lasts. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Shared, since a cancel stops hundreds of jobs at once and each new error would record a stack. */
const STOPPED = new Error('The job was stopped.');

const REFUND: ToCoordinator = { case: 'jobRequest', value: { credits: 1 } };

interface Task {
  readonly jobId: Uint8Array;
  readonly generation: bigint;
  readonly stop: AbortController;
  /** Only a lease has this. */
  readonly progress: { saltsDone: bigint; bestEnergyMilli: bigint } | undefined;
  deadline?: NodeJS.Timeout;
}

function resultOf({ jobId }: Task, { sweeps }: Effort, answer: Sampled | SolvedSalt): ToCoordinator {
  const { reads, deviceMicroseconds, ...origin } = answer;
  const solutions = reads.map(({ spins, energy }) => ({ spins, energyMilli: energy }));
  const meta = { reads: reads.length, sweeps, deviceAccessTimeUs: BigInt(Math.round(deviceMicroseconds)) };
  return { case: 'result', value: { jobId, solutions, meta, ...origin } };
}

export interface WorkloadParts {
  readonly driver: Driver;
  readonly tally: Tally;
  readonly log: Log;
  readonly onFault: (error: unknown) => void;
}

export class Workload {
  readonly #parts: WorkloadParts;
  readonly #link: Link;
  readonly #open = new Set<Task>();
  #watermark = 0n;
  #withheldRefunds = 0;
  #onEmpty: (() => void) | undefined;

  constructor(link: Link, parts: WorkloadParts) {
    this.#link = link;
    this.#parts = parts;
  }

  get watermark(): bigint {
    return this.#watermark;
  }

  refuse(jobId: Uint8Array, reason: RejectReason): void {
    this.#link.send({ case: 'reject', value: { jobId, reason } });
    this.#link.send(REFUND);
  }

  start({ jobId, generation, deadlineMs }: Job, order: Order): void {
    const progress = 'lease' in order ? { saltsDone: 0n, bestEnergyMilli: NO_ENERGY } : undefined;
    // The id is copied, or it would keep the whole message in memory.
    const task: Task = { jobId: new Uint8Array(jobId), generation, stop: new AbortController(), progress };
    this.#open.add(task);
    if (progress && deadlineMs !== 0n)
      task.deadline = setTimeout(() => this.#end(task), Math.min(MAX_TIMER_MS, Number(deadlineMs) - Date.now()));
    if (this.#isCancelled(task)) this.#end(task);
    else void this.#run(task, order);
  }

  cancel(maxGeneration: bigint): void {
    if (maxGeneration > this.#watermark) this.#watermark = maxGeneration;
    for (const task of this.#open) if (this.#isCancelled(task)) this.#end(task);
  }

  /** Gives up what a paused device is sitting on. A refund would only fetch another plain job, so those wait. */
  handBack(): void {
    this.#closeLeases();
    this.#withheldRefunds += this.#open.size;
    this.abandon();
  }

  refundWithheld(): void {
    for (; this.#withheldRefunds > 0; this.#withheldRefunds--) this.#link.send(REFUND);
  }

  /** Closes the leases, and gives the plain jobs until `limitMs` has passed. */
  async drain(limitMs: number): Promise<void> {
    this.refundWithheld();
    this.#closeLeases();
    if (this.#open.size === 0) return;
    using _limit = setTimeout(() => {
      for (const task of this.#open) this.#end(task, RejectReason.SHUTTING_DOWN);
    }, limitMs);
    await new Promise<void>((resolve) => (this.#onEmpty = resolve));
  }

  /** Stops everything, with no refund. Plain jobs are rejected, so that another miner may have them. */
  abandon(): void {
    for (const task of this.#open) {
      if (!task.progress)
        this.#link.send({ case: 'reject', value: { jobId: task.jobId, reason: RejectReason.OVERLOADED } });
      this.#release(task);
    }
  }

  async #run(task: Task, order: Order): Promise<void> {
    const { driver, tally, log, onFault } = this.#parts;
    try {
      if ('lease' in order) await this.#mine(task, order.lease);
      else {
        const answer = await driver.sample(order.model, order.anneal, task.stop.signal);
        task.stop.signal.throwIfAborted();
        this.#link.send(() => {
          if (this.#isCancelled(task)) return undefined;
          tally.solved('plain', lowestEnergy(answer.reads));
          return resultOf(task, order.anneal, answer);
        });
      }
      this.#end(task);
    } catch (error) {
      if (error instanceof Stalled) {
        this.#end(task, RejectReason.OVERLOADED);
      } else if (error instanceof TooLarge) {
        log('warn', `A job is beyond the device. ${error.message}`);
        this.#end(task, RejectReason.TOO_LARGE);
      } else if (error !== STOPPED) {
        onFault(error);
      }
    }
  }

  #mine(task: Task, lease: Lease): Promise<void> {
    const { driver, tally } = this.#parts;
    const progress = task.progress!;
    const advance = (salts: number, lowest: bigint): void => {
      progress.saltsDone += BigInt(salts);
      if (lowest < progress.bestEnergyMilli) progress.bestEnergyMilli = lowest;
    };
    const screened = (salts: number, lowest: bigint): void => {
      advance(salts, lowest);
      tally.screened(salts, lowest);
    };
    const solved = (salt: SolvedSalt): Promise<void> => {
      const lowest = lowestEnergy(salt.reads);
      advance(1, lowest);
      tally.solved('salt', lowest);
      return new Promise((resolve) =>
        this.#link.send(() => {
          resolve();
          return this.#isCancelled(task) ? undefined : resultOf(task, lease, salt);
        }),
      );
    };
    return driver.mine(lease, { screened, solved }, task.stop.signal);
  }

  /** A lease that has finished some salts is closed whatever the reason, so that they count. */
  #end(task: Task, reason?: RejectReason): void {
    if (!this.#open.has(task)) return;
    const { jobId, progress } = task;
    if (reason !== undefined && !progress?.saltsDone) this.refuse(jobId, reason);
    else {
      if (progress) this.#link.send({ case: 'leaseDone', value: { jobId, ...progress } });
      this.#link.send(REFUND);
    }
    this.#release(task);
  }

  #release(task: Task): void {
    this.#open.delete(task);
    clearTimeout(task.deadline);
    task.stop.abort(STOPPED);
    if (this.#open.size === 0) this.#onEmpty?.();
  }

  #closeLeases(): void {
    for (const task of this.#open) if (task.progress) this.#end(task);
  }

  #isCancelled({ generation }: Task): boolean {
    return generation > 0n && generation <= this.#watermark;
  }
}
