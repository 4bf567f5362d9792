/** The app's say over every job and miner of its home, whoever started them. docs/yielding.md has the rules. */
import { setTimeout as delay } from 'node:timers/promises';
import { addon } from '../addon/addon.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import type { GpuReadings, Miner, MinerWish, Yield, YieldSettings, Yielding } from '../api/yielding.ts';
import { minerOf, strictestOf, type Tenant } from '../jobs/holds.ts';
import { WISH_METHODS } from '../jobs/miner-seat.ts';
import { GpuWatch, WATCH_EVERY_MS } from './gpu-watch.ts';
import { enrol } from './own-processes.ts';
import { Tenants } from './tenants.ts';
import { changeYieldSettings, readYieldSettings } from './yield-settings.ts';

/** One edit tends to bring another, and the view is fetched after it. */
export const EDIT_LINGER_MS = 500;
/** A GPU with no work of ours is watched for this long after its readings were asked for. */
const INTEREST_MS = 5000;
/** A hold that cannot be lifted this soon is left to lapse. */
const CLOSE_PATIENCE_MS = 250;

const FOR_EDIT: Yielding = { hold: 'paused', cause: 'edit', reason: 'The sheet is being edited.' };
const FOR_USER: Yielding = { hold: 'released', cause: 'user', reason: 'It mines only when the computer is idle.' };

export interface GovernorOptions {
  readonly home: string;
  /** Where the workbook computes. */
  readonly compute: ComputeOptions;
  /** How long the user has been away. By default, since the last edit. */
  readonly idleSeconds?: () => number;
}

interface Watched {
  readonly watch: GpuWatch;
  wantedAt: number;
  yielding: Yielding | null;
}

export class Governor {
  readonly #options: GovernorOptions;
  readonly #tenants: Tenants;
  readonly #cleanup = new DisposableStack();
  /** By UUID. */
  readonly #gpus = new Map<string, Watched>();
  #settings: YieldSettings;
  #openEdits = 0;
  #editedAt = -Infinity;

  constructor(options: GovernorOptions) {
    this.#options = options;
    this.#settings = this.settings;
    this.#tenants = new Tenants(options.home, (tenant) => this.#decide(tenant));
    this.#cleanup.use(enrol(options.home));
    this.#cleanup.use(setInterval(() => this.#tick(), WATCH_EVERY_MS).unref());
  }

  /** They are those of the home, which another app may share. */
  get settings(): YieldSettings {
    return readYieldSettings(this.#options.home);
  }

  configure(change: Partial<YieldSettings>): void {
    changeYieldSettings(this.#options.home, change);
  }

  /** As they were within the last half second. */
  miners(): Miner[] {
    return this.#tenants.known.flatMap(([id, tenant]) => minerOf(id, tenant));
  }

  /** Resolves once it has taken effect. */
  async steer(id: string, wish: MinerWish): Promise<void> {
    const isKnown = this.miners().some((miner) => miner.id === id);
    if (isKnown && (await this.#tenants.command(id, WISH_METHODS[wish]))) return;
    throw new Refusal(isKnown ? 'The miner does not answer.' : 'That miner is no longer there.');
  }

  readings(): Promise<GpuReadings[]> {
    const read = async ({ uuid }: { uuid: string }, device: number): Promise<GpuReadings> => {
      const { seen } = await this.#want(uuid).watch.judge(this.settings);
      const { latestLoad, hasNewcomer, hasRival, busy, ownBytes, ...readings } = seen;
      return { device, ...readings };
    };
    return Promise.all(addon().findGpus().found.map(read));
  }

  /** Oldest first. */
  timeline(): readonly Yield[] {
    return this.#tenants.timeline.yields;
  }

  /** Holds back all that competes with the workbook until `edit` is done. The edit does not wait for that. */
  async favour<T>(edit: Promise<T>): Promise<T> {
    this.#openEdits++;
    void this.#tenants.instruct();
    try {
      return await edit;
    } finally {
      this.#openEdits--;
      this.#editedAt = performance.now();
    }
  }

  /** Lifts its holds. */
  async close(): Promise<void> {
    this.#cleanup.dispose();
    await Promise.race([this.#tenants.instruct(), delay(CLOSE_PATIENCE_MS, null, { ref: false })]);
  }

  #tick(): void {
    this.#tenants.survey();
    const { known } = this.#tenants;
    if (known.length > 0) this.#settings = this.settings;
    for (const [, { gpu }] of known) if (gpu !== null) this.#want(gpu);
    for (const [uuid, gpu] of this.#gpus) {
      if (performance.now() - gpu.wantedAt > INTEREST_MS) this.#gpus.delete(uuid);
      else void this.#watch(gpu);
    }
    void this.#tenants.instruct();
  }

  #want(uuid: string): Watched {
    const gpu = this.#gpus.get(uuid) ?? { watch: new GpuWatch(this.#options.home, uuid), wantedAt: 0, yielding: null };
    gpu.wantedAt = performance.now();
    this.#gpus.set(uuid, gpu);
    return gpu;
  }

  async #watch(gpu: Watched): Promise<void> {
    gpu.yielding = (await gpu.watch.judge(this.#settings)).yielding;
    await this.#tenants.instruct();
  }

  #decide({ gpu, device, miner }: Tenant): Yielding | null {
    if (this.#cleanup.disposed) return null;
    const { compute, idleSeconds } = this.#options;
    const { onlyWhenIdle, idleMinutes } = this.#settings;
    const sinceEditMs = this.#openEdits > 0 ? 0 : performance.now() - this.#editedAt;
    // Every edit needs the CPU.
    const isInTheWay = gpu === null || (compute.backend !== 'cpu' && compute.device === device);
    const isUnwelcome = miner && onlyWhenIdle && (idleSeconds?.() ?? sinceEditMs / 1000) < 60 * idleMinutes;
    return strictestOf([
      isUnwelcome ? FOR_USER : null,
      (gpu !== null && this.#gpus.get(gpu)?.yielding) || null,
      isInTheWay && sinceEditMs < EDIT_LINGER_MS ? FOR_EDIT : null,
    ]);
  }
}
