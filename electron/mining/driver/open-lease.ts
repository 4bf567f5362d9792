/** The books of one lease: which salts have yet to start, and how many are under way. */
import { NO_ENERGY, type Lease, type LeaseListener } from './driver.ts';
import { NONCE_WORDS, noncesOf } from './recipe.ts';

export interface Salt {
  readonly lease: OpenLease;
  /** From the start of the lease. */
  readonly index: number;
  readonly nonce: Uint32Array;
}

export class OpenLease {
  readonly terms: Lease;
  readonly listener: LeaseListener;
  /** The lowest energy of any salt that was dropped. */
  lowestDropped = Number(NO_ENERGY);

  readonly #ending = Promise.withResolvers<undefined>();
  readonly #count: number;
  #started = 0;
  #settled = 0;
  #open = true;

  constructor(terms: Lease, listener: LeaseListener) {
    this.terms = terms;
    this.listener = listener;
    this.#count = Number(terms.count);
  }

  get ended(): Promise<undefined> {
    return this.#ending.promise;
  }

  get isOpen(): boolean {
    return this.#open;
  }

  get hasFreshSalts(): boolean {
    return this.#open && this.#started < this.#count;
  }

  take(most: number): Salt[] {
    const first = this.#started;
    const count = Math.min(most, this.#count - first);
    this.#started += count;
    const nonces = noncesOf(this.terms, this.terms.start + BigInt(first), count);
    return Array.from({ length: count }, (_, i) => ({
      lease: this,
      index: first + i,
      nonce: nonces.subarray(i * NONCE_WORDS, (i + 1) * NONCE_WORDS),
    }));
  }

  settle(salts: number): void {
    if ((this.#settled += salts) < this.#count) return;
    this.#open = false;
    this.#ending.resolve(undefined);
  }

  fail(error: unknown): void {
    this.#open = false;
    this.#ending.reject(error);
  }
}
