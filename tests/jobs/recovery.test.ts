import { existsSync, readFileSync, readdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Checkpoints, MAX_CHECKPOINTS } from '../../electron/jobs/checkpoints.ts';
import { pruneJobs } from '../../electron/jobs/retention.ts';
import { readSealed, writeSealed } from '../../electron/jobs/sealed-file.ts';
import { StoredJob } from '../../electron/jobs/stored-job.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { countingHome, flipByte } from './support/home.ts';

describe('kill -9', () => {
  it('loses no improvement that was reported, and spoils no checkpoint', async () => {
    const { jobs, start, detail, until } = countingHome();
    let launched = await start();
    const { id } = launched;
    let stored = 0;
    // This job spends most of its time writing, so most of these kills land in a write.
    for (let kill = 0; kill < 10; kill++) {
      const reported = await until(id, ({ best }) => best! > stored + kill);
      process.kill(reported.pid!, 'SIGKILL');
      expect((await launched.ended)?.message).toBe("The job's process was ended by SIGKILL.");

      const found = await detail(id);
      expect(found.state).toBe('interrupted');
      expect(found.best).toBeGreaterThanOrEqual(reported.best!);
      expect(jobs.catalogue.checkpoints(id).filter(({ summary }) => summary === null)).toEqual([]);
      stored = found.best!;
      launched = await jobs.resume({ id });
    }
    const { history } = await detail(id);
    for (const column of [0, 1]) {
      const values = history.map((point) => point[column]!);
      expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
    }
  });

  it('goes on from a periodic state when nothing has improved for a while', async () => {
    const { jobs, start, detail, until } = countingHome();
    const { id, ended } = await start({ plateau: 1 });
    const periodic = () =>
      jobs.catalogue.checkpoints(id).find((it) => it.hasState && it.summary?.reason === 'periodic');
    process.kill((await until(id, () => periodic() !== undefined)).pid!, 'SIGKILL');
    await ended;
    const { count } = periodic()!.summary!.counters;
    expect(count).toBeGreaterThan(1);
    await (
      await jobs.resume({ id, seconds: 0.125 })
    ).ended;
    expect((await detail(id)).counters).toEqual({ first: count, count: Number(count) + 16 });
  });
});

describe('damage', () => {
  it('is noticed in any byte of a file, and at any length', () => {
    const path = join(temporaryFolder(), 'sealed');
    writeSealed(path, { objective: 7 }, Uint8Array.of(1, 10, 0));
    const whole = readFileSync(path);
    expect(readSealed(path)).toEqual({ header: { objective: 7 }, body: Buffer.of(1, 10, 0) });
    for (let at = 0; at < whole.length; at++) {
      writeFileSync(path, whole);
      flipByte(path, at);
      expect(readSealed(path)).toBeUndefined();
      writeFileSync(path, whole.subarray(0, at));
      expect(readSealed(path)).toBeUndefined();
    }
  });

  it('to a checkpoint sends a resume to the one before, and says so', async () => {
    const { jobs, finished, detail } = countingHome();
    const { id, folder } = await finished({ to: 10 });
    flipByte(join(folder, '10.checkpoint'));
    truncateSync(join(folder, '10.state'), 5);
    expect((await detail(id)).best).toBe(9);
    const before = jobs.catalogue.checkpoints(id).find(({ summary, hasState }) => summary && hasState)!;
    await expect(jobs.resume({ id, checkpoint: 10 })).rejects.toThrow(`Checkpoint 10 of job ${id} is damaged.`);

    const { notes, ended } = await jobs.resume({ id, seconds: 0.125 });
    expect(notes).toEqual([`Checkpoint 10 of job ${id} is damaged, so an earlier one is used in its place.`]);
    await ended;
    expect(await detail(id)).toMatchObject({ best: before.number + 16, counters: { first: before.number } });
  });

  it('to one job hides no other, and leaves it deletable', async () => {
    const { jobs, finished } = countingHome();
    const [status, spec, input] = [await finished({ to: 2 }), await finished({ to: 3 }), await finished({ to: 4 })];
    for (const [name, job] of Object.entries({ status, spec, input })) flipByte(join(job.folder, name));
    expect(await jobs.catalogue.list()).toMatchObject([
      { id: input.id, best: 4 },
      { id: status.id, best: 2, state: 'interrupted' },
      { id: spec.id, state: 'failed', error: `The description of job ${spec.id} is damaged.` },
    ]);
    await expect(jobs.resume({ id: input.id })).rejects.toThrow('The copy of the problem');
    await jobs.delete(spec.id);
    expect(existsSync(spec.folder)).toBe(false);
  });

  it("is not made of a newer version's job", async () => {
    const { home, jobs, finished } = countingHome();
    const { id, folder } = await finished({ to: 2 });
    writeSealed(join(folder, 'spec'), { format: 2 });
    const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
    const before = contents();
    const attempts = [() => jobs.resume({ id }), () => jobs.stop(id, 'cancel'), () => jobs.delete(id)];
    for (const attempt of attempts) await expect(attempt()).rejects.toThrow('made by a newer version');
    pruneJobs(home, { jobs: 0, bytes: 0 });
    expect(contents()).toEqual(before);
  });
});

describe('going on', () => {
  it('from an early checkpoint winds back the search and keeps the best', async () => {
    const { jobs, finished, detail } = countingHome();
    const { id } = await finished({ to: 40 });
    await (
      await jobs.resume({ id, checkpoint: 1, seconds: 0.125 })
    ).ended;
    expect(await detail(id)).toMatchObject({ best: 40, seconds: 56 / 128, counters: { first: 1, count: 17 } });
  });

  it('gives a finished job its time limit again', async () => {
    const { jobs, finished, detail } = countingHome();
    const { id } = await finished({}, { timeLimit: 0.125 });
    await (
      await jobs.resume({ id })
    ).ended;
    expect(await detail(id)).toMatchObject({ best: 32, seconds: 0.25, stopped: 'time' });
  });

  it('in a branch leaves the parent as it is, and outlives it', async () => {
    const { jobs, finished, detail } = countingHome();
    const parent = await finished({ to: 40 });
    const before = await detail(parent.id);
    const { id, ended } = await jobs.branch({ id: parent.id, checkpoint: 1, seconds: 0.125, settings: { plateau: 9 } });
    await ended;
    expect(await detail(parent.id)).toEqual(before);
    await jobs.delete(parent.id);
    expect(await detail(id)).toMatchObject({
      best: 9,
      settings: { to: 40, plateau: 9 },
      parent: { id: parent.id, checkpoint: 1 },
      counters: { first: 1, count: 17 },
    });
  });
});

describe('retention', () => {
  it("bounds a job's checkpoints and history, keeping the first and the newest", async () => {
    const { finished, detail } = countingHome();
    const job = await finished({ to: 300 });
    const numbers = job.checkpoints.numbers();
    expect(numbers).toHaveLength(MAX_CHECKPOINTS);
    expect([...numbers.slice(0, 3), numbers.at(-1)]).toEqual([300, 299, 298, 1]);
    expect(Math.max(...numbers.slice(1).map((number, index) => numbers[index]! - number))).toBeLessThan(40);
    expect(job.checkpoints.numbers('state').length).toBeLessThanOrEqual(MAX_CHECKPOINTS + 1);
    const { history } = await detail(job.id);
    expect([history.length, history[0]![1], history.at(-1)![1]]).toEqual([200, 1, 300]);
  });

  it("bounds a job's states at 256 MiB, but always keeps two", async () => {
    const { finished } = countingHome();
    const { number, ...content } = (await finished({ to: 2 })).checkpoint();
    const folder = temporaryFolder();
    const checkpoints = new Checkpoints(folder);
    const add = (mebibytes: number) => {
      checkpoints.add(content, () => new Uint8Array(1));
      const kept = checkpoints.numbers('state');
      // A file with a hole takes no room on the disk.
      truncateSync(join(folder, `${kept[0]}.state`), mebibytes * 2 ** 20);
      return kept;
    };
    [100, 100, 100].forEach(add);
    expect(add(300)).toEqual([4, 3, 2]);
    expect(add(1)).toEqual([5, 4]);
    expect(checkpoints.numbers()).toEqual([5, 4, 3, 2, 1]);
  });

  it('deletes the oldest ended jobs first, then the unfinished, and never one with a process', async () => {
    const { home, jobs, start, finished } = countingHome();
    const interrupted = StoredJob.find(home, (await start()).id);
    await jobs.close();
    const [older, newer] = [await finished({ to: 2 }), await finished({ to: 2 })];
    const running = await start({ plateau: 1 });
    const abandoned = StoredJob.reserve(home);
    [interrupted, older, newer, abandoned].forEach(({ folder }, day) => utimesSync(folder, day, day));
    const left = () => new Set(StoredJob.all(home).map(({ id }) => id));

    pruneJobs(home, { jobs: 2, bytes: Infinity });
    expect(left()).toEqual(new Set([interrupted.id, newer.id, running.id]));
    pruneJobs(home, { jobs: 2, bytes: 0 });
    expect(left()).toEqual(new Set([running.id]));
  });
});
