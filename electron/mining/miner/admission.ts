/** Turns a job into work for the driver. The checks are in the contract's order, as the first to fail is the reason. */
import { randomBytes } from 'node:crypto';
import type { MinerAlgorithm } from '../../api/mining.ts';
import type { Anneal, Effort, Graph, Lease, Model } from '../driver/driver.ts';
import { sameGraph } from '../driver/survey.ts';
import { adaptiveEffort, type Bounds } from '../rules/adaptive.ts';
import { HASH_BYTES } from '../rules/draw.ts';
import { MILLI, decodeCoefficients } from '../wire/coefficients.ts';
import { sameBytes } from '../wire/messages.ts';
import { GeneratorAlgorithm, JobKind, RejectReason } from '../wire/miner_pb.ts';
import type { IsingProblem, IsingProblemGenerator, Job, SetTarget } from '../wire/miner_pb.ts';
import { isWellPacked, packedLength } from '../wire/spins.ts';
import { effortExcess, fieldExcess, sizeExcess, type Identity } from './capabilities.ts';
import { NO_EDGES, soundGraph, type CachedTopology } from './topology.ts';

/** Those of the network's own CUDA miners. */
const BOUNDS: Record<MinerAlgorithm, Bounds> = {
  sa: { sweeps: [256, 2048], reads: [64, 256] },
  gibbs: { sweeps: [256, 2048], reads: [64, 256] },
  msa: { sweeps: [7392, 29_568], reads: [128, 128] },
};

/** A larger message may cost the whole session. A kilobyte of it is kept for what is not reads. */
const MAX_RESULT_BYTES = 4 * 2 ** 20 - 1024;
const READ_OVERHEAD_BYTES = 20;

const { UNSUPPORTED_KIND, EXPIRED, MALFORMED, TOO_LARGE } = RejectReason;
const { TOPOLOGY_MISSING, TOPOLOGY_MISMATCH, TARGET_MISSING } = RejectReason;

export type Order = { readonly model: Model; readonly anneal: Anneal } | { readonly lease: Lease };

/** Its message is a clause, for the log. */
export class Rejection extends Error {
  readonly reason: RejectReason;

  constructor(reason: RejectReason, clause: string) {
    super(clause);
    this.reason = reason;
  }
}

function demand(condition: unknown, reason: RejectReason, clause: string): asserts condition {
  if (!condition) throw new Rejection(reason, clause);
}

function refuseExcess(clause: string | undefined): void {
  if (clause !== undefined) throw new Rejection(TOO_LARGE, clause);
}

const answerExcess = ({ nodes }: Graph, effort: Effort): string | undefined =>
  effortExcess(effort) ??
  (effort.reads * (packedLength(nodes) + READ_OVERHEAD_BYTES) > MAX_RESULT_BYTES
    ? 'its reads would not fit in a message of 4 MiB'
    : undefined);

export class Admission {
  topology: CachedTopology | undefined;
  target: SetTarget | undefined;
  /** For when neither the job nor a target says. */
  fallbackSweeps = 64;
  readonly #identity: Identity;
  readonly #sweepsPerBeta: number;
  #lastInline: Graph | undefined;

  constructor(identity: Identity, sweepsPerBeta: number) {
    this.#identity = identity;
    this.#sweepsPerBeta = sweepsPerBeta;
  }

  /** Throws a `Rejection`. */
  admit({ kind, deadlineMs, ising, generator }: Job): Order {
    demand(kind === JobKind.ISING_SAMPLE || kind === JobKind.ISING_GENERATE, UNSUPPORTED_KIND, `its kind is ${kind}`);
    demand(deadlineMs === 0n || Date.now() <= deadlineMs, EXPIRED, 'its deadline has passed');
    return kind === JobKind.ISING_SAMPLE ? this.#plain(ising) : { lease: this.#lease(generator) };
  }

  #plain(ising: IsingProblem | undefined): Order {
    demand(ising, MALFORMED, 'it holds no problem');
    const fields = decodeCoefficients(ising.h, ising.encoding, ising.scale);
    const couplings = decodeCoefficients(ising.j, ising.encoding, ising.scale);
    demand(fields && couplings, MALFORMED, 'its coefficients are not whole milli in a known encoding');
    const graph = this.#graphOf(ising.graph, fields.length);
    demand(graph, MALFORMED, 'its graph is faulty');
    const fitsGraph = graph.nodes === fields.length && graph.heads.length === couplings.length;
    demand(fitsGraph, MALFORMED, 'it has not one field for each node and one coupling for each edge');
    const model = { graph, fields, couplings };
    refuseExcess(sizeExcess(graph, this.#identity) ?? fieldExcess(model));

    const { initialSpins, reversalSMilli, startBetaMilli } = ising;
    const startsAreSound = reversalSMilli < MILLI && initialSpins.every((spins) => isWellPacked(spins, graph.nodes));
    demand(initialSpins.length === 0 || startsAreSound, MALFORMED, 'its start states are faulty');
    const effort = this.#effort(graph, ising);
    refuseExcess(answerExcess(graph, effort));
    const warmStart = initialSpins.length > 0 && {
      starts: initialSpins.slice(0, effort.reads),
      startBeta: startBetaMilli === 0 ? undefined : startBetaMilli / MILLI,
    };
    return { model, anneal: { ...effort, ...warmStart, seed: randomBytes(8).readBigUInt64LE() } };
  }

  #graphOf(named: IsingProblem['graph'], nodes: number): Graph | undefined {
    if (named.case === 'topologyHash') {
      demand(this.topology, TOPOLOGY_MISSING, 'no topology has arrived');
      demand(sameBytes(named.value, this.topology.hash), TOPOLOGY_MISMATCH, 'it names another topology');
      return this.topology.graph;
    }
    // The driver prepares each graph object once, and a run of jobs often carries the same edges.
    const graph = soundGraph(nodes, named.value ?? NO_EDGES);
    if (!graph || !this.#lastInline || !sameGraph(graph, this.#lastInline)) this.#lastInline = graph;
    return this.#lastInline;
  }

  #lease(generator: IsingProblemGenerator | undefined): Lease {
    demand(this.topology, TOPOLOGY_MISSING, 'no topology has arrived');
    demand(this.target?.maxProofSolutions, TARGET_MISSING, 'no usable target has arrived');
    demand(generator?.algorithm === GeneratorAlgorithm.BLAKE3_CHACHA8_V1, MALFORMED, 'it names no known generator');
    const { lastProofBlockHash: blockHash, minerAccount: account, baseSalt } = generator;
    const { saltStart: start, saltCount: count } = generator;
    const areHashes = [blockHash, account, baseSalt].every(({ length }) => length === HASH_BYTES);
    demand(areHashes, MALFORMED, `its block hash, account and salt are not ${HASH_BYTES} bytes each`);
    demand(count > 0n && start + count < 2n ** 64n, MALFORMED, 'its range of salts is empty or overflows');

    const { hash, graph, fieldTable, couplingTable } = this.topology;
    demand(sameBytes(generator.topologyHash, hash), TOPOLOGY_MISMATCH, 'it names another topology');
    demand(graph, MALFORMED, 'its graph is faulty');
    demand(fieldTable.length > 0 || graph.nodes === 0, MALFORMED, 'there are no fields to draw from');
    demand(couplingTable.length > 0 || graph.heads.length === 0, MALFORMED, 'there are no couplings to draw from');
    const effort = this.#effort(graph);
    refuseExcess(sizeExcess(graph, this.#identity) ?? answerExcess(graph, effort));
    return { graph, fieldTable, couplingTable, blockHash, account, baseSalt, start, count, ...effort };
  }

  /** On the wire, 0 means that a count is not fixed. */
  #effort({ nodes, heads }: Graph, own?: IsingProblem): Effort {
    const { target, topology } = this;
    const { algorithm } = this.#identity;
    const outline = { nodes, edges: heads.length, fieldTable: topology?.fieldTable ?? [] };
    const unfixed = target ? adaptiveEffort(outline, target, BOUNDS[algorithm]) : undefined;
    const reads = [own?.numReads, target?.numReads, unfixed?.reads].find(Boolean) ?? 1;
    const sweeps = [own?.numSweeps, target?.numSweeps, unfixed?.sweeps].find(Boolean) ?? this.fallbackSweeps;
    return { reads, sweeps: algorithm === 'gibbs' ? 2 * sweeps : sweeps, sweepsPerBeta: this.#sweepsPerBeta };
  }
}
