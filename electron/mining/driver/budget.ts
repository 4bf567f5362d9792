/** Shares out the time of the driver's thread. Work goes to the bucket that it names, and sleep to what was awaited. */
import { DRIVER_BUCKETS, type DriverBucket } from '../../api/mining.ts';

const sleptMs = (): number => performance.eventLoopUtilization().idle;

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
    const slept = sleptMs();
    this.#seconds[this.#awaited] += (slept - this.#slept) / 1000;
    [this.#awaited, this.#slept] = [bucket, slept];
  }

  seconds(): Record<DriverBucket, number> {
    this.waitFor(this.#awaited);
    return { ...this.#seconds };
  }
}
