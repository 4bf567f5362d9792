/** A ticket is one anneal, and a station is where tickets run. */
import type { Graph, Order, RackKind } from '../../addon/mining.ts';

/** Coefficients are in steps of their greatest common divisor. */
export type Problem =
  | { readonly fields: Int32Array; readonly couplings: Int32Array }
  | { readonly nonces: Uint32Array; readonly table: Int32Array };

/** It can be read only while it is being handed over. */
export interface Outcome {
  readonly microseconds: number;
  /** Bit b of entry `w * nodes + p` is node p of read `32 * w + b`. */
  spins(): Uint32Array;
  /** Of a probe's reads, in steps. */
  energies(): Int32Array;
}

export interface Ticket {
  readonly graph: Graph;
  /** Null for a model that is too large for a slot. */
  readonly kind: RackKind | null;
  readonly problem: Problem;
  readonly order: Order;
  /** Where the reads stand, if they are not to start at random. */
  readonly spins?: Uint32Array | undefined;
  /** How far the current sweep has got, on a station that cuts sweeps up. */
  readonly sweptSpins?: number;
  readonly microseconds?: number;

  readonly isWanted: () => boolean;
  readonly finish: (outcome: Outcome) => void;
  readonly fail: (error: unknown) => void;
}

/** While it advances, it may only be asked what it holds, interrupted or disposed of. */
export interface Station extends Disposable {
  readonly bytes: number;
  readonly tickets: readonly Ticket[];
  readonly hasRoom: boolean;

  suits(ticket: Ticket): boolean;
  load(ticket: Ticket): void;
  /** Works for a few milliseconds. Resolves with the number of spin updates. */
  advance(): Promise<number>;
  interrupt(): void;
  /** Hands over what is finished, and drops what is not wanted. Returns how many places that freed. */
  harvest(): number;
  /** Tickets that go on from where these stand. */
  checkpoint(): Ticket[];
}
