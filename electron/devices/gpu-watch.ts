import { addon } from '../addon/addon.ts';
import type { YieldSettings, Yielding } from '../api/yielding.ts';
import { isContained } from '../platform/processes.ts';
import { Census, type Observation } from './census.ts';
import { ownProcesses } from './own-processes.ts';
import { YieldPolicy } from './policy.ts';

/** A new context is answered within this, and a load within the driver's own period more. */
export const WATCH_EVERY_MS = 100;

export interface Verdict {
  readonly seen: Observation;
  readonly yielding: Yielding | null;
}

/** Joins the policy for one GPU to the driver and the clock. */
export class GpuWatch {
  readonly #home: string;
  readonly #uuid: string;
  readonly #census = new Census({ isContained: isContained() });
  readonly #policy = new YieldPolicy();
  #pending: Promise<Verdict> | undefined;

  constructor(home: string, uuid: string) {
    this.#home = home;
    this.#uuid = uuid;
  }

  /** Calls that overlap share one sample. */
  judge(settings: YieldSettings): Promise<Verdict> {
    return (this.#pending ??= this.#judge(settings).finally(() => (this.#pending = undefined)));
  }

  async #judge(settings: YieldSettings): Promise<Verdict> {
    // Asked on both sides of the sample, so that a process of ours which comes or goes meanwhile is no stranger.
    const earlier = ownProcesses(this.#home).on(this.#uuid);
    const sample = await addon().sampleGpu(this.#uuid, this.#census.since);
    const after = ownProcesses(this.#home);
    const holders = new Set([...earlier, ...after.on(this.#uuid)]);
    const includes = (pid: number): boolean => pid === process.pid || holders.has(pid) || after.includes(pid);
    const now = performance.now();
    const seen = this.#census.take(sample, { includes, contexts: holders.size }, now);
    return { seen, yielding: this.#policy.decide(seen, settings, now) };
  }
}
