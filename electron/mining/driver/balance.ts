/** So many finalists are judged together. */
const WINDOW = 256;

/** The best balance is a broad one, so it is changed only when it is out by this factor. That keeps the rate steady. */
const TOLERANCE = 2;

/** The first finalists passed cutoffs that had seen little, so the first few windows each correct the last. */
const SETTLING_WINDOWS = 3;

/**
 * How to share the time between screening and solving. If nearly every finalist is a hit, more of them should be
 * solved. If few are, the target is rare, and it pays to look at more salts.
 */
export class Balance {
  /** Seconds of full solves for each second of screening. */
  value = 1;

  #finalists = 0;
  #hits = 0;
  #windows = 0;

  /** Returns whether the value was set anew. */
  record(hit: boolean): boolean {
    this.#hits += Number(hit);
    if (++this.#finalists < WINDOW) return false;
    const solving = 0.1 + 0.7 * (this.#hits / WINDOW) ** 2;
    const wanted = solving / (1 - solving);
    this.#finalists = this.#hits = 0;
    const isSettled = ++this.#windows > SETTLING_WINDOWS;
    if (isSettled && Math.max(wanted / this.value, this.value / wanted) < TOLERANCE) return false;
    this.value = wanted;
    return true;
  }
}
