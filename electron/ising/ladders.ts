/** Parallel tempering. The reads form ladders of temperatures, and neighbours on a ladder trade places. */
import { Random } from '../workbook/numeric/random.ts';
import { clamp } from './numbers.ts';
import type { Schedule } from './temperatures.ts';

export class Ladders {
  /** The read on each rung, ladder after ladder, each from hot to cold. */
  readonly holders: Uint32Array;

  readonly #rungBetas: Float64Array;
  readonly #ends: number[];

  /** Energies spread as the root of the size, and neighbouring rungs must overlap. */
  constructor(reads: number, variables: number, schedule: Schedule, holders?: Uint32Array) {
    const count = Math.max(1, Math.floor(reads / clamp(Math.round(Math.sqrt(variables) / 2), 8, 256)));
    this.holders = holders ?? Uint32Array.from({ length: reads }, (_, read) => read);
    this.#rungBetas = new Float64Array(reads);
    this.#ends = Array.from({ length: count }, (_, ladder) => Math.floor(((ladder + 1) * reads) / count));
    let start = 0;
    for (const end of this.#ends) {
      for (let rung = start; rung < end; rung++)
        this.#rungBetas[rung] = schedule(rung === end - 1 ? 1 : (rung - start) / (end - 1 - start));
      start = end;
    }
  }

  /** For each read. */
  betas(): Float64Array {
    const betas = new Float64Array(this.holders.length);
    for (let rung = 0; rung < betas.length; rung++) betas[this.holders[rung]!] = this.#rungBetas[rung]!;
    return betas;
  }

  /** Offers each pair of neighbours a Metropolis trade: first the even pairs, then the odd. */
  exchange(energies: Float64Array, seed: number, clock: number): void {
    const { holders } = this;
    const betas = this.#rungBetas;
    const random = new Random(Math.imul(seed, 0x85ebca6b) + (clock % 2 ** 32));
    let start = 0;
    for (const end of this.#ends) {
      for (const parity of [0, 1]) {
        for (let rung = start + parity; rung + 1 < end; rung += 2) {
          const hotter = holders[rung]!;
          const colder = holders[rung + 1]!;
          const gain = (betas[rung + 1]! - betas[rung]!) * (energies[colder]! - energies[hotter]!);
          if (gain < 0 && random.next() >= Math.exp(gain)) continue;
          holders[rung] = colder;
          holders[rung + 1] = hotter;
        }
      }
      start = end;
    }
  }
}
