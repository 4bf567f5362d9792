interface Link<T> {
  readonly item: T;
  readonly below: Link<T> | undefined;
}

/** A stack that never changes, so that an earlier one can be gone back to. It forgets what lies deeper than its limit. */
export class Stack<T> {
  readonly #limit: number;
  readonly #top: Link<T> | undefined;
  readonly #size: number;
  /** The links that are still there, forgotten ones included. */
  readonly #links: number;

  constructor(limit: number, top?: Link<T>, size = 0, links = 0) {
    this.#limit = limit;
    this.#top = top;
    this.#size = size;
    this.#links = links;
  }

  get top(): T | undefined {
    return this.#size > 0 ? this.#top?.item : undefined;
  }

  popped(): Stack<T> {
    return this.#size > 0 ? new Stack(this.#limit, this.#top?.below, this.#size - 1, this.#links - 1) : this;
  }

  pushed(item: T): Stack<T> {
    // Letting go of the forgotten takes a copy, so they are left to pile up a little first.
    const from = this.#links - this.#size > this.#limit / 8 ? this.#copy() : this;
    return new Stack(this.#limit, { item, below: from.#top }, Math.min(from.#size + 1, this.#limit), from.#links + 1);
  }

  #copy(): Stack<T> {
    const items: T[] = [];
    for (let link = this.#top; link && items.length < this.#size; link = link.below) items.push(link.item);
    return items.reduceRight((stack, item) => stack.pushed(item), new Stack<T>(this.#limit));
  }
}
