import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hashOf, plainJob } from '../../electron/mining/checks/script.ts';
import { GrpcStatus } from '../../electron/mining/wire/grpc.ts';
import { NO_ENERGY, Stalled, TooLarge } from '../../electron/mining/driver/driver.ts';
import { PATIENCE_MS } from '../../electron/mining/miner/session.ts';
import { decodeFromCoordinator, encodeToMiner, type ToMiner } from '../../electron/mining/wire/messages.ts';
import { ANSWER, PAIR, PING, TARGET, TOPOLOGY, WELCOME } from './support/session-rig.ts';
import { greetedSession, leaseJob, runningSession } from './support/session-rig.ts';

const REFUND = 'credits 1';
const SALT = { ...ANSWER, salt: hashOf(8), nonce: hashOf(9) };
const job = (name: string, generation = 2n) => plainJob(name, PAIR, {}, { generation });
const cancel = (maxGeneration: bigint): ToMiner => ({ case: 'cancel', value: { maxGeneration } });
const shutdown = (graceMs: number): ToMiner => ({ case: 'shutdown', value: { graceMs } });

describe('the greeting', () => {
  it('names a plain host, keeps the token out of the headers, and gives the real width', async () => {
    const { script } = await greetedSession();
    expect(script.peer.headers[':authority']).toBe('localhost');
    expect(JSON.stringify(script.peer.headers)).not.toContain('test-token');
    expect(script.all('hello')[0]!.capabilities!.streamWidth).toBe(5);
  });

  it('grants a credit for each place and a quarter more, once, and passes the screen settings on', async () => {
    const { exchange, driver } = await greetedSession();
    const configure = (backendToml: string): ToMiner => ({ case: 'configure', value: { backendToml } });
    expect(await exchange(WELCOME, configure('[screen]\nprobe_sweeps = 9'))).toEqual(['ready', 'credits 7']);
    expect(await exchange(configure('screen.enabled = false'))).toEqual(['ready']);
    expect(driver.told.at(-1)).toEqual({ probeSweeps: 9, enabled: false });
  });

  it('fails on any other known message, and skips an unknown one', async () => {
    const { script, ending, logged } = await greetedSession();
    script.peer.send(Uint8Array.of(0x7a, 0));
    script.send(PING);
    expect(await ending()).toEqual(['fatal 64', 64]);
    expect(logged).toEqual(['A damaged or unknown message was skipped.']);
  });

  it.each([
    [GrpcStatus.unauthenticated, 77],
    [GrpcStatus.permissionDenied, 77],
    [GrpcStatus.internal, 70],
  ])('turns gRPC status %i into exit code %i, before and after the welcome', async (status, code) => {
    for (const { script, exitCode } of [await greetedSession(), await runningSession()]) {
      script.peer.hangUp(status);
      expect(await exitCode).toBe(code);
    }
  });

  it('exits with 70 when a ping goes unanswered', async () => {
    using timers = vi.spyOn(globalThis, 'setInterval');
    const { exchange, exitCode } = await runningSession();
    const [tick] = timers.mock.calls.find(([, period]) => period === 20_000)!;
    for (let ping = 0; ping < 3; ping++) {
      tick();
      expect(await exchange()).toEqual([]);
    }
    tick();
    tick();
    expect(await exitCode).toBe(70);
  });

  it('exits with 70 when the coordinator dies', async () => {
    const { script, exitCode } = await runningSession();
    script[Symbol.dispose]();
    expect(await exitCode).toBe(70);
  });
});

describe('work', () => {
  it('is answered, counted and refunded', async () => {
    const { exchange, driver, script, session } = await runningSession();
    expect(await exchange(job('a'), leaseJob('l'))).toEqual([]);
    const [lease] = driver.leases;
    lease!.listener.screened(98, -2600n);
    await lease!.listener.solved(SALT);
    lease!.resolve(undefined);
    driver.samples[0]!.resolve(ANSWER);
    await script.settle();
    expect((await exchange()).sort()).toEqual([REFUND, REFUND, 'done l 99', 'result a', 'result l']);
    expect(script.all('leaseDone')[0]!.bestEnergyMilli).toBe(-2600n);
    expect(script.all('result')[0]).toMatchObject({ salt: SALT.salt, meta: { reads: 1, deviceAccessTimeUs: 7n } });
    expect(script.all('status').at(-1)!.jobsDone).toBe(100n);
    expect(session.tally.counts()).toEqual({ jobs: 2, salts: 99, hits: 2, target: -2000, best: -2600 });
  });

  it('is cancelled up to a watermark that never falls, except for paid orders', async () => {
    const { exchange, driver, script } = await runningSession();
    await exchange(job('paid', 0n), job('old'), leaseJob('l'), job('new', 3n));
    expect(await exchange(cancel(2n))).toEqual([REFUND, 'done l 0', REFUND]);
    expect(script.all('leaseDone')[0]!.bestEnergyMilli).toBe(NO_ENERGY);
    expect([...driver.samples, ...driver.leases].map(({ signal }) => signal.aborted)).toEqual([
      false,
      true,
      false,
      true,
    ]);

    const broken = plainJob('broken', PAIR, { scale: 0 });
    const late = await exchange(cancel(1n), job('stale'), leaseJob('late'), broken);
    expect(late).toEqual([REFUND, 'done late 0', REFUND, 'reject broken MALFORMED', REFUND]);
    expect(script.all('status').at(-1)!.abandonedGeneration).toBe(2n);
    expect([driver.samples.length, driver.leases.length]).toEqual([3, 1]);
  });

  it('withdraws results that were waiting to be written when the cancel came', async () => {
    const { exchange, driver, script } = await runningSession();
    await exchange(leaseJob('l'));
    const large = { ...SALT, reads: [{ spins: new Uint8Array(2 ** 20), energy: 0n }] };
    for (let salt = 0; salt < 100; salt++) void driver.leases[0]!.listener.solved(large);
    expect((await exchange(cancel(2n))).slice(-2)).toEqual(['done l 100', REFUND]);
    expect(script.all('result').length).toBeLessThan(100);
  });

  it('closes a lease at its deadline, but looks at that of a plain job only on arrival', async () => {
    const { exchange, script, driver } = await runningSession();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const soon = { deadlineMs: BigInt(Date.now() + 30) };
    const never = { deadlineMs: 2n ** 64n - 1n };
    await script.ask('leaseDone', plainJob('a', PAIR, {}, soon), leaseJob('far', never), leaseJob('l', soon));
    driver.samples[0]!.resolve(ANSWER);
    expect(await exchange()).toEqual(['done l 0', REFUND, 'result a', REFUND]);
  });

  it('is rejected and refunded after a stall, and the session goes on', async () => {
    const { exchange, driver } = await runningSession();
    await exchange(job('a'), job('huge'), leaseJob('untouched'), leaseJob('begun'));
    driver.leases[1]!.listener.screened(3, 0n);
    driver.samples[1]!.reject(new TooLarge());
    for (const call of [driver.samples[0]!, ...driver.leases]) call.reject(new Stalled());
    expect((await exchange(job('next'))).sort()).toEqual([
      ...Array(4).fill(REFUND),
      'done begun 3',
      'reject a OVERLOADED',
      'reject huge TOO_LARGE',
      'reject untouched OVERLOADED',
    ]);
    expect(driver.samples).toHaveLength(3);
  });

  it('ends in a fatal message, with no refund, when the device fails', async () => {
    const { exchange, driver, ending } = await runningSession();
    await exchange(job('a'), leaseJob('l'));
    for (const call of [...driver.samples, ...driver.leases]) call.reject(new Error('an illegal address'));
    expect(await ending()).toEqual(['reject a OVERLOADED', 'fatal 70 restart', 70]);
  });
});

describe('a shutdown', () => {
  it('closes leases, takes no more, and lets plain jobs finish', async () => {
    const { exchange, driver, ending } = await runningSession();
    const answers = await exchange(job('a'), leaseJob('l'), shutdown(600_000), job('late'));
    expect(answers).toEqual(['done l 0', REFUND, 'reject late SHUTTING_DOWN', REFUND]);
    driver.samples[0]!.resolve(ANSWER);
    expect(await ending()).toEqual(['result a', REFUND, 0]);
  });

  it('gives back what the grace did not finish', async () => {
    const { script, ending } = await runningSession();
    script.send(job('a'), shutdown(200));
    expect(await ending()).toEqual(['reject a SHUTTING_DOWN', REFUND, 0]);
  });

  it('can be asked for by a signal', async () => {
    const { exchange, interrupt, ending } = await runningSession();
    await exchange(leaseJob('l'));
    interrupt.abort();
    expect(await ending()).toEqual(['done l 0', REFUND, 0]);
  });
});

it('keeps its work through a short pause, hands it back in a long one, and asks for more on resuming', async () => {
  const { exchange, session, script, driver } = await runningSession();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  await exchange(job('a'), leaseJob('l'));
  await session.hold('released', 'It is stopped.');
  vi.advanceTimersByTime(PATIENCE_MS - 1);
  expect(await exchange()).toEqual([]);
  expect(script.all('status').at(-1)!.samplerStats).toMatchObject({ state: 'paused', reason: 'It is stopped.' });
  vi.advanceTimersByTime(1);
  expect(await exchange()).toEqual(['done l 0', REFUND, 'reject a OVERLOADED']);
  await session.hold('running', null);
  expect(await exchange(job('b'))).toEqual([REFUND]);
  vi.advanceTimersByTime(2 * PATIENCE_MS);
  expect(await exchange()).toEqual([]);
  expect(driver.told.slice(-2)).toEqual(['released', 'running']);
});

it('goes on reading while both sides have more to write than a socket holds', async () => {
  const { script, driver, exchange } = await runningSession();
  const padding = { h: new Uint8Array(2 ** 19), j: new Uint8Array(), graph: { case: undefined } };
  const large = { ...ANSWER, reads: [{ spins: new Uint8Array(2 ** 19), energy: 0n }] };
  driver.sample = async () => large;
  await script.settle(...Array.from({ length: 40 }, () => plainJob('a', PAIR, padding)));
  expect((await exchange()).filter((line) => line === 'result a')).toHaveLength(40);
});

it('survives damaged messages, and ends each job among them exactly once', async () => {
  const { script, driver, exchange } = await runningSession();
  const originals = [
    plainJob('inline', PAIR, { initialSpins: [Uint8Array.of(1)] }),
    plainJob('hashed', PAIR, { graph: { case: 'topologyHash', value: TOPOLOGY.hash } }),
    leaseJob('lease'),
    { case: 'topology', value: TOPOLOGY },
    { case: 'setTarget', value: TARGET },
    { case: 'configure', value: { backendToml: 'num_sweeps = 5\n[screen]\nenabled = true' } },
  ].map((message) => encodeToMiner(message as ToMiner));
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
  const numRuns = Number(process.env.FUZZ_RUNS ?? 3000);
  for (const [original, edits] of await fc.sample(fc.tuple(fc.constantFrom(...originals), damage), {
    seed: 1,
    numRuns,
  })) {
    const bytes = original.slice();
    for (const [at, value] of edits) bytes[at % bytes.length] = value;
    const kind = decodeFromCoordinator(bytes).case;
    if (kind === 'job') script.jobsSent++;
    if (kind !== 'shutdown') script.peer.send(bytes);
  }
  await script.ask('capabilities', { case: 'getCapabilities', value: {} });
  for (const call of driver.samples) call.resolve(ANSWER);
  for (const call of driver.leases) call.resolve(undefined);
  await script.settle();
  await exchange();
  expect(script.refunds).toBe(script.jobsSent);
  expect(new Set(script.all('reject').map(({ reason }) => reason)).size).toBeGreaterThan(4);
  expect(Math.min(driver.samples.length, driver.leases.length)).toBeGreaterThan(10);
});
