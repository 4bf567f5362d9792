/** Keeps a given share of a stream of whole numbers: the lowest, by all that it has seen. */
export class Cutoff {
  readonly #share: number;
  readonly #counts = new Map<number, number>();
  #seen = 0;
  /** The quantile, and how many scores lie under it. */
  #level = 0;
  #under = 0;

  constructor(share: number) {
    this.#share = share;
  }

  observe(score: number): void {
    if (this.#seen++ === 0) this.#level = score;
    this.#counts.set(score, this.#countAt(score) + 1);
    if (score < this.#level) this.#under++;
    const quota = this.#share * this.#seen;
    while (this.#under > quota) this.#under -= this.#countAt(--this.#level);
    while (this.#under + this.#countAt(this.#level) < quota) this.#under += this.#countAt(this.#level++);
  }

  /** `luck`, from 0 up to 1, settles a tie. */
  keeps(score: number, luck: number): boolean {
    if (score !== this.#level) return score < this.#level;
    return luck * this.#countAt(score) < this.#share * this.#seen - this.#under;
  }

  #countAt(score: number): number {
    return this.#counts.get(score) ?? 0;
  }
}
