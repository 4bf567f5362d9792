import { clamp } from '../../ising/numbers.ts';

/** A lead or lag of this many kept scores moves the cutoff by its whole share. */
const SLACK = 50;

/**
 * Keeps a share of a stream of whole numbers: the lowest, by all that it has seen. It leans against its own lead or
 * lag, so that the next stage gets an even flow.
 */
export class Cutoff {
  share: number;

  readonly #counts = new Map<number, number>();
  #seen = 0;
  #owed = 0;
  /** The quantile, and how many scores lie under it and at it. */
  #level = 0;
  #under = 0;
  #tied = 0;

  constructor(share: number) {
    this.share = share;
  }

  observe(score: number): void {
    if (this.#seen++ === 0) this.#level = score;
    this.#counts.set(score, (this.#counts.get(score) ?? 0) + 1);
    if (score < this.#level) this.#under++;
    if (score === this.#level) this.#tied++;
  }

  /** The score must have been observed. `luck`, from 0 up to 1, settles a tie. */
  keeps(score: number, luck: number): boolean {
    const quota = clamp(this.share * (1 + this.#owed / SLACK), 0, 1) * this.#seen;
    while (this.#under > quota) this.#under -= this.#tied = this.#counts.get(--this.#level) ?? 0;
    while (this.#under + this.#tied < quota) {
      this.#under += this.#tied;
      this.#tied = this.#counts.get(++this.#level) ?? 0;
    }
    const kept = score === this.#level ? luck * this.#tied < quota - this.#under : score < this.#level;
    this.#owed = Math.min(this.#owed + this.share - Number(kept), SLACK);
    return kept;
  }
}
