/** Makes the jobs that a coordinator hands out: each salt once, as leases or as problems drawn from them. */
import { randomBytes } from 'node:crypto';
import type { Graph } from '../../addon/ising.ts';
import { HASH_BYTES, drawModel, nonceOf, saltOf, type Landscape } from '../rules/draw.ts';
import { topologyHash } from '../rules/topology-hash.ts';
import { MILLI } from '../wire/coefficients.ts';
import { bytesOf, type ToMiner } from '../wire/messages.ts';
import { CoefficientEncoding, GeneratorAlgorithm, JobKind } from '../wire/miner_pb.ts';
import type { SaltRange } from './verification.ts';

const LEASE_SECONDS = 4;
const MAX_LEASE_SALTS = 2 ** 20;

export type Issued = { readonly id: Buffer; readonly generation: bigint } & (
  { readonly nonce: Uint8Array } | { readonly salts: SaltRange }
);

/** No fields, and couplings of +1 and -1, as on the network. */
export const spinGlassOn = ({ variables, heads, tails }: Graph): Landscape => ({
  graph: { nodes: variables, heads, tails },
  fieldTable: Int32Array.of(0),
  couplingTable: Int32Array.of(-MILLI, MILLI),
});

/** Enough for about four seconds at the miner's rate, which is 0 until it is known. */
export function leaseSize(width: number, saltsPerSecond: number): number {
  const least = Math.max(1, width);
  if (saltsPerSecond === 0) return 4 * least;
  return Math.min(MAX_LEASE_SALTS, Math.max(least, Math.round(LEASE_SECONDS * saltsPerSecond)));
}

export class WorkSource {
  readonly topology: ToMiner;
  readonly #landscape: Landscape;
  readonly #hash: Uint8Array;
  #round = { blockHash: randomBytes(HASH_BYTES), account: randomBytes(HASH_BYTES), baseSalt: Buffer.alloc(HASH_BYTES) };
  #generation = 1n;
  #nextSalt = 0n;

  constructor(landscape: Landscape) {
    const { graph, fieldTable, couplingTable } = (this.#landscape = landscape);
    const parts = {
      nodes: Array.from({ length: graph.nodes }, (_, node) => node),
      edges: { u: [...graph.heads], v: [...graph.tails] },
      allowedHMilli: [...fieldTable],
      allowedJMilli: [...couplingTable],
    };
    this.#hash = topologyHash(parts);
    this.topology = { case: 'topology', value: { ...parts, hash: this.#hash } };
  }

  get generation(): bigint {
    return this.#generation;
  }

  newRound(): void {
    this.#generation++;
    this.#round = { ...this.#round, blockHash: randomBytes(HASH_BYTES) };
  }

  plainJob(): [Issued, ToMiner] {
    const { blockHash, account, baseSalt } = this.#round;
    const { id, generation, start } = this.#take('job:', 1n);
    const nonce = nonceOf(blockHash, account, saltOf(baseSalt, start));
    const { fields, couplings } = drawModel(this.#landscape, nonce);
    const ising = {
      graph: { case: 'topologyHash', value: this.#hash },
      encoding: CoefficientEncoding.I32,
      scale: MILLI,
      h: bytesOf(fields),
      j: bytesOf(couplings),
    } as const;
    return [
      { id, generation, nonce },
      { case: 'job', value: { jobId: id, kind: JobKind.ISING_SAMPLE, generation, ising } },
    ];
  }

  lease(count: bigint): [Issued, ToMiner] {
    const { blockHash, account, baseSalt } = this.#round;
    const { id, generation, start } = this.#take('lease:', count);
    const generator = {
      algorithm: GeneratorAlgorithm.BLAKE3_CHACHA8_V1,
      topologyHash: this.#hash,
      lastProofBlockHash: blockHash,
      minerAccount: account,
      baseSalt,
      saltStart: start,
      saltCount: count,
    };
    return [
      { id, generation, salts: { ...this.#round, start, count, reported: new Set() } },
      { case: 'job', value: { jobId: id, kind: JobKind.ISING_GENERATE, generation, generator } },
    ];
  }

  #take(prefix: string, count: bigint): { id: Buffer; generation: bigint; start: bigint } {
    const start = this.#nextSalt;
    this.#nextSalt += count;
    const id = Buffer.concat([Buffer.from(prefix), bytesOf(BigUint64Array.of(start))]);
    return { id, generation: this.#generation, start };
  }
}
