/** The typed face of native/binding/mining_rack.cpp and mining_host.cpp. */
import type { Backend } from '../api/devices.ts';
import type { Precision } from '../api/ising.ts';
import type { Method } from './ising.ts';

/** A slot holds this many reads, in four words. */
export const SLOT_READS = 128;
export const SLOT_WORDS = 4;

/** Edges join positions, and may repeat. */
export interface Graph {
  readonly nodes: number;
  readonly heads: Uint32Array;
  readonly tails: Uint32Array;
}

/** What the problems of a rack have in common, besides their graph. */
export interface RackKind {
  readonly method: Method;
  readonly precision: Exclude<Precision, 'float32'>;
  /** No spin's weights add up to more. */
  readonly bound: number;
  /** Whether every coupling is +1 or -1. */
  readonly unit: boolean;
}

export interface RackOptions extends RackKind {
  readonly backend: Backend;
  readonly device: number;
  /** On the CPU, each has a thread. */
  readonly slots: number;
}

/** The reads follow from this and the coefficients alone, whatever the slot and the device. */
export interface Order {
  readonly seed: bigint;
  readonly reads: number;
  /** Among the words of all the reads of the job. */
  readonly firstWord: number;
  /** Betas, per unit of the coefficients as they are loaded. */
  readonly hot: number;
  readonly cold: number;
  readonly schedule: 'geometric' | 'linear';
  readonly sweepsPerBeta: number;
  readonly sweeps: number;
  /** How many of them are done already. */
  readonly swept: number;
}

/** Slots that each anneal their own problem on one graph. While it advances, only `interrupt` and `close` work. */
export interface NativeRack {
  bytes(): number;
  loadModel(slot: number, order: Order, fields: Int32Array, couplings: Int32Array): void;
  /** Of n salts, read r is of salt `(r % 32) % n`. The device draws their couplings from a table of +1 and -1. */
  loadProbe(slot: number, order: Order, nonces: Uint32Array, table: Int32Array): void;
  clear(slot: number): void;
  /** Bit b of entry `w * nodes + p` is node p of read `32 * w + b`. */
  readSpins(slot: number, words: Uint32Array): void;
  /** A slot that has been loaded starts from these, and not at random. */
  writeSpins(slot: number, words: Uint32Array): void;
  /** The sweeps that each slot has done. */
  readProgress(swept: Uint32Array): void;
  /** Of a finished probe. */
  readEnergies(slot: number, energies: Int32Array): void;
  /** Sweeps each slot at least once, and until it is done or the time is up. */
  advance(microseconds: number): Promise<void>;
  /** Ends the advance after the current sweep. */
  interrupt(): void;
  close(): void;
}

export interface NativeRescorer {
  /** For each read of each word: its energy, and its spins in whole bytes. */
  score(
    heads: Uint32Array,
    tails: Uint32Array,
    fields: Int32Array,
    couplings: Int32Array,
    words: Uint32Array,
  ): Promise<{ energies: BigInt64Array; packed: Uint8Array }>;
}

export interface MiningExports {
  readonly MiningRack: new (graph: Graph, options: RackOptions) => NativeRack;
  readonly Rescorer: new (threads: number) => NativeRescorer;
  /** The preimage is a block hash, an account and a salt. Each nonce, of 8 words, is that of the next salt. */
  hashSalts(preimage: Uint32Array, nonces: Uint32Array): void;
  /** Takes each value from the table by one word of the nonce's stream. */
  drawValues(nonce: Uint32Array, firstWord: number, table: Int32Array, values: Int32Array): void;
}
