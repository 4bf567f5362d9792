import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'smol-toml';
import type { AppEvent, Params } from '../api/contract.ts';
import type { ComputeOptions, Inventory } from '../api/devices.ts';
import type { MiningDetail, MiningState, PracticeRequest, miningRequests } from '../api/mining-desk.ts';
import type { MinerAlgorithm } from '../api/mining.ts';
import { Refusal } from '../api/refusal.ts';
import type { Miner, YieldSettings } from '../api/yielding.ts';
import type { Governor } from '../devices/governor.ts';
import { distPath } from '../platform/paths.ts';
import type { Handlers } from './application.ts';
import { PaceLog } from './pace-log.ts';
import { Practice, type PracticeLauncher } from './practice.ts';

export interface MiningDeskOptions {
  readonly launchPractice: PracticeLauncher;
  readonly compute: ComputeOptions;
  readonly inventory: () => Inventory;
}

const SAMPLE_MS = 1000;
const LISTING_POLL_MS = 100;

/** Answers the requests about mining, and announces each change of its state. It starts nothing by itself. */
export class MiningDesk {
  readonly #options: MiningDeskOptions;
  readonly #governor: Governor;
  readonly #announce: (event: AppEvent) => void;
  readonly #sampling = setInterval(() => this.#sample(), SAMPLE_MS).unref();
  /** By miner id. */
  #logs = new Map<string, PaceLog>();
  #practice: Practice | undefined;
  /** Of the latest practice, once it has been listed. */
  #ownId: string | undefined;
  #announced: string;

  constructor(options: MiningDeskOptions, governor: Governor, announce: (event: AppEvent) => void) {
    this.#options = options;
    this.#governor = governor;
    this.#announce = announce;
    this.#announced = JSON.stringify(this.state);
  }

  readonly handlers: Pick<Handlers, keyof typeof miningRequests> = {
    'mining.detail': ({ id }) => this.#detail(id),
    'mining.practise': (request) => this.practise(request),
    'mining.endPractice': () => this.#practice?.stop(),
    'mining.steer': (order) => this.steer(order),
    'mining.configure': (change) => this.configure(change),
    'mining.snippet': ({ algorithm }) => ({ toml: this.#snippet(algorithm) }),
  };

  get state(): MiningState {
    return {
      miners: this.#miners.map((miner) => ({
        ...miner,
        isOwn: miner.id === this.#ownId,
        pace: this.#logs.get(miner.id)?.history.at(-1) ?? null,
      })),
      practice: !this.#practice ? 'off' : this.#ownId === undefined ? 'starting' : 'on',
      settings: this.#governor.settings,
    };
  }

  /** Left to choose, practice computes where the app was told to. */
  async practise({ algorithm, compute }: PracticeRequest): Promise<void> {
    if (this.#practice) throw new Refusal('Practice mining has already been started.');
    const { launchPractice, compute: usual } = this.#options;
    const practice = new Practice(launchPractice, { algorithm, compute: compute.backend === 'auto' ? usual : compute });
    this.#practice = practice;
    this.#ownId = undefined;
    void practice.ended.then(() => {
      this.#practice = undefined;
      this.#publish();
    });
    this.#publish();

    while (this.#ownId === undefined) {
      const failure = await Promise.race([practice.ended, sleep(LISTING_POLL_MS)]);
      if (failure === null) return;
      if (failure !== undefined) throw new Refusal(failure);
      this.#ownId = this.#miners.find(({ pid }) => pid === practice.pid)?.id;
    }
    void practice.ended.then((text) => text !== null && this.#announce({ event: 'notice', text }));
    this.#sample();
  }

  async steer({ id, wish }: Params<'mining.steer'>): Promise<void> {
    const ids = id === undefined ? this.#miners.map((miner) => miner.id) : [id];
    const endsPractice = wish === 'parked' && (id === undefined || id === this.#ownId);
    await Promise.all([
      endsPractice && this.#practice?.stop(),
      ...ids.filter((id) => !(endsPractice && id === this.#ownId)).map((id) => this.#governor.steer(id, wish)),
    ]);
    this.#publish();
  }

  configure(change: Partial<YieldSettings>): void {
    this.#governor.configure(change);
    this.#publish();
  }

  /** Miners that others started go on. */
  async close(): Promise<void> {
    clearInterval(this.#sampling);
    await this.#practice?.stop();
  }

  /** The governor's list lags, and may still hold the practice that has just ended. */
  get #miners(): readonly Miner[] {
    return this.#governor.miners().filter(({ id }) => this.#practice !== undefined || id !== this.#ownId);
  }

  async #detail(id: string | undefined): Promise<MiningDetail> {
    const gpus = await this.#governor.readings();
    const history = (id !== undefined && this.#logs.get(id)?.history) || [];
    return { now: Date.now(), history, gpus, yields: this.#governor.timeline() };
  }

  /** A table for each GPU. With none, it is written for a machine that has one. */
  #snippet(algorithm: MinerAlgorithm): string {
    const devices = this.#options.inventory().gpus.map(({ index }) => index);
    const table = {
      binary: distPath('bin', `warpsheet-miner-${algorithm}`),
      yielding: true,
      utilization: this.#governor.settings.ceiling,
    };
    return stringify({ cuda: Object.fromEntries((devices.length > 0 ? devices : [0]).map((index) => [index, table])) });
  }

  #sample(): void {
    const miners = this.#miners;
    this.#logs = new Map(miners.map(({ id }) => [id, this.#logs.get(id) ?? new PaceLog()]));
    for (const { id, status } of miners) this.#logs.get(id)?.add(status, Date.now());
    this.#publish();
  }

  #publish(): void {
    const { state } = this;
    const json = JSON.stringify(state);
    if (json !== this.#announced) this.#announce({ event: 'mining', state });
    this.#announced = json;
  }
}
