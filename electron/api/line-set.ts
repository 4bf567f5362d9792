/** Some rows or columns, as one bit each, so that millions of scattered ones are cheap to keep, send and count. */

function ones(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

let latestId = 0;

export class LineSet {
  static readonly EMPTY = new LineSet(new Uint32Array());

  /** Tells the sets of one process apart. It is 0 for an empty one. */
  readonly id: number;
  readonly #words: Uint32Array;
  /** How many lines come before each word, and then how many there are. */
  readonly #before: Uint32Array;

  private constructor(words: Uint32Array) {
    this.#words = words.subarray(0, words.findLastIndex((word) => word !== 0) + 1);
    this.#before = new Uint32Array(this.#words.length + 1);
    for (let i = 0; i < this.#words.length; i++) this.#before[i + 1] = this.#before[i]! + ones(words[i]!);
    this.id = this.size === 0 ? 0 : ++latestId;
  }

  /** `fill` adds lines below `end`, each time from a first to a last. */
  static build(end: number, fill: (add: (first: number, last: number) => void) => void): LineSet {
    const words = new Uint32Array(Math.ceil(end / 32));
    fill((first, last) => {
      for (let line = first; line <= last; line = (line | 31) + 1)
        words[line >>> 5]! |= (-1 << (line & 31)) & (-1 >>> (31 - (Math.min(last, line | 31) & 31)));
    });
    return new LineSet(words);
  }

  static parse(text: string): LineSet {
    const binary = atob(text);
    const words = new Uint32Array(Math.ceil(binary.length / 4));
    for (let i = 0; i < binary.length; i++) words[i >>> 2]! |= binary.charCodeAt(i) << (8 * (i & 3));
    return new LineSet(words);
  }

  get size(): number {
    return this.#before[this.#words.length]!;
  }

  has(line: number): boolean {
    return line >>> 5 < this.#words.length && ((this.#words[line >>> 5]! >>> (line & 31)) & 1) === 1;
  }

  countBefore(line: number): number {
    const at = line >>> 5;
    return at < this.#words.length ? this.#before[at]! + ones(this.#words[at]! & ~(-1 << (line & 31))) : this.size;
  }

  /** The inverse of `nthOutside`. */
  countOutsideBefore(line: number): number {
    return line - this.countBefore(line);
  }

  countWithin(first: number, last: number): number {
    return this.countBefore(last + 1) - this.countBefore(first);
  }

  /** The line that is not in the set, and has `n` such lines before it. */
  nthOutside(n: number): number {
    let low = n;
    for (let high = n + this.size; low < high;) {
      const middle = (low + high) >>> 1;
      if (middle - this.countBefore(middle + 1) >= n) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The runs of lines from `first` to `last` that are inside the set, or outside it. */
  *runs(first: number, last: number, inside: boolean): Generator<[first: number, last: number]> {
    for (let start = this.#next(first, inside); start <= last;) {
      const end = Math.min(this.#next(start, !inside), last + 1);
      yield [start, end - 1];
      start = end > last ? end : this.#next(end, inside);
    }
  }

  equals(other: LineSet): boolean {
    return this.size === other.size && this.#words.every((word, i) => word === other.#words[i]);
  }

  /** Base64. The first line is the lowest bit of the first byte. */
  toString(): string {
    const bytes = (word: number): string =>
      String.fromCharCode(word & 255, (word >>> 8) & 255, (word >>> 16) & 255, word >>> 24);
    return btoa(Array.from(this.#words, bytes).join(''));
  }

  #next(from: number, inside: boolean): number {
    for (let line = from; line >>> 5 < this.#words.length; line = (line | 31) + 1) {
      const word = this.#words[line >>> 5]!;
      const rest = (inside ? word : ~word) >>> (line & 31);
      if (rest !== 0) return line + 31 - Math.clz32(rest & -rest);
    }
    return inside ? Infinity : Math.max(from, 32 * this.#words.length);
  }
}
