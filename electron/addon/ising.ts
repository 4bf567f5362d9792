/** The typed face of native/binding/ising_sampler.cpp. */
import type { Backend } from '../api/devices.ts';
import type { Algorithm, Precision, Tier } from '../api/ising.ts';

/** Each pair of different variables comes at most once. */
export interface Graph {
  readonly variables: number;
  readonly heads: Uint32Array;
  readonly tails: Uint32Array;
}

/** Problems on one graph, each to minimise `Σ field·s + Σ coupling·s·s'`. Coefficients go problem after problem. */
export interface Batch extends Graph {
  readonly problems: number;
  /** Of the couplings. The arrays hold floats if this is `float32`, and else whole numbers. */
  readonly precision: Precision;
  readonly fields: Int32Array | Float32Array;
  readonly couplings: Int32Array | Float32Array;
}

export type Method = Exclude<Algorithm, 'pt'>;

export interface SamplerOptions {
  readonly backend: Backend;
  readonly device: number;
  readonly threads: number;
  readonly method: Method;
  readonly tier: Tier;
  /** Of each problem. */
  readonly reads: number;
  readonly seed: number;
}

/**
 * The reads of a batch. An operation with `from` and `to` passes over those positions of `order`, where `from` is a
 * multiple of 32. `clock` numbers the passes that draw noise, and no two may have the same number.
 */
export interface NativeSampler {
  /** The variables, in the order of their updates. */
  order(): Uint32Array;
  /** What it has allocated on its back end. */
  bytes(): number;
  scatter(clock: number, from: number, to: number): void;
  /** Must pass over all the spins after they are scattered or written. */
  prime(from: number, to: number): void;
  /** One sweep for each beta, at successive clocks. */
  sweep(clock: number, betas: Float64Array, from: number, to: number): void;
  /** Must pass over all the spins before their energies are read. */
  measure(from: number, to: number): void;
  /** From now on, each read is swept at its own beta. */
  setLadder(betas: Float64Array): void;
  readEnergies(energies: Float64Array): void;
  /** Sets, in an entry for every variable, the bits that one read has in the span. */
  readBits(problem: number, read: number, from: number, to: number, bits: Uint8Array): void;
  /** Bit b of entry `w * variables + v` is variable v of read `32 * (firstWord + w) + b`. */
  readWords(problem: number, firstWord: number, words: Uint32Array): void;
  writeWords(problem: number, firstWord: number, words: Uint32Array): void;
  close(): void;
}

export interface IsingExports {
  readonly IsingSampler: new (batch: Batch, options: SamplerOptions) => NativeSampler;
  /** The textbook annealer, on one thread: a read for each of `energies`, with one sweep at each beta. */
  annealPlainly(batch: Batch, betas: Float64Array, seed: number, energies: Float64Array): void;
}
