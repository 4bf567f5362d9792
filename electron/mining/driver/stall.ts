/** Tells a stall from a long anneal. Times are in seconds. */
import type { DriverOptions } from './driver.ts';

const LEAST_FLOOR = 600;
const SECONDS_PER_SWEEP = 0.0004;
const GAPS_ALLOWED = 4;

export class StallWatch {
  readonly #options: DriverOptions['stall'];
  #longestGap = 0;
  #waited = 0;

  constructor(options: DriverOptions['stall']) {
    this.#options = options;
  }

  /** A slot came free. */
  completed(): void {
    this.#longestGap = Math.max(this.#longestGap, this.#waited);
    this.#waited = 0;
  }

  /** No work is held, so the next wait starts afresh. */
  idle(): void {
    this.#waited = 0;
  }

  /** Adds time in which work was held and allowed to run. Returns all that wait if it is past the cutoff. */
  overdue(seconds: number, longestSweeps: number): number | undefined {
    const { floorSeconds, secondsPerSweep = SECONDS_PER_SWEEP } = this.#options;
    const floor = floorSeconds ?? Math.max(LEAST_FLOOR, longestSweeps * secondsPerSweep);
    const waited = (this.#waited += seconds);
    if (waited <= Math.max(floor, GAPS_ALLOWED * this.#longestGap)) return undefined;
    this.#waited = 0;
    return waited;
  }
}
