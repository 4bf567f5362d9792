/** Real miner executables, started by a coordinator and steered through their home. */
import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import type { Governor } from '../../electron/devices/governor.ts';
import { Coordinator } from '../../electron/mining/coordinator/coordinator.ts';
import { practicePlan } from '../../electron/mining/practice.ts';
import { enter, startServer } from '../app/support/served.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { WARPSHEET } from '../cli/support.ts';
import { countingHome } from '../jobs/support/home.ts';
import { PATIENTLY, editing, governorOf } from './support/governed.ts';

async function minerIn(home: string) {
  const coordinator = await Coordinator.listen(practicePlan('cpu', 'msa'));
  onTestFinished(() => coordinator[Symbol.asyncDispose]());
  const process = coordinator.spawn('msa', { backend: 'cpu', device: 0 }, { env: { WARPSHEET_HOME: home } });
  await coordinator.ready;
  const stats = async () => (await coordinator.ping()).samplerStats;

  async function works(): Promise<void> {
    const { updates } = await stats();
    await vi.waitUntil(() => stats().then((now) => now.state === 'running' && now.updates !== updates), PATIENTLY);
  }
  /** As its coordinator sees it. */
  async function standsStill(reason: RegExp): Promise<void> {
    await vi.waitFor(async () => {
      const before = await stats();
      expect(before).toMatchObject({ state: 'paused', reason: expect.stringMatching(reason) });
      await delay(200);
      expect((await stats()).updates).toBe(before.updates);
    }, PATIENTLY);
  }
  return { coordinator, process, stats, works, standsStill };
}

const found = (governor: Governor, pid: number | undefined) =>
  vi.waitUntil(() => governor.miners().find((miner) => miner.pid === pid), PATIENTLY);

describe('a miner that a coordinator started', () => {
  it('is found, paused, parked and resumed, and stays parked when it is started again', async () => {
    const home = temporaryFolder();
    const governor = governorOf(home);
    const first = await minerIn(home);
    const { id, status } = await found(governor, first.process.child.pid);
    expect(status).toMatchObject({ label: 'cpu-0', coordinator: first.coordinator.address });
    await governor.steer(id, 'paused');
    await first.standsStill(/paused by its user/);
    await governor.steer(id, 'running');
    await first.works();
    await governor.steer(id, 'parked');
    await first.standsStill(/stopped by its user/);
    expect(first.coordinator.counts()).toMatchObject({ rejected: 0, violations: 0 });

    await first.process[Symbol.asyncDispose]();
    await vi.waitUntil(() => governor.miners().length === 0, PATIENTLY);
    await expect(governor.steer(id, 'running')).rejects.toThrow('That miner is no longer there.');
    const second = await minerIn(home);
    await second.standsStill(/stopped by its user/);
    expect(await second.stats()).toMatchObject({ updates: '0' });
    const again = await found(governor, second.process.child.pid);
    expect(again.wish).toBe('parked');
    await governor.steer(again.id, 'running');
    await second.works();
  });

  it('gives way to a job with no app running, and both give way to an edit', async () => {
    const { home, jobs, start, until } = countingHome();
    const miner = await minerIn(home);
    await miner.works();
    const { id } = await start({ plateau: 5 });
    await miner.standsStill(/solver job/);
    await jobs.stop(id, 'pause');
    await miner.works();

    const governor = governorOf(home);
    const edit = editing(governor);
    await miner.standsStill(/sheet is being edited/);
    await jobs.resume({ id });
    const { seconds } = await until(id, ({ yielding }) => yielding?.cause === 'edit');
    await edit.finish();
    await until(id, (job) => job.seconds > seconds);
    await miner.standsStill(/solver job/);
    await jobs.stop(id, 'cancel');
    await miner.works();
    const causes = () => governor.timeline().flatMap(({ who, cause }) => (who === 'cpu-0' ? cause : []));
    await vi.waitFor(() => expect(causes()).toEqual(['edit', 'job']), PATIENTLY);
  });

  it('mines only while the user is away, if so asked', async () => {
    const home = temporaryFolder();
    let idleSeconds = 119;
    const governor = governorOf(home, { idleSeconds: () => idleSeconds });
    governor.configure({ onlyWhenIdle: true, idleMinutes: 2 });
    const miner = await minerIn(home);
    await miner.standsStill(/idle/);
    idleSeconds = 120;
    await miner.works();
    idleSeconds = 0;
    await miner.standsStill(/idle/);
    await governor.close();
    await miner.works();
  });

  it('gives way to edits under serve, and goes on when the server is killed in the midst of them', async () => {
    const home = temporaryFolder();
    await using server = await startServer(home);
    const client = await connect(server.url);
    const miner = await minerIn(home);
    using typing = setInterval(() => void enter(client, 'A1', '1').catch(() => {}), 100);
    await miner.standsStill(/sheet is being edited/);
    await server.stop('SIGKILL');
    await miner.works();
  });

  it('is steered from the command line', async () => {
    const home = temporaryFolder();
    const miners = (...args: string[]) =>
      spawnSync(WARPSHEET, ['miners', ...args], { env: { ...process.env, WARPSHEET_HOME: home }, encoding: 'utf8' });
    const miner = await minerIn(home);
    expect(JSON.parse(miners('stop', 'cpu-0', '--json').stdout)).toMatchObject([{ wish: 'parked' }]);
    await miner.standsStill(/stopped by its user/);
    expect(miners('resume', 'cuda-9')).toMatchObject({ status: 1, stderr: 'There is no miner named "cuda-9".\n' });
    expect(miners('resume').stdout).toMatch(/^cpu-0 .* running$/m);
    await miner.works();
  });
});
