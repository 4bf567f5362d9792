/** A small seeded generator, for made-up data. It is a counter through the finaliser of MurmurHash3. */
export class Random {
  #counter: number;

  constructor(seed: number) {
    this.#counter = Math.imul(seed, 0x2c9277b5);
  }

  /** From 0 up to 1. */
  next(): number {
    let bits = (this.#counter = (this.#counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  between(lowest: number, highest: number): number {
    return lowest + Math.floor(this.next() * (highest - lowest + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }
}
