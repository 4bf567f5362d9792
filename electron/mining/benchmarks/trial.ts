/** A real miner executable at work on Aglais, through a socket, for a coordinator that verifies every result. */
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ComputeOptions } from '../../api/devices.ts';
import { aglais } from '../../ising/benchmarks/data.ts';
import { Coordinator, type Plan } from '../coordinator/coordinator.ts';
import { spinGlassOn } from '../coordinator/work-source.ts';

/** In milli. About one salt in 150 has a read below it after a full solve. */
const BENCHMARK_TARGET = -14_518_000n;

const PATIENCE_MS = 120_000;
const POLL_MS = 20;

/** What has been done since the start, or in one second. Salts take in plain jobs, and results are verified ones. */
export interface Progress {
  readonly salts: number;
  readonly results: number;
  readonly hits: number;
  readonly updates: number;
}

export interface Reading extends Progress {
  readonly seconds: number;
  /** Why it stands still, if it does. */
  readonly reason: string | undefined;
}

export function ratesBetween(from: Reading, to: Reading): Progress {
  const rate = (name: keyof Progress): number => (to[name] - from[name]) / (to.seconds - from.seconds);
  return { salts: rate('salts'), results: rate('results'), hits: rate('hits'), updates: rate('updates') };
}

export class Trial implements AsyncDisposable {
  readonly coordinator: Coordinator;
  readonly graphName: string;
  readonly pid: number;
  readonly width: number;

  readonly #cleanup: AsyncDisposableStack;

  /** The miner has a home of its own unless it is given one, so that nothing else of ours holds it up. */
  static async start(compute: ComputeOptions, plan: Partial<Plan> = {}, home?: string): Promise<Trial> {
    await using cleanup = new AsyncDisposableStack();
    home ??= cleanup.use(mkdtempDisposableSync(join(tmpdir(), 'warpsheet-mining-'))).path;
    const { name, graph } = aglais();
    const coordinator = cleanup.use(
      await Coordinator.listen({ landscape: spinGlassOn(graph), work: 'leases', target: BENCHMARK_TARGET, ...plan }),
    );
    const { child } = coordinator.spawn('msa', compute, { env: { WARPSHEET_HOME: home } });
    const { streamWidth } = await coordinator.ready;
    return new Trial(coordinator, name, child.pid!, streamWidth, cleanup.move());
  }

  private constructor(
    coordinator: Coordinator,
    graphName: string,
    pid: number,
    width: number,
    cleanup: AsyncDisposableStack,
  ) {
    this.coordinator = coordinator;
    this.graphName = graphName;
    this.pid = pid;
    this.width = width;
    this.#cleanup = cleanup;
  }

  /** Throws if any result so far was wrong, or any job was rejected. */
  async read(): Promise<Reading> {
    const { jobsDone, samplerStats } = await this.coordinator.ping();
    const { results, hits, violations, rejected } = this.coordinator.counts();
    if (violations + rejected > 0)
      throw new Error(`The miner sent ${violations} wrong messages and ${rejected} rejects`);
    const [salts, updates] = [Number(jobsDone), Number(samplerStats.updates)];
    return { seconds: performance.now() / 1000, salts, results, hits, updates, reason: samplerStats.reason };
  }

  /** The first reading that passes the test. */
  async readWhen(test: (reading: Reading) => boolean): Promise<Reading> {
    for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline;) {
      const reading = await this.read();
      if (test(reading)) return reading;
      await sleep(POLL_MS);
    }
    throw new Error('The miner did not get on with its work');
  }

  /** Resolves once the device is seen to work. */
  async working(): Promise<void> {
    let last = await this.read();
    await this.readWhen((next) => {
      const hasWorked = (last.reason ?? next.reason) === undefined && next.updates > last.updates;
      last = next;
      return hasWorked;
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanup.disposeAsync();
  }
}
