/** Scores reads on the host, exactly, from the model as it was sent. */
import { addon } from '../../addon/addon.ts';
import type { NativeRescorer } from '../../addon/mining.ts';
import { LANES } from '../../ising/footprint.ts';
import type { Budget } from './budget.ts';
import type { Model, Read } from './driver.ts';

export class Rescorer {
  /** Sets of reads that are waiting or being scored. */
  backlog = 0;

  readonly #native: NativeRescorer;
  readonly #budget: Budget;
  #last: Promise<unknown> = Promise.resolve();

  constructor(threads: number, budget: Budget) {
    this.#native = new (addon().Rescorer)(threads);
    this.#budget = budget;
  }

  /** One set goes to the scoring threads at a time, which leaves Node's few background threads to the racks. */
  async score({ graph, fields, couplings }: Model, words: Uint32Array, reads: number): Promise<Read[]> {
    const used = words.subarray(0, Math.ceil(reads / LANES) * graph.nodes);
    const scored = this.#last.then(() =>
      this.#budget.charge('score', () => this.#native.score(graph.heads, graph.tails, fields, couplings, used)),
    );
    this.#last = scored.catch(() => undefined);
    this.backlog++;
    const { energies, packed } = await scored.finally(() => this.backlog--);
    const bytes = Math.ceil(graph.nodes / 8);
    return Array.from({ length: reads }, (_, read) => ({
      spins: packed.subarray(read * bytes, (read + 1) * bytes),
      energy: energies[read]!,
    }));
  }
}
