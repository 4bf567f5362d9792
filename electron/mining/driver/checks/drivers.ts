/** A whole driver, through what a miner asks of it. */
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { ComputeOptions } from '../../../api/devices.ts';
import type { MinerAlgorithm } from '../../../api/mining.ts';
import { INT8, UNIT, randomBatch, randomGraph, regularGraph } from '../../../ising/generated.ts';
import { Random } from '../../../workbook/numeric/random.ts';
import { spinGlassOn } from '../../coordinator/work-source.ts';
import { drawModel, nonceOf } from '../../rules/draw.ts';
import { energyOf } from '../../rules/energy.ts';
import { NO_ENERGY, type Driver, type DriverOptions, type Lease, type SolvedSalt } from '../driver.ts';
import { openDriver } from '../open.ts';
import { modelOfBatch } from './racks.ts';

export const NEVER = new AbortController().signal;

export const quietDriver = (
  algorithm: MinerAlgorithm,
  compute: ComputeOptions,
  more?: Partial<DriverOptions>,
): Driver => openDriver({ algorithm, compute, scoreThreads: 2, stall: {}, log: () => undefined, ...more });

export const smallLease = (count: number): Lease => ({
  ...spinGlassOn(regularGraph(150, 6, new Random(2))),
  blockHash: new Uint8Array(32).fill(1),
  account: new Uint8Array(32).fill(2),
  baseSalt: new Uint8Array(32).fill(3),
  // The counter carries into its high word.
  start: 2n ** 32n - 40n,
  count: BigInt(count),
  reads: 32,
  sweeps: 400,
  sweepsPerBeta: 1,
});

export interface Mined {
  readonly solved: SolvedSalt[];
  screened: number;
  lowestScreened: bigint;
}

export async function mineAll(driver: Driver, lease: Lease, signal = NEVER): Promise<Mined> {
  const mined: Mined = { solved: [], screened: 0, lowestScreened: NO_ENERGY };
  const screened = (salts: number, lowest: bigint): void => {
    mined.screened += salts;
    if (lowest < mined.lowestScreened) mined.lowestScreened = lowest;
  };
  await driver.mine(lease, { screened, solved: (salt) => Promise.resolve(void mined.solved.push(salt)) }, signal);
  return mined;
}

const meanLowest = ({ solved }: Mined): number =>
  solved.reduce((sum, { reads }) => sum + Math.min(...reads.map(({ energy }) => Number(energy))), 0) / solved.length;

export async function checkScreening(compute: ComputeOptions): Promise<string> {
  await using driver = quietDriver('msa', compute);
  driver.setScreen({ enabled: false });
  const direct = await mineAll(driver, smallLease(64));
  assert.deepEqual([direct.solved.length, direct.screened], [64, 0], 'Direct mode solves every salt.');

  driver.setScreen({ keepDenominator: 50, probeSweeps: 64, auditDenominator: 0 });
  const lease = smallLease(3000);
  const mined = await mineAll(driver, lease);
  const salts = new Set(mined.solved.map(({ salt }) => Buffer.from(salt).toString('hex')));
  assert.equal(salts.size + mined.screened, 3000, 'Each salt is screened or solved, once.');
  for (const { salt, nonce, reads } of mined.solved) {
    assert.deepEqual(nonce, nonceOf(lease.blockHash, lease.account, salt));
    const model = drawModel(lease, nonce);
    assert.equal(reads.length, lease.reads);
    for (const { spins, energy } of reads) assert.equal(energy, energyOf(model, spins));
  }
  // The lowest energy of a salt here has a deviation of about 4,000.
  const gain = meanLowest(direct) - meanLowest(mined);
  assert.ok(gain > 3000, `The kept salts are only ${gain} lower than any.`);
  return `kept ${salts.size} of 3,000 salts, which are ${Math.round(gain)} milli lower than any`;
}

export async function checkRelease(compute: ComputeOptions): Promise<string> {
  const random = new Random(3);
  const models = [
    randomBatch(regularGraph(500, 8, random), UNIT, random),
    randomBatch(randomGraph(160, 0.9, random), INT8, random),
  ].map(modelOfBatch);
  await using driver = quietDriver('msa', compute);
  const sweeps = driver.backend === 'cuda' ? 20_000 : 3000;
  let releases = 0;
  for (const model of models) {
    const anneal = { reads: 130, sweeps, sweepsPerBeta: 1, seed: 2n ** 63n + 5n };
    const undisturbed = await driver.sample(model, anneal, NEVER);
    const { updates } = driver.counts();
    const disturbed = driver.sample(model, anneal, NEVER);
    while (driver.counts().updates === updates) await delay(1);
    await driver.hold('released');
    releases += driver.counts().open;
    assert.equal(driver.counts().deviceBytes, 0, 'A release frees all memory.');
    await driver.hold('running');
    assert.deepEqual((await disturbed).reads, undisturbed.reads, 'A release changes no read.');
    for (const { spins, energy } of undisturbed.reads.slice(-3)) assert.equal(energy, energyOf(model, spins));
  }
  assert.ok(releases > 0, 'Every anneal was over before its release.');
  return 'a rack and a large anneal give the same reads across a release';
}
