import { create } from '@bufbuild/protobuf';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashOf, modelOf } from '../../electron/mining/checks/script.ts';
import { Ledger } from '../../electron/mining/coordinator/ledger.ts';
import { leaseSize, spinGlassOn } from '../../electron/mining/coordinator/work-source.ts';
import { drawModel, nonceOf, saltOf } from '../../electron/mining/rules/draw.ts';
import { energiesOf, energyOf } from '../../electron/mining/rules/energy.ts';
import { judgeProof, judgeReads } from '../../electron/mining/rules/target.ts';
import { LeaseDoneSchema, ResultSchema, type Result } from '../../electron/mining/wire/miner_pb.ts';
import { packSpins } from '../../electron/mining/wire/spins.ts';
import { randomGraph } from '../../electron/ising/generated.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

const TARGET = { maxEnergyMilli: 0n, minSolutions: 1, minDiversityMilli: 0, maxProofSolutions: 32 };

it('scores many reads at once as the definition scores each', () => {
  const values = fc.array(fc.oneof(fc.constantFrom(0, 1000, -1000, -(2 ** 31)), fc.integer()), { minLength: 1 });
  fc.assert(
    fc.property(fc.nat(80), fc.nat(70), values, fc.nat(), (nodes, count, table, seed) => {
      const random = new Random(seed);
      const { heads, tails } = randomGraph(nodes, 0.2, random);
      const some = (length: number, from: number[]) => Array.from({ length }, () => random.pick(from));
      const model = modelOf(some(nodes, table), some(heads.length, table), [...heads], [...tails]);
      const reads = Array.from({ length: count }, () => packSpins(some(nodes, [-1, 1])));
      expect(energiesOf(model, reads, table)).toEqual(reads.map((spins) => energyOf(model, spins)));
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('makes a proof of the lowest of many reads', () => {
  const reads = Array.from({ length: 40 }, (_, i) => ({ spins: Uint8Array.of(i), energy: BigInt(3 - i) }));
  expect(judgeProof(reads, 8, TARGET).outcome).toBe('TooManySolutions');
  expect(judgeReads(reads, 8, TARGET)).toMatchObject({ outcome: 'ok', best: -36n, qualifying: 32 });
});

it('sizes a lease to four seconds of work, within bounds', () => {
  const sizes = [leaseSize(0, 0), leaseSize(264, 0), leaseSize(264, 3), leaseSize(264, 500), leaseSize(264, 1e6)];
  expect(sizes).toEqual([4, 1056, 264, 2000, 2 ** 20]);
});

describe('the ledger', () => {
  const landscape = spinGlassOn(randomGraph(13, 0.5, new Random(1)));
  const id = Buffer.from('lease');
  const round = { blockHash: hashOf(1), account: hashOf(2), baseSalt: hashOf(3) };

  function honest(counter: bigint): Result {
    const salt = saltOf(round.baseSalt, counter);
    const nonce = nonceOf(round.blockHash, round.account, salt);
    const solutions = Array.from({ length: 40 }, (_, i) => {
      const spins = Uint8Array.of(5 * i, i % 32);
      return { spins, energyMilli: energyOf(drawModel(landscape, nonce), spins) };
    });
    return create(ResultSchema, { jobId: id, salt, nonce, solutions, meta: { reads: 40, sweeps: 9 } });
  }

  function opened(): Ledger {
    const ledger = new Ledger(landscape);
    ledger.issue({ id, generation: 1n, salts: { ...round, start: 10n, count: 2n, reported: new Set() } });
    return ledger;
  }

  it('counts a hit only strictly below the target, and a salt only once', () => {
    const ledger = opened();
    const lowest = (result: Result) => BigInt(Math.min(...result.solutions.map((read) => Number(read.energyMilli))));
    const hit = (result: Result, margin: bigint) =>
      ledger.result(result, { ...TARGET, maxEnergyMilli: lowest(result) + margin }).hit;
    expect([hit(honest(10n), 0n), hit(honest(11n), 1n)]).toEqual([false, true]);
    expect(() => hit(honest(11n), 1n)).toThrow('reported twice');
    expect(() => ledger.leaseDone(create(LeaseDoneSchema, { jobId: id, saltsDone: 3n }))).toThrow('3 salts');
    expect(ledger.counts).toMatchObject({ results: 2, hits: 1, salts: 0 });
  });

  it.each<[string, (result: Result) => unknown]>([
    ['was reported as', ({ solutions }) => (solutions[39]!.energyMilli -= 1n)],
    ['badly packed', ({ solutions }) => (solutions[3]!.spins[1]! |= 0x20)],
    ['badly packed', ({ solutions }) => (solutions[3]!.spins = new Uint8Array(3))],
    ['and claims 40', ({ solutions }) => solutions.pop()],
    ['wrong nonce', ({ nonce }) => (nonce[0]! ^= 1)],
    ['not in its lease', ({ salt }) => (salt[31]! ^= 1)],
    ['not in its lease', (result) => Object.assign(result, honest(12n))],
    ['not in its lease', (result) => Object.assign(result, honest(9n))],
    ['has 0 bytes', (result) => (result.salt = new Uint8Array())],
    ['is not open', (result) => (result.jobId = Uint8Array.of(1))],
  ])('discards a result: %s', (complaint, spoil) => {
    const [ledger, result] = [opened(), honest(10n)];
    spoil(result);
    expect(() => ledger.result(result, TARGET)).toThrow(complaint);
    expect(ledger.counts.results).toBe(0);
  });
});
