/** Shares out the time of the driver's thread. Work goes to the bucket that it names, and sleep to what was awaited. */
import { DRIVER_BUCKETS, type DriverBucket } from '../../api/mining.ts';

/** Electron owns the event loop and keeps no count of its sleep. There it is all the time that the thread did not run. */
function sleptMs(): number {
  if (!process.versions.electron) return performance.eventLoopUtilization().idle;
  const { user, system } = process.threadCpuUsage();
  return performance.now() - (user + system) / 1000;
}

export class Budget {
  readonly #seconds = Object.fromEntries(DRIVER_BUCKETS.map((name) => [name, 0])) as Record<DriverBucket, number>;
  #awaited: DriverBucket = 'spin';
  #slept = sleptMs();
  #chargedMs = 0;

  /** Charges within the work are not counted twice. */
  charge<Result>(bucket: DriverBucket, work: () => Result): Result {
    const start = performance.now() - this.#chargedMs;
    try {
      return work();
    } finally {
      const own = performance.now() - this.#chargedMs - start;
      this.#chargedMs += own;
      this.#seconds[bucket] += own / 1000;
    }
  }

  waitFor(bucket: DriverBucket): void {
    // CPU time is counted in steps, so the clock may seem to run back.
    const slept = Math.max(this.#slept, sleptMs());
    this.#seconds[this.#awaited] += (slept - this.#slept) / 1000;
    [this.#awaited, this.#slept] = [bucket, slept];
  }

  seconds(): Record<DriverBucket, number> {
    this.waitFor(this.#awaited);
    return { ...this.#seconds };
  }
}
