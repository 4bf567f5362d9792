/** What a miner has done since it started. */
import type { MinerStatus } from '../../api/mining.ts';
import { NO_ENERGY } from '../driver/driver.ts';

export class Tally {
  target: bigint | undefined;
  #best = NO_ENERGY;
  #solved = { plain: 0, salt: 0 };
  #screened = 0;
  #hits = 0;

  /** Plain jobs and salts, solved or screened out. The wire calls this `jobs_done`. */
  get attempts(): number {
    return this.#solved.plain + this.#solved.salt + this.#screened;
  }

  solved(kind: 'plain' | 'salt', lowest: bigint): void {
    this.#solved[kind]++;
    if (this.target !== undefined && lowest < this.target) this.#hits++;
    this.#see(lowest);
  }

  screened(salts: number, lowest: bigint): void {
    this.#screened += salts;
    this.#see(lowest);
  }

  counts(): Pick<MinerStatus, 'jobs' | 'salts' | 'hits' | 'target' | 'best'> {
    return {
      jobs: this.#solved.plain + this.#solved.salt,
      salts: this.#solved.salt + this.#screened,
      hits: this.#hits,
      target: this.target === undefined ? null : Number(this.target),
      best: this.#best === NO_ENERGY ? null : Number(this.#best),
    };
  }

  #see(energy: bigint): void {
    if (energy < this.#best) this.#best = energy;
  }
}
