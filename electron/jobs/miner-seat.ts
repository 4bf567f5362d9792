/** A miner's place in a home: how it is seen and steered, and all that makes it give way. */
import { rmSync } from 'node:fs';
import type { ComputeOptions } from '../api/devices.ts';
import { minerStatus, type MinerStatus } from '../api/mining.ts';
import { messageOf } from '../api/refusal.ts';
import {
  ATTRIBUTION_NOTES,
  type Attribution,
  type Hold,
  type MinerWish,
  type YieldCause,
  type Yielding,
} from '../api/yielding.ts';
import { GpuWatch, WATCH_EVERY_MS } from '../devices/gpu-watch.ts';
import { gpuUuid, releaseGpu } from '../devices/inventory.ts';
import { enrol } from '../devices/own-processes.ts';
import { readYieldSettings } from '../devices/yield-settings.ts';
import { isRunning } from '../platform/processes.ts';
import { controlIds, controlPath, listenForControl } from './control.ts';
import { isWanted } from './device-queue.ts';
import { Holds, type Tenant } from './holds.ts';
import { storeWish, storedWish } from './miner-wishes.ts';

/** The request that leads to each wish. */
export const WISH_METHODS = { running: 'resume', paused: 'pause', parked: 'park' } as const;

const WISH_REASONS = { paused: 'It is paused by its user.', parked: 'It is stopped by its user.' } as const;
const FOR_JOB: Yielding = { hold: 'released', cause: 'job', reason: 'A solver job has the device.' };
/** These come too often and are over too soon for an operator's log. */
const FLEETING: readonly (YieldCause | undefined)[] = ['edit', 'look'];
const ID_PREFIX = 'miner-';

export const isMinerId = (id: string): boolean => id.startsWith(ID_PREFIX);

export interface SeatOptions {
  readonly home: string;
  /** A miner that is paused or parked stays so under this name, unless it is `temporary`. */
  readonly label: string;
  readonly temporary?: boolean;
  /** Settled, and so not `auto`. */
  readonly compute: ComputeOptions;
  readonly status: () => MinerStatus;
  /** Resolves once the hold has taken effect. A miner runs until it is told otherwise, and calls never overlap. */
  readonly onHold: (hold: Hold, reason: string | null) => Promise<void>;
  readonly log: (level: 'warn' | 'info' | 'debug', message: string) => void;
}

interface Order {
  readonly hold: Hold;
  readonly reason: string | null;
  readonly cause?: YieldCause;
}

const RUN: Order = { hold: 'running', reason: null };

export class MinerSeat implements AsyncDisposable {
  readonly #options: SeatOptions;
  readonly #holds = new Holds();
  readonly #cleanup = new DisposableStack();
  #wish: MinerWish;
  /** What the miner was last told. */
  #told: Order = RUN;
  #applying = Promise.resolve();
  #governor: { readonly watch: GpuWatch; ceiling: number; attribution?: Attribution } | undefined;

  /** A miner that is to be held from the start has been told by the time this resolves. */
  static async take(options: SeatOptions): Promise<MinerSeat> {
    const seat = new MinerSeat(options);
    seat.#watchJobs();
    await seat.#apply();
    await seat.#listen();
    return seat;
  }

  private constructor(options: SeatOptions) {
    const { home, label, temporary } = (this.#options = options);
    this.#wish = temporary ? 'running' : storedWish(home, label);
    this.#cleanup.use(enrol(home));
    this.#holds.onChange(() => void this.#apply());
    const watch = (): void => {
      this.#watchJobs();
      void this.#watchGpu();
    };
    this.#cleanup.use(setInterval(watch, WATCH_EVERY_MS).unref());
  }

  /** Runs a governor of the miner's own beside any app's, or with null ends it. */
  govern(ceiling: number | null): void {
    const { home, compute, log } = this.#options;
    const gpu = gpuUuid(compute);
    if (ceiling !== null && gpu === null) log('info', 'On the CPU there is no GPU load to give way to.');
    if (ceiling !== null && gpu !== null) {
      (this.#governor ??= { watch: new GpuWatch(home, gpu), ceiling }).ceiling = ceiling;
    } else {
      this.#governor = undefined;
      this.#holds.set('own governor', null);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#cleanup.dispose();
    await this.#applying;
  }

  /** A miner that its user has paused still gives up its memory to others. */
  get #order(): Order {
    const { strictest } = this.#holds;
    if (this.#wish === 'running') return strictest ?? RUN;
    const hold = this.#wish === 'parked' ? 'released' : (strictest?.hold ?? 'paused');
    return { hold, reason: WISH_REASONS[this.#wish] };
  }

  async #listen(): Promise<void> {
    const { home, log } = this.#options;
    const steer = (wish: MinerWish) => () => this.#steer(wish);
    try {
      for (const id of controlIds(home).filter(isOfDeadMiner)) rmSync(controlPath(home, id), { force: true });
      const socket = await listenForControl(controlPath(home, `${ID_PREFIX}${process.pid}`), {
        status: () => this.#report(),
        [WISH_METHODS.running]: steer('running'),
        [WISH_METHODS.paused]: steer('paused'),
        [WISH_METHODS.parked]: steer('parked'),
        hold: (params) => {
          this.#holds.lease(params);
          return this.#report();
        },
      });
      this.#cleanup.use(socket);
    } catch (error) {
      log('warn', `The app cannot see or steer this miner, since it cannot listen in ${home}: ${messageOf(error)}`);
    }
  }

  #report(): Tenant {
    const { label, compute, status } = this.#options;
    return {
      who: label,
      device: compute.device,
      gpu: gpuUuid(compute),
      yielding: this.#wish === 'running' ? this.#holds.strictest : null,
      miner: { pid: process.pid, wish: this.#wish, status: minerStatus.parse(status()) },
    };
  }

  async #steer(wish: MinerWish): Promise<Tenant> {
    const { home, label, temporary } = this.#options;
    if (!temporary) storeWish(home, label, wish);
    this.#wish = wish;
    await this.#apply();
    return this.#report();
  }

  /** The queue is read here and not by a governor, so that jobs come first with no app running too. */
  #watchJobs(): void {
    this.#holds.set('jobs', isWanted(this.#options.home, this.#options.compute) ? FOR_JOB : null);
  }

  async #watchGpu(): Promise<void> {
    const governor = this.#governor;
    if (!governor) return;
    const { home, log } = this.#options;
    const { seen, yielding } = await governor.watch.judge({ ...readYieldSettings(home), ceiling: governor.ceiling });
    if (governor !== this.#governor) return;
    if (seen.attribution !== governor.attribution) {
      log(seen.attribution === 'process' ? 'info' : 'warn', ATTRIBUTION_NOTES[seen.attribution]);
    }
    governor.attribution = seen.attribution;
    this.#holds.set('own governor', yielding);
  }

  /** Wishes and holds may change while one is being carried out, so each turn carries out the latest. */
  #apply(): Promise<void> {
    const { compute, onHold, log } = this.#options;
    const turn = async (): Promise<void> => {
      const last = this.#told;
      const { hold, reason, cause } = this.#order;
      if ((hold === last.hold && reason === last.reason) || this.#cleanup.disposed) return;
      this.#told = this.#order;
      const level = FLEETING.includes(reason === null ? last.cause : cause) ? 'debug' : 'info';
      log(level, reason === null ? 'The miner goes on.' : `The miner is ${hold}. ${reason}`);
      await onHold(hold, reason);
      if (hold === 'released') releaseGpu(compute.device);
    };
    const warn = (error: unknown): void =>
      log('warn', `The miner could not be ${this.#told.hold}: ${messageOf(error)}`);
    return (this.#applying = this.#applying.then(turn).catch(warn));
  }
}

const isOfDeadMiner = (id: string): boolean => isMinerId(id) && !isRunning(Number(id.slice(ID_PREFIX.length)));
