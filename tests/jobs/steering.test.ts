import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { Jobs } from '../../electron/jobs/jobs.ts';
import { StoredJob } from '../../electron/jobs/stored-job.ts';
import { countingHome } from './support/home.ts';

const onGpu = (device: number) => ({ compute: { backend: 'cuda', device } as const });

describe('a job', () => {
  it('runs to its end in a process of its own', async () => {
    const { home, start, detail } = countingHome();
    const { id, ended } = await start({ to: 300 });
    const { pid } = StoredJob.find(home, id).status();
    expect(pid).toBeGreaterThan(0);
    expect(pid).not.toBe(process.pid);
    expect(await ended).toBeUndefined();
    expect(await detail(id)).toMatchObject({ state: 'finished', stopped: 'counted', best: 300, pid: null });
    expect(() => process.kill(pid!, 0)).toThrow('ESRCH');
  });

  it('is paused, resumed and cancelled by a stranger, even in a home with a long path', async () => {
    const { home, start, detail, until } = countingHome('h'.repeat(200));
    const stranger = new Jobs(home, () => expect.unreachable('it needs no process'));
    const { id, ended } = await start();
    await until(id, ({ best }) => best! > 5);

    await stranger.stop(id, 'pause');
    const paused = await detail(id);
    expect(paused).toMatchObject({ state: 'paused', best: paused.counters.count });
    await stranger.resume({ id });
    const resumed = await until(id, ({ best }) => best! > paused.best! + 5);
    expect(resumed).toMatchObject({ pid: paused.pid, counters: { first: paused.best } });

    await stranger.stop(id, 'cancel');
    await ended;
    const cancelled = await detail(id);
    expect(cancelled).toMatchObject({ state: 'cancelled', best: cancelled.counters.count });
    await expect(stranger.stop(id, 'pause')).rejects.toThrow(`Job ${id} has already ended.`);
  });

  it('is cancelled while it prepares, without being asked', async () => {
    const { home, jobs, start, detail } = countingHome();
    const { id, ended } = await start({ preparesForEver: true });
    await vi.waitUntil(() => StoredJob.find(home, id).status().state === 'running', { timeout: 60_000 });
    // A question would go unanswered until it timed out.
    using timeouts = vi.spyOn(AbortSignal, 'timeout');
    await jobs.stop(id, 'cancel');
    expect(timeouts).not.toHaveBeenCalled();
    await ended;
    expect(await detail(id)).toMatchObject({ state: 'cancelled', best: null, pid: null, error: null });
  });

  it('writes its result without reading the problem again, if its process is kept', async () => {
    const { jobs, finished } = countingHome('home', { keepsProcesses: true });
    const { id } = await finished({ to: 7 });
    expect(await jobs.write({ id, format: 'json', more: {} })).toEqual(['7 after 1 reading']);
    await jobs.close();
    expect(await jobs.write({ id, format: 'json', more: {} })).toBeUndefined();
  });

  it('is refused while 32 others have a process', async () => {
    const { home, start, finished, jobs } = countingHome();
    const ended = await finished({ to: 2 });
    const pretendProcess = () => {
      const job = StoredJob.reserve(home);
      mkdirSync(dirname(job.controlPath), { recursive: true });
      writeFileSync(job.controlPath, '');
      return job.lock();
    };
    using others = new DisposableStack();
    for (let count = 0; count < 31; count++) others.use(pretendProcess());
    const last = pretendProcess();
    const sentence = 'There are already 32 jobs running, queued or paused, which is the limit.';
    await expect(start()).rejects.toThrow(sentence);
    await expect(jobs.resume({ id: ended.id })).rejects.toThrow(sentence);
    await expect(jobs.branch({ id: ended.id, settings: {} })).rejects.toThrow(sentence);
    expect(StoredJob.all(home)).toHaveLength(33);
    last[Symbol.dispose]();
    expect((await finished({ to: 2 })).status().state).toBe('finished');
  });

  it('is left interrupted when its parent closes, or paused if it was', async () => {
    const { jobs, start, detail, until } = countingHome();
    const [paused, running] = [await start(), await start()];
    await jobs.stop(paused.id, 'pause');
    await until(running.id, ({ best }) => best !== null);
    await jobs.close();
    expect(await detail(paused.id)).toMatchObject({ state: 'paused', pid: null });
    expect(await detail(running.id)).toMatchObject({ state: 'interrupted', pid: null });
  });

  it('keeps its best when the search throws', async () => {
    const { finished, detail } = countingHome();
    const { id } = await finished({ throwAt: 10 });
    expect(await detail(id)).toMatchObject({ state: 'failed', best: 9, error: 'The search failed: the abacus broke' });
  });

  it('leaves nothing behind when it is refused', async () => {
    const { home, start } = countingHome();
    await expect(start({ tooLarge: true })).rejects.toThrow('Cannot solve input.txt: it does not fit.');
    await expect(start({}, { kind: 'constructor' })).rejects.toThrow('There is no kind of job named "constructor".');
    expect(StoredJob.all(home)).toEqual([]);
  });

  it('is resumed by only one of two that try at once', async () => {
    const { jobs, start } = countingHome();
    const { id } = await start();
    await jobs.close();
    const outcomes = await Promise.allSettled([jobs.resume({ id }), jobs.resume({ id })]);
    expect(outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? outcome.reason.message : []))).toEqual([
      `Job ${id} is already running.`,
    ]);
  });
});

describe('the queue', () => {
  it('gives a device to one job at a time, in order, as each is paused, killed or cancelled', async () => {
    const { jobs, start, detail, until } = countingHome();
    const ids: string[] = [];
    for (let count = 0; count < 4; count++) ids.push((await start({ plateau: 1 })).id);
    const statesOnceRunning = async (index: number) => {
      await until(ids[index]!, ({ state }) => state === 'running');
      return Promise.all(ids.map(async (id) => (await detail(id)).state));
    };

    expect(await statesOnceRunning(0)).toEqual(['running', 'queued', 'queued', 'queued']);
    await jobs.stop(ids[0]!, 'pause');
    await jobs.resume({ id: ids[0]! });
    expect(await statesOnceRunning(1)).toEqual(['queued', 'running', 'queued', 'queued']);
    process.kill((await detail(ids[2]!)).pid!, 'SIGKILL');
    process.kill((await detail(ids[1]!)).pid!, 'SIGKILL');
    expect(await statesOnceRunning(3)).toEqual(['queued', 'interrupted', 'interrupted', 'running']);
    await jobs.stop(ids[3]!, 'cancel');
    expect(await statesOnceRunning(0)).toEqual(['running', 'interrupted', 'interrupted', 'cancelled']);
  });

  it('runs the jobs of different devices side by side', async () => {
    const { jobs, start, until } = countingHome();
    for (const where of [{}, onGpu(0), onGpu(1)]) {
      await until((await start({ plateau: 1 }, where)).id, ({ state }) => state === 'running');
    }
    expect((await jobs.catalogue.list()).map(({ state }) => state)).toEqual(['running', 'running', 'running']);
  });
});

describe('the control socket', () => {
  it('is for its user alone, and outlives what it cannot understand', async () => {
    const { home, start, until } = countingHome();
    const { id } = await start({ plateau: 1 });
    const { pid } = await until(id, ({ best }) => best === 1);
    const path = StoredJob.find(home, id).controlPath;
    expect([path, dirname(path)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);

    const ask = async (line: string) => {
      const socket = connect(path);
      await once(socket, 'connect');
      socket.write(line);
      return text(socket).catch(() => '');
    };
    for (const nonsense of ['}{\n', 'null\n', 'x'.repeat(10_000)]) expect(await ask(nonsense)).toBe('');
    expect(await ask('{"id":2,"method":"toString"}\n')).toContain('There is no request named');
    expect(JSON.parse(await ask('{"id":3,"method":"status"}\n'))).toMatchObject({
      id: 3,
      result: { state: 'running', pid, best: 1 },
    });
  });
});
