/** The scripted conversation by which the network grades a miner, and its three scripts of failure. */
import { claimSalt, verifiedReads } from '../coordinator/verification.ts';
import type { MinerProcess } from '../coordinator/miner-process.ts';
import { NO_ENERGY, type Model, type Read } from '../driver/driver.ts';
import { drawModel, type Landscape } from '../rules/draw.ts';
import { energyOf } from '../rules/energy.ts';
import { judgeProof } from '../rules/target.ts';
import type { ToMiner } from '../wire/messages.ts';
import { GeneratorAlgorithm, JobKind, RejectReason, type Result } from '../wire/miner_pb.ts';
import { packSpins } from '../wire/spins.ts';
import { expectEqual, expectExit, type Case } from './candidate.ts';
import { Script, TOKEN, hashOf, modelOf, nameOf, plainJob } from './script.ts';

/** The network's driver waits 10 s. A busy machine must not fail a miner that is right. */
const PATIENCE_MS = 60_000;

const PAIR = modelOf([1000, -1000], [500], [0], [1]);
const SPARSE = modelOf([1000, -1000, 250], [500, -750], [0, 1], [1, 2]);
const TERNARY = [-1000, 0, 1000];

const RING_NODES = 4096;
const around = Array.from({ length: RING_NODES }, (_, node) => node);
const following = around.map((node) => (node + 1) % RING_NODES);
const planted = around.map((node) => (Math.imul(node, 2654435761) & 0x80 ? 1 : -1));
const plantedCouplings = around.map((node) => -1000 * planted[node]! * planted[following[node]!]!);
const RING = modelOf(Array<number>(RING_NODES).fill(0), plantedCouplings, around, following);

const CUBE = { u: [0, 1, 2, 3, 4, 5, 6, 0, 0, 1, 2, 3], v: [1, 2, 3, 4, 5, 6, 7, 7, 4, 5, 6, 7] };
const LEASED: Landscape = {
  graph: { nodes: 8, heads: Uint32Array.from(CUBE.u), tails: Uint32Array.from(CUBE.v) },
  fieldTable: Int32Array.from(TERNARY),
  couplingTable: Int32Array.of(-1000, 1000),
};

/** A result for `job-cancel` is tolerated, and the others are required. */
const SOLVED = new Map([
  ...['job-1', 'job-2', 'job-hash', 'job-seeded', 'job-cancel'].map((name) => [name, PAIR] as const),
  ['job-warm-proof', RING],
  ['job-sparse', SPARSE],
]);

const REJECTED = {
  'job-bad-seed': RejectReason.MALFORMED,
  'job-bad-h': RejectReason.MALFORMED,
  'job-bad-j': RejectReason.MALFORMED,
  'job-gate': RejectReason.UNSUPPORTED_KIND,
  'job-old': RejectReason.EXPIRED,
};

const welcome = (protocolVersion: number): ToMiner => ({ case: 'welcome', value: { protocolVersion } });
const cancel = (maxGeneration: bigint): ToMiner => ({ case: 'cancel', value: { maxGeneration } });
const byHash = (byte: number) => ({ graph: { case: 'topologyHash', value: hashOf(byte) } }) as const;

const rescored = (result: Result, model: Model): Read[] =>
  verifiedReads(result, model.graph.nodes, (reads) => reads.map((spins) => energyOf(model, spins)));

async function open(script: Script): Promise<void> {
  const configure = { queueDepth: 3, idleTimeoutS: 300, heartbeatS: 15, reconnectWindowS: 60 };
  const topology = { hash: hashOf(0x11), nodes: [0, 1], edges: { u: [0], v: [1] }, allowedHMilli: TERNARY };
  await script.ask(
    'jobRequest',
    welcome(2),
    { case: 'configure', value: { ...configure, backendToml: 'num_sweeps = 512\n' } },
    { case: 'topology', value: topology },
  );
  expectEqual(
    'the opening',
    script.heard.map((message) => message.case),
    ['hello', 'ready', 'jobRequest'],
  );

  const mayDiffer = { features: [], streamWidth: 0 };
  const capabilities = await script.ask('capabilities', { case: 'getCapabilities', value: {} });
  const first = script.all('hello')[0]?.capabilities;
  expectEqual('the capabilities', { ...capabilities, ...mayDiffer }, { ...first, ...mayDiffer });
  await script.ask('status', { case: 'ping', value: {} });
  await script.ask('status', cancel(1n));
}

async function sendPlainJobs(script: Script): Promise<void> {
  await script.settle(
    plainJob('job-1', PAIR),
    plainJob('job-2', PAIR),
    plainJob('job-hash', PAIR, byHash(0x11)),
    plainJob('job-seeded', PAIR, { initialSpins: [Uint8Array.of(0x02)] }),
  );
  await script.settle(
    plainJob('job-warm-proof', RING, {
      initialSpins: [packSpins(planted)],
      startBetaMilli: 10_000,
      reversalSMilli: 900,
    }),
    plainJob('job-bad-seed', PAIR, { initialSpins: [Uint8Array.of(0x02, 0)] }),
  );
  await script.settle(
    { case: 'topology', value: { hash: hashOf(0x22), nodes: [0, 12, 2400], edges: { u: [0, 12], v: [12, 2400] } } },
    plainJob('job-sparse', SPARSE, byHash(0x22)),
  );
  await script.settle(
    plainJob('job-bad-h', PAIR, { h: Uint8Array.of(1, 2, 3) }),
    plainJob('job-bad-j', PAIR, { j: Uint8Array.of(1, 2, 3) }),
    plainJob('job-gate', PAIR, {}, { kind: JobKind.GATE_CIRCUIT }),
    plainJob('job-old', PAIR, {}, { deadlineMs: BigInt(Date.now() - 60_000) }),
  );
  const status = await script.ask('status', plainJob('job-cancel', PAIR, {}, { generation: 3n }), cancel(3n));
  expectEqual('the watermark', status.abandonedGeneration, 3n);
  await script.settle();

  const before = script.heard.length;
  await script.settle(plainJob('job-stale', PAIR, {}, { generation: 3n }));
  expectEqual(
    'the answer to a stale job',
    script.heard.slice(before).map((message) => message.case),
    ['jobRequest'],
  );
}

async function sendLease(script: Script): Promise<void> {
  const hash = hashOf(0x33);
  const tables = { allowedHMilli: TERNARY, allowedJMilli: [...LEASED.couplingTable] };
  const target = { maxEnergyMilli: NO_ENERGY, minSolutions: 1, minDiversityMilli: 0, maxProofSolutions: 32 };
  const lease = { blockHash: hashOf(0x11), account: hashOf(0x22), baseSalt: hashOf(0x44), start: 10n, count: 4n };
  const generator = {
    algorithm: GeneratorAlgorithm.BLAKE3_CHACHA8_V1,
    topologyHash: hash,
    lastProofBlockHash: lease.blockHash,
    minerAccount: lease.account,
    baseSalt: lease.baseSalt,
    saltStart: lease.start,
    saltCount: lease.count,
  };
  const before = script.heard.length;
  await script.settle(
    { case: 'topology', value: { hash, nodes: around.slice(0, 8), edges: CUBE, ...tables } },
    { case: 'setTarget', value: { ...target, numReads: 1, numSweeps: 512 } },
    {
      case: 'job',
      value: { jobId: Buffer.from('job-lease'), kind: JobKind.ISING_GENERATE, generation: 4n, generator },
    },
  );
  const answers = script.heard.slice(before).map((message) => message.case);
  expectEqual('the answers to a lease', answers, ['result', 'result', 'result', 'result', 'leaseDone', 'jobRequest']);
  const done = script.all('leaseDone').map((lease) => [nameOf(lease), lease.saltsDone]);
  expectEqual('the salts done', done, [['job-lease', 4n]]);

  const salts = { ...lease, reported: new Set<bigint>() };
  for (const result of script.all('result').slice(-4)) {
    claimSalt(result, salts);
    const reads = rescored(result, drawModel(LEASED, result.nonce));
    const verdict = [nameOf(result), reads.length, judgeProof(reads, LEASED.graph.nodes, target).outcome];
    expectEqual('a salt', verdict, ['job-lease', 1, 'ok']);
  }
}

function gradeWholeRun(script: Script, sweeps: number): void {
  const results = script.all('result').filter((result) => nameOf(result) !== 'job-lease');
  const required = (names: Iterable<string>): string[] => [...names].filter((name) => name !== 'job-cancel').sort();
  expectEqual('the jobs solved', required(results.map(nameOf)), required(SOLVED.keys()));
  for (const result of results) {
    const name = nameOf(result);
    const reads = rescored(result, SOLVED.get(name)!);
    expectEqual(`the reads and sweeps of ${name}`, [reads.length, result.meta?.sweeps], [1, sweeps]);
    if (name === 'job-warm-proof') expectEqual('the energy from a warm start', reads[0]?.energy, -4_096_000n);
  }
  const rejects = script.all('reject').map((reject) => [nameOf(reject), reject.reason]);
  expectEqual('the rejects', rejects, Object.entries(REJECTED));
  expectEqual(
    'the requests for no credits',
    script.all('jobRequest').filter(({ credits }) => credits === 0),
    [],
  );
  expectEqual('the refunds', script.refunds, script.jobsSent);
  expectEqual(
    'the empty envelopes',
    script.heard.filter((message) => message.case === undefined),
    [],
  );
}

const afterHello =
  (play: (script: Script, miner: MinerProcess, sweeps: number) => Promise<unknown>): Case =>
  async (candidate) => {
    using script = await Script.listen(PATIENCE_MS);
    await using miner = candidate.start(['--quip-coordinator', script.address, '--miner-id', 'mock-0']);
    const first = await Promise.race([script.until('a hello', () => script.heard[0]), miner.exited]);
    if ('code' in first) throw new Error(`it exited with ${first.code} before its hello: ${first.stderr.trim()}`);
    const hello = first.case === 'hello' ? first.value : undefined;
    const greeting = [hello?.minerId, hello?.sessionToken === TOKEN, hello?.capabilities?.protocolVersion];
    expectEqual('the id, the match of the token and the version in its hello', greeting, ['mock-0', true, 2]);
    await play(script, miner, candidate.algorithm === 'gibbs' ? 1024 : 512);
  };

export const CONVERSATIONS: Readonly<Record<string, Case>> = {
  conversation: afterHello(async (script, miner, sweeps) => {
    await open(script);
    await sendPlainJobs(script);
    await sendLease(script);
    script.send({ case: 'shutdown', value: { graceMs: 1000 } });
    await script.until('a half-close', () => script.closedCleanly);
    await expectExit(miner, 0);
    gradeWholeRun(script, sweeps);
  }),
  'wrong-version': afterHello(async (script, miner) => {
    const { exitCode } = await script.ask('fatal', welcome(1), plainJob('job-1', PAIR));
    await expectExit(miner, 64);
    expectEqual('the code in its last message, and its results', [exitCode, script.all('result')], [64, []]);
  }),
  'hang-up-after-hello': afterHello((script, miner) => {
    script.peer.hangUp();
    return expectExit(miner, 77);
  }),
  'hang-up-after-welcome': afterHello((script, miner) => {
    script.send(welcome(2));
    script.peer.hangUp();
    return expectExit(miner, 70);
  }),
};
