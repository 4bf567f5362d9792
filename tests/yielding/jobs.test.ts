import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DEFAULT_YIELD_SETTINGS, type Yielding } from '../../electron/api/yielding.ts';
import { ownProcesses } from '../../electron/devices/own-processes.ts';
import { changeYieldSettings, readYieldSettings } from '../../electron/devices/yield-settings.ts';
import { ask, controlPath } from '../../electron/jobs/control.ts';
import { Holds, LEASE_MS } from '../../electron/jobs/holds.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { countingHome } from '../jobs/support/home.ts';
import { PATIENTLY, editing, governorOf, holding } from './support/governed.ts';

const PAUSED: Yielding = { hold: 'paused', cause: 'load', reason: 'Someone is busy.' };
const RELEASED: Yielding = { ...PAUSED, hold: 'released' };
const ON_GPU = { compute: { backend: 'cuda', device: 0 } } as const;

describe('a job that gives way', () => {
  it('stands still with its clock stopped, says why, and goes on in the same search', async () => {
    const { home, start, detail, until } = countingHome();
    const { id } = await start({ plateau: 5 });
    await until(id, ({ best }) => best === 5);
    const hold = holding(home, id, PAUSED);
    const held = await until(id, ({ yielding }) => yielding !== null);
    await delay(200);
    const { seconds, counters } = held;
    expect(await detail(id)).toMatchObject({ state: 'running', yielding: PAUSED, seconds, counters });

    hold[Symbol.dispose]();
    using lifted = holding(home, id, null);
    expect(await until(id, (job) => job.seconds > seconds)).toMatchObject({ yielding: null, counters: { first: 0 } });
  });

  it('checkpoints to release its memory, keeps its turn, and goes on by itself when its governor dies', async () => {
    const { home, jobs, start, detail, until } = countingHome();
    const { id } = await start({ plateau: 5 });
    await until(id, ({ best }) => best === 5);
    const next = await start();
    const hold = holding(home, id, RELEASED);
    const isYielded = () =>
      jobs.catalogue.checkpoints(id).find(({ summary, hasState }) => hasState && summary?.reason === 'yielded');
    const { summary } = await vi.waitUntil(isYielded, PATIENTLY);
    expect(await detail(next.id)).toMatchObject({ state: 'queued' });

    hold[Symbol.dispose]();
    const resumed = await until(id, ({ seconds }) => seconds > summary!.seconds);
    expect(resumed).toMatchObject({ yielding: null, counters: { first: summary!.counters.count } });
  });

  it('obeys the stricter of two governors, and can be paused and cancelled meanwhile', async () => {
    const { home, jobs, start, detail, until } = countingHome();
    const { id, ended } = await start({ plateau: 5 });
    await until(id, ({ best }) => best === 5);
    using mild = holding(home, id, PAUSED, 1);
    using strict = holding(home, id, RELEASED, 2);
    await until(id, ({ yielding }) => yielding?.hold === 'released');
    await jobs.stop(id, 'pause');
    expect(await detail(id)).toMatchObject({ state: 'paused', yielding: null });
    await jobs.resume({ id });
    await until(id, ({ yielding }) => yielding?.hold === 'released');
    await jobs.stop(id, 'cancel');
    expect(await ended).toBeUndefined();
    expect(await detail(id)).toMatchObject({ state: 'cancelled', best: 5 });
  });

  it('waits for room on its GPU where a new job would fail', async () => {
    const { home, start, until } = countingHome();
    const fullWhile = join(home, 'full');
    const { id } = await start({ plateau: 5, fullWhile }, ON_GPU);
    await until(id, ({ best }) => best === 5);
    writeFileSync(fullWhile, '');
    const hold = holding(home, id, RELEASED);
    await until(id, ({ yielding }) => yielding?.cause === 'load');
    hold[Symbol.dispose]();
    using lifted = holding(home, id, null);
    const { seconds } = await until(id, ({ yielding }) => yielding?.cause === 'memory');
    rmSync(fullWhile);
    expect(await until(id, (job) => job.seconds > seconds)).toMatchObject({ state: 'running', backend: 'cuda' });
  });

  it('refuses a hold that it cannot understand', async () => {
    const { home, start, detail } = countingHome();
    const { id } = await start({ plateau: 5 });
    const call = { method: 'hold', params: { governor: 1, yielding: { hold: 'frozen' } } };
    await expect(ask(controlPath(home, id), call, 60_000)).rejects.toThrow('needs a governor');
    expect(await detail(id)).toMatchObject({ yielding: null });
  });
});

it('a hold outlasts a save that keeps its process busy for longer than the lease', async () => {
  const holds = new Holds();
  holds.lease({ governor: 1, yielding: RELEASED });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LEASE_MS + 1);
  await delay(1);
  expect(holds.strictest).toEqual(RELEASED);
});

it('an edit holds back a job that another process started, and the timeline shows it', async () => {
  const { home, start, until } = countingHome();
  const governor = governorOf(home);
  const { id } = await start({ plateau: 5 });
  await until(id, ({ best }) => best === 5);
  const edit = editing(governor);
  const { seconds } = await until(id, ({ yielding }) => yielding?.cause === 'edit');
  await edit.finish();
  await until(id, (job) => job.seconds > seconds);
  await vi.waitUntil(() => governor.timeline().at(-1)?.until, PATIENTLY);
  expect(governor.timeline()).toMatchObject([{ kind: 'job', who: id, cause: 'edit', hold: 'paused' }]);
});

it('a job counts as our own, and a process outside the home or one that has been killed does not', async () => {
  const { home, start, until } = countingHome();
  const { id, ended } = await start({ plateau: 5 });
  const pid = (await until(id, ({ best }) => best === 5)).pid!;
  const stranger = spawn('sleep', ['60']);
  onTestFinished(() => void stranger.kill());
  await once(stranger, 'spawn');
  expect([pid, stranger.pid!].map(ownProcesses(home).includes)).toEqual([true, false]);

  process.kill(pid, 'SIGKILL');
  await ended;
  expect(ownProcesses(home).includes(pid)).toBe(false);
  // Whatever the app starts is its own, as Electron's GPU process is.
  governorOf(home);
  expect(ownProcesses(home).includes(stranger.pid!)).toBe(true);
});

describe('the settings', () => {
  it('are kept in the home, each change beside the others', () => {
    const home = join(temporaryFolder(), 'new');
    changeYieldSettings(home, { ceiling: 70 });
    changeYieldSettings(home, { temperatureLimit: null });
    expect(readYieldSettings(home)).toEqual({ ...DEFAULT_YIELD_SETTINGS, ceiling: 70, temperatureLimit: null });
  });

  it.each([
    ['{"ceiling": 0, "reserve": 30}', { reserve: 30 }],
    ['{"ceiling": 7', {}],
    ['null', {}],
  ])('keep what is sound of %s', (text, kept) => {
    const home = temporaryFolder();
    writeFileSync(join(home, 'yielding.json'), text);
    expect(readYieldSettings(home)).toEqual({ ...DEFAULT_YIELD_SETTINGS, ...kept });
  });

  it('say so when they cannot be saved', () => {
    const home = temporaryFolder();
    mkdirSync(join(home, 'yielding.json'));
    expect(() => changeYieldSettings(home, { ceiling: 70 })).toThrow('Cannot save yielding.json: it is a folder.');
  });
});
