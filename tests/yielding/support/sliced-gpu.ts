/** A GPU that serves its programs in turns, the driver's late and coarse view of it, and one governed miner on it. */
import type { GpuSample, ProcessLoad } from '../../../electron/addon/nvml.ts';
import { DEFAULT_YIELD_SETTINGS, type YieldSettings, type Yielding } from '../../../electron/api/yielding.ts';
import { Census, type Observation } from '../../../electron/devices/census.ts';
import { YieldPolicy } from '../../../electron/devices/policy.ts';
import { Random } from '../../../electron/workbook/numeric/random.ts';

export const GIB = 2 ** 30;
const TOTAL_BYTES = 80 * GIB;
const STEP_MS = 100;
const MINER = 7;
/** A host numbers a container's processes otherwise. */
const HOST_OFFSET = 90_000;

export interface Program {
  /** The percentage of the time that it would use alone. */
  wants: number;
  /** The part of that which it gets beside the miner. One that waits for each of its kernels gets very little. */
  sliced?: number;
  gibibytes?: number;
  onlyDraws?: boolean;
  isOurs?: boolean;
}

export interface Platform {
  readonly samplePeriodMs?: number;
  /** As seen on an H100: the whole load of a sample goes to the one process that was found running. */
  readonly creditsOne?: boolean;
  readonly hostPids?: boolean;
  /** As seen on an H100: from within a container, other programs are not listed at all. */
  readonly listsOnlyOurs?: boolean;
  readonly hides?: readonly (keyof GpuSample)[];
  readonly minerGibibytes?: number;
}

export class SlicedGpu {
  readonly settings: YieldSettings;
  readonly programs = new Map<number, Program>();
  celsius = 60;
  yielding: Yielding | null = null;
  seen: Observation | undefined;
  readonly #platform: Platform;
  readonly #census: Census;
  readonly #policy = new YieldPolicy();
  readonly #random = new Random(1);
  #now = 0;
  /** The sum of each process's loads since the driver's last sample. */
  readonly #used = new Map<number, number>();
  #samples: ProcessLoad[] = [];
  #deviceLoad = 0;

  constructor(settings: Partial<YieldSettings> = {}, platform: Platform = {}) {
    this.settings = { ...DEFAULT_YIELD_SETTINGS, ...settings };
    this.#platform = platform;
    this.#census = new Census({ isContained: !!(platform.hostPids ?? platform.listsOnlyOurs) });
  }

  get freeBytes(): number {
    return TOTAL_BYTES - [...this.#present.values()].reduce((total, { gibibytes = 0.5 }) => total + gibibytes * GIB, 0);
  }

  /** The verdict at each tenth of a second. */
  run(seconds: number): (Yielding | null)[] {
    return Array.from({ length: Math.round((1000 * seconds) / STEP_MS) }, () => this.#step());
  }

  /** The share of the time in which the miner works. */
  mined(seconds: number): number {
    const verdicts = this.run(seconds);
    return verdicts.filter((verdict) => verdict === null).length / verdicts.length;
  }

  get #present(): Map<number, Program> {
    if (this.yielding?.hold === 'released') return this.programs;
    const miner = { wants: this.yielding ? 0 : 100, gibibytes: this.#platform.minerGibibytes ?? 1, isOurs: true };
    return new Map([...this.programs, [MINER, miner]]);
  }

  #step(): Yielding | null {
    this.#now += STEP_MS;
    this.#serve();
    const own = [...this.#present].filter(([, { isOurs }]) => isOurs);
    const ours = {
      includes: (pid: number) => pid === MINER || !!this.programs.get(pid)?.isOurs,
      contexts: own.filter(([, { onlyDraws }]) => !onlyDraws).length,
    };
    this.seen = this.#census.take(this.#sample(), ours, this.#now);
    return (this.yielding = this.#policy.decide(this.seen, this.settings, this.#now));
  }

  #serve(): void {
    const use = (pid: number, load: number) => this.#used.set(pid, (this.#used.get(pid) ?? 0) + load);
    let left = 100;
    for (const [pid, { wants, sliced = 0.5 }] of this.programs) {
      const load = Math.min(left, this.yielding ? wants : wants * sliced);
      use(pid, load);
      left -= load;
    }
    if (!this.yielding) use(MINER, left);

    const { samplePeriodMs = 200 } = this.#platform;
    if (this.#now % samplePeriodMs !== 0) return;
    const loads = [...this.#used].map(([pid, total]) => ({
      pid: this.#named(pid),
      percent: Math.floor((total * STEP_MS) / samplePeriodMs),
      stamp: BigInt(this.#now),
    }));
    this.#samples = loads.filter(({ percent }) => percent > 0);
    this.#deviceLoad = loads.reduce((total, { percent }) => total + percent, 0);
    this.#used.clear();
    if (!this.#platform.creditsOne) return;
    let ticket = this.#random.next() * this.#deviceLoad;
    const winner = this.#samples.find(({ percent }) => (ticket -= percent) < 0);
    this.#samples = winner ? [{ ...winner, percent: this.#deviceLoad }] : [];
  }

  #named(pid: number): number {
    return this.#platform.hostPids ? HOST_OFFSET + pid : pid;
  }

  #sample(): GpuSample {
    const isListed = (pid: number) => !this.#platform.listsOnlyOurs || pid === MINER || this.programs.get(pid)?.isOurs;
    const contexts = (draws: boolean) =>
      [...this.#present]
        .filter(([pid, { onlyDraws = false }]) => onlyDraws === draws && isListed(pid))
        .map(([pid, { gibibytes = 0.5 }]) => ({ pid: this.#named(pid), bytes: gibibytes * GIB }));
    return {
      compute: contexts(false),
      graphics: contexts(true),
      loads: this.#samples.filter(({ pid, stamp }) => stamp > this.#census.since && isListed(pid)),
      load: this.#deviceLoad,
      freeBytes: this.freeBytes,
      totalBytes: TOTAL_BYTES,
      usedBytes: TOTAL_BYTES - this.freeBytes,
      milliwatts: 350_500,
      megahertz: 1980,
      celsius: this.celsius,
      ...Object.fromEntries((this.#platform.hides ?? []).map((name) => [name, null])),
    };
  }
}
