import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { UNIT, randomBatch, regularGraph } from '../../electron/ising/generated.ts';
import { Balance } from '../../electron/mining/driver/balance.ts';
import { NEVER, mineAll, quietDriver, smallLease } from '../../electron/mining/driver/checks/drivers.ts';
import { modelOfBatch } from '../../electron/mining/driver/checks/racks.ts';
import { DRIVER_SELF_TESTS } from '../../electron/mining/driver/checks/selftest.ts';
import { Cutoff } from '../../electron/mining/driver/cutoff.ts';
import { Stalled, TooLarge, type Model } from '../../electron/mining/driver/driver.ts';
import { TURN_MS } from '../../electron/mining/driver/leases.ts';
import * as recipe from '../../electron/mining/driver/recipe.ts';
import { StallWatch } from '../../electron/mining/driver/stall.ts';
import { surveyOf } from '../../electron/mining/driver/survey.ts';
import { drawModel, nonceOf, saltOf } from '../../electron/mining/rules/draw.ts';
import { energyOf } from '../../electron/mining/rules/energy.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';

const modelOf = (fields: number[], couplings: number[], edges: number[][]): Model => ({
  graph: {
    nodes: fields.length,
    heads: Uint32Array.from(edges, (edge) => edge[0]!),
    tails: Uint32Array.from(edges, (edge) => edge[1]!),
  },
  fields: Int32Array.from(fields),
  couplings: Int32Array.from(couplings),
});

const GLASS = modelOfBatch(randomBatch(regularGraph(300, 6, new Random(1)), UNIT, new Random(2)));
const SHORT = { reads: 3, sweeps: 200, sweepsPerBeta: 1, seed: 1n };
const ENDLESS = { ...SHORT, sweeps: 2 ** 32 - 1 };

describe('the self-tests of the driver', () => {
  for (const [name, test] of Object.entries(DRIVER_SELF_TESTS))
    itOnEachBackend(name, async (compute) => expect(await test(compute)).toBeTypeOf('string'));
});

describeWithShared('quip/data', 'the default range of betas', () => {
  it('equals the published cases', () => {
    const { cases } = JSON.parse(readFileSync(sharedPath('quip/data/beta_range.json'), 'utf8')) as {
      cases: { h_milli: number[]; j_milli: number[]; edges: number[][]; hot: number; cold: number }[];
    };
    expect(cases.length).toBeGreaterThan(0);
    for (const { h_milli, j_milli, edges, hot, cold } of cases) {
      const [first, last] = surveyOf(modelOf(h_milli, j_milli, edges)).betaRange;
      expect(Math.abs(first - hot) + Math.abs(last - cold)).toBeLessThan(1e-14);
    }
  });
});

it('expands salts as the libraries do', () => {
  const lease = { ...smallLease(1), fieldTable: Int32Array.of(-7, 0, 9), couplingTable: Int32Array.of(1, 2, 3, 4, 5) };
  const nonces = recipe.noncesOf(lease, lease.start, 50);
  for (const index of [0, 39, 40, 49]) {
    const nonce = nonceOf(lease.blockHash, lease.account, saltOf(lease.baseSalt, lease.start + BigInt(index)));
    const ours = nonces.slice(8 * index, 8 * index + 8);
    expect(new Uint8Array(ours.buffer)).toEqual(nonce);
    expect(recipe.drawModel(lease, ours)).toEqual(drawModel(lease, nonce));
  }
});

describe('a plain job', () => {
  it.each(['sa', 'gibbs', 'msa'] as const)('finds the ground state of odd models with %s', async (algorithm) => {
    await using driver = quietDriver(algorithm, CPU);
    const twice = [
      [0, 1],
      [1, 0],
    ];
    const cases: [Model, bigint][] = [
      [modelOf([], [], []), 0n],
      [modelOf([0, 0], [], []), 0n],
      [modelOf([250, -1], [], []), -251n],
      [modelOf([1000, 1000], [-500, 3500], twice), -3000n],
      [modelOf([2 ** 29 - 2, 0], [1, 0], twice), 1n - 2n ** 29n],
    ];
    for (const [model, lowest] of cases) {
      const { reads } = await driver.sample(model, { ...SHORT, reads: 33 }, NEVER);
      expect(reads.map(({ spins }) => energyOf(model, spins))).toEqual(reads.map(({ energy }) => energy));
      expect(reads.map(({ energy }) => energy)).toContain(lowest);
    }
  });

  it('is refused if it cannot be held exactly', async () => {
    await using driver = quietDriver('sa', CPU);
    await expect(driver.sample(modelOf([2 ** 30, 1], [], []), SHORT, NEVER)).rejects.toThrow(TooLarge);
  });

  it('seeds the first reads and starts the others at random', async () => {
    await using driver = quietDriver('msa', CPU);
    const ring = Array.from({ length: 800 }, (_, node) => [node, (node + 1) % 800]);
    const magnet = modelOf(new Array<number>(800).fill(0), new Array<number>(800).fill(-1000), ring);
    const starts = [new Uint8Array(100), new Uint8Array(100).fill(255)];
    const { reads } = await driver.sample(magnet, { ...SHORT, sweeps: 5, starts, startBeta: 10 }, NEVER);
    expect(reads.slice(0, 2).map(({ spins }) => spins)).toEqual(starts);
    expect(reads[2]!.energy).toBeGreaterThan(-780_000n);
  });

  it('gives its slot to the next when it is cancelled', async () => {
    await using driver = quietDriver('msa', CPU);
    const round = new AbortController();
    const old = Array.from({ length: driver.width }, () => driver.sample(GLASS, ENDLESS, round.signal));
    const next = driver.sample(GLASS, SHORT, NEVER);
    await expect.poll(() => driver.counts().updates, { timeout: 60_000 }).toBeGreaterThan(0);
    round.abort(new Error('new round'));
    await expect(Promise.all(old)).rejects.toThrow('new round');
    expect((await next).reads).toHaveLength(3);
  });

  it('makes no progress while it is paused', async () => {
    await using driver = quietDriver('msa', CPU);
    const ended = driver.sample(GLASS, ENDLESS, NEVER).catch(() => undefined);
    await expect.poll(() => driver.counts().updates, { timeout: 60_000 }).toBeGreaterThan(0);
    await driver.hold('paused');
    const before = driver.counts();
    await delay(300);
    expect(driver.counts()).toMatchObject({ updates: before.updates, deviceBytes: before.deviceBytes, open: 1 });
    expect(driver.counts().seconds.throttle).toBeGreaterThan(before.seconds.throttle);
    await driver[Symbol.asyncDispose]();
    await ended;
  });
});

it('frees the device once the pipeline is empty', async () => {
  await using driver = quietDriver('msa', CPU);
  await driver.sample(GLASS, SHORT, NEVER);
  expect(driver.counts().deviceBytes).toBeGreaterThan(0);
  await expect.poll(() => driver.counts().deviceBytes, { timeout: 60_000 }).toBe(0);
  expect((await driver.sample(GLASS, SHORT, NEVER)).reads).toHaveLength(3);
});

it.each([true, false])('serves a lease that comes behind an endless one (same graph: %s)', async (isSame) => {
  const now = performance.now.bind(performance);
  using _hurried = vi.spyOn(performance, 'now').mockImplementation(() => (now() * TURN_MS) / 200);
  await using driver = quietDriver('msa', CPU);
  const round = new AbortController();
  const short = smallLease(5);
  const endless = mineAll(
    driver,
    { ...(isSame ? short : smallLease(1)), start: 0n, count: 2n ** 64n - 2n },
    round.signal,
  );
  const { solved, screened } = await mineAll(driver, short);
  expect(solved.length + screened).toBe(5);
  round.abort(new Error('new round'));
  await expect(endless).rejects.toThrow('new round');
});

describe('a stall', () => {
  it('rejects all that is held, and the driver goes on', async () => {
    const warnings: string[] = [];
    await using driver = quietDriver('msa', CPU, { stall: { floorSeconds: 2 }, log: (_, line) => warnings.push(line) });
    const held = [
      driver.sample(GLASS, ENDLESS, NEVER),
      mineAll(driver, { ...smallLease(9), ...ENDLESS, fieldTable: Int32Array.of(1) }),
    ];
    await Promise.all(held.map((work) => expect(work).rejects.toThrow(Stalled)));
    expect(warnings).toEqual([expect.stringMatching(/^No slot completed in/)]);
    expect((await driver.sample(GLASS, SHORT, NEVER)).reads).toHaveLength(3);
  });

  it.each([
    [{}, 1000, 0, 600],
    [{}, 8_388_608, 0, 3355.4432],
    [{ secondsPerSweep: 1 }, 1000, 0, 1000],
    [{ floorSeconds: 5 }, 8_388_608, 0, 5],
    [{ floorSeconds: 5 }, 1000, 3, 12],
  ])('with %o, %d sweeps and a gap of %d s comes after %d s', (options, sweeps, gap, cutoff) => {
    const watch = new StallWatch(options);
    watch.overdue(gap, sweeps);
    watch.completed();
    expect(watch.overdue(cutoff - 0.001, sweeps)).toBeUndefined();
    expect(watch.overdue(0.002, sweeps)).toBeCloseTo(cutoff, 2);
  });
});

describe('screening', () => {
  it('lets through every salt that meets the target, with the read that met it', async () => {
    await using driver = quietDriver('msa', CPU);
    const target = -262_000n;
    driver.setTarget(target);
    driver.setScreen({ keepDenominator: 100_000, auditDenominator: 0, probeSweeps: 200 });
    // A full solve of one sweep never gets that low by itself.
    const { solved, screened, lowestScreened } = await mineAll(driver, { ...smallLease(640), sweeps: 1 });
    const hits = solved.filter(({ reads }) => reads.some(({ energy }) => energy < target));
    expect(hits.length).toBeGreaterThan(10);
    expect(screened).toBeGreaterThan(10);
    expect(lowestScreened).toBe(target);
  });

  it('audits the given share of what it drops', async () => {
    await using driver = quietDriver('msa', CPU);
    driver.setScreen({ keepDenominator: 1000, auditDenominator: 4, probeSweeps: 8 });
    const { solved } = await mineAll(driver, { ...smallLease(1600), sweeps: 8 });
    const { seen, kept, audited } = driver.counts().funnel[0]!;
    expect([seen, kept + audited]).toEqual([1600, solved.length]);
    expect(Math.abs(audited - 400)).toBeLessThan(110);
  });

  it('has several stages of its own, and none for a model that a probe cannot take', async () => {
    await using driver = quietDriver('msa', CPU);
    const { solved, screened } = await mineAll(driver, { ...smallLease(4000), reads: 128, sweeps: 20_000 });
    const { funnel } = driver.counts();
    expect(funnel.length).toBeGreaterThan(1);
    expect(funnel.slice(1).map(({ seen }) => seen)).toEqual(funnel.slice(0, -1).map(({ kept }) => kept));
    expect(solved.length + screened).toBe(4000);

    const weighted = await mineAll(driver, { ...smallLease(5), couplingTable: Int32Array.of(-1000, 500) });
    expect([weighted.solved.length, driver.counts().funnel]).toEqual([5, []]);
  });

  it.each([3, 5000])('keeps its share of scores that take %d values', (values) => {
    const [cutoff, random] = [new Cutoff(1 / 16), new Random(values)];
    const kept = Array.from({ length: 64_000 }, () => random.between(1, values)).filter((score) => {
      cutoff.observe(score);
      return cutoff.keeps(score, random.next());
    });
    expect(Math.abs(kept.length - 4000)).toBeLessThan(25);
    expect(kept.filter((score) => score <= Math.ceil(values / 16)).length).toBeGreaterThan(3750);
  });

  it('solves more when finalists hit, screens more when they miss, and holds still in between', () => {
    const balance = new Balance();
    const after = (finalists: number, hitsInTwenty: number): number => {
      for (let n = 0; n < finalists; n++) balance.record(n % 20 < hitsInTwenty);
      return balance.value;
    };
    expect(after(256, 18)).toBeLessThan(2.2);
    expect(after(1024, 20)).toBeCloseTo(4);
    expect(after(1024, 19)).toBeCloseTo(4);
    expect(after(1024, 0)).toBeCloseTo(1 / 9);
  });
});

it('throws on wrong arguments to a rack', async () => {
  const options = { backend: 'cpu', device: 0, slots: 1 } as const;
  const kind = { method: 'msa', precision: 'binary', bound: 31, unit: true } as const;
  const order = { ...ENDLESS, firstWord: 0, hot: 1, cold: 2, schedule: 'linear', swept: 0 } as const;
  const { graph, fields, couplings } = GLASS;
  expect(() => new (addon().MiningRack)({ ...graph, nodes: 2 }, { ...options, ...kind })).toThrow(/join two/);
  const rack = new (addon().MiningRack)(graph, { ...options, ...kind });
  expect(() => rack.loadModel(1, order, fields, couplings)).toThrow(/slot/);
  expect(() => rack.loadModel(0, order, couplings, couplings)).toThrow(/graph/);
  expect(() => rack.loadModel(0, order, fields.with(0, 99), couplings)).toThrow(/too large/);
  expect(() => rack.loadModel(0, { ...order, sweepsPerBeta: 0 }, fields, couplings)).toThrow(/no sweeps/);
  expect(() => rack.loadProbe(0, order, new Uint32Array(7), Int32Array.of(1))).toThrow(/nonces/);
  expect(() => rack.readSpins(0, new Uint32Array(3))).toThrow(/four words/);
  rack.loadModel(0, order, fields, couplings);
  const advance = rack.advance(1_000_000);
  expect(() => rack.clear(0)).toThrow(/advancing/);
  rack.interrupt();
  rack.close();
  await advance;
  expect(() => rack.clear(0)).toThrow(/closed/);
});
