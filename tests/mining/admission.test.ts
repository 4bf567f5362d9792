import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { describe, expect, it } from 'vitest';
import type { MinerAlgorithm } from '../../electron/api/mining.ts';
import { hashOf, modelOf, plainJob, type ProblemChanges } from '../../electron/mining/checks/script.ts';
import { DRIVER_LIMITS } from '../../electron/mining/driver/limits.ts';
import { Admission, Rejection } from '../../electron/mining/miner/admission.ts';
import { cacheTopology } from '../../electron/mining/miner/topology.ts';
import { decodeCoefficients } from '../../electron/mining/wire/coefficients.ts';
import { bytesOf } from '../../electron/mining/wire/messages.ts';
import * as wire from '../../electron/mining/wire/miner_pb.ts';
import { GENERATOR, PAIR, TARGET, TOPOLOGY } from './support/session-rig.ts';

type JobInit = MessageInitShape<typeof wire.JobSchema>;
interface Setting {
  algorithm?: MinerAlgorithm;
  topology?: object | null;
  target?: object | null;
}

function admissionIn({ algorithm = 'sa', topology = {}, target = {} }: Setting = {}) {
  const admission = new Admission({ algorithm, backend: 'cpu', maxNodes: 3 }, 4);
  if (topology) admission.topology = cacheTopology(create(wire.TopologySchema, { ...TOPOLOGY, ...topology }));
  if (target) admission.target = create(wire.SetTargetSchema, { ...TARGET, ...target });
  return (job: JobInit) => admission.admit(create(wire.JobSchema, job));
}

function reasonFor(job: JobInit, setting?: Setting): string {
  try {
    admissionIn(setting)(job);
    return 'accepted';
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return wire.RejectReasonSchema.value[error.reason]!.name;
  }
}

const plain = (problem: ProblemChanges = {}, model = PAIR) => plainJob('a', model, problem).value as JobInit;
const lease = (changes: object = {}) => ({ kind: 3, generator: { ...GENERATOR, ...changes } }) as JobInit;
const inline = (u: number[], v: number[]) => ({ graph: { case: 'edges', value: { u, v } } }) as const;
const hashed = (byte: number) => ({ graph: { case: 'topologyHash', value: hashOf(byte) } }) as const;
const [STRAY_BIT, FOUR] = [[Uint8Array.of(4)], modelOf([0, 0, 0, 0], [], [], [])];
const { maxReads, maxLocalFieldMilli } = DRIVER_LIMITS;

// Most of these have a second fault, whose check comes later.
it.each<[string, JobInit, string, Setting?]>([
  ['an unknown kind, overdue', { kind: 4 as wire.JobKind, deadlineMs: 1n }, 'UNSUPPORTED_KIND'],
  ['no kind', {}, 'UNSUPPORTED_KIND'],
  ['a past deadline and no problem', { kind: 1, deadlineMs: 1n }, 'EXPIRED'],
  ['no problem', { kind: 1 }, 'MALFORMED'],
  ['no encoding and no topology', plain({ encoding: 0, ...hashed(1) }), 'MALFORMED', { topology: null }],
  ['unequal ends', plain(inline([0], [1, 0])), 'MALFORMED'],
  ['no topology', plain(hashed(1)), 'TOPOLOGY_MISSING', { topology: null }],
  ['another hash than a faulty topology', plain(hashed(2)), 'TOPOLOGY_MISMATCH', { topology: { nodes: [3, 3] } }],
  ['a topology that repeats an id', plain(hashed(1)), 'MALFORMED', { topology: { nodes: [3, 7, 3] } }],
  ['a topology with a stray end', plain(hashed(1)), 'MALFORMED', { topology: { nodes: [3, 8] } }],
  ['more fields than nodes', plain({ ...hashed(1), j: bytesOf(PAIR.couplings) }, FOUR), 'MALFORMED'],
  ['a coupling and no graph', plain({ graph: { case: undefined } }), 'MALFORMED'],
  ['fields alone', plain({ graph: { case: undefined }, j: new Uint8Array() }), 'accepted'],
  ['an end outside the fields', plain(inline([0], [2])), 'MALFORMED'],
  ['a loop, and too many nodes', plain({}, modelOf([0, 0, 0, 0], [1], [1], [1])), 'MALFORMED'],
  ['too many nodes, and a bad start', plain({ initialSpins: [new Uint8Array()] }, FOUR), 'TOO_LARGE'],
  ['a field at the limit', plain({}, modelOf([2 - maxLocalFieldMilli, 0], [1, -1], [0, 1], [1, 0])), 'accepted'],
  ['a field over it', plain({}, modelOf([1 - maxLocalFieldMilli, 0], [1, -1], [0, 1], [1, 0])), 'TOO_LARGE'],
  ['a stray bit, and too many reads', plain({ initialSpins: STRAY_BIT, numReads: maxReads + 1 }), 'MALFORMED'],
  ['a start and a whole reversal', plain({ initialSpins: [Uint8Array.of(1)], reversalSMilli: 1000 }), 'MALFORMED'],
  ['a whole reversal alone', plain({ reversalSMilli: 1000 }), 'accepted'],
  ['too many reads', plain({ numReads: maxReads + 1 }), 'TOO_LARGE'],
  ['sweeps that overflow when doubled', plain({ numSweeps: 2 ** 31 }), 'TOO_LARGE', { algorithm: 'gibbs' }],
  ['an overdue lease and no topology', { ...lease(), deadlineMs: 1n }, 'EXPIRED', { topology: null }],
  ['a lease and neither topology nor target', lease(), 'TOPOLOGY_MISSING', { topology: null, target: null }],
  ['an empty lease and no target', { kind: 3 }, 'TARGET_MISSING', { target: null }],
  ['a lease and no room in a proof', lease(), 'TARGET_MISSING', { target: { maxProofSolutions: 0 } }],
  ['a later generator, and another hash', lease({ algorithm: 2, topologyHash: hashOf(2) }), 'MALFORMED'],
  ['a short account', lease({ minerAccount: new Uint8Array(31) }), 'MALFORMED'],
  ['no salts', lease({ saltCount: 0n }), 'MALFORMED'],
  ['the last salts', lease({ saltStart: 2n ** 64n - 101n }), 'accepted'],
  ['one salt more', lease({ saltStart: 2n ** 64n - 100n }), 'MALFORMED'],
  ['a lease of another hash', lease({ topologyHash: hashOf(2) }), 'TOPOLOGY_MISMATCH', { topology: { nodes: [] } }],
  ['no table of fields', lease(), 'MALFORMED', { topology: { allowedHMilli: [] } }],
  ['no table of couplings', lease(), 'MALFORMED', { topology: { allowedJMilli: [] } }],
  ['no such table, and no edges', lease(), 'accepted', { topology: { allowedJMilli: [], edges: undefined } }],
  ['a lease of too many nodes', lease(), 'TOO_LARGE', { topology: { nodes: [7, 3, 1, 2] } }],
  ['a lease of too many reads', lease(), 'TOO_LARGE', { target: { numReads: maxReads + 1 } }],
])('answers a job with %s', (_, job, reason, setting) => {
  expect(reasonFor(job, setting)).toBe(reason);
});

describe('an accepted job', () => {
  const annealOf = (problem: ProblemChanges, setting?: Setting) => {
    const order = admissionIn(setting)(plain({ numReads: 0, ...problem }));
    return 'anneal' in order ? order.anneal : expect.unreachable();
  };

  it.each<[string, ProblemChanges, Setting, number, number]>([
    ['its own', { numReads: 3, numSweeps: 5 }, { target: { numReads: 7, numSweeps: 9 } }, 3, 5],
    ['the target’s, each by itself', { numReads: 3 }, { target: { numReads: 7, numSweeps: 9 } }, 3, 9],
    ['those of a hard target', {}, {}, 256, 2048],
    ['those of an easy target', {}, { target: { maxEnergyMilli: 0n } }, 64, 256],
    ['those of msa', {}, { algorithm: 'msa' }, 128, 29_568],
    ['the last resort, doubled for Gibbs', {}, { algorithm: 'gibbs', target: null }, 1, 128],
  ])('takes as its reads and sweeps %s', (_, problem, setting, reads, sweeps) => {
    expect(annealOf(problem, setting)).toMatchObject({ reads, sweeps, sweepsPerBeta: 4 });
  });

  it('has a fresh seed, and no more starts than reads', () => {
    const initialSpins = [Uint8Array.of(1), Uint8Array.of(2)];
    const warm = annealOf({ initialSpins, numReads: 1, startBetaMilli: 2500 });
    expect(warm).toMatchObject({ starts: [Uint8Array.of(1)], startBeta: 2.5 });
    const cold = annealOf({ startBetaMilli: 2500 });
    expect([cold.startBeta, cold.seed === warm.seed]).toEqual([undefined, false]);
  });

  it('shares its graph with the job before, if their edges are the same', () => {
    const admit = admissionIn();
    const graphs = [plain(), plain(), plain(inline([1], [0]))]
      .map(admit)
      .map((one) => 'model' in one && one.model.graph);
    expect([graphs[0] === graphs[1], graphs[1] === graphs[2]]).toEqual([true, false]);
  });

  it('has the ids of a topology turned into positions, in the order received', () => {
    expect(admissionIn()(lease())).toMatchObject({ lease: { graph: modelOf([0, 0], [], [1], [0]).graph } });
  });

  it('must have an answer that fits in a message', () => {
    const admission = new Admission({ algorithm: 'sa', backend: 'cpu' }, 1);
    const wide = (numReads: number) => () =>
      admission.admit(
        create(wire.JobSchema, plain({ numReads, h: new Uint8Array(2 ** 19), encoding: 3 }, modelOf([], [], [], []))),
      );
    expect(wide(63)).not.toThrow();
    expect(wide(64)).toThrow('4 MiB');
  });
});

const { I32, I16, I8, F16, F32, F64 } = wire.CoefficientEncoding;

it.each<[wire.CoefficientEncoding, number, ArrayBufferView, number[]?]>([
  [I32, 1000, Int32Array.of(-(2 ** 31), 1), [-(2 ** 31), 1]],
  [I32, 1, Int32Array.of(2_147_483), [2_147_483_000]],
  [I32, 1, Int32Array.of(2_147_484)],
  [I32, 0, Int32Array.of(1)],
  [I32, 1000, new Uint8Array(5)],
  [I16, 8, Int16Array.of(-1, 300), [-125, 37_500]],
  [I16, 3, Int16Array.of(1)],
  [I8, 1, Int8Array.of(-128, 1), [-128_000, 1000]],
  [F16, 0, Uint16Array.of(0xbe00, 0x3000, 0x8000), [-1500, 125, 0]],
  [F16, 0, Uint16Array.of(0x7c00)],
  [F32, 0, Float32Array.of(-0.25), [-250]],
  [F32, 0, Float32Array.of(0.1)],
  [F32, 1, Float32Array.of(1)],
  [F64, 0, Float64Array.of(0.1, -536_870.91), [100, -536_870_910]],
  [F64, 0, Float64Array.of(0.0005)],
  [F64, 0, Float64Array.of(NaN)],
  [F64, 0, Float64Array.of(2_147_483.648)],
  [7 as wire.CoefficientEncoding, 1, new Uint8Array()],
])('decodes encoding %i at scale %i from %o as %o', (encoding, scale, elements, expected) => {
  const misaligned = Buffer.concat([Uint8Array.of(0), bytesOf(elements)]).subarray(1);
  expect(decodeCoefficients(misaligned, encoding, scale)).toEqual(expected && Int32Array.from(expected));
});
