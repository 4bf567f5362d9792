/** What a miner advertises, and the check of a model against it. */
import { create, toJson } from '@bufbuild/protobuf';
import type { Backend } from '../../api/devices.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Graph, Model } from '../driver/driver.ts';
import { DRIVER_LIMITS } from '../driver/limits.ts';
import { surveyOf } from '../driver/survey.ts';
import { ENCODINGS } from '../wire/coefficients.ts';
import { PROTOCOL_VERSION } from '../wire/messages.ts';
import * as wire from '../wire/miner_pb.ts';

/** The wire counts sweeps in 32 bits. */
export const MAX_SWEEPS = 2 ** 32 - 1;

const FEATURES = ['streaming', 'governor', 'exact-coefficients', 'linear-schedule', 'initial-spins'];
const BACKENDS = { cpu: wire.Backend.CPU, cuda: wire.Backend.CUDA };
const ALGORITHMS = { sa: wire.Algorithm.SA, msa: wire.Algorithm.MSA, gibbs: wire.Algorithm.GIBBS };

export interface Identity {
  readonly algorithm: MinerAlgorithm;
  readonly backend: Backend;
  /** Lowers the driver's limit. */
  readonly maxNodes?: number | undefined;
}

export const nodeLimit = ({ maxNodes = Infinity }: Identity): number => Math.min(maxNodes, DRIVER_LIMITS.maxNodes);

/** The width is 0 until the device is open. */
export const capabilitiesOf = (identity: Identity, streamWidth: number): wire.Capabilities =>
  create(wire.CapabilitiesSchema, {
    supportedKinds: [wire.JobKind.ISING_SAMPLE, wire.JobKind.ISING_GENERATE],
    maxNodes: nodeLimit(identity),
    maxEdges: DRIVER_LIMITS.maxEdges,
    features: FEATURES,
    protocolVersion: PROTOCOL_VERSION,
    streamWidth,
    encodings: ENCODINGS,
    generators: [wire.GeneratorAlgorithm.BLAKE3_CHACHA8_V1],
    backend: BACKENDS[identity.backend],
    algorithm: ALGORITHMS[identity.algorithm],
    maxDegree: 0,
    maxLocalFieldMilli: DRIVER_LIMITS.maxLocalFieldMilli,
    exactResolutionMilli: 1,
  });

/** As `--capabilities` prints them. */
export const capabilitiesJson = (identity: Identity): object => ({
  ...(toJson(wire.CapabilitiesSchema, capabilitiesOf(identity, 0), { alwaysEmitImplicit: true }) as object),
  backend: identity.backend,
  algorithm: identity.algorithm,
});

/** The first edge that does not join two different nodes, or -1. */
export const faultyEdge = ({ nodes, heads, tails }: Graph): number =>
  heads.findIndex((head, edge) => head >= nodes || tails[edge]! >= nodes || head === tails[edge]);

/** These say what is over its limit, as a clause, or else nothing. */
const excess = (amount: number, limit: number, what: string): string | undefined =>
  amount > limit ? `it has ${counted(amount)} ${what}, and the limit is ${counted(limit)}` : undefined;

export const sizeExcess = ({ nodes, heads }: Graph, identity: Identity): string | undefined =>
  excess(nodes, nodeLimit(identity), 'nodes') ?? excess(heads.length, DRIVER_LIMITS.maxEdges, 'edges');

export const effortExcess = ({ reads, sweeps }: { reads: number; sweeps: number }): string | undefined =>
  excess(reads, DRIVER_LIMITS.maxReads, 'reads') ?? excess(sweeps, MAX_SWEEPS, 'sweeps');

export function fieldExcess(model: Model): string | undefined {
  const { largestLocalField, step } = surveyOf(model);
  const largest = largestLocalField * step;
  return excess(largest, DRIVER_LIMITS.maxLocalFieldMilli, 'milli of field and couplings at one node');
}
