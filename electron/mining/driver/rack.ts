/** The station for problems that one GPU block or CPU thread can anneal alone, many of them side by side. */
import { addon } from '../../addon/addon.ts';
import { SLOT_READS, SLOT_WORDS, type Graph, type NativeRack, type RackKind } from '../../addon/mining.ts';
import { withFreeMemory, type Resources } from '../../ising/footprint.ts';
import { clamp } from '../../ising/numbers.ts';
import type { Budget } from './budget.ts';
import type { Station, Ticket } from './station.ts';
import { largestDegreeOf, sameGraph } from './survey.ts';

/** On a GPU two racks share each multiprocessor, while the host tends a third. */
export const RACKS_AT_ONCE = { cuda: 3, cpu: 1 } as const;

/** A slot that is done idles for the rest of the slice, and each slice costs a launch and a visit by the host. */
const SLICE_MICROSECONDS = { cuda: 4000, cpu: 20_000 } as const;

/** Within these, one block's sweep takes a few milliseconds at most. Spins of high degree have to take turns. */
const MOST_TERMS = 2 ** 19;
const MOST_DEGREE = 128;

/** A spin has its reads, a site and up to three empty neighbours. A neighbour has a coupling and a probe's signs. */
const slotBytesOf = ({ nodes, heads }: Graph): number => 24 * nodes + 8 * (2 * heads.length + 3 * nodes);

export const fitsInSlot = (graph: Graph): boolean =>
  graph.nodes + graph.heads.length <= MOST_TERMS && largestDegreeOf(graph) <= MOST_DEGREE;

const sameKind = (a: RackKind, b: RackKind): boolean =>
  a.method === b.method && a.precision === b.precision && a.bound === b.bound && a.unit === b.unit;

interface Occupant {
  readonly ticket: Ticket;
  swept: number;
  microseconds: number;
}

export class Rack implements Station {
  bytes: number;

  readonly #graph: Graph;
  readonly #kind: RackKind;
  readonly #budget: Budget;
  readonly #slice: number;
  readonly #native: NativeRack;
  readonly #occupants = new Map<number, Occupant>();
  /** The lowest is last. */
  readonly #freeSlots: number[];
  readonly #progress: Uint32Array;
  #interrupted = false;
  #disposed = false;

  constructor(graph: Graph, kind: RackKind, resources: Resources, budget: Budget) {
    const { backend, device, instances, availableBytes } = withFreeMemory(resources);
    const slots = clamp(Math.floor(availableBytes / RACKS_AT_ONCE[backend] / slotBytesOf(graph)), 1, instances);
    this.#native = new (addon().MiningRack)(graph, { ...kind, backend, device, slots });
    this.bytes = this.#native.bytes();
    this.#graph = graph;
    this.#kind = kind;
    this.#budget = budget;
    this.#slice = SLICE_MICROSECONDS[backend];
    this.#freeSlots = Array.from({ length: slots }, (_, index) => slots - 1 - index);
    this.#progress = new Uint32Array(slots);
  }

  get tickets(): Ticket[] {
    return Array.from(this.#occupants.values(), ({ ticket }) => ticket);
  }

  get hasRoom(): boolean {
    return this.#freeSlots.length > 0;
  }

  suits({ graph, kind }: Ticket): boolean {
    return kind !== null && sameKind(kind, this.#kind) && sameGraph(graph, this.#graph);
  }

  load(ticket: Ticket): void {
    const { order, problem, spins, microseconds = 0 } = ticket;
    const slot = this.#freeSlots.at(-1)!;
    if ('nonces' in problem) this.#native.loadProbe(slot, order, problem.nonces, problem.table);
    else this.#native.loadModel(slot, order, problem.fields, problem.couplings);
    if (spins) this.#native.writeSpins(slot, spins);
    this.#occupants.set(this.#freeSlots.pop()!, { ticket, swept: order.swept, microseconds });
    this.bytes = this.#native.bytes();
  }

  async advance(): Promise<number> {
    const start = performance.now();
    this.#interrupted = false;
    await this.#native.advance(this.#slice);
    if (this.#disposed) return 0;
    const microseconds = 1000 * (performance.now() - start);
    this.#native.readProgress(this.#progress);
    let readSweeps = 0;
    for (const [slot, occupant] of this.#occupants) {
      readSweeps += (this.#progress[slot]! - occupant.swept) * occupant.ticket.order.reads;
      occupant.swept = this.#progress[slot]!;
      occupant.microseconds += microseconds;
    }
    return readSweeps * this.#graph.nodes;
  }

  interrupt(): void {
    if (!this.#interrupted) this.#native.interrupt();
    this.#interrupted = true;
  }

  harvest(): number {
    const before = this.#occupants.size;
    for (const [slot, { ticket, swept, microseconds }] of this.#occupants) {
      if (ticket.isWanted()) {
        if (swept < ticket.order.sweeps) continue;
        ticket.finish({ microseconds, spins: () => this.#spinsOf(slot), energies: () => this.#energiesOf(slot) });
      }
      this.#native.clear(slot);
      this.#occupants.delete(slot);
      this.#freeSlots.push(slot);
    }
    return before - this.#occupants.size;
  }

  checkpoint(): Ticket[] {
    return Array.from(this.#occupants, ([slot, { ticket, swept, microseconds }]) =>
      swept === ticket.order.swept
        ? ticket
        : { ...ticket, order: { ...ticket.order, swept }, spins: this.#spinsOf(slot), microseconds },
    );
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#native.close();
  }

  #spinsOf(slot: number): Uint32Array {
    const words = new Uint32Array(SLOT_WORDS * this.#graph.nodes);
    this.#budget.charge('download', () => this.#native.readSpins(slot, words));
    return words;
  }

  #energiesOf(slot: number): Int32Array {
    const energies = new Int32Array(SLOT_READS);
    this.#native.readEnergies(slot, energies);
    return energies;
  }
}
