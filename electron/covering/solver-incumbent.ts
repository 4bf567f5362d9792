import type { Space } from '../addon/covering.ts';
import type { Cell } from '../api/covering.ts';
import { boundOf } from './engine/space.ts';
import { costOf } from './local/scope.ts';
import type { Found } from './solver-types.ts';

/** The best code so far, and how good one can or need be. */
export class Incumbent {
  best: Found | null = null;
  /** No code is better than this many words. */
  bound: number;
  readonly #cell: Cell;
  readonly #target: number | undefined;

  constructor(cell: Cell, space: Space, target?: number) {
    this.#cell = cell;
    this.#target = target;
    this.bound = boundOf(cell, space);
  }

  /** The size at which the search ends. */
  get goodEnough(): number {
    const target = this.#target ?? this.bound;
    return costOf(this.#cell, target) > costOf(this.#cell, this.bound) ? target : this.bound;
  }

  get end(): 'proved' | 'target' | null {
    if (this.#reaches(this.bound)) return 'proved';
    return this.#reaches(this.goodEnough) ? 'target' : null;
  }

  /** The words are valid, and ascend. */
  offer(words: Float64Array, origin: string): void {
    if (!this.#reaches(words.length)) this.best = { words, origin };
  }

  #reaches(size: number): boolean {
    return this.best !== null && costOf(this.#cell, this.best.words.length) <= costOf(this.#cell, size);
  }
}
