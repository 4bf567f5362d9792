/** The built miners, on the CPU, as an operator or a coordinator meets them. */
import { Server, ServerCredentials, type ServerDuplexStream } from '@grpc/grpc-js';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Capacity } from '../../electron/api/ising.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';
import { zephyrGraph } from '../../electron/ising/generated.ts';
import { Script, TOKEN, modelOf, plainJob } from '../../electron/mining/checks/script.ts';
import { Coordinator } from '../../electron/mining/coordinator/coordinator.ts';
import { MinerProcess } from '../../electron/mining/coordinator/miner-process.ts';
import { spinGlassOn } from '../../electron/mining/coordinator/work-source.ts';
import * as wire from '../../electron/mining/wire/messages.ts';
import { distPath } from '../../electron/platform/paths.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { shell } from '../cli/support.ts';
import { CPU } from '../support/backends.ts';
import { WELCOME } from './support/session-rig.ts';

function start(args: string[], env: NodeJS.ProcessEnv = {}, input = '') {
  const usual = { WARPSHEET_HOME: temporaryFolder(), WARPSHEET_BACKEND: 'cpu', QUIP_SESSION_TOKEN: TOKEN };
  const miner = new MinerProcess('sa', args, { ...usual, ...env }, input);
  onTestFinished(() => miner[Symbol.asyncDispose]());
  return miner;
}

const nowhere = () => ['--quip-coordinator', `unix://${temporaryFolder()}/absent.sock`];
const eventually = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000 });

describe('exit codes', () => {
  it.each<[number, string, () => string[], NodeJS.ProcessEnv?]>([
    [64, 'Give --quip-coordinator', () => [], { WARPSHEET_BACKEND: 'cuda' }],
    [64, 'Unknown option', () => ['--turbo']],
    [64, '--device', () => ['--device', 'x']],
    [64, 'above 0', () => ['--stall-secs-per-sweep', 'Infinity']],
    [64, 'practice graph is too large', () => ['--practice', '--max-nodes', '9']],
    [69, 'its limit is 1,048,576', () => ['--check', '--max-nodes', '2000000']],
    [77, 'QUIP_SESSION_TOKEN is not set', nowhere, { QUIP_SESSION_TOKEN: '' }],
    [70, 'cannot be reached', nowhere],
    [0, 'label cuda-1 disagrees with --device 0', () => ['--check', '--miner-id', 'cuda-1', '--log-level', 'loud']],
  ])('%i: %s', async (code, complaint, args, env) => {
    expect(await start(args(), env).exited).toEqual({ code, stdout: '', stderr: expect.stringContaining(complaint) });
  });

  it.skipIf(gpuObstacle(0) === null)('69 with no GPU, before the token or the input is looked at', async () => {
    for (const args of [['--check'], ['--solve'], ['--probe-capacity'], nowhere()]) {
      const { exited } = start(args, { WARPSHEET_BACKEND: undefined, QUIP_SESSION_TOKEN: undefined });
      expect(await exited, args[0]).toMatchObject({ code: 69, stdout: '' });
    }
  });
});

it('prints its capabilities with no device, before any other mode, under any name and to a closed pipe', () => {
  const { script, at } = shell();
  symlinkSync(distPath('bin', 'warpsheet-miner-gibbs'), at('quip-cuda-gibbs'));
  const { stdout, status } = script('./quip-cuda-gibbs --solve --check --capabilities --max-nodes 99');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^\{"supportedKinds":\["ISING_SAMPLE","ISING_GENERATE"\],"maxNodes":99,"maxEdges":\d+,"features":\[.*\],"protocolVersion":2,"streamWidth":0,"encodings":\["COEFFICIENT_ENCODING_I32",.*\],"generators":\["GENERATOR_ALGORITHM_BLAKE3_CHACHA8_V1"\],"backend":"cuda","algorithm":"gibbs","maxDegree":0,"maxLocalFieldMilli":\d+,"exactResolutionMilli":1\}\n$/,
  );
  expect(script('{ ./quip-cuda-gibbs --capabilities; echo $? >&2; } | true').stderr).toBe('0\n');
});

it('probes the capacity of its own algorithm', async () => {
  const { stdout } = await start(['--probe-capacity', '--json', '--max-nodes', '50']).exited;
  expect(JSON.parse(stdout)).toMatchObject({ backend: 'cpu', maxNodes: 50, grids: [{ algorithm: 'sa' }] });
});

it('claims no capacity beyond its limits', async () => {
  const { grids } = JSON.parse((await start(['--probe-capacity', '--json']).exited).stdout) as Capacity;
  const { cells } = grids[0]!;
  expect(cells).toHaveLength(12);
  expect(cells.filter(({ variables, couplers }) => variables > 2 ** 20 || couplers > 2 ** 24)).toEqual([]);
  expect(cells.find(({ family }) => family === 'complete')).toMatchObject({ variables: 5793 });
});

describe('--solve', () => {
  const request = (seed: string, nodes = 64) =>
    `{"h":[${Array(nodes).fill(0)}],"j":[],"edges":[],"num_reads":2,"num_sweeps":0,"sweeps_per_beta":1,"seed":${seed}}`;

  it('keeps all 64 bits of a seed', async () => {
    const seeds = ['18446744073709551615', '18446744073709551614'];
    const answers = await Promise.all(seeds.map((seed) => start(['--solve'], {}, request(seed)).exited));
    expect(answers[0]!.stdout).toContain(
      '"beta_range":null,"beta_schedule_type":"geometric","seed":18446744073709551615}',
    );
    const [first, second] = answers.map(({ stdout }) => JSON.parse(stdout)[0].spins);
    expect(first).not.toEqual(second);
  });

  it('solves a problem with no nodes', async () => {
    const { stdout } = await start(['--solve'], {}, request('0', 0)).exited;
    expect(JSON.parse(stdout)).toMatchObject(Array(2).fill({ spins: [], energy_milli: 0 }));
  });

  it('anneals from a beta of 0, if it is on a linear schedule', async () => {
    const pair = { h: [1, -1], j: [0.5], edges: [[0, 1]], num_reads: 1, num_sweeps: 64, sweeps_per_beta: 1, seed: 7 };
    const solve = (beta_schedule_type: string) =>
      start(['--solve'], {}, JSON.stringify({ ...pair, beta_range: [0, 20], beta_schedule_type })).exited;
    expect(JSON.parse((await solve('linear')).stdout)).toMatchObject([{ spins: [-1, 1], energy_milli: -2500 }]);
    expect(await solve('geometric')).toMatchObject({ code: 64, stdout: '' });
  });

  it.each([2, 200])('takes any finite beta, on a star of %d nodes', async (nodes) => {
    const edges = Array.from({ length: nodes - 1 }, (_, leaf) => [0, leaf + 1]);
    const star = { ...JSON.parse(request('1', nodes)), edges, j: edges.map(() => 2), num_sweeps: 9 };
    const { stdout } = await start(['--solve'], {}, JSON.stringify({ ...star, beta_range: [1e308, 1e308] })).exited;
    expect(JSON.parse(stdout)).toMatchObject(Array(2).fill({ energy_milli: -2000 * edges.length }));
  });

  it.each(['18446744073709551616', '-1', '"7"'])('refuses the seed %s', async (seed) => {
    const complaint = expect.stringContaining('at "seed", expected a whole number from 0 to 2^64 - 1.');
    expect(await start(['--solve'], {}, request(seed)).exited).toEqual({ code: 64, stdout: '', stderr: complaint });
  });
});

it('keeps the token out of its log, even when the coordinator quotes it', async () => {
  using script = await Script.listen(60_000);
  const miner = start(['--quip-coordinator', script.address, '--log-level', 'trace']);
  await script.until('a hello', () => script.heard[0]);
  await script.ask('ready', WELCOME, { case: 'configure', value: { backendToml: `"${TOKEN}\\n" = 1` } });
  miner.child.kill('SIGTERM');
  const { code, stderr } = await miner.exited;
  expect([code, stderr.includes(TOKEN)]).toEqual([0, false]);
  expect(stderr).toContain('The setting [token]  is ignored');
});

describe('against the server of grpc-js, by a bare path', () => {
  type Call = ServerDuplexStream<wire.FromMiner, wire.ToMiner>;

  async function exitAgainst(attend: (call: Call) => void) {
    const path = join(temporaryFolder(), 'a b%20.sock');
    const server = new Server();
    onTestFinished(() => server.forceShutdown());
    const encode = (message: wire.ToMiner) => wire.bytesOf(wire.encodeToMiner(message));
    server.register('/quip.v1.MinerService/Session', attend, encode, wire.decodeFromMiner, 'bidi');
    await promisify(server.bindAsync.bind(server))(`unix:${path}`, ServerCredentials.createInsecure());
    return (await start(['--quip-coordinator', path]).exited).code;
  }

  it.each([true, false])('delivers a result larger than its window, and leaves (answered: %s)', async (isAnswered) => {
    const heard: wire.FromMiner[] = [];
    const job = plainJob('a', modelOf(Array(20_000).fill(1), [], [], []), { numReads: 64, numSweeps: 1 });
    const code = await exitAgainst((call) => {
      call.on('data', (message) => heard.push(message)).on('end', () => isAnswered && call.end());
      for (const message of [WELCOME, job, { case: 'shutdown', value: { graceMs: 60_000 } } as const])
        call.write(message);
    });
    await eventually(() => heard.length === 3);
    expect([code, ...heard.map((message) => message.case)]).toEqual([0, 'hello', 'result', 'jobRequest']);
  });

  it.each<[string, number, (call: Call) => void]>([
    ['a hang-up', 77, (call) => call.end()],
    ['a denial', 77, (call) => call.emit('error', { code: 16 })],
    ['an error', 70, (call) => call.emit('error', { code: 13 })],
  ])('takes %s with no headers before it as exit code %i', async (_, code, end) => {
    expect(await exitAgainst((call) => call.once('data', () => end(call)))).toBe(code);
  });
});

describe('under our coordinator', () => {
  const plan = { landscape: spinGlassOn(zephyrGraph(1, 45, new Random(1))), target: -85_000n, reads: 5, sweeps: 200 };

  it.each(['plain', 'leases'] as const)('mines %s work through new rounds, and accounts for its time', async (work) => {
    const home = temporaryFolder();
    const budget = join(home, 'budget.jsonl');
    const env = { QUIP_DRIVER_BUDGET: '1', QUIP_DRIVER_BUDGET_WINDOW: '0.05', QUIP_DRIVER_BUDGET_OUT: budget };
    await using coordinator = await Coordinator.listen({ ...plan, work });
    const rounds = new Set<bigint>();
    coordinator.on('result', ({ generation, hit }) => hit && rounds.add(generation));
    const miner = coordinator.spawn('msa', CPU, { env: { ...env, WARPSHEET_HOME: home } });
    await coordinator.ready;
    for (const round of [1n, 2n, 3n]) {
      await eventually(() => rounds.has(round));
      expect((await coordinator.newRound()).abandonedGeneration).toBe(round);
    }
    await eventually(() => miner.output.stderr.includes('[budget] win=2'));
    expect(await coordinator.shutdown(60_000)).toBe(true);
    expect(await miner.exited).toMatchObject({ code: 0, stdout: '' });
    expect(coordinator.counts()).toMatchObject({ violations: 0 });
    expect(JSON.parse(readFileSync(budget, 'utf8').split('\n')[0]!)).toMatchObject({ window: 1 });
  });

  it('is not taken to have closed cleanly when it is killed, and another can take its place', async () => {
    await using coordinator = await Coordinator.listen({ ...plan, work: 'leases', maxOpen: 1 });
    for (let life = 0; life < 2; life++) {
      const { child } = coordinator.spawn('msa', CPU, { env: { WARPSHEET_HOME: temporaryFolder() } });
      await once(coordinator, 'result');
      child.kill('SIGKILL');
      expect(await once(coordinator, 'end')).toEqual([false]);
    }
  });

  it('is refused with a wrong token', async () => {
    await using coordinator = await Coordinator.listen({ ...plan, work: 'leases' });
    coordinator.spawn('sa', CPU, { env: { QUIP_SESSION_TOKEN: 'guess', WARPSHEET_HOME: temporaryFolder() } });
    await expect(coordinator.ready).rejects.toThrow('exited with 77');
  });
});

it('practises until it is interrupted, and leaves nothing behind', async () => {
  const { start, script } = shell();
  const { says, child, ended } = start(['mine', '--practice', '--backend', 'cpu', '--json']);
  await says(/ [1-9][\d,]* hits/);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  const { salts, jobs, hits, best, target, ...rest } = JSON.parse(stdout);
  expect({ status, ...rest }).toMatchObject({ status: 0, backend: 'cpu', algorithm: 'msa', coordinator: null });
  expect([salts >= jobs, jobs >= hits, salts > hits, best < target]).toEqual([true, true, true, true]);
  expect(script('find "$TMPDIR" "$WARPSHEET_HOME" -type s').stdout).toBe('');
});
