import { once } from 'node:events';
import { globSync, readFileSync, statSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { checkedQueue } from '../../electron/api/cluster.ts';
import { toFrame } from '../../electron/cluster/frames.ts';
import type { Order, Report } from '../../electron/cluster/protocol.ts';
import { announce } from '../../electron/cluster/queue/presence.ts';
import { QueueTransport } from '../../electron/cluster/queue/queue-transport.ts';
import { hammingCounts } from '../support/codes.ts';
import { asGset, cutOf } from '../support/max-cut.ts';
import { hasRedis, redisServer } from './support/redis.ts';
import { EDGES, SOLVE, joinWorker, site } from './support/site.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

describe.skipIf(!hasRedis)('a campaign on a queue', () => {
  it('loses no task and counts none twice, when a worker is killed and Redis restarts with and without its data', async () => {
    const redis = await redisServer();
    const workers = await Promise.all(['ash', 'birch', 'cedar'].map((name) => joinWorker(redis.url, name)));
    const submitter = site();
    const command = submitter.start([...SOLVE, '--queue', redis.url, '--tasks', '5', '--time', '3.5']);

    const { campaign } = await submitter.until(({ campaign }) =>
      campaign?.tasks.some(({ worker, state, seconds }) => worker === 'ash' && state === 'running' && seconds > 1),
    );
    process.kill(-workers[0]!.child.pid!, 'SIGKILL');
    const killed = campaign!.tasks.find(({ worker, state }) => worker === 'ash' && state === 'running')!;
    expect(campaign!.workers.map(({ name }) => name)).toEqual(['ash', 'birch', 'cedar']);

    for (const [index, keepsData] of [true, false].entries()) {
      await redis.kill();
      await command.says(new RegExp(`(The campaign waits[^]*){${index + 1}}`));
      if (!keepsData) redis.empty();
      await redis.start();
      await command.says(new RegExp(`(is back[^]*){${index + 1}}`));
    }

    const { solved, stderr, tasks } = await submitter.result(command);
    expect(tasks.map(({ name, state }) => `${name} ${state}`)).toEqual(
      [40, 41, 42, 43, 44].map((n) => `seed ${n} done`),
    );
    expect(solved).toMatchObject({ tasks: 5, tasksDone: 5, refusedResults: 0, stopped: 'time' });
    // Each has been credited with its time once, however many workers it took.
    expect(tasks.filter(({ seconds }) => seconds < 3.4 || seconds > 4.5)).toEqual([]);
    expect(solved.objective).toBe(Math.max(...tasks.map(({ best }) => best!)));
    expect(cutOf(EDGES, solved.assignment)).toBe(solved.objective);

    const [, heir, from] = new RegExp(`Worker (\\w+) goes on with ${killed.name} from ([\\d.]+) s`).exec(stderr)!;
    expect(Number(from)).toBeGreaterThanOrEqual(killed.seconds - 0.05);
    for (const worker of workers.slice(1)) worker.child.kill('SIGTERM');
    const ends = await Promise.all(workers.slice(1).map(({ ended }) => ended));
    expect(ends.map(({ status }) => status)).toEqual([0, 0]);
    expect(ends.map(({ stderr }) => stderr).join('')).toContain(`Worker ${heir!} goes on with ${killed.name}.`);
    // The killed worker's own entry lapses with the hash.
    expect((await redis.keys()).filter((key) => key !== 'warpsheet:slots')).toEqual([]);
  });

  it('searches cells, survives its submitter, and keeps the password out of all that it writes', async () => {
    const [password, port] = ['s3cret/phrase', await freePort()];
    const redis = await redisServer({ password, port });
    const url = `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`;
    const worker = await joinWorker(url, 'ash');
    const submitter = site();
    const search = ['cover', 'search', '--axes', '3^3..4/3^6', '--radius', '1', '--time', '1.5', '--json'];
    const first = submitter.start([...search, '--queue', url]);
    const { id } = await submitter.until(({ campaign }) => campaign?.tasks[2]?.best);
    first.child.kill('SIGKILL');
    const outputs = [await first.ended];

    const without = submitter.run(['jobs', 'resume', id]);
    expect(without.stderr).toContain(`Cannot use the queue at redis://127.0.0.1:${port}: it needs a password`);
    const wrong = submitter.run(['jobs', 'resume', id, '--queue', url.replace('@', '-s3cret@')]);
    expect(wrong.stderr).toContain('it refuses the user or the password');
    const second = submitter.start(['jobs', 'resume', id, '--queue', url, '--json']);
    const { solved, tasks } = await submitter.result(second);
    const cells = solved.cells as { cell: string; words: number; code: number[][] }[];
    expect(cells.map(({ cell, code }) => [cell, hammingCounts(code, 3).length])).toEqual([
      ['K3(3,1)', 27],
      ['K3(4,1)', 81],
      ['K3(6,1)', 729],
    ]);
    expect(solved.words).toBe(5 + 9 + cells[2]!.code.length);
    expect(tasks.map(({ state }) => state)).toEqual(['done', 'done', 'done']);

    worker.child.kill('SIGINT');
    outputs.push(await second.ended, await worker.ended, without, wrong);
    expect(await redis.keys()).toEqual([]);
    const files = globSync('**', { cwd: submitter.home }).map((name) => join(submitter.home, name));
    const stored = files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, 'latin1'));
    expect(stored.join()).toContain(`127.0.0.1:${port}`);
    expect([...stored, ...outputs.flatMap(({ stdout, stderr }) => [stdout, stderr])].join()).not.toContain('s3cret');
  });

  it('says so when there is no server, no answer, no worker, or only one of another version', async () => {
    const [deserted, dated] = await Promise.all([redisServer(), redisServer()]);
    const stranger = { id: 'a', worker: 'elm', device: 'CPU', backend: 'cpu', version: '0.0.1+0' } as const;
    using beats = setInterval(() => void dated.ask((redis) => announce(redis, [stranger])), 500);
    const submitter = site();
    const mute = createServer((socket) => socket.on('error', () => undefined)).listen(submitter.at('mute'));
    onTestFinished(() => void mute.close());
    const absent = `unix://${submitter.at('absent')}`;
    const cases: [string[], RegExp][] = [
      [[...SOLVE, '--queue', absent], /Cannot use the queue at unix:.*absent: nothing is listening there\.\n$/],
      [['worker', '--queue', absent], /^Cannot use the queue at unix:.*absent: nothing is listening there\.\n$/],
      [['worker', '--queue', `unix://${submitter.at('mute')}`], /^Cannot use .*: it does not answer\.\n$/],
      [
        [...SOLVE, '--queue', deserted.url],
        /There is no worker to use on .* "warpsheet worker --queue URL" starts one/,
      ],
      [[...SOLVE, '--queue', dated.url], /There is no worker .* Worker elm is not used: it runs version 0\.0\.1\+0/],
    ];
    const ends = await Promise.all(cases.map(([args]) => submitter.start(args).ended));
    for (const [index, [, message]] of cases.entries()) {
      expect(ends[index]).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) as string });
    }
    expect(await deserted.keys()).toEqual([]);
  });

  it('is joined by a worker that waits for its server, and says when another campaign has that worker', async () => {
    const redis = await redisServer({ more: ['--maxmemory-policy', 'allkeys-lru'] });
    await redis.kill();
    const worker = site().start(['worker', '--queue', redis.url, '--backend', 'cpu', '--wait']);
    await worker.says(/nothing is listening there\. This worker keeps trying/);
    await redis.start();
    await worker.says(/has joined/);

    const [early, late] = [site(), site()];
    const first = early.start([...SOLVE, '--queue', redis.url, '--time', '1000']);
    await first.says(/searching/);
    const second = late.start([...SOLVE, '--queue', redis.url, '--time', '0.2']);
    await second.says(/Every worker is in another campaign/);
    await late.until(({ campaign }) => campaign?.workers[0]?.doing === 'in another campaign');
    first.child.kill('SIGINT');
    const { solved, stderr } = await late.result(second);
    expect(cutOf(EDGES, solved.assignment)).toBe(solved.objective);
    expect(stderr).not.toContain('Eviction');
  });

  it('makes room on a server that its own reports have filled, and loses none of them', async () => {
    const redis = await redisServer();
    await using transport = new QueueTransport(checkedQueue(redis.url), 'auto', new Uint8Array(1));
    await transport.exchange(new Map());
    const reports = (await redis.keys()).find((key) => key.endsWith(':board'))!.replace(/board$/, 'reports');
    const limit = (bytes: number) => redis.ask((redis) => redis.config('SET', 'maxmemory', bytes));
    await redis.ask((redis) => redis.rpush(reports, toFrame({ state: new Uint8Array(2 ** 23) })));
    await limit(1);
    await expect(transport.exchange(new Map())).rejects.toThrow('it is full');
    await limit(2 ** 23);
    expect((await transport.exchange(new Map())).reports).toHaveLength(1);
  });

  it('has workers that decline a task which names a plugin or a file, or is malformed', async () => {
    const redis = await redisServer();
    await joinWorker(redis.url, 'ash');
    await using transport = new QueueTransport(checkedQueue(redis.url), 'auto', Buffer.from(asGset(EDGES)));
    const task = {
      name: 'task',
      title: 'graph.txt',
      reading: {},
      settings: {},
      backend: 'auto',
      seconds: 1,
      extended: false,
    };
    const orders = [
      { ...task, kind: 'covering', reading: { axes: [3, 3], radius: 1, metric: 'mine' } },
      { ...task, kind: 'ising', settings: { startFile: site().at('graph.txt') } },
      { ...task, kind: 'optimize' },
    ] as Order[];
    const board = new Map(orders.map((order, ticket) => [ticket, { order, holder: null }]));
    const reasons: string[] = [];
    await vi.waitUntil(
      async () => {
        for (const { ticket, end } of (await transport.exchange(board)).reports as Report[]) {
          if (end?.how === 'failed' && board.delete(ticket)) reasons[ticket] = end.reason;
        }
        return board.size === 0;
      },
      { timeout: 60_000 },
    );
    expect(reasons).toEqual([
      'The metric mine is a plugin, and workers on a queue run none.',
      'The settings are not valid: unrecognized key: "startFile".',
      'The task is malformed.',
    ]);
  });
});
