/** The books of one lease: which salts have yet to start, and how many are under way. */
import { NO_ENERGY, type Lease, type LeaseListener } from './driver.ts';
import { NONCE_WORDS, noncesOf } from './recipe.ts';

export interface Salt {
  readonly lease: OpenLease;
  /** From the start of the lease. */
  readonly index: number;
  /** Where its nonce lies. Most salts are dropped too soon to be worth an array of their own. */
  readonly batch: Uint32Array;
  readonly at: number;
}

export const nonceOf = ({ batch, at }: Salt): Uint32Array => batch.slice(at, at + NONCE_WORDS);

export const seedOf = (nonce: Uint32Array): bigint => (BigInt(nonce[1]!) << 32n) | BigInt(nonce[0]!);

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
    const batch = noncesOf(this.terms, this.terms.start + BigInt(first), count);
    const salts: Salt[] = [];
    for (let i = 0; i < count; i++) salts.push({ lease: this, index: first + i, batch, at: i * NONCE_WORDS });
    return salts;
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
